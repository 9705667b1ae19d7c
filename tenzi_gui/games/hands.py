"""Every hand of some dice, whole or part, each linked to the hands with one die more and one die fewer."""

import functools
import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.uint8]
"""``[hand, face]``: how many dice of each hand show each face, from 0."""

Places = NDArray[np.intp]
Values = NDArray[np.float64]
Kinds = tuple[tuple[int, ...], ...]
"""The faces, from 0, in sets that a game treats alike."""

Whole = TypeVar("Whole", np.uint8, np.int32)

MOST_HANDS = 250_000
_PRIME = 2**58 - 27


@functools.cache
def most_dice(sides: int) -> int:
    """How many dice give no more than ``MOST_HANDS`` hands, whole or part."""
    return next(dice for dice in range(MOST_HANDS) if math.comb(dice + 1 + sides, sides) > MOST_HANDS)


def descending(rows: NDArray[Whole]) -> NDArray[Whole]:
    """Each row sorted, largest first. For many short rows, swapping whole columns is far quicker than NumPy's sort."""
    if len(rows) < 50 * rows.shape[1]:
        return np.sort(rows, axis=1)[:, ::-1]
    columns = list(np.ascontiguousarray(rows.T))
    for last in range(1, len(columns)):
        for place in range(last, 0, -1):
            pair = columns[place - 1 : place + 1]
            columns[place - 1 : place + 1] = np.maximum(*pair), np.minimum(*pair)
    return np.array(columns, rows.dtype).reshape(rows.shape[::-1]).T


def faces_by_merit(merit: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each row, its columns from the most merit down. Of equals, the highest comes first."""
    return descending(merit << 5 | np.arange(merit.shape[1], dtype=np.int32)) & 31


def standard(counts: Counts, kinds: Kinds) -> Counts:
    """The same hands with like faces swapped so that the larger groups come first."""
    counts = counts.copy(order="F")
    for faces in kinds:
        if len(faces) > 1:
            counts[:, faces] = descending(counts[:, faces])
    return counts


class Hands:
    """The hands in standard form, numbered from the empty one, by size. Those below ``partial`` lack some dice."""

    def __init__(self, dice: int, kinds: Kinds) -> None:
        self.dice, self.kinds, self.sides = dice, kinds, sum(map(len, kinds))
        self._weights = (dice + 1) ** np.arange(self.sides, dtype=np.int64) + (dice + 1) ** self.sides
        one_more = np.eye(self.sides, dtype=np.uint8)
        layers, keys = [np.zeros((1, self.sides), np.uint8)], [np.zeros(1, np.int64)]
        self.sizes = [slice(0, 1)]
        """The span of the hands of each size."""
        self.more: list[Places] = []
        """For each size, ``[face, hand]``: the hand with one more die, on that face."""
        for _ in range(dice):
            grown = standard((one_more[:, None] + layers[-1]).reshape(-1, self.sides), kinds)
            found, first, places = np.unique(grown @ self._weights, return_index=True, return_inverse=True)
            start = self.sizes[-1].stop
            self.more.append(start + places.reshape(self.sides, -1))
            self.sizes.append(slice(start, start + len(found)))
            layers.append(grown[first])
            keys.append(found)
        self.counts, self._keys = np.concatenate(layers), np.concatenate(keys)
        self.partial = self.sizes[-1].start
        self.size = self.counts.sum(axis=1, dtype=np.intp)
        self._fewer = [self._with_one_fewer(size) for size in range(1, dice + 1)]

    def find(self, counts: Counts) -> Places:
        places: Places = self._keys.searchsorted(standard(counts, self.kinds) @ self._weights)
        return places

    def averaged(self, whole: Values) -> Values:
        """From a value for each whole hand: its average for each partial hand, once the missing dice are thrown."""
        values = np.empty(len(self.counts))
        values[self.partial :] = whole
        for span, more in zip(self.sizes[-2::-1], self.more[::-1], strict=True):
            np.divide(np.add.reduce(values.take(more)), self.sides, out=values[span])
        return values[: self.partial]

    def fingerprints(self, groups: NDArray[np.int32]) -> Places:
        """From a group for each whole hand: a number that partial hands share if each group is as likely from both."""
        marks = np.random.default_rng(0).integers(_PRIME, size=groups.max() + 1)
        sums = np.append(np.zeros(self.partial, np.int64), marks[groups])
        for span, more in zip(self.sizes[-2::-1], self.more[::-1], strict=True):
            sums[span] = sums.take(more).sum(axis=0) % _PRIME
        return sums[: self.partial]

    def least(self, partial: Values) -> Values:
        """From a value for each partial hand: the least among the parts of each whole hand."""
        values = np.append(partial, np.full(len(self.counts) - self.partial, np.inf))
        for span, fewer in zip(self.sizes[1:], self._fewer, strict=True):
            np.minimum(values[span], np.minimum.reduce(values.take(fewer)), out=values[span])
        return values[self.partial :]

    def _with_one_fewer(self, size: int) -> Places:
        """``[way, hand]``: the hands that lead to each hand of this size. Where there are few, one is repeated."""
        before, span = self.sizes[size - 1], self.sizes[size]
        larger = self.more[size - 1].ravel() - span.start
        order = larger.argsort(kind="stable")
        smaller = before.start + order % (before.stop - before.start)
        ways = np.bincount(larger)
        fewer: Places = smaller[ways.cumsum() - ways + np.minimum(np.arange(ways.max())[:, None], ways - 1)]
        return fewer


@functools.lru_cache(maxsize=4)
def hands_of(dice: int, kinds: Kinds) -> Hands:
    return Hands(dice, kinds)


@functools.lru_cache(maxsize=32)
def rolls_of(dice: int, sides: int) -> tuple[Counts, Values]:
    """Every hand that these dice can land on, and in how many ways."""
    choose = np.array([[float(math.comb(n, k)) for k in range(dice + 1)] for n in range(dice + 1)])
    counts, left, ways = np.zeros((1, 0), np.uint8), np.array([dice]), np.ones(1)
    for _ in range(sides - 1):
        rows, showing = np.nonzero(np.arange(dice + 1) <= left[:, None])
        counts = np.column_stack((counts[rows], showing.astype(np.uint8)))
        ways, left = ways[rows] * choose[left[rows], showing], left[rows] - showing
    return np.column_stack((counts, left.astype(np.uint8))), ways
