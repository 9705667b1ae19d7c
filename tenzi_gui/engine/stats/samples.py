"""Samples of a run: sample k is trials k·n to (k + 1)·n − 1, so a seed fixes every sample."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.blocks import block_holding
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.experiment import AnyExperiment, measure_keys
from tenzi_gui.engine.stats.intervals import wilson
from tenzi_gui.engine.tally import student_point

MAX_SAMPLE_SIZE = 10_000
MAX_SAMPLES = 100_000

Whole = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Samples:
    """The total and the standard deviation of each sample of ``size`` trials, and the trials of the ``newest``."""

    size: int
    totals: Whole
    sds: Floats
    newest: Whole

    @classmethod
    def none(cls, size: int) -> "Samples":
        return cls(size, np.zeros(0, np.int64), np.zeros(0), np.zeros(0, np.int64))

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def means(self) -> Floats:
        return self.totals / self.size

    def extended(self, rows: Whole) -> "Samples":
        """With more samples, one to a row."""
        sds = rows.std(axis=1, ddof=1) if self.size > 1 else np.full(len(rows), np.nan)
        return Samples(self.size, np.append(self.totals, rows.sum(axis=1)), np.append(self.sds, sds), rows[-1].copy())

    def intervals(self, *, of_a_chance: bool) -> tuple[Floats, Floats] | None:
        """The ends of each sample's 95% interval: Wilson's for a chance, else Student's. None for samples of one."""
        if self.size < 2:
            return None
        if of_a_chance:
            totals, places = np.unique(self.totals, return_inverse=True)
            found = filter(None, (wilson(total, self.size) for total in totals.tolist()))
            ends = np.array([(interval.low, interval.high) for interval in found]).reshape(-1, 2)[places]
            return ends[:, 0], ends[:, 1]
        margins = student_point(self.size - 1) * self.sds / np.sqrt(self.size)
        return self.means - margins, self.means + margins


def sample_rows(
    experiment: AnyExperiment, key: str, seed: int, size: int, wanted: range, closed: threading.Event | None = None
) -> Iterator[Whole]:
    """The trials of the ``wanted`` samples, one sample to a row, a block's worth at a time."""
    measure = measure_keys(experiment).index(key)
    trial, end = wanted.start * size, wanted.stop * size
    values = np.zeros(0, np.int64)
    while trial < end:
        block = block_holding(experiment, trial)
        simulated = experiment.simulate(Dice(seed, block.number, closed=closed), block.size)[measure]
        values = np.append(values, simulated[trial - block.start : end - block.start].astype(np.int64))
        trial = block.end
        if whole := len(values) // size * size:
            yield values[:whole].reshape(-1, size)
            values = values[whole:]
