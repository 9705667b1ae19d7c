import itertools
import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from fit import assert_fits

from tenzi_gui.engine import runner
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.experiment import Together, measure_keys
from tenzi_gui.games import walker
from tenzi_gui.rolls.simulate.breakdown import account
from tenzi_gui.text.errors import InputError
from tenzi_gui.until import simulate
from tenzi_gui.until.conditions import FORMS, Condition, read_condition
from tenzi_gui.until.experiment import Until
from tenzi_gui.until.refusal import refusal

REFERENCE = json.loads((Path(__file__).parent / "until.json").read_text())
MIXED = [
    ("d6", "all"),
    ("d6", "3 in a row", "1,2,1", "3x 6", "total > 40"),
    ("d365", "repeat"),
    ("d20", "all"),
    ("2d6", "4", "7"),
    ("2d3", "all", "3 in a row"),
    ("2d4", "4,5,4", "2x <3", "30 rolls"),
    ("4d6kh3", "repeat", "total >= 30"),
    ("d6!", ">=9"),
    ("4dF", "-1,0", "total >= 3", "9 rolls"),
    ("d20+5 >= 15", "1,1,0"),
]


def odds_of(roll, *conditions):
    until = Until(roll, conditions)
    return dict(zip(measure_keys(until), until.exact(), strict=True))


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: f"{case['roll']} {case['until']}")
def test_the_exact_averages_are_the_reference_figures(case):
    odds = odds_of(case["roll"], *case["until"])
    for key in ("rolls", "total", "last"):
        assert float(odds[key].mean) == pytest.approx(case[key], abs=1e-8)
    for number, chance in enumerate(case.get("which", ()), 1):
        assert float(odds["which"].chance(number)) == pytest.approx(chance, abs=1e-9)
        assert float(odds[f"which-{number}"].mean) == pytest.approx(chance, abs=1e-9)


WRITTEN_OUT = {
    "all": lambda rolls, every: set(rolls) == every,
    "repeat": lambda rolls, _: len(set(rolls)) < len(rolls),
    "3 in a row": lambda rolls, _: rolls[-3:] == rolls[-1:] * 3,
    "2,2,3": lambda rolls, _: rolls[-3:] == (2, 2, 3),
    "2x >=4": lambda rolls, _: sum(roll >= 4 for roll in rolls) == 2,
    "total > 14": lambda rolls, _: sum(rolls) > 14,
}


@pytest.mark.parametrize(("roll", "faces"), [("d4", (1, 2, 3, 4)), ("2d2", (2, 3, 3, 4))])
@pytest.mark.parametrize("pair", list(itertools.combinations(WRITTEN_OUT, 2)), ids=" or ".join)
def test_whole_distributions_are_those_of_every_way_that_six_rolls_can_go(roll, faces, pair):
    counted = {key: Counter() for key in ("rolls", "total", "last", "which")}

    def follow(rolls):
        met = [*(bool(rolls) and WRITTEN_OUT[text](rolls, set(faces)) for text in pair), len(rolls) == 6]
        if not any(met):
            for face in faces:
                follow((*rolls, face))
            return
        for key, value in zip(counted, (len(rolls), sum(rolls), rolls[-1], met.index(True) + 1), strict=True):
            counted[key][value] += Fraction(1, 4 ** len(rolls))

    follow(())
    odds = odds_of(roll, *pair, "6 rolls")
    assert {key: dict(odds[key].items()) for key in counted} == counted


def test_the_birthday_problem_is_solved_exactly():
    odds = odds_of("d365", "repeat")
    assert odds["rolls"].at_most(23) == 1 - Fraction(math.perm(365, 23), 365**23)
    assert odds["last"].chance(200) == Fraction(1, 365)


def test_all_twenty_faces_take_twenty_times_the_harmonic_number():
    assert odds_of("d20", "all")["rolls"].mean == sum(Fraction(20, left) for left in range(1, 21))


def test_a_race_of_thousands_of_rolls_is_in_reach():
    odds = odds_of("d20", "20,20,20", "1,2,3")
    # Patterns that share no result race at the rates of their own waits, of 8,420 and 8,000 rolls.
    assert float(odds["rolls"].mean) == pytest.approx(1 / (1 / 8420 + 1 / 8000), rel=1e-11)
    assert float(odds["which-1"].mean) == pytest.approx(8000 / 16420, rel=1e-11)


def test_an_exploding_die_keeps_its_tail():
    odds = odds_of("d6!", ">=13")
    assert float(odds["rolls"].mean) == pytest.approx(6**2, rel=1e-11)
    assert odds["last"].maximum is None


@pytest.mark.parametrize("case", MIXED, ids=" ".join)
def test_simulated_counts_fit_the_exact_odds(case):
    until = Until(case[0], case[1:])
    run, odds = runner.run(until, 3, 8000), odds_of(*case)
    assert odds["rolls"] and odds["last"] and odds["which"]
    for key, exact in odds.items():
        if exact:
            assert_fits(run.tally(key), exact)


@pytest.mark.parametrize("case", MIXED, ids=" ".join)
def test_the_plain_rules_give_what_was_counted_from_the_same_dice(case):
    until, watched = Until(case[0], case[1:]), range(3, 120, 4)
    counted = dict(zip(measure_keys(until), until.simulate(Dice(5), 120), strict=True))
    for trial, wait in zip(watched, until.replay(Dice(5), 120, watched), strict=True):
        assert [account(until.node, iter(faces)).total for faces in wait.faces] == list(wait.results)
        for key in ("rolls", "total", "last", "which"):
            assert wait.value(key) == counted[key][trial]


def test_set_ups_run_side_by_side():
    run = runner.run(Together((Until("d6", ("6,6",)), Until("d6", ("5,6",)))), 1, 40_000)
    assert [run.tally(key).mean for key in ("1/rolls", "2/rolls")] == pytest.approx([42, 36], abs=0.8)


def test_totals_too_wide_to_count_are_not_a_measure():
    until = Until("d10000", ("1",))
    assert "total" not in measure_keys(until)
    with pytest.raises(InputError, match="too widely"):
        until.require_measure("total")


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("= 6", "6"),
        ("3X≥15", "3x >=15"),
        ("1x <3", "<=2"),
        ("2x > -1", "2x >=0"),
        (" 5 , -6", "5,-6"),
        ("3  In A Row", "3 in a row"),
        ("ALL", "all"),
        ("total>1,000", "total > 1000"),
        ("1 rolls", "1 roll"),
    ],
)
def test_a_condition_is_spelt_one_way_and_reads_back(typed, spelt):
    assert str(read_condition(typed)) == spelt
    assert read_condition(spelt) == read_condition(typed)


@pytest.mark.parametrize("name", FORMS)
def test_each_form_reads_back_from_its_spelling(name):
    condition = Condition(name, FORMS[name].usual)
    assert read_condition(str(condition)) == condition


@pytest.mark.parametrize("typed", ["", "two sixes", "6 6", "1,000", "0x 6", "1 in a row", "total < 5", "100001 rolls"])
def test_anything_else_is_refused(typed):
    with pytest.raises(InputError):
        read_condition(typed)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        (("d6", "7"), "d6 never gives 7"),
        (("2*d6", "2,3", ">12"), "never gives 3, and never gives 13 or more"),
        (("dF", "total >= 1"), "does not raise the total"),
        (("d6!", "all"), "too rare"),
        (("20d6", "all", "5 rolls"), "too rare"),
        (("d6", "7 in a row"), ""),
        (("d6", "8 in a row"), "100,000 rolls"),
        (("d10", "1,2,3,4,5"), ""),
        (("d10", "1,2,3,4,1"), "100,000 rolls"),
        (("d20", "20 in a row"), "100,000 rolls"),
        (("d6!", "6"), "100,000 rolls"),
        (("d6", "total > 500000"), "100,000 rolls"),
        (("d6-3", "total > 100"), ""),
        (("d6", "7", "24 rolls"), ""),
    ],
)
def test_a_wait_that_may_not_end_or_is_too_long_is_refused_with_its_cause(case, cause):
    reason = refusal(Until(case[0], case[1:]))
    assert cause in reason and bool(reason) == bool(cause)


@pytest.mark.parametrize("roll", ["d6", "2d3"])
def test_the_simulator_gives_up_on_a_set_up_that_was_never_checked(roll, monkeypatch):
    monkeypatch.setattr(walker, "_MOST_DEALS", 100)
    monkeypatch.setattr(simulate, "_MOST_RESULTS_HELD", 1 << 20)
    with pytest.raises(InputError, match="100,000"):
        Until(roll, ("7",)).simulate(Dice(1), 4)


def test_an_ending_that_almost_never_comes_keeps_its_exact_chance():
    assert odds_of("d2", "1", "600 rolls")["which"].chance(2) == Fraction(1, 2**600)
