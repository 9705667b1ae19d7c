import numpy as np
import pytest

from tenzi_gui.tenzi.advice import outlook
from tenzi_gui.tenzi.play.hand import HandGame
from tenzi_gui.tenzi.rules import PRESETS, Rules, Strategy
from tenzi_gui.text.errors import InputError


class Loaded:
    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def throw(self, sides, count):
        assert count == len(self.rolls[0])
        return np.array(self.rolls.pop(0)) - 1


def rolled(rules, *rolls):
    game = HandGame(rules, Loaded(*rolls))
    game.roll()
    return game


def test_dice_can_be_set_aside_and_taken_back_and_the_game_ends_by_itself():
    game = rolled(Rules(3), [4, 2, 4], [2, 2])
    game.toggle(0)
    with pytest.raises(InputError, match="collecting fours"):
        game.toggle(1)
    game.toggle(0)
    game.toggle(1)
    assert game.roll().thrown == (0, 2)
    assert game.finished and game.rolls == 2


def test_target_and_splitzi_hold_the_player_to_their_rules():
    with pytest.raises(InputError, match="collecting sixes"):
        rolled(Rules(3, strategy=Strategy.FIXED), [4, 4, 6]).toggle(0)
    game = rolled(PRESETS["Splitzi"].changed(dice=4), [1, 1, 1, 2])
    game.take(game.best)
    assert game.held == {1: 2, 2: 1} and not game.finished
    with pytest.raises(InputError, match="all the ones"):
        game.toggle(2)


def test_the_coach_prices_a_missed_match_and_a_better_face():
    ahead, game = outlook(Rules(4)), rolled(Rules(4), [5, 5, 5, 2])
    game.toggle(0)
    game.toggle(1)
    cost = 96 / 11 - 6  # The longer of two waits for a face, against one.
    assert ahead.coach(game.held, game.best) == f"Setting aside 1 five saves {cost:.1f} rolls on average."
    missed = ahead.coach(game.held, game.best, too_late=True)
    assert missed == f"You missed 1 five, which costs {cost:.1f} rolls on average."
    assert "better choice is 3 fives" in ahead.coach({2: 1}, game.best)
    game.take(game.best)
    assert ahead.coach(game.held, game.best) == ""


def test_rolls_left_and_luck():
    ahead = outlook(Rules())
    assert [ahead.rolls_left(held) for held in ({}, {4: 9}, {4: 10})] == pytest.approx([15.3484823859, 6, 0])
    assert ahead.luck(9) == "faster than 82% of games"
    assert ahead.luck(10_000) == "slower than 100% of games"
