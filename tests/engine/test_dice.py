import threading

import numpy as np
import pytest
from scipy import stats

from tenzi_gui.engine.dice import Abandoned, Dice, first_hit, packing


@pytest.mark.parametrize("sides", [*range(2, 21), 100, 255, 256, 257, 1000, 10_000])
def test_every_accepted_word_counted_gives_every_roll_equally_often(sides):
    layout = packing(sides)
    faces = layout.unpack(np.arange(layout.limit).astype(np.uint16)).astype(int)
    rolls = (faces * sides ** np.arange(layout.per_word)[:, None]).sum(axis=0)
    assert faces.max() == sides - 1
    assert set(np.bincount(rolls, minlength=sides**layout.per_word)) == {layout.limit // sides**layout.per_word}


def plain_first_hit(throws, sides):
    faces = [throw for throw in throws if throw < sides]
    return (faces.index(0) + 1, False) if 0 in faces else (len(faces), True)


def as_bits(throws, sides):
    places = np.arange((sides - 1).bit_length())[:, None, None]
    return ((throws >> places & 1) << np.arange(16)).sum(axis=2).astype(np.uint16)


@pytest.mark.parametrize("sides", range(2, 21))
def test_in_every_place_of_a_word_each_face_has_exactly_one_pattern_of_bits(sides):
    patterns = 1 << (sides - 1).bit_length()
    for place in range(16):
        throws = np.ones((patterns, 16), int)
        throws[:, place] = range(patterns)
        counted, missed = first_hit(as_bits(throws, sides), sides)
        assert counted.tolist() == [place + 1] + [16] * (sides - 1) + [15] * (patterns - sides)
        assert missed.tolist() == [False] + [True] * (patterns - 1)


@pytest.mark.parametrize("sides", range(2, 21))
def test_sixteen_throws_at_once_match_throwing_them_one_by_one(sides):
    throws = np.random.default_rng(sides).integers(0, 1 << (sides - 1).bit_length(), (2000, 16))
    found = zip(*(each.tolist() for each in first_hit(as_bits(throws, sides), sides)), strict=True)
    assert list(found) == [plain_first_hit(row, sides) for row in throws.tolist()]


@pytest.mark.parametrize("sides", [2, 6, 20])
def test_a_chased_die_can_be_read_back_throw_by_throw(sides):
    throws, _ = Dice(1).chase(sides, 1_100_000)
    watched = [0, 1, 1_099_999, int(throws.argmax()), *range(1_048_550, 1_048_600)]
    again, seen = Dice(1).chase(sides, 1_100_000, watched)
    assert np.array_equal(throws, again)
    for die, faces in zip(watched, seen, strict=True):
        assert (len(faces), faces.index(0)) == (throws[die], throws[die] - 1)
        assert max(faces) < sides


def test_rejected_words_never_reach_a_throw():
    assert stats.chisquare(np.bincount(Dice(2).throw(10_000, 400_000), minlength=10_000)).pvalue > 1e-4


def test_equal_keys_give_equal_dice_and_other_keys_do_not():
    throws = [
        dice.throw(20, 30).tolist() for dice in (Dice(1, 0), Dice(1, 0), Dice(1, 1), Dice(2, 0), Dice(1, 0).fork(0))
    ]
    assert throws[0] == throws[1] and len(set(map(tuple, throws))) == 4


def test_closed_dice_stop_at_the_next_throw():
    closed = threading.Event()
    closed.set()
    with pytest.raises(Abandoned):
        Dice(1, closed=closed).throw(6, 1)
