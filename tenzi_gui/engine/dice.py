"""Fair dice from a seed.

Dice come from the bit generator's raw words, which NumPy keeps the same across versions. A 16-bit word
holds several dice as its digits in base ``sides``. Words past the last whole multiple are rejected, so no
face is favoured.
"""

import functools
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Words = NDArray[np.uint16]

STREAM = 1
"""Names the mapping from a seed to trials. Raise it with any change to which dice a trial gets."""

_WORDS = 1 << 16
_HIT = 1 << 15
_WORDS_AT_ONCE = 1 << 18  # Large enough that threads seldom need the GIL, small enough for the cache.


class Abandoned(Exception):
    """The run was closed while these dice were being thrown."""


@dataclass(frozen=True)
class Packing:
    """How dice of one kind sit in a word: ``per_word`` of them, in any word below ``limit``."""

    sides: int
    per_word: int
    limit: int

    def unpack(self, words: Words) -> Ints:
        """Faces from 0, one row for each digit of the words."""
        faces = np.empty((self.per_word, len(words)), np.uint8 if self.sides <= 256 else np.uint16)
        for row in faces:
            rest = words // self.sides
            row[:] = words - rest * self.sides
            words = rest
        return faces


@functools.cache
def packing(sides: int) -> Packing:
    """The packing that yields the most dice per word drawn."""
    options = [Packing(sides, n, _WORDS - _WORDS % sides**n) for n in range(1, 17) if sides**n <= _WORDS]
    return max(options, key=lambda option: option.per_word * option.limit)


@functools.cache
def chase_table(sides: int) -> Words:
    """For each word, how many of its dice are thrown up to the first face 0, plus ``_HIT`` if there is one.

    A rejected word throws nothing.
    """
    layout = packing(sides)
    hits = layout.unpack(np.arange(layout.limit, dtype=np.uint16)) == 0
    table = np.zeros(_WORDS, np.uint16)
    table[: layout.limit] = np.where(hits.any(axis=0), hits.argmax(axis=0) + 1 + _HIT, layout.per_word)
    return table


@dataclass(frozen=True)
class Chase:
    """Dice that were each thrown until they showed face 0. ``throws`` says how often."""

    sides: int
    throws: Words
    batches: tuple[tuple[Words, int], ...]  # The words drawn, and how many dice each batch finished.

    def faces(self, die: int) -> list[int]:
        """Every face that one die showed, ending with 0."""
        layout = packing(self.sides)
        wanted = int(self.throws[die])
        for words, finished in self.batches:
            if die < finished:
                ends = np.flatnonzero(chase_table(self.sides).take(words) >= _HIT)
                own = words[ends[die - 1] + 1 if die else 0 : ends[die] + 1]
                return list(layout.unpack(own[own < layout.limit]).T.ravel()[:wanted].tolist())
            die -= finished
        raise IndexError(die)


class Dice:
    """The dice of one block of one run. Equal keys give equal dice; other keys give independent ones."""

    def __init__(self, seed: int, *key: int, closed: threading.Event | None = None) -> None:
        self._seed, self._key, self._closed = seed, key, closed
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(STREAM, *key)))

    def fork(self, part: int) -> "Dice":
        return Dice(self._seed, *self._key, part, closed=self._closed)

    def throw(self, sides: int, count: int) -> Ints:
        """``count`` faces, from 0 to ``sides - 1``, in the smallest unsigned type."""
        if sides == 1:
            return np.zeros(count, np.uint8)
        layout = packing(sides)
        return layout.unpack(self._accepted(layout.limit, -(-count // layout.per_word))).ravel()[:count]

    def chase(self, sides: int, count: int, *, keep: bool = False) -> Chase:
        """Throw each of ``count`` dice until it shows face 0. With ``keep``, its faces can be read back.

        The words form one stream of throws. A die takes words until one holds a 0; the next die starts on the
        next word.
        """
        table = chase_table(sides)
        layout = packing(sides)
        hit_rate = layout.limit / _WORDS * (1 - (1 - 1 / sides) ** layout.per_word)
        throws = np.empty(count, np.uint16)
        batches: list[tuple[Words, int]] = []
        unfinished = np.empty(0, np.uint16)
        done = 0
        while done < count:
            words = self._words(min(_WORDS_AT_ONCE, int((count - done) / hit_rate * 1.02) + 64))
            if len(unfinished):
                words = np.concatenate((unfinished, words))
            steps = table.take(words, mode="wrap")  # Nothing wraps; this mode checks bounds fastest.
            ends = np.flatnonzero(steps >= _HIT)[: count - done]
            # The running total wraps, and carries the hit bits; its differences below that bit are right.
            elapsed = np.cumsum(steps, dtype=np.uint16).take(ends, mode="wrap")
            new = throws[done : done + len(ends)]
            new[:1] = elapsed[:1]
            np.subtract(elapsed[1:], elapsed[:-1], out=new[1:])
            unfinished = words[ends[-1] + 1 :] if len(ends) else words
            done += len(ends)
            if keep:
                batches.append((words, len(ends)))
        throws &= _HIT - 1
        return Chase(sides, throws, tuple(batches))

    def _accepted(self, limit: int, count: int) -> Words:
        words = self._words(count)
        if limit < _WORDS and len(rejected := np.flatnonzero(words >= limit)):
            words[rejected] = self._accepted(limit, len(rejected))
        return words

    def _words(self, count: int) -> Words:
        if self._closed is not None and self._closed.is_set():
            raise Abandoned
        raw = self._bits.random_raw(-(-count // 4))
        return raw.astype("<u8", copy=False).view("<u2")[:count]
