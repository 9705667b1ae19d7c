"""Plays any game that is a table, ``next[state][face]``, one die at a time.

Trials move in step. Each pass deals a few faces to every trial that is still going, and a trial that ends during a
pass ignores the rest of its own. The kernel, where it is built, makes the same passes with the same faces.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Ints

# These say which trial gets which face, so they are part of the dice stream.
_FEWEST_ROWS, _MOST_ROWS = 6, 64
_FACES_IN_A_PASS = 1 << 15

_ROLL_BITS = 2
_MOST_CACHED_MOVES = 1 << 17


class StateTable:
    """A game as a table. It starts in state 0, and ``after[state, face]`` is the state that a face leads to.

    The numbers from ``len(after)`` up are the game's endings. ``ends_roll`` marks the moves that complete a roll, and
    ``gains`` is what each adds to a score; either may be anything that broadcasts. There are at most 65,536 faces.
    """

    def __init__(self, after: Ints, ends_roll: ArrayLike = True, gains: ArrayLike | None = None) -> None:
        self.playing, self.faces = after.shape
        endings = np.arange(self.playing, after.max() + 1, dtype=np.uint32).repeat(self.faces)
        moves = after.astype(np.uint32) << _ROLL_BITS | np.asarray(ends_roll, np.uint32)
        self.moves: NDArray[np.uint32] = np.append(moves, endings << _ROLL_BITS)
        """For each state and face, the next state, above the rolls that the move ends. An ending leads to itself."""
        self.gains = np.zeros(0 if gains is None else len(self.moves), np.int64)
        if gains is not None:
            self.gains[: after.size].reshape(after.shape)[:] = gains

    @functools.cached_property
    def by_threes(self) -> "StateTable | None":
        """The same game with three faces for each move, as the digits of one byte; None if that outgrows the cache."""
        if self.faces**3 > 256 or len(self.moves) * self.faces**2 > _MOST_CACHED_MOVES:
            return None
        states = np.arange(self.playing, dtype=np.uint32).repeat(self.faces**3)
        faces = np.tile(np.indices((self.faces,) * 3).reshape(3, -1), self.playing)
        after, rolls, gains = (each.reshape(self.playing, -1) for each in self.follow(states, faces))
        return StateTable(after, rolls, gains if len(self.gains) else None)

    def follow(self, states: Ints, faces: Ints) -> tuple[Ints, Ints, Ints]:
        """Each state after its column of faces, with the rolls and the score on the way."""
        rolls, scores = np.zeros(len(states), np.uint32), np.zeros(len(states), np.int64)
        for face in faces:
            places = np.add(states * self.faces, face, dtype=np.intp)
            moves = self.moves.take(places)
            states = moves >> _ROLL_BITS
            rolls += moves & (1 << _ROLL_BITS) - 1
            if len(self.gains):
                scores += self.gains.take(places)
        return states, rolls, scores

    def used(self, faces: Sequence[int]) -> list[int]:
        """Those of a trial's faces that came before its end."""
        state = 0
        for thrown, face in enumerate(faces):
            if state >= self.playing:
                return list(faces[:thrown])
            state = self.moves.item(state * self.faces + face) >> _ROLL_BITS
        return list(faces)


@dataclass(frozen=True)
class Walks:
    """Played trials: each one's last state, its rolls and its score, and every face of the watched ones."""

    table: StateTable
    states: NDArray[np.uint32]
    rolls: NDArray[np.uint32]
    scores: NDArray[np.int64]
    seen: list[list[int]]

    @property
    def endings(self) -> Ints:
        """Which of the endings each trial came to, from 0."""
        endings: Ints = self.states - self.table.playing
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
    while len(going):
        rows = min(max(_FACES_IN_A_PASS // len(going), _FEWEST_ROWS), _MOST_ROWS)
        faces = throw(rows * len(going)).reshape(rows, len(going))
        if len(sought):
            columns = going.searchsorted(sought).clip(max=len(going) - 1)
            for index in np.flatnonzero(going[columns] == sought):
                walks.seen[index] += faces[:, columns[index]].tolist()
        going = _one_pass(walks, going, faces)
    walks.seen[:] = map(table.used, walks.seen)
    return walks


def _one_pass(walks: Walks, going: NDArray[np.uint32], faces: Ints) -> NDArray[np.uint32]:
    """Gives each going trial its column of faces. Returns those that are still going."""
    table = walks.table
    if len(faces) % 3 == 0 and table.by_threes:
        table, faces = table.by_threes, (faces[::3] * table.faces + faces[1::3]) * table.faces + faces[2::3]
    if kernel.in_use():
        from tenzi_gui.engine import _kernel

        narrow = np.ascontiguousarray(faces, np.uint8 if table.faces <= 256 else np.uint16)
        shape, results = (table.playing, table.faces, narrow.itemsize), (walks.states, walks.rolls, walks.scores)
        return going[: _kernel.walk(shape, table.moves, table.gains, narrow, going, *results)]
    states, rolls, scores = table.follow(walks.states[going], faces)
    walks.states[going] = states
    walks.rolls[going] += rolls
    if len(walks.scores):
        walks.scores[going] += scores
    return going.compress(states < table.playing)
