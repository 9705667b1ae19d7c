"""Fair dice from a seed.

Dice come from the bit generator's raw words, which NumPy keeps the same across versions, in two ways:

- For a roll, a 16-bit word holds several dice as its digits in base ``sides``.
- For a die that is thrown until it hits, a few words hold 16 throws side by side: word j has bit j of each.

Words, or throws, that match no face are rejected, so no face is favoured.
"""

import contextlib
import functools
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine import kernel

Ints = NDArray[np.integer[Any]]
Words = NDArray[np.uint16]

STREAM = 1
"""Names the mapping from a seed to trials. Raise it with any change to which dice a trial gets."""

_WORDS = 1 << 16
_THROWS = 16
_CHASED_AT_ONCE = 1 << 20  # Large enough that threads seldom need the GIL, small enough for the cache.


class Abandoned(Exception):
    """The run was closed while these dice were being thrown."""


class Packing(NamedTuple):
    """How dice of one kind sit in a word: ``per_word`` of them, in any word below ``limit``."""

    sides: int
    per_word: int
    limit: int

    def unpack(self, words: Words) -> Ints:
        """Faces from 0, one row for each digit of the words."""
        rows = np.empty((self.per_word + 1, len(words)), np.uint8 if self.sides < 256 else np.uint16)
        rows[0] = words
        for row in rows[1:]:
            row[:] = words = words // self.sides
        # A digit is one quotient less ``sides`` times the next, which holds in their low bytes alone.
        rows[:-1] -= rows[1:] * self.sides
        return rows[:-1]


@functools.cache
def packing(sides: int) -> Packing:
    """The quickest packing, given that replacing a rejected word takes as long as drawing about 40."""
    options = [Packing(sides, n, _WORDS - _WORDS % sides**n) for n in range(1, 17) if sides**n <= _WORDS]
    return min(options, key=lambda option: (_WORDS + 40 * (_WORDS - option.limit)) / option.per_word)


def first_hit(bits: Words, sides: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """For each column of bits: its throws up to and including the first face 0, and whether it has no 0.

    Bit i of ``bits[j]`` is bit j of throw i. A throw of ``sides`` or more is no throw.
    """
    missed = np.bitwise_or.reduce(bits)
    counted = missed + 1
    counted ^= missed  # Adding one flips every bit up to the lowest 0.
    if sides != 1 << len(bits):
        lowest = (sides & -sides).bit_length() - 1
        rejected = bits[lowest]  # Whether the bits so far make at least as much as those of ``sides``.
        for place in range(lowest + 1, len(bits)):
            rejected = rejected & bits[place] if sides >> place & 1 else rejected | bits[place]
        counted &= ~rejected
    return np.bitwise_count(counted), missed == _WORDS - 1


def faces_in(words: Sequence[int], sides: int) -> list[int]:
    """The faces in one column of bits, up to and including the first 0."""
    thrown = (sum((word >> throw & 1) << place for place, word in enumerate(words)) for throw in range(_THROWS))
    faces = [face for face in thrown if face < sides]
    return faces[: faces.index(0) + 1] if 0 in faces else faces


class Dice:
    """The dice of one block of one run. Equal keys give equal dice; other keys give independent ones."""

    def __init__(self, seed: int, *key: int, closed: threading.Event | None = None) -> None:
        self._seed, self._key, self._closed = seed, key, closed
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(STREAM, *key)))

    def fork(self, *parts: int) -> "Dice":
        """Independent dice for one part of a trial. With no part, these same dice again from their start."""
        return Dice(self._seed, *self._key, *parts, closed=self._closed)

    def throw(self, sides: int, count: int) -> Ints:
        """``count`` faces, from 0 to ``sides - 1``, in the smallest unsigned type."""
        if sides == 1:
            return np.zeros(count, np.uint8)
        layout = packing(sides)
        if kernel.in_use() and sides < 256:
            from tenzi_gui.engine import _kernel

            faces = np.empty(count, np.uint8)
            with self.lend_state() as state:
                _kernel.throw(state, layout, faces)
            return faces
        return layout.unpack(self._accepted(layout.limit, -(-count // layout.per_word))).ravel()[:count]

    def chase(self, sides: int, count: int, watched: Sequence[int] = ()) -> tuple[Words, list[list[int]]]:
        """Throw each of ``count`` dice until it shows face 0.

        Returns how often each was thrown, and every face that each ``watched`` one showed.
        """
        throws, unfinished = np.empty(count, np.uint16), np.empty(count, bool)
        if not count:
            return throws, []
        width = (sides - 1).bit_length()
        seen: dict[int, list[int]] = {}
        for start in range(0, count, _CHASED_AT_ONCE):
            stop = min(count, start + _CHASED_AT_ONCE)
            bits = self.words(width * (stop - start)).reshape(width, -1)
            throws[start:stop], unfinished[start:stop] = first_hit(bits, sides)
            seen |= {die: faces_in(bits[:, die - start].tolist(), sides) for die in watched if start <= die < stop}
        missed, going_on = np.flatnonzero(unfinished), [die for die in watched if unfinished[die]]
        more_throws, more_faces = self.chase(sides, len(missed), [int(missed.searchsorted(die)) for die in going_on])
        throws[missed] = throws.take(missed) + more_throws  # np.add.at would hold the GIL.
        for die, faces in zip(going_on, more_faces, strict=True):
            seen[die] += faces
        return throws, [seen[die] for die in watched]

    @contextlib.contextmanager
    def lend_state(self) -> Iterator[NDArray[np.uint64]]:
        """The generator's four words of state, for the kernel to advance. Later throws go on from where it stops."""
        self.check_open()
        state: Any = self._bits.state
        yield state["state"]["state"]
        self._bits.state = state

    def check_open(self) -> None:
        """Raises ``Abandoned`` if the run was closed."""
        if self._closed is not None and self._closed.is_set():
            raise Abandoned

    def _accepted(self, limit: int, count: int) -> Words:
        words = self.words(count)
        if limit < _WORDS and len(rejected := np.flatnonzero(words >= limit)):
            words[rejected] = self._accepted(limit, len(rejected))
        return words

    def words(self, count: int) -> Words:
        """``count`` words of 16 fair bits."""
        self.check_open()
        raw = self._bits.random_raw(-(-count // 4))
        return raw.astype("<u8", copy=False).view("<u2")[:count]
