import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from tenzi_gui.engine.distribution import OutOfReach
from tenzi_gui.games.chain import Chain, first_arrivals, total_cost

FIVE_THEN_SIX = [
    (state, 2 if (state, face) == (1, 6) else int(face == 5), face) for state in (0, 1) for face in range(1, 7)
]
CHAIN = Chain.of((source, target, 1) for source, target, _ in FIVE_THEN_SIX)
FACES = np.array([face for *_, face in FIVE_THEN_SIX])


def test_a_chain_that_goes_back_has_its_published_means_as_fractions():
    rolls, total = total_cost(CHAIN, np.ones(12)), total_cost(CHAIN, FACES)
    assert (rolls.mean, total.mean, total.minimum, total.maximum) == (Fraction(36), Fraction(126), 11, None)
    assert total.values @ total.chances == pytest.approx(126, rel=1e-9)


def test_whole_distributions_match_every_sequence_of_faces():
    totals = Counter()
    for length in range(2, 7):
        for faces in itertools.product("123456", repeat=length):
            if "".join(faces).find("56") == length - 2:
                totals[sum(map(int, faces))] += Fraction(1, 6**length)
    found = total_cost(CHAIN, FACES)
    assert [found.chance(total) for total in range(16)] == [totals[total] for total in range(16)]
    assert found.chances[:5] == pytest.approx([float(totals[total]) for total in range(11, 16)], rel=1e-13)


def test_free_moves_may_come_anywhere():
    fives = total_cost(CHAIN, FACES == 5)  # Each five is followed by a six one time in six.
    expected = [Fraction(5, 6) ** (count - 1) / 6 for count in range(1, 9)]
    assert (fives.mean, [fives.chance(count) for count in range(1, 9)]) == (6, expected)
    assert fives.chances[:8] == pytest.approx([float(chance) for chance in expected], rel=1e-13)


def test_a_cost_on_the_last_move_gives_the_odds_of_each_ending():
    four_before_seven = Chain.of([(0, 0, 27), (0, 1, 3), (0, 2, 6)])
    which = total_cost(four_before_seven, [0, 1, 2])
    assert (dict(which.items()), which.maximum) == ({1: Fraction(1, 3), 2: Fraction(2, 3)}, 2)


def test_decimal_ways_give_decimals():
    mean = total_cost(Chain.of([(0, 0, 0.75), (0, 1, 0.25)]), [1, 1]).mean
    assert isinstance(mean, float) and mean == pytest.approx(4, rel=1e-13)


def test_the_first_five_takes_six_rolls():
    assert first_arrivals(CHAIN, np.array([False, True, True])).mean == pytest.approx(6, rel=1e-13)


def test_too_much_work_is_out_of_reach(monkeypatch):
    monkeypatch.setattr("tenzi_gui.games.chain._MOST_WORK", 10_000)
    with pytest.raises(OutOfReach):
        total_cost(CHAIN, FACES)
