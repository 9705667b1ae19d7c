"""Immutable counts of one measure. Their size depends on the range of values, not the number of trials."""

import bisect
import functools
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.counting import count_values, first_places
from tenzi_gui.engine.dice import Ints

Counts = NDArray[np.int64]

Z95 = 1.959963984540054
CHECKPOINTS = tuple(sorted({round(10 ** (step / 48)) for step in range(12 * 48 + 1)}))
"""The numbers of trials at which the running mean is kept."""

OPENING = 500
"""How many of a run's first values are kept one by one."""


class Batch:
    """Consecutive values of one measure, counted."""

    def __init__(self, values: Ints) -> None:
        self.values = values
        self.low, self.counts = count_values(values)


@dataclass(frozen=True, eq=False)
class Tally:
    """The counts of one measure.

    ``counts[i]`` trials gave ``low + i``; the first of them was trial ``first_seen[i]`` of the run.
    Counting began at trial ``start``, which is 0 unless the run was saved before this measure existed.
    ``opening`` holds the values of the first trials counted, in order. A saved run may lack it.
    """

    trials: int = 0
    total: int = 0
    low: int = 0
    counts: Counts = field(default_factory=lambda: np.zeros(0, np.int64))
    first_seen: Counts = field(default_factory=lambda: np.zeros(0, np.int64))
    curve: tuple[tuple[int, float], ...] = ()
    start: int = 0
    opening: tuple[int, ...] = ()

    def extended(self, batch: Batch) -> "Tally":
        """This tally and the trials that follow it."""
        low, end = batch.low, batch.low + len(batch.counts)
        if self.trials:
            low, end = min(low, self.low), max(end, self.high + 1)
        counts, first_seen = self._widened(self.counts, low, end), self._widened(self.first_seen, low, end)
        window = slice(batch.low - low, batch.low - low + len(batch.counts))
        fresh = (counts[window] == 0) & (batch.counts > 0)
        if fresh.any():
            first_seen[window][fresh] = self.end + first_places(batch.values, batch.low, fresh)
        counts[window] += batch.counts
        added = int(batch.counts @ np.arange(len(batch.counts))) + batch.low * len(batch.values)
        curve = self.curve + self._checkpoints(batch)
        opening = self.opening
        if len(opening) == self.trials < OPENING:
            opening += tuple(batch.values[: OPENING - self.trials].tolist())
        trials = self.trials + len(batch.values)
        return Tally(trials, self.total + added, low, counts, first_seen, curve, self.start, opening)

    def _widened(self, numbers: Counts, low: int, end: int) -> Counts:
        wide = np.zeros(end - low, np.int64)
        if self.trials:
            wide[self.low - low : self.high + 1 - low] = numbers
        return wide

    def _checkpoints(self, batch: Batch) -> tuple[tuple[int, float], ...]:
        first = bisect.bisect_right(CHECKPOINTS, self.trials)
        last = bisect.bisect_right(CHECKPOINTS, self.trials + len(batch.values))
        points, total, done = [], self.total, 0
        for trials in CHECKPOINTS[first:last]:
            part = batch.values[done : trials - self.trials]
            total += int((part - part.dtype.type(batch.low)).sum(dtype=np.int64)) + batch.low * len(part)
            points.append((trials, total / trials))
            done += len(part)
        return tuple(points)

    @property
    def end(self) -> int:
        """The trial of the run that is to be counted next."""
        return self.start + self.trials

    @property
    def high(self) -> int:
        return self.low + len(self.counts) - 1

    @property
    def mean(self) -> float:
        return self.total / self.trials if self.trials else math.nan

    @functools.cached_property
    def sd(self) -> float:
        if self.trials < 2:
            return math.nan
        deviations = np.arange(len(self.counts)) - (self.total - self.low * self.trials) / self.trials
        return math.sqrt(float((deviations**2 * self.counts).sum()) / (self.trials - 1))

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% interval, by Student's t; NaN below two trials.

        It holds only once there are trials enough, which ``intervals.mean_interval`` judges.
        """
        if self.trials < 2:
            return math.nan
        return student_point(self.trials - 1) * self.sd / math.sqrt(self.trials)

    def count(self, value: int) -> int:
        return int(self.counts[value - self.low]) if self.low <= value <= self.high else 0

    def count_below(self, values: Counts) -> Counts:
        """How many trials gave less than each value."""
        return self._below[np.clip(values - self.low, 0, len(self.counts))]

    def trimmed(self, left_out: int) -> tuple[int, int]:
        """The lowest and highest values, once so many trials at each end are left out."""
        ranks = (left_out, self.trials - 1 - left_out)
        low, high = (np.searchsorted(self._below, ranks, side="right") - 1 + self.low).tolist()
        return low, high

    def example(self, low: int, high: int) -> int | None:
        """The first trial whose value lies from ``low`` to ``high``."""
        window = slice(max(0, low - self.low), max(0, high + 1 - self.low))
        seen = self.first_seen[window][self.counts[window] > 0]
        return int(seen.min()) if len(seen) else None

    def by_value(self) -> dict[int, int]:
        seen = np.flatnonzero(self.counts)
        return dict(zip((seen + self.low).tolist(), self.counts[seen].tolist(), strict=True))

    @functools.cached_property
    def _below(self) -> Counts:
        return np.append(0, np.cumsum(self.counts))


def student_point(freedom: int) -> float:
    """The 97.5% point of Student's t: closed forms for 1 and 2, then its expansion, good to 1%."""
    if freedom == 1:
        return math.tan(0.475 * math.pi)
    if freedom == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    z = Z95
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96)
    last = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return sum(term / freedom**power for power, term in enumerate((*terms, last)))
