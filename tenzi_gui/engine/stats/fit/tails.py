"""Tail chances of the chi-square curve, and of the total of many results."""

import functools
import math
from collections.abc import Callable

import numpy as np

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.stats.sample_odds import odds_of_total

LEVEL = 0.05
"""Results look odd when fair dice would give their like less often than this."""

_LONGEST_TRANSFORM = 1 << 15
_ROUNDING = 1e-12


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large."""
    from flint import arb, ctx

    if statistic <= 0:
        return 1.0
    with ctx.workprec(128 + 2 * freedom):  # The series cancels about a bit for each degree of freedom.
        return float(arb(statistic / 2).gamma_upper(arb(freedom / 2), regularized=1))


def power(freedom: int, noncentrality: float) -> float:
    """How often the test catches dice whose bias adds ``noncentrality`` to the statistic, on average.

    Their statistic follows a Poisson mixture of chi-square curves, with two more degrees of freedom at each step.
    """
    half_critical, mean_steps = _critical(freedom) / 2, noncentrality / 2
    caught, tail = 0.0, LEVEL
    for step in range(int(mean_steps + 10 * math.sqrt(mean_steps)) + 20):
        caught += poisson(step, mean_steps) * tail
        tail += poisson(freedom / 2 + step, half_critical)
    return caught


@functools.cache
def noncentrality_missed_half_the_time(freedom: int) -> float:
    return _crossing(lambda noncentrality: power(freedom, noncentrality) > 0.5, 10 + 4 * math.sqrt(freedom))


def total_tail(exact: Distribution, size: int, total: int) -> float:
    """The chance that ``size`` results add up to something at least as far from the expected total as ``total``.

    It is worked out by convolution, except for so many results that the normal curve serves.
    """
    expected = size * float(exact.mean)
    distance = abs(total - expected)
    normal = math.erfc(distance / (exact.sd * math.sqrt(2 * size))) if exact.sd else 1.0
    if size * int(exact.values[-1] - exact.values[0]) >= _LONGEST_TRANSFORM:
        return normal
    totals = odds_of_total(exact, size)
    tail = float(totals.chances[np.abs(totals.values - expected) >= distance - 1e-7].sum())
    return min(1.0, tail) if tail > _ROUNDING else min(normal, _ROUNDING)


def usual_counts(size: int, chance: float) -> tuple[int, int]:
    """The least and the most that an outcome comes up in ``size`` fair tries, leaving out 2.5% at either end."""
    mean, sd = size * chance, math.sqrt(max(0.0, size * chance * (1 - chance)))
    if not sd:
        return round(mean), round(mean)
    counts = np.arange(max(0, int(mean - 7 * sd - 7)), min(size, int(mean + 7 * sd + 7)) + 1)
    # Each binomial chance is the one before it times a ratio.
    ratios = (size - counts[:-1]) / counts[1:] * chance / (1 - chance)
    logs = np.append(0, np.cumsum(np.log(ratios)))
    below = np.cumsum(np.exp(logs - logs.max()))
    low, high = counts[np.searchsorted(below / below[-1], (LEVEL / 2, 1 - LEVEL / 2))].tolist()
    return low, high


@functools.cache
def _critical(freedom: int) -> float:
    return _crossing(lambda statistic: chi_square_tail(statistic, freedom) < LEVEL, freedom + 4 * math.sqrt(freedom))


def poisson(count: float, mean: float) -> float:
    return math.exp(count * math.log(mean) - mean - math.lgamma(count + 1))


def _crossing(passed: Callable[[float], bool], high: float) -> float:
    """The point between 0 and ``high`` at which ``passed`` becomes true."""
    low = 0.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (low, middle) if passed(middle) else (middle, high)
    return high
