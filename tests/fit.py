"""Holds simulated counts to an exact distribution."""

import numpy as np
from scipy import stats


def assert_fits(tally, exact, level=1e-5):
    """A chi-squared test of the whole distribution, with neighbouring rare outcomes pooled."""
    possible = set(exact.values.tolist())
    assert set(tally.by_value()) <= possible
    expected, seen = [0.0], [0]
    for value, chance in zip(exact.values.tolist(), exact.chances, strict=True):
        if expected[-1] >= 10:
            expected.append(0.0)
            seen.append(0)
        expected[-1] += chance * tally.trials
        seen[-1] += tally.count(value)
    if len(seen) > 1 and expected[-1] < 10:
        expected[-2:], seen[-2:] = [sum(expected[-2:])], [sum(seen[-2:])]
    if len(seen) > 1:
        assert stats.chisquare(seen, np.array(expected) * sum(seen) / sum(expected)).pvalue > level


def pmf(exact):
    return dict(exact.items())
