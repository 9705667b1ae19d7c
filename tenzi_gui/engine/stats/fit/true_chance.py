"""The true odds of the chi-square statistic, by adding up the chances of every way that fair results can fall.

The chi-square curve only approximates them, and worst with few cells: by it, fair coins would look suspicious
8.8% of the time at 21 tosses.
"""

import functools
import math

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.stats.fit.cells import Cells
from tenzi_gui.engine.stats.fit.tails import poisson

_MOST_STEPS = 3_000_000
_MOST_RESULTS = 100_000  # With more, the chances lose digits, and the curve is good even for coins.


@functools.lru_cache(maxsize=32)
def statistics_up_to(limit: int, cells: Cells, size: int) -> tuple[Floats, Floats] | None:
    """The statistics up to ``limit`` that ``size`` fair results can have, and their chances; None if too many.

    The cells are filled in turn. Ways that have used as many results, and added as much to the statistic, go on
    as one. The chance of a way is that of independent Poisson counts, given that they add up to ``size``.
    """
    if size > _MOST_RESULTS:
        return None
    left, statistics, chances = np.array([size]), np.zeros(1), np.array([1 / poisson(size, size)])
    every_expected, steps = cells.expected(size), 0
    for cell, expected in enumerate(every_expected[:-1].tolist(), 1):
        reach = math.sqrt(limit * expected)
        counts = np.arange(max(0, math.floor(expected - reach)), min(size, math.ceil(expected + reach)) + 1)
        if steps + len(left) * len(counts) * (len(cells) - cell) > _MOST_STEPS:
            return None
        steps += len(left) * len(counts)
        left = np.subtract.outer(left, counts)
        statistics = np.add.outer(statistics, (counts - expected) ** 2 / expected)
        chances = np.outer(chances, [poisson(count, expected) for count in counts.tolist()])
        # The other cells add least to the statistic if they share what is left in proportion.
        rest = float(every_expected[cell:].sum())
        alive = (left >= 0) & (statistics + (left - rest) ** 2 / rest <= limit)
        left, statistics, chances = left[alive], statistics[alive], chances[alive]
        keys = left * (limit + 1.0) + statistics.round(9)
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        left, statistics, chances = left[firsts], statistics[firsts], np.bincount(groups, chances).astype(np.float64)
    last = float(every_expected[-1])
    counts, places = np.unique(left, return_inverse=True)
    of_last = np.array([poisson(count, last) for count in counts.tolist()])
    return statistics + (left - last) ** 2 / last, chances * of_last[places]
