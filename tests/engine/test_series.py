import numpy as np
import pytest

from tenzi_gui.dnd.roll import Roll
from tenzi_gui.engine.runner import run
from tenzi_gui.engine.series import Bins, Series, View, bins_for, listed_bins


def series(text, trials=5000):
    return Series(text, run(Roll(text), 1, trials).tallies[0], Roll(text).exact()[0])


def test_wide_distributions_are_binned_and_nothing_seen_is_lost():
    wide = series("100d100-5050")
    bins = listed_bins([wide], 100)
    assert bins.width > 1 and bins.count <= 101
    assert wide.simulated_counts(bins, View.EXACTLY).sum() == 5000
    assert wide.exact_chances(bins, View.EXACTLY).sum() == pytest.approx(1, abs=1e-5)


def test_the_three_views_agree_with_counting():
    two, bins = series("2d6"), Bins(2, 1, 11)
    ways = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]) / 36
    expected = {View.EXACTLY: ways, View.AT_MOST: ways.cumsum(), View.AT_LEAST: ways.cumsum()[::-1]}
    for view, chances in expected.items():
        assert two.exact_chances(bins, view) == pytest.approx(chances)
        assert two.simulated_chances(bins, view) == pytest.approx(chances, abs=0.02)


def test_the_axis_does_not_depend_on_the_trials():
    assert bins_for([series("3d6!", 1)], 100) == bins_for([series("3d6!", 100_000)], 100)
