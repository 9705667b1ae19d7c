"""Plays a block of games of Tenzi or Splitzi at once. ``replay`` is the plain version, and tests hold this to it.

A game has two parts. While the player may still change target, or has two targets open, whole rolls are
thrown and their faces counted. From then on the dice do not affect each other, so each loose die is simply
thrown until it hits.

Faces are numbered from the player's side: 0 is the target with the fewest dice, 1 is Splitzi's other target,
and the remaining faces follow in order. Renaming faces keeps them fair, and spares a look-up for every die.

The C kernel, where it is built, does the same with the same dice.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.tenzi import kernel_play
from tenzi_gui.tenzi.rules import QuickRules, Strategy

Rolls = list[list[int]]


@dataclass(frozen=True)
class WholeRoll:
    """A later roll of the ``games`` that were still choosing, and how many dice each threw."""

    games: Ints
    loose: Ints


@dataclass(frozen=True)
class Games:
    """A played block. ``waits[k, g]`` is how often game g threw its k-th chased die; 0 if it has none.

    ``seen`` has every roll of each watched game, as the faces of its loose dice.
    """

    rules: QuickRules
    first_roll: Ints
    whole_rolls: list[WholeRoll]
    waits: Ints
    seen: list[Rolls]

    def rolls(self) -> Ints:
        rolls: Ints = self.waits.max(axis=0) + self._rolls_before_chase()
        return rolls

    def measures(self) -> list[Ints]:
        """Rolls, dice set aside on the first roll, dice thrown, and rolls of a single die."""
        longest, runner_up = _top_two(self.waits)
        thrown = self.waits.sum(axis=0, dtype=np.uint16) + self.rules.dice
        last_die = longest - runner_up + (self.rules.dice == 1)
        for roll in self.whole_rolls:
            thrown[roll.games] += roll.loose
            if self.rules.targets == 2 and self.rules.quota == 1:  # Nowhere else can a last die still switch.
                last_die[roll.games] += roll.loose == 1
        return [longest + self._rolls_before_chase(), self.first_roll, thrown, last_die]

    def milestones(self) -> list[Ints]:
        rolls = np.zeros((self.rules.dice, len(self.first_roll)), np.uint16)
        rolls[: len(self.waits)] = np.sort(self.waits, axis=0)[::-1]
        rolls += 1
        for roll in self.whole_rolls:
            rolls[:, roll.games] += np.arange(self.rules.dice)[:, None] < roll.loose
        return list(rolls)

    def _rolls_before_chase(self) -> Ints:
        rolls = np.ones(len(self.first_roll), np.uint16)
        for number, roll in enumerate(self.whole_rolls, start=2):
            rolls[roll.games] = number
        return rolls


def play(rules: QuickRules, dice: Dice, trials: int, watched: Sequence[int] = ()) -> Games | kernel_play.KernelGames:
    """Play ``trials`` games, noting the faces of the ``watched`` ones, which are in ascending order."""
    if kernel.in_use():
        return kernel_play.play(rules, dice, trials, watched)
    return _play(rules, dice, trials, watched)


def milestones(rules: QuickRules, dice: Dice, trials: int) -> list[Ints]:
    """Play the same games. For k = 0, 1, …: the roll after which no more than k dice are loose."""
    if kernel.in_use():
        return kernel_play.play(rules, dice, trials, milestones=True).milestones()
    return _play(rules, dice, trials, ()).milestones()


def _play(rules: QuickRules, dice: Dice, trials: int, watched: Sequence[int]) -> Games:
    faces = dice.throw(rules.sides, rules.dice * trials).reshape(rules.dice, trials)
    rolls = []
    seen = [[faces[:, game].tolist()] for game in watched]
    nothing: list[Ints] = [np.zeros(trials, np.uint8)] * rules.targets
    held = _hold(rules, nothing, faces, free=rules.strategy is not Strategy.FIXED)
    loose = chased = rules.dice - sum(held[1:], held[0])
    first_roll = rules.dice - loose
    games: Ints | None = None
    while len(choosing := np.flatnonzero(_still_choosing(rules, held, loose))):
        games = choosing if games is None else games.take(choosing)
        held = [group.take(choosing) for group in held]
        loose = rules.dice - sum(held[1:], held[0])
        rows = int(loose.max())
        faces = dice.throw(rules.sides, rows * len(games)).reshape(rows, len(games))
        unused = (np.arange(rows, dtype=np.uint8)[:, None] >= loose).view(np.uint8)
        faces |= np.negative(unused, out=unused)  # 255, which is no face.
        rolls.append(WholeRoll(games, loose))
        for game, column, game_rolls in zip(watched, games.searchsorted(watched), seen, strict=True):
            if column < len(games) and games[column] == game:
                game_rolls.append(faces[: loose[column], column].tolist())
        held = _hold(rules, held, faces, free=rules.strategy is Strategy.SWITCH)
        loose = rules.dice - sum(held[1:], held[0])
        chased[games] = loose
    waits, chases = _chase(rules, dice, chased, watched)
    for game_rolls, faces_by_die in zip(seen, chases, strict=True):
        game_rolls += [[face for face in roll if face is not None] for roll in itertools.zip_longest(*faces_by_die)]
    return Games(rules, first_roll, rolls, waits, seen)


def largest_group(faces: Ints, sides: int) -> Ints:
    """The size of the largest group in each column."""
    largest = showing(faces, 0)
    for face in range(1, sides):
        np.maximum(largest, showing(faces, face), out=largest)
    return largest


def showing(faces: Ints, face: int) -> Ints:
    """How many dice of each column show ``face``."""
    counts: Ints = (faces == face).view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(faces)))
    return counts


def _hold(rules: QuickRules, held: list[Ints], faces: Ints, *, free: bool) -> list[Ints]:
    """The groups held after a roll, smallest first. A ``free`` player takes the biggest groups of all."""
    groups: list[Ints] = [group + showing(faces, face) for face, group in enumerate(held)]
    others = range(rules.targets, rules.sides if free else 0)
    groups += [showing(faces, face) for face in others]
    if rules.targets == 1:
        return [np.max(groups, axis=0)]
    quota = np.full(len(groups[0]), rules.quota, np.uint8)  # NumPy vectorises arrays here, but not scalars.
    return [np.minimum(group, quota) for group in reversed(_top_two(groups))]


def _still_choosing(rules: QuickRules, held: list[Ints], loose: Ints) -> Ints:
    choosing = held[-1] < (rules.quota if rules.targets == 2 else 0)
    if rules.strategy is Strategy.SWITCH:
        choosing |= loose > held[0]
    return choosing  # type: ignore[return-value]


def _top_two(rows: "Ints | list[Ints]") -> tuple[Ints, Ints]:
    first, second = rows[0].copy(), np.zeros_like(rows[0])
    for row in rows[1:]:
        np.maximum(second, np.minimum(first, row), out=second)
        np.maximum(first, row, out=first)
    return first, second


def _owners(chased: Ints) -> list[Ints | None]:
    """For k = 0, 1, …: the games that are dealt a k-th chased die; None for all of them.

    Where most games need one, it is quicker to throw one for every game, and ignore the spare ones.
    """
    everyone = int(chased.min())
    needs = (chased > k for k in range(everyone, int(chased.max())))
    rest = [None if 2 * np.count_nonzero(need) > len(need) else np.flatnonzero(need) for need in needs]
    return [*[None] * everyone, *rest]


def _chase(rules: QuickRules, dice: Dice, chased: Ints, watched: Sequence[int]) -> tuple[Ints, list[list[list[int]]]]:
    """The waits of every game, and for each watched game, the faces that each of its chased dice showed."""
    owners, games = _owners(chased), len(chased)
    common = sum(row is None for row in owners)
    rare = [row for row in owners if row is not None]
    starts = [0, *itertools.accumulate(games if row is None else len(row) for row in owners)]
    watched_dice = [
        start + (game if row is None else int(row.searchsorted(game)))
        for game in watched
        for start, row in zip(starts, owners[: chased[game]], strict=False)
    ]
    throws, faces = dice.chase(rules.sides, starts[-1], watched_dice)
    waits = np.empty((max(1, len(owners)), games), np.uint16)
    needed = np.arange(common, dtype=np.uint8)[:, None] < chased
    np.multiply(throws[: common * games].reshape(common, games), needed, out=waits[:common])
    waits[common:] = 0
    for k, row in enumerate(rare, start=common):
        waits[k][row] = throws[starts[k] : starts[k + 1]]
    remaining = iter(faces)
    return waits, [list(itertools.islice(remaining, chased[game])) for game in watched]
