from fractions import Fraction

import numpy as np
import pytest

from tenzi_gui.engine.runner import run
from tenzi_gui.engine.series import Bins, Series, View, bins_for, listed_bins, plotted_bins
from tenzi_gui.engine.tally import Batch, Tally
from tenzi_gui.rolls.roll import Roll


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


def test_a_plot_holds_every_trial_of_a_short_run_and_counts_what_it_leaves_out_of_a_long_one():
    exact = Roll("d6!").exact()[0]
    short = Series("", Tally().extended(Batch(np.array([2, 3, 70]))), exact)
    assert short.outside(plotted_bins([short], 100)) == (0, 0)
    long = Series("", Tally().extended(Batch(np.array([2, 3] * 5000 + [70]))), exact)
    assert long.outside(plotted_bins([long], 100)) == (0, 1)


def test_a_bins_chance_is_a_fraction_in_every_view():
    chances = [series("2d6").exact_chance(Bins(4, 2, 1), view) for view in View]
    assert chances == [Fraction(7, 36), Fraction(33, 36), Fraction(10, 36)]
