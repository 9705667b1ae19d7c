"""The best play of any game in which some dice are kept and the rest thrown again, until the hand is a winning one.

The choices are part of the dice stream. So the arithmetic is done in a fixed order, values that agree to nine digits
are a tie, and a tie goes to the keep with the most dice, then to the one with the highest faces.
"""

import functools
import itertools
import math

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.games.hands import Counts, Hands, Places, Values, faces_by_merit
from tenzi_gui.games.walker import StateTable

_TIE = 1e-9
_SETTLED = 1e-13
_HURRIED_SWEEPS = 400


class BestPlay:
    """What to keep from each hand: for the fewest rolls on average, or the best chance of a win ``within`` a limit.

    ``won`` marks the winning whole hands. ``left`` is always the rolls that remain, or None where there is no limit.
    """

    def __init__(self, hands: Hands, won: NDArray[np.bool_], within: int | None) -> None:
        self.hands, self.won, self._within = hands, won, within
        self._choices: list[NDArray[np.int32]] = []  # For each whole hand; with a limit, one list for each roll left.
        if within is None:
            self._rolls_to_go = _fewest_rolls(hands, won)
            self._choices.append(self._chosen(self._rolls_to_go))
            return
        # Near certainty, only the chance of the other outcome has the digits to tell two keeps apart.
        winning, losing = won.astype(float), (~won).astype(float)
        for _ in range(within - 1):
            winning, losing = hands.averaged(winning), hands.averaged(losing)
            with np.errstate(divide="ignore"):
                chosen = self._chosen(np.minimum(losing / winning, np.finfo(float).max / 2))
            same = self._choices and np.array_equal(chosen, self._choices[-1])
            self._choices.append(self._choices[-1] if same else chosen)
            winning, losing = self._after_choosing(winning, chosen, 1), self._after_choosing(losing, chosen, 0)

    def choices(self, left: int | None) -> NDArray[np.int32]:
        """The hand that is kept from each whole hand. A winning one is kept whole."""
        return self._choices[(left or 1) - 1]

    def prices(self, left: int | None) -> Values:
        """For each partial hand that is kept: the rolls still to go on average, or with a limit the chance of a win."""
        if left is None:
            return self._rolls_to_go
        winning = self.hands.averaged(self.won.astype(float))
        for chosen in self._choices[: left - 1]:
            winning = self.hands.averaged(self._after_choosing(winning, chosen, 1))
        return winning

    def after(self, showing: Counts, left: int | None) -> Places:
        """The number of the hand that is kept from each that is showing."""
        return self.choices(left).take(self.hands.find(showing) - self.hands.partial).astype(np.intp)

    def keep(self, kept: Counts, showing: Counts, left: int | None) -> Counts:
        """The dice to keep from those showing. Among like faces it prefers those ``kept`` before, then the highest."""
        chosen = self.hands.counts[self.after(showing, left)]
        for faces in self.hands.kinds:
            if len(faces) > 1:
                merit = showing[:, faces].astype(np.int32) << 8 | kept[:, faces]
                ranked = np.array(faces)[faces_by_merit(merit)]
                np.put_along_axis(chosen, ranked, chosen[:, faces], axis=1)
        return chosen

    def twins(self, left: int | None) -> NDArray[np.int32]:
        """For each hand that is kept, the first with as many dice from which the rest of the game has the same odds.

        That leaves few of the thousands of ways to keep dice for a total.
        """
        return self._twins[(left or 1) - 1]

    def still_playing(self, kept: NDArray[np.int32], negligible: float) -> Values:
        """``[r, i]``: the chance that keeping hand ``kept[i]`` leads to more than r further rolls, with no limit."""
        ahead, rows = np.ones(self.hands.partial), [np.ones(len(kept))]
        while ahead.max() > negligible:
            ahead = self.hands.averaged(self._after_choosing(ahead, self.choices(None), 0))
            rows.append(ahead[kept])
        return np.array(rows)

    @functools.cached_property
    def table(self) -> StateTable:
        """The game with no limit, one die at a time. A face is a place in the standard form of the dice so far.

        The states are the partial hands of the first roll, and then the same again for later rolls. A score has
        four fields of 16 bits: the rolls, the dice kept at first, the dice thrown, and the rolls of a single die.
        """
        hands = self.hands
        grown = np.concatenate(hands.more, axis=1).T
        ends_roll = grown >= hands.partial
        after = np.append(np.arange(hands.partial), self.choices(None))[grown]
        loose = (hands.dice - hands.size[after]) * ends_roll
        # A roll is paid for when its dice are picked up, and the first at its own end.
        later = ends_roll + (loose << 32) + ((loose == 1) << 48)
        opening = (hands.size[after].astype(np.int64) << 16) + (hands.dice << 32) + ((hands.dice == 1) << 48)
        onward = hands.partial + np.minimum(after, hands.partial)
        return StateTable(
            np.vstack((np.where(ends_roll, onward, grown), onward)), np.vstack((later + opening * ends_roll, later))
        )

    @functools.cached_property
    def _twins(self) -> list[NDArray[np.int32]]:
        """Hands are taken to be twins until a roll tells them apart."""
        hands = self.hands

        def told_apart(groups: NDArray[np.int32]) -> NDArray[np.int32]:
            marks = hands.fingerprints(groups) + hands.size[: hands.partial]
            _, first, places = np.unique(marks, return_index=True, return_inverse=True)
            return np.append(first[places], np.full(len(self.won), hands.partial)).astype(np.int32)

        found = [told_apart(self.won.astype(np.int32))]
        if self._within is None:
            while not np.array_equal(twins := told_apart(found[0][self._choices[0]]), found[0]):
                found[0] = twins
            return found
        for chosen in self._choices[:-1]:
            twins = told_apart(found[-1][chosen])
            found.append(found[-1] if np.array_equal(twins, found[-1]) else twins)
        return found

    def _chosen(self, costs: Values) -> NDArray[np.int32]:
        """The cheapest part of each whole hand, with ties broken by rule."""
        partial, by_cost = self.hands.partial, costs.argsort()
        ascending, tier = costs[by_cost], np.zeros(len(costs))
        tier[by_cost[1:]] = np.cumsum(ascending[1:] > ascending[:-1] * (1 + _TIE))
        least = self.hands.least(tier * partial + np.arange(partial)[::-1])
        whole = partial + np.arange(len(self.won))
        return np.where(self.won, whole, partial - 1 - least % partial).astype(np.int32)

    def _after_choosing(self, values: Values, chosen: NDArray[np.int32], on_winning: float) -> Values:
        return np.where(self.won, on_winning, values.take(chosen, mode="clip"))


def _fewest_rolls(hands: Hands, won: NDArray[np.bool_]) -> Values:
    """The average rolls to go from each partial hand, by value iteration.

    Plain sweeps settle as slowly as a last die does. Momentum hurries them, and stops after a while, in case it
    overshoots for ever.
    """
    playing = (~won).astype(float)
    momentum = (math.sqrt(hands.sides) - 1) / (math.sqrt(hands.sides) + 1)
    rolls = before = np.ones(hands.partial)
    for sweep in itertools.count():
        swept = 1 + hands.averaged(hands.least(rolls) * playing)
        if np.abs(swept - rolls).max() < _SETTLED * swept.max():
            break
        rolls, before = swept + (swept - before) * (momentum if sweep < _HURRIED_SWEEPS else 0), swept
    return swept
