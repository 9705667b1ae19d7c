import pytest
from fit import assert_fits

from tenzi_gui.engine.runner import run
from tenzi_gui.tenzi.race import Player, Race
from tenzi_gui.tenzi.rules import Rules, Strategy
from tenzi_gui.text.errors import InputError

MIXED = Race(
    (Player(Rules(), 1500), Player(Rules(6, 6, Strategy.FIXED), 2000), Player(Rules(strategy=Strategy.SWITCH), 1000))
)


def race(*paces):
    return Race(tuple(Player(Rules(), pace) for pace in paces))


@pytest.mark.parametrize(
    ("paces", "chances"),
    [
        ((2000, 2000), [0.048876, 0.475562, 0.475562]),
        ((2000,) * 4, [0.106127, *[0.223468] * 4]),
        ((1500, 2000), [0.012619, 0.676404, 0.310977]),
    ],
)
def test_published_races(paces, chances):
    assert race(*paces).exact()[0].chances.round(6).tolist() == chances


def test_the_winners_rolls_and_the_worth_of_switching():
    assert [round(race(*[2000] * players).exact()[1].mean, 3) for players in (2, 4)] == [11.729, 9.431]
    _, stick, switch = Race((Player(Rules()), Player(Rules(strategy=Strategy.SWITCH)))).exact()[0].chances
    assert round(switch / (stick + switch), 3) == 0.503


@pytest.mark.parametrize("contest", [MIXED, race(*range(1000, 1800, 100)), Race((Player(Rules(1)), Player(Rules(1))))])
def test_simulated_races_fit(contest):
    for tally, exact in zip(run(contest, 5, 50_000).tallies, contest.exact(), strict=True):
        assert_fits(tally, exact)


@pytest.mark.parametrize(("paces", "reason"), [((2000,), "2 to 8"), ((2000,) * 9, "2 to 8"), ((0, 2000), "A pace")])
def test_impossible_races_are_refused_with_the_reason(paces, reason):
    with pytest.raises(InputError, match=reason):
        race(*paces)
