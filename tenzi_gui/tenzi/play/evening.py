"""Even it up: the number of dice for each player that brings the chances of a race closest together."""

import bisect
import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.tenzi.play.seating import Seating
from tenzi_gui.tenzi.prospect import Prospect, last_of, win_chances, without_ties
from tenzi_gui.tenzi.race import Player
from tenzi_gui.tenzi.rules import MAX_DICE, MAX_SPLITZI_DICE, Rules

CLOSE_ENOUGH = 0.01
"""Chances within this of one another are even, and no reason to go further from the table's number of dice."""

_FEW_KINDS = 4  # With more kinds of player than this, a thorough search takes too long.
_THOROUGH_STARTS, _QUICK_STARTS = 20, 5
_NEGLIGIBLE = 1e-7

Choice = tuple[int, ...]
"""A number of dice for each kind of player."""


@dataclass(frozen=True)
class Evened:
    """A fair deal. ``dice`` for each seat, and the ``shares`` of the races that each side then wins."""

    dice: tuple[int, ...]
    shares: tuple[float, ...]


def dice_allowed(rules: Rules) -> list[int]:
    """From two dice to twice the table's. One die is no game, unless it is the table's own."""
    most = min(max(2 * rules.dice, 10), MAX_SPLITZI_DICE if rules.splitzi else MAX_DICE)
    return sorted({rules.dice, *range(2, most + 1, rules.targets)})


def even_up(seating: Seating, paces_ms: tuple[int, ...]) -> Evened:
    """Players who are alike get the same number. The quickest keeps near the table's number where that is as fair."""
    search = _Search(seating, paces_ms)
    starts = sorted(search.allowed, key=lambda dice: (abs(dice - seating.rules.dice), dice))
    found = []
    for dice in starts[: _THOROUGH_STARTS if search.thorough else _QUICK_STARTS]:
        found.append(search.improved(search.matched_to(dice)))
        shares = search.shares(found[-1])
        if max(shares) - min(shares) <= CLOSE_ENOUGH:
            break
    best = min(found, key=search.unevenness)
    return Evened(tuple(best[kind] for kind in search.kind_of_seat), tuple(search.shares(best)))


class _Search:
    """A search for the fairest numbers of dice. Kinds of player are listed quickest first."""

    def __init__(self, seating: Seating, paces_ms: tuple[int, ...]) -> None:
        self.allowed = dice_allowed(seating.rules)
        self._sides = seating.sides
        # Members of a team are alike only within it, since teams may differ in size.
        seats = [
            (Player(seating.rules_of(index).changed(dice=seating.rules.dice), pace_ms), self._team(seating, index))
            for index, pace_ms in enumerate(paces_ms)
        ]
        kinds = sorted(dict.fromkeys(seats), key=lambda kind: kind[0].pace_ms)
        self.kind_of_seat = [kinds.index(seat) for seat in seats]
        self.thorough = len(kinds) <= _FEW_KINDS
        self._players = [player for player, _ in kinds]
        self._shares: dict[Choice, list[float]] = {}

    def matched_to(self, dice: int) -> Choice:
        """The quickest has this many dice, and each of the others about as long a game on average."""
        time_ms = _mean_ms(self._players[0], dice)
        places = (
            bisect.bisect_left(self.allowed, time_ms, key=functools.partial(_mean_ms, player))
            for player in self._players[1:]
        )
        return (dice, *(self.allowed[min(place, len(self.allowed) - 1)] for place in places))

    def improved(self, choice: Choice) -> Choice:
        """Takes the best small step for as long as one helps. The quickest keeps their number."""
        while (step := min((choice, *self._steps(choice)), key=self.unevenness)) != choice:
            choice = step
        return choice

    def shares(self, choice: Choice) -> list[float]:
        if choice not in self._shares:
            prospects = [_prospect(self._players[kind], choice[kind]) for kind in self.kind_of_seat]
            sides = [last_of([prospects[seat] for seat in side]) for side in self._sides]
            self._shares[choice] = without_ties(win_chances(sides)[1:])
        return self._shares[choice]

    def unevenness(self, choice: Choice) -> float:
        """The variance of the shares, rounded so that equally even choices compare as equal."""
        return round(float(np.var(self.shares(choice))), 12)

    def _steps(self, choice: Choice) -> Iterator[Choice]:
        """The choices in which one or two kinds of player have the next number of dice, up or down."""
        others = range(1, len(choice))
        for size in (1, 2) if self.thorough else (1,):
            for kinds in itertools.combinations(others, size):
                options = [self._beside(dice) if kind in kinds else [dice] for kind, dice in enumerate(choice)]
                yield from itertools.product(*options)

    def _beside(self, dice: int) -> list[int]:
        place = self.allowed.index(dice)
        return self.allowed[max(0, place - 1) : place] + self.allowed[place + 1 : place + 2]

    @staticmethod
    def _team(seating: Seating, index: int) -> int | None:
        side = seating.side_of(index)
        return side if len(seating.sides[side]) > 1 else None


@functools.lru_cache(maxsize=256)
def _prospect(player: Player, dice: int) -> Prospect:
    return Prospect.from_start(_rolls_chances(player.rules.changed(dice=dice)), player.pace_ms)


def _mean_ms(player: Player, dice: int) -> float:
    prospect = _prospect(player, dice)
    return float(prospect.times_ms @ prospect.chances)


@functools.lru_cache(maxsize=256)
def _rolls_chances(rules: Rules) -> Floats:
    from tenzi_gui.tenzi.exact import rolls_chances

    chances = rolls_chances(rules)
    return chances[: np.flatnonzero(chances > _NEGLIGIBLE)[-1] + 1]
