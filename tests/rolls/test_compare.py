import pytest
from icepool import d

from tenzi_gui.engine.experiment import Together
from tenzi_gui.rolls.comparison import Comparison
from tenzi_gui.rolls.luck import duel, luck
from tenzi_gui.rolls.roll import Roll, riddle
from tenzi_gui.rolls.verdict import likeliest, stretches, verdict
from tenzi_gui.text.errors import InputError


def sentence(*rolls):
    return verdict([roll.label for roll in rolls], stretches(Together(rolls)))


def test_the_riddles_verdict():
    assert (
        sentence(*riddle()) == "Disadvantage of advantage is best for targets 2–13; Single d20 for 14–20; all tie at 1."
    )


def test_ties_and_endless_rolls():
    assert sentence(Roll("d6!"), Roll("d6!!")) == "They are equally good for every target."
    assert sentence(Roll("8d6"), Roll("4d12"), Roll("10d6")) == (
        "10d6 is best for targets 9–60; 8d6 and 10d6 tie for 5–8; all tie at 4."
    )
    assert sentence(Roll("2d6"), Roll("d12")) == "2d6 is best for targets 2–7; d12 for 9–12; both tie at 1 and 8."


def test_chances_too_small_to_list_are_not_called_ties():
    assert sentence(Roll("1000d6"), Roll("d20")) == "1000d6 is best for targets 2–6,000; both tie at 1."
    assert sentence(Roll("1000d6"), Roll("1000d6+1")).endswith("both tie at 1,000.")


def test_a_duel_matches_icepool():
    expected = [float(outcome.probability(True)) for outcome in (2 @ d(6) > d(12), 2 @ d(6) == d(12))]
    assert duel(Roll("2d6").exact()[0], Roll("d12").exact()[0]) == pytest.approx(expected)


def test_luck():
    assert [luck(Roll("d20").exact()[0], total) for total in (1, 18)] == ["bottom 5%", "top 15%"]


def test_eight_can_be_kept_and_no_more():
    comparison = Comparison((), 0)
    for setup in range(8):
        comparison = comparison.showing(setup).keeping()
    assert comparison.showing(8).shown == tuple(range(9))
    with pytest.raises(InputError, match="At most 8"):
        comparison.showing(8).keeping()
    assert comparison.without(7).current == 6
    assert comparison.showing(8).without(8) == comparison


def test_the_likeliest_check_is_named_with_its_chance():
    def sentence_for(*texts):
        return likeliest(texts, [Roll(text).exact()[0] for text in texts])

    assert sentence_for("d20>=11", "adv(d20)>=11") == "adv(d20)>=11 succeeds most often: 75.0% of the time."
    assert sentence_for("d20>=11", "d6>=4") == "They are equally likely to succeed."
    assert sentence_for("d4>9", "d6>9") == "They are equally likely to succeed."
