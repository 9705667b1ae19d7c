from fractions import Fraction

import pytest

from tenzi_gui.engine.runner import run
from tenzi_gui.engine.series import Series
from tenzi_gui.tenzi.differences import switching_verdict, thinking_verdict
from tenzi_gui.tenzi.first_roll_fractions import first_roll_fractions
from tenzi_gui.tenzi.games import Strategies
from tenzi_gui.tenzi.rules import Rules


def verdict(rules, trials, *, exact=True):
    experiment = Strategies(rules)
    tallies, answers = run(experiment, 1, trials).tallies, experiment.exact()
    return switching_verdict(*(Series("", tallies[part], answers[part] if exact else None) for part in (0, 1)))


def test_the_verdict_gives_the_saving_and_says_when_the_run_is_too_short_to_show_it():
    saving = "Switching helps, but only just: it saves 0.054 rolls a game (0.35%)"
    assert verdict(Rules(), 1000) == f"{saving}, which takes about 120,000 games each to see."
    assert verdict(Rules(), 150_000) == f"{saving}."


def test_with_one_die_switching_makes_no_difference():
    assert verdict(Rules(1), 100) == "Switching makes no difference to this game."


@pytest.mark.parametrize(
    ("trials", "words"), [(3, "Run more games"), (1000, "too close to call after 1,000"), (10**6, "seems to save 0.0")]
)
def test_without_the_exact_answer_the_verdict_claims_only_what_the_games_show(trials, words):
    assert words in verdict(Rules(), trials, exact=False)


def test_the_first_rolls_fractions_are_listed_for_every_number_of_dice_that_the_rules_allow():
    fractions = first_roll_fractions(Rules())
    assert list(fractions) == list(range(1, 21))
    assert (fractions[2], fractions[3]) == (Fraction(7, 6), Fraction(53, 36))
    assert list(first_roll_fractions(Rules(goal="AAAAABBBBB"))) == list(range(2, 21, 2))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Rules(), "Thinking is worth 0.054 rolls a game: best play takes 0.35% fewer"),
        (Rules.for_goal("123456"), "worth nothing here"),
        (Rules.for_goal("AAAAA", within=3), "from 4.53% to 4.60%"),
    ],
)
def test_the_worth_of_thinking_is_said_in_rolls_or_in_chance(rules, words):
    experiment = Strategies(rules)
    series = [Series("", *pair) for pair in zip(run(experiment, 1, 10).tallies, experiment.exact(), strict=True)]
    assert words in thinking_verdict(series[0], series[-1], limited=bool(rules.within))
