"""Groups outcomes into the cells of a chi-square test."""

from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.engine.stats.fit.results import Whole, is_even

ENOUGH = 5 - 1e-9
"""The usual rule: the chi-square curve holds once every cell expects five results."""

_MOST_FACES_APART = 100
_FEWEST_CELLS = 4


@dataclass(frozen=True)
class Cells:
    """Groups of outcomes. Cell i holds those from ``starts[i]`` up to the next start, and the end cells are open."""

    starts: tuple[int, ...]
    chances: tuple[float, ...]

    @classmethod
    def pooled(cls, exact: Distribution, size: int) -> "Cells":
        """Cells for ``size`` results, with thin neighbours pooled. There are two at least, if two outcomes are.

        The faces of a die stay apart however few the rolls, since a die may favour 3 and not 4.
        """
        values, chances = exact.values.tolist(), exact.chances.tolist()
        if is_even(exact) and len(values) <= _MOST_FACES_APART:
            return cls(tuple(values), tuple(chances))
        least = min(ENOUGH / size, 1 / _FEWEST_CELLS, (1 - max(chances)) / 2)
        starts, pooled = values[:1], chances[:1]
        for value, chance in zip(values[1:], chances[1:], strict=True):
            if pooled[-1] >= least and pooled[-1] > 0:
                starts.append(value)
                pooled.append(chance)
            else:
                pooled[-1] += chance
        if len(starts) > 1 and (pooled[-1] < least or pooled[-1] == 0):
            starts.pop()
            pooled[-2:] = [pooled[-2] + pooled[-1]]
        total = sum(pooled)
        return cls(tuple(starts), tuple(chance / total for chance in pooled))

    def __len__(self) -> int:
        return len(self.starts)

    def holding(self, values: Whole) -> Whole:
        """The cell of each value."""
        return np.searchsorted(np.array(self.starts[1:], np.int64), values, side="right")

    def count(self, values: Whole) -> Whole:
        return np.bincount(self.holding(values), minlength=len(self))

    def expected(self, size: int) -> Floats:
        return np.multiply(size, self.chances, dtype=np.float64)

    def chi_square(self, counts: Whole, size: int) -> Floats:
        """Pearson's statistic, for each row of counts."""
        expected = self.expected(size)
        return np.asarray(((counts - expected) ** 2 / expected).sum(axis=-1))
