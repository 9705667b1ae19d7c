import pytest

from tenzi_gui.engine.dice import Dice
from tenzi_gui.tenzi.advice import outlook
from tenzi_gui.tenzi.choices import par
from tenzi_gui.tenzi.deck import DECK
from tenzi_gui.tenzi.play.hand import HandGame
from tenzi_gui.tenzi.play.review import review
from tenzi_gui.tenzi.rules import Rules


def played(rules, seed, keep):
    game, turns = HandGame(rules, Dice(seed)), []
    game.outlook = None if rules.within else outlook(rules)
    while game.loose and game.rolls != rules.within:
        game.roll()
        if game.won or game.rolls != rules.within:
            keep(game)
        turns.append(tuple(tuple(game.faces[die] for die in dice) for dice in (game.turn.thrown, game.aside)))
    return review(rules, tuple(turns)), game


def test_throwing_away_one_of_two_sixes_costs_what_is_worked_out_by_hand():
    both = 96 / 11  # The longer of two waits for a six.
    found = review(Rules.for_goal("66"), (((6, 2), ()), ((6, 6), (6, 6))))
    assert [(roll.luck, roll.cost) for roll in found.rolls] == [
        pytest.approx((both - 7, both - 6)),
        pytest.approx((both - 1, 0)),
    ]
    assert (found.rolls[0].best, found.stars) == ({6: 1}, 1)


def test_under_a_limit_the_cost_is_a_chance():
    found = review(Rules.for_goal("66", within=2), (((6, 2), ()), ((1, 1), ())))
    assert found.par == pytest.approx((11 / 36) ** 2) and found.cost == pytest.approx(1 / 6 - 1 / 36)


@pytest.mark.parametrize("card", DECK, ids=lambda card: card.name)
def test_par_luck_and_cost_add_up_to_the_result(card):
    rules = Rules.for_card(card)
    found, game = played(rules, 1, HandGame.keep_matches)
    gain = found.luck - found.cost
    assert found.par == pytest.approx(par(rules))
    assert (found.par + gain if rules.within else found.par - gain) == pytest.approx(
        int(game.won) if rules.within else game.rolls
    )


def test_best_play_earns_three_stars_however_the_dice_fall():
    games = [played(Rules.for_goal("AAABB"), seed, HandGame.take_best)[0] for seed in range(12)]
    assert {(found.stars, found.cost) for found in games} == {(3, 0)}
    assert min(found.luck for found in games) < -2 and max(found.luck for found in games) > 2
