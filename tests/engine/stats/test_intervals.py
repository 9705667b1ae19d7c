from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from tenzi_gui.engine.series import Series
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.engine.stats.intervals import mean_interval, wilson
from tenzi_gui.engine.tally import Batch, Tally
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.tenzi.games import Length
from tenzi_gui.tenzi.rules import Rules


def tally_of(values):
    return Tally().extended(Batch(np.array(values)))


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (0, 100), (1, 100), (37, 80), (100, 100), (5, 10**9)])
def test_wilsons_interval_is_scipys(successes, trials):
    expected = stats.binomtest(successes, trials, successes / trials).proportion_ci(method="wilson")
    interval = wilson(successes, trials)
    assert (interval.low, interval.high) == pytest.approx(tuple(expected), rel=1e-9)


def test_no_trials_give_no_interval():
    assert wilson(0, 0) is None
    assert Estimate.of(Series("", Tally(), None)).in_words() == "–"


@pytest.mark.parametrize("values", [[3], [1, 5, 2], [7] * 1000, [0] * 999 + [50]])
def test_too_few_alike_or_lopsided_results_give_no_interval(values):
    assert mean_interval(tally_of(values)) is None


@pytest.mark.parametrize("experiment", [Length(Rules()), Roll("d6"), Roll("d6!"), Roll("d6 + 100 * (d20 == 1)")])
def test_the_first_interval_that_is_given_holds_at_least_nine_times_in_ten(experiment):
    exact, generator = experiment.exact()[0], np.random.default_rng(1)

    def interval_after(trials):
        values = generator.choice(exact.values, trials, p=exact.chances / exact.chances.sum())
        return mean_interval(tally_of(values), exact)

    trials = next(trials for trials in (*range(2, 100), *range(100, 5000, 50)) if interval_after(trials))
    intervals = [interval for _ in range(1000) if (interval := interval_after(trials))]
    assert np.mean([interval.low <= exact.mean <= interval.high for interval in intervals]) > 0.9


def test_a_rare_chance_that_has_not_come_up_is_still_within_its_interval():
    rare = Series("", tally_of([0] * 100), Roll("adv(d20)+0<=1").exact()[0])
    assert Estimate.of(rare).in_words() == "0.000, from 0.000 to 0.037 (95%)"
    assert Estimate.of(rare, as_percent=True).spread == "0% to 3.7% (95%)"


def test_an_exact_figure_has_about_the_digits_of_the_estimate_beside_it():
    def beside(repeats, exact):
        return Estimate.of(Series("", tally_of([10, 20] * repeats), None)).beside(exact)

    assert [beside(repeats, 15.3484823859) for repeats in (1, 20, 500_000)] == ["≈ 15.35", "≈ 15.35", "≈ 15.3485"]
    assert beside(20, Fraction(553, 40)) == "13.825"
    assert beside(20, Fraction(1, 7776)) == "≈ 0.00013"
    assert beside(20, Fraction(1002001, 4)) == "≈ 250,500.2"
