"""Plays any game that is a table, ``next[state][face]``, one die after another.

A random byte holds a few dice as its digits, and one look in the table plays them all. A byte that is too high to be
fair holds none. A group of trials moves in step: each that is still going is dealt eight bytes, and ignores any dice
after its end. The kernel, where it is built, makes the same deals.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Dice, Ints

MOST_FACES = 256

# These say which trial gets which face, so they are part of the dice stream.
_WALKED_AT_ONCE = 1 << 13
_MOST_CACHED_MOVES = 1 << 13

_MOST_DEALS = 1_000_000


class Unending(Exception):
    """A table's games go on and on."""


class StateTable:
    """A game as a table. It starts in state 0, and ``after[state, face]`` is the state that a face leads to.

    The numbers from ``len(after)`` up are the game's endings. ``gains`` is what each move adds to a score, and may be
    anything that broadcasts.
    """

    def __init__(self, after: Ints, gains: ArrayLike) -> None:
        self.playing, faces = after.shape
        states = np.arange(after.max() + 1, dtype=np.uint32)[:, None]
        self._after = np.vstack((after.astype(np.uint32), states[self.playing :].repeat(faces, axis=1)))
        gained = np.zeros(self._after.shape, np.int64)
        gained[: self.playing] = gains
        sums: Ints = gained
        moves, digits = self._after, 1
        while digits < 8 and moves.shape[1] * faces <= MOST_FACES and moves.size * faces <= _MOST_CACHED_MOVES:
            sums = (sums[:, :, None] + gained[moves]).reshape(len(states), -1)
            moves, digits = self._after[moves].reshape(len(states), -1), digits + 1
        throws = moves.shape[1]
        self._faces_by_column = [*np.ndindex((faces,) * digits), ()]
        self.width = throws + 1
        self.end = self.playing * self.width
        self.columns = np.where(np.arange(256) < 256 - 256 % throws, np.arange(256) % throws, throws).astype(np.uint8)
        """The column that each byte stands for. The last holds no dice."""
        self.moves: NDArray[np.uint32] = np.hstack((moves, states)).ravel() * self.width
        """For each state and column, where the next state's row starts. An ending leads to itself."""
        self.gains: NDArray[np.int64] = np.hstack((sums, 0 * states)).ravel()

    def faces_in(self, dealt: Sequence[int]) -> list[int]:
        """The faces in a trial's bytes, as far as its end."""
        state, used = 0, []
        for face in (face for byte in dealt for face in self._faces_by_column[self.columns.item(byte)]):
            if state >= self.playing:
                break
            state = self._after.item(state, face)
            used.append(face)
        return used


@dataclass(frozen=True)
class Walks:
    """Played trials: where each one's last state has its row, and every face of the watched ones.

    ``fields`` has a row for each 16 bits of the scores, lowest first.
    """

    table: StateTable
    places: NDArray[np.uint32]
    fields: NDArray[np.uint16]
    seen: list[list[int]]

    def at_endings(self, values: Ints) -> Ints:
        """From a value for each ending, that of each trial."""
        by_state = np.append(np.zeros(self.table.playing, values.dtype), values)
        return by_state.repeat(self.table.width).take(self.places, mode="clip")


def walk(table: StateTable, dice: Dice, trials: int, watched: Sequence[int] = ()) -> Walks:
    """Play ``trials`` games. Raises ``Unending`` if one takes millions of dice."""
    walks = Walks(table, np.empty(trials, np.uint32), np.empty((4, trials), np.uint16), [])
    dealt: dict[int, list[int]] = {trial: [] for trial in watched}
    (_walk_in_kernel if kernel.in_use() else _walk_in_numpy)(walks, dice, dealt)
    walks.seen.extend(table.faces_in(dealt[trial]) for trial in watched)
    return walks


def _walk_in_kernel(walks: Walks, dice: Dice, dealt: dict[int, list[int]]) -> None:
    from tenzi_gui.engine import _kernel

    table, watched = walks.table, np.zeros(len(walks.places) if dealt else 0, bool)
    watched[list(dealt)] = True
    with dice.lend_state() as state:
        parts = (table.end, _MOST_DEALS, table.columns, table.moves, table.gains)
        notes = _kernel.walk(state, parts, watched, walks.places, walks.fields)
    if notes is None:
        raise Unending
    for trial, _, byte in struct.iter_unpack("3i", notes):
        dealt[trial].append(byte)


def _walk_in_numpy(walks: Walks, dice: Dice, dealt: dict[int, list[int]]) -> None:
    table, trials = walks.table, len(walks.places)
    scores, watched = np.zeros(trials, "<i8"), np.isin(np.arange(trials), list(dealt))
    walks.places[:] = 0
    for first in range(0, trials, _WALKED_AT_ONCE):
        going = np.arange(first, min(trials, first + _WALKED_AT_ONCE))
        for _ in range(_MOST_DEALS):
            deals = dice.words(4 * len(going)).view(np.uint8).reshape(-1, 8)
            for row in np.flatnonzero(watched[going]):
                dealt[going.item(row)] += deals[row].tolist()
            places, gained = walks.places[going], scores[going]
            for columns in table.columns.take(deals.T):
                cells = np.add(places, columns, dtype=np.intp)
                places = table.moves.take(cells)
                gained += table.gains.take(cells)
            walks.places[going], scores[going] = places, gained
            if not len(going := going.compress(places < table.end)):
                break
        else:
            raise Unending
    walks.fields[:] = scores.view("<u2").reshape(trials, 4).T
