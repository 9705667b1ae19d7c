"""Plays any game that is a table, ``next[state][face]``, one die at a time.

Trials move in step. Each pass deals a few faces to every trial that is still going, and a trial that ends during a
pass ignores the rest of its own. The kernel, where it is built, makes the same passes with the same faces.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Ints

# These say which trial gets which face, so they are part of the dice stream.
_FEWEST_ROWS, _MOST_ROWS = 6, 64
_FACES_IN_A_PASS = 1 << 15


class StateTable:
    """A game as a table. It starts in state 0, and ``after[state, face]`` is the state that a face leads to.

    The numbers from ``len(after)`` up are the game's endings. ``ends_roll`` marks the moves that complete a roll, and
    ``gains`` is what each adds to a score; either may be anything that broadcasts. There are at most 65,536 faces.
    """

    def __init__(self, after: Ints, ends_roll: ArrayLike = True, gains: ArrayLike | None = None) -> None:
        self.playing, self.faces = after.shape
        endings = np.arange(self.playing, after.max() + 1).repeat(self.faces)
        moves = (after.astype(np.uint32) * self.faces << 1) | np.asarray(ends_roll, bool)
        self.moves: NDArray[np.uint32] = np.append(moves, (endings * self.faces << 1).astype(np.uint32))
        """Twice the start of the next state's row, and one more at the end of a roll. An ending leads to itself."""
        self.gains = np.zeros(0 if gains is None else len(self.moves), np.int64)
        if gains is not None:
            self.gains[: after.size].reshape(after.shape)[:] = gains

    def used(self, faces: Sequence[int]) -> list[int]:
        """Those of a trial's faces that came before its end."""
        row = 0
        for thrown, face in enumerate(faces):
            if row >= self.playing * self.faces:
                return list(faces[:thrown])
            row = self.moves.item(row + face) >> 1
        return list(faces)


@dataclass(frozen=True)
class Walks:
    """Played trials: each one's rolls, its score and the row that it ended on, and every face of the watched ones."""

    table: StateTable
    rows: NDArray[np.uint32]
    rolls: NDArray[np.uint32]
    scores: NDArray[np.int64]
    seen: list[list[int]]

    @property
    def endings(self) -> Ints:
        """Which of the endings each trial came to, from 0."""
        endings: Ints = self.rows // self.table.faces - self.table.playing
        return endings


def walk(
    table: StateTable, throw: Callable[[int], Ints], trials: int, watched: Sequence[int] = (), *, scored: bool = True
) -> Walks:
    """Play ``trials`` games. ``throw(n)`` gives n more faces, from 0, as ``partial(dice.throw, sides)`` does.

    There are no scores unless they are ``scored`` and the table has gains.
    """
    scores = np.zeros(trials if scored and len(table.gains) else 0, np.int64)
    walks = Walks(table, np.zeros(trials, np.uint32), np.zeros(trials, np.uint32), scores, [[] for _ in watched])
    going = np.arange(trials, dtype=np.uint32)
    sought = np.array(watched, np.uint32)
    one_pass = _kernel_pass if kernel.in_use() else _numpy_pass
    while len(going):
        rows = min(max(_FACES_IN_A_PASS // len(going), _FEWEST_ROWS), _MOST_ROWS)
        faces = throw(rows * len(going)).reshape(rows, len(going))
        if len(sought):
            columns = going.searchsorted(sought).clip(max=len(going) - 1)
            for index in np.flatnonzero(going[columns] == sought):
                walks.seen[index] += faces[:, columns[index]].tolist()
        going = one_pass(walks, going, faces)
    walks.seen[:] = map(table.used, walks.seen)
    return walks


def _numpy_pass(walks: Walks, going: NDArray[np.uint32], faces: Ints) -> NDArray[np.uint32]:
    """Gives each going trial its column of faces. Returns those that are still going."""
    table, rows = walks.table, walks.rows[going]
    rolls, scores = np.zeros(len(going), np.uint32), np.zeros(len(going), np.int64)
    for face in faces:
        places = np.add(rows, face, dtype=np.intp)
        moves = table.moves.take(places)
        rows = moves >> 1
        rolls += moves & 1
        if len(walks.scores):
            scores += table.gains.take(places)
    walks.rows[going] = rows
    walks.rolls[going] += rolls
    if len(walks.scores):
        walks.scores[going] += scores
    return going.compress(rows < table.playing * table.faces)


def _kernel_pass(walks: Walks, going: NDArray[np.uint32], faces: Ints) -> NDArray[np.uint32]:
    from tenzi_gui.engine import _kernel

    table = walks.table
    narrow = np.ascontiguousarray(faces, np.uint8 if table.faces <= 256 else np.uint16)
    shape = (table.playing, table.faces, narrow.itemsize)
    return going[: _kernel.walk(shape, table.moves, table.gains, narrow, going, walks.rows, walks.rolls, walks.scores)]
