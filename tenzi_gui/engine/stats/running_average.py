"""A run's average from its first trial on, and the ranges that show it well. Trials are laid out by their logarithm."""

import math
from collections.abc import Sequence

import numpy as np

from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.engine.series import Series
from tenzi_gui.engine.tally import Z95, Tally

Point = tuple[int, float]
"""A number of trials, and the average then."""

Range = tuple[float, float]

_FOLLOWED_DECADES = 2.2
_DECADES_AHEAD = 0.2
_STEPS_PER_DECADE = 40
_WIDEST_FUNNEL_AT = 0.5  # In decades. The funnel's mouth, before three trials, would squeeze all the rest.


def points_of(tally: Tally) -> tuple[Point, ...]:
    """The average at each checkpoint, and now."""
    if tally.trials and (not tally.curve or tally.curve[-1][0] < tally.trials):
        return (*tally.curve, (tally.trials, tally.mean))
    return tally.curve


def curve_within(points: Sequence[Point], decades: Range) -> tuple[Floats, Floats]:
    """The logarithms of the trials and the averages, from the last point before the range up to the latest."""
    trials, means = np.array(points, float).reshape(-1, 2).T
    x = np.log10(trials)
    first = max(0, int(np.searchsorted(x, decades[0], side="right")) - 1)
    return x[first:], means[first:]


def whole_decades(trials: int) -> Range:
    """From the first trial to the next power of ten."""
    return 0.0, max(2, math.ceil(math.log10(max(1, trials)))) * 1.01


def followed_decades(trials: int) -> Range:
    """The latest 99% or so of the run, and a little room for it to grow into."""
    high = math.ceil((math.log10(max(1, trials)) + _DECADES_AHEAD) * _STEPS_PER_DECADE) / _STEPS_PER_DECADE
    high = max(2.02, high)
    return max(0.0, high - _FOLLOWED_DECADES), high


def funnel(exact: Distribution, x: Floats) -> tuple[Floats, Floats]:
    """The limits within which about 95% of averages fall after ``10**x`` trials. They stop at what is possible."""
    mean, reach = float(exact.mean), Z95 * exact.sd / 10 ** (x / 2)
    lowest = -math.inf if exact.minimum is None else exact.minimum
    highest = math.inf if exact.maximum is None else exact.maximum
    return np.maximum(mean - reach, lowest), np.minimum(mean + reach, highest)


def average_range(series: Sequence[Series], decades: Range, also: Sequence[Floats] = ()) -> Range:
    """The least range that holds each series' funnel and every one of its averages, and the values ``also``."""
    start = max(decades[0], _WIDEST_FUNNEL_AT)
    shown = list(also)
    for one in series:
        shown.append(curve_within(points_of(one.tally), decades)[1])
        if one.exact:
            shown += funnel(one.exact, np.array([start]))
        elif one.tally.sd > 0:
            reach = one.tally.sd / 10 ** (start / 2)
            shown.append(np.clip([one.tally.mean - reach, one.tally.mean + reach], one.tally.low, one.tally.high))
    values = np.concatenate([np.zeros(0), *shown])
    if not len(values):
        return 0.0, 1.0
    low, high = float(values.min()), float(values.max())
    if high - low <= 1e-12 * abs(high):
        spare = max(0.5, 1e-6 * abs(high))
        return low - spare, high + spare
    return low, high
