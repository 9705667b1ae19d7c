from fractions import Fraction

import pytest
from fit import assert_fits

from tenzi_gui.dnd.death_saves import DeathSaves
from tenzi_gui.dnd.plan import Fate
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.runner import run
from tenzi_gui.text.errors import InputError


def fates(setup):
    return [setup.exact()[0].chance(fate) for fate in Fate]


def test_published_death_saves():
    assert fates(DeathSaves()) == [Fraction(3239, 8000), Fraction(331, 800), Fraction(1451, 8000)]
    assert fates(DeathSaves(1, 2)) == [Fraction("0.675"), Fraction("0.25"), Fraction("0.075")]
    assert round(float(fates(DeathSaves(bonus="+3"))[0]), 5) == 0.20095


def test_no_bonus_saves_a_natural_1_or_spoils_a_natural_20():
    assert fates(DeathSaves(2, 2, "+30")) == [Fraction(1, 20), Fraction(18, 20), Fraction(1, 20)]
    assert fates(DeathSaves(2, 2, "-30")) == [Fraction(19, 20), 0, Fraction(1, 20)]


@pytest.mark.parametrize("setup", [DeathSaves(), DeathSaves(2, 1, "1d4-3"), DeathSaves(0, 2, "-4", advantage=True)])
def test_simulated_death_saves_fit_and_replay_as_counted(setup):
    for tally, exact in zip(run(setup, 5, 40_000).tallies, setup.exact(), strict=True):
        assert_fits(tally, exact)
    stories = setup.replay(Dice(1), 200, range(200))
    for story, fate, saves in zip(stories, *setup.simulate(Dice(1), 200)[:2], strict=True):
        last = story.saves[-1]
        assert (story.fate, len(story.saves)) == (fate, saves)
        assert (last.failures == 3, last.successes == 3, last.check.natural == 20) == tuple(fate == end for end in Fate)


def test_a_character_with_three_failures_is_refused():
    with pytest.raises(InputError, match="failures must be from 0 to 2"):
        DeathSaves(failures=3)
