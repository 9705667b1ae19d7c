"""Plays a block of games in the C kernel, with the results that ``simulate`` gets from NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.dice import Dice, Ints, packing
from tenzi_gui.tenzi.rules import QuickRules, Strategy

_MEASURE_ROWS = 3


@dataclass(frozen=True)
class KernelGames:
    """A played block. The ``rows`` are the rolls, the dice thrown, the rolls of a single die, and any milestones."""

    first_roll: Ints
    rows: list[Ints]
    seen: list[list[list[int]]]

    def rolls(self) -> Ints:
        return self.rows[0]

    def measures(self) -> list[Ints]:
        rolls, thrown, last_die = self.rows[:_MEASURE_ROWS]
        return [rolls, self.first_roll, thrown, last_die]

    def milestones(self) -> list[Ints]:
        return self.rows[_MEASURE_ROWS:]


def play(
    rules: QuickRules, dice: Dice, trials: int, watched: Sequence[int] = (), *, milestones: bool = False
) -> KernelGames:
    """Play ``trials`` games. Their milestones take time, so they are there only if asked for."""
    from tenzi_gui.engine import _kernel

    first_roll = np.empty(trials, np.uint8)
    rows = np.empty((_MEASURE_ROWS + (rules.dice if milestones else 0), trials), np.uint16)
    game = (rules.dice, rules.targets == 2, rules.strategy is Strategy.FIXED, rules.strategy is Strategy.SWITCH)
    with dice.lend_state() as state:
        notes = _kernel.play(state, packing(rules.sides), game, np.array(watched, np.uint32), first_roll, rows)
    return KernelGames(first_roll, list(rows), _rolls_seen(np.frombuffer(notes, np.int32), len(watched)))


def _rolls_seen(notes: NDArray[np.int32], games: int) -> list[list[list[int]]]:
    """Sort the kernel's notes into each watched game's rolls."""
    whole_rolls: list[dict[int, list[int]]] = [{} for _ in range(games)]
    chased_dice: list[dict[int, list[int]]] = [{} for _ in range(games)]
    for game, line, face in notes.reshape(-1, 3).tolist():
        lines = whole_rolls[game] if line >= 0 else chased_dice[game]
        lines.setdefault(line, []).append(face)
    seen = []
    for rolls, chased in zip(whole_rolls, chased_dice, strict=True):
        dice = [chased[-1 - k] for k in range(len(chased))]
        longest = max(map(len, dice), default=0)
        chase = [[faces[roll] for faces in dice if roll < len(faces)] for roll in range(longest)]
        seen.append([*rolls.values(), *chase])
    return seen
