import itertools

import numpy as np
import pytest

from tenzi_gui.engine.dice import Dice
from tenzi_gui.files.schema import checked, plain
from tenzi_gui.tenzi.advice import outlook
from tenzi_gui.tenzi.games import Length
from tenzi_gui.tenzi.play.evening import CLOSE_ENOUGH, dice_allowed, even_up
from tenzi_gui.tenzi.play.ranks import rank_name, ranks
from tenzi_gui.tenzi.play.records import (
    PastGame,
    luck_in_words,
    measured_pace_ms,
    records_broken,
    standing,
    unhurried_rolls,
)
from tenzi_gui.tenzi.play.seating import Format, Seating, by_hand
from tenzi_gui.tenzi.prospect import last_of, win_chances
from tenzi_gui.tenzi.race import Player, Race
from tenzi_gui.tenzi.rules import PRESETS, Rules, Strategy
from tenzi_gui.text.errors import InputError


def table_of(people, **settings):
    seating = Seating(**settings)
    for _ in range(people - 1):
        seating = seating.with_new_seat(None)
    return seating


def test_newcomers_get_keys_colours_and_names_of_their_own():
    seating = table_of(4).with_new_seat(1500)
    assert [seating.key_of(seat) for seat in range(5)] == ["Q", "P", "Z", "M", ""]
    assert seating.names == ["Player 1", "Player 2", "Player 3", "Player 4", "Computer"]
    assert [seat.colour for seat in seating.with_seat(0, colour=3).seats] == [3, 1, 2, 0, 4]
    assert Seating().with_seat(0, name="player 2").with_new_seat(None).names == ["player 2", "Player 3"]
    assert checked(plain(seating), Seating) == seating


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda: table_of(5), "1 to 4 people"),
        (lambda: Seating().with_player(0, 1500), "1 to 4 people"),
        (lambda: table_of(2).with_seat(1, key="Q"), "Q is taken"),
        (lambda: table_of(2).with_seat(1, key=""), "one letter"),
        (lambda: table_of(2).with_seat(0, name="Ann").with_seat(1, name="ANN"), "only one person can be “Ann”"),
        (lambda: Seating(PRESETS["Splitzi"]).with_seat(0, dice=5), "even number"),
        (lambda: Seating(first_to=22), "1 to 21"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_with_the_reason(change, reason):
    with pytest.raises(InputError, match=reason):
        change()


def test_every_variant_states_its_rule():
    rules = {name: Seating(preset).rule for name, preset in PRESETS.items()}
    assert rules["Tenzi"] == rules["Threezi"] == rules["Mega"] == "Get all your dice on the same number."
    assert rules["Splitzi"] == "Get half your dice on one number and half on another."
    assert rules["Target"] == "Get all your dice on sixes."
    assert "team" in table_of(2, format=Format.TEAMS).rule and "fast" in Seating(format=Format.CLOCK).rule


def test_a_handicap_lasts_until_the_tables_dice_change():
    seating = table_of(2).with_seat(1, dice=5)
    assert seating.following(Rules(sides=8)).rules_of(1) == Rules(5, 8, Strategy.SWITCH)
    assert seating.following(PRESETS["Splitzi"]).rules_of(1).dice == 10


def test_a_races_players_keep_their_names_paces_and_rules_when_seated():
    race = Race((Player(Rules(5), 900, "Junior"), Player(Rules(strategy=Strategy.FIXED), 1234), Player(Rules(), 10)))
    seating = Seating().taken_from(race, Rules())
    assert (
        seating.names == ["Junior", "Computer 1", "Computer 2"]
        and seating.people == [0]
        and seating.rules_of(0).dice == 5
    )
    assert [Player(seating.rules_of(seat), seating.seats[seat].pace_ms) for seat in (1, 2)] == list(race.players[1:])


def test_team_chances_agree_with_simulated_games():
    rules, paces, games = Rules(5), (1000, 1700, 1300, 1300), 40_000
    times = [Length(rules).simulate(Dice(seed), games)[0].astype(int) * pace for seed, pace in enumerate(paces)]
    first, second = np.maximum(*times[:2]), np.maximum(*times[2:])
    prospects = [outlook(rules).prospect({}, pace, pace) for pace in paces]
    simulated = [np.mean(first == second), np.mean(first < second), np.mean(first > second)]
    assert win_chances([last_of(prospects[:2]), last_of(prospects[2:])]) == pytest.approx(simulated, abs=0.01)


def shares_of(rules, dice, paces):
    race = Race(tuple(Player(by_hand(rules).changed(dice=n), pace) for n, pace in zip(dice, paces, strict=True)))
    winner = race.exact()[0]
    wins = np.array([float(winner.chance(number)) for number in range(1, len(paces) + 1)])
    return wins / wins.sum()


@pytest.mark.parametrize(
    ("rules", "paces"),
    [
        (Rules(6), (1500, 2000)),
        (Rules(5), (2500, 900)),
        (Rules(4), (9000, 1000)),
        (PRESETS["Splitzi"].changed(dice=6), (1000, 1500)),
        (Rules(3, 2, Strategy.FIXED), (1000, 1300, 1900)),
    ],
)
def test_no_other_numbers_of_dice_make_the_race_noticeably_fairer(rules, paces):
    evened = even_up(table_of(len(paces), rules=rules), paces)
    assert evened.shares == pytest.approx(shares_of(rules, evened.dice, paces), abs=1e-5)
    choices = itertools.product(dice_allowed(rules), repeat=len(paces))
    fairest = min((shares_of(rules, dice, paces) for dice in choices), key=np.var)
    assert np.ptp(evened.shares) <= max(CLOSE_ENOUGH, np.ptp(fairest) + 1e-5)


def test_equal_players_keep_the_tables_dice_and_a_lone_player_gets_more_than_a_pair():
    assert even_up(table_of(3), (1500,) * 3).dice == (10, 10, 10)
    evened = even_up(table_of(3, format=Format.TEAMS), (1500,) * 3)
    assert evened.dice[0] == evened.dice[2] < evened.dice[1] and np.ptp(evened.shares) < 0.02


def test_ranks_allow_more_time_for_a_longer_game():
    assert [rank_name(Rules(), time) for time in (8000, 8001, 30_000, 30_001)] == [
        "Lightning",
        "Cheetah",
        "Pony",
        "Tortoise",
    ]
    assert ranks(Rules(3))[-1].seconds < 30 < ranks(Rules(20))[-1].seconds
    assert [rank.seconds for rank in ranks(Rules(1, 2))] == [1, 2, 3, 4]


GAMES = [
    PastGame(Rules(), 12, 30_000, "Ann"),
    PastGame(Rules(strategy=Strategy.SWITCH), 14, 14_000, "Ann", won=True, luck=1.0),
    PastGame(Rules(), 3, 3300, "Ann", finished=False, won=False, luck=-2.0),
    PastGame(Rules(3), 2, 2400, "Ann", won=True, luck=6.0),
]


def test_bests_come_from_finished_games_of_one_kind_and_wins_from_all():
    rules = by_hand(Rules())
    ann = standing(GAMES, rules, {rules: outlook(rules)})
    assert (ann.wins, ann.races, ann.best_ms, ann.fewest_rolls) == (2, 3, 14_000, 12)
    assert ann.luck == pytest.approx((15.2943990755 - 12 + 1 - 2 + 6) / 4)
    assert "Ann has been lucky, needing 2.1 fewer rolls a game" in luck_in_words([ann])
    assert unhurried_rolls(GAMES, rules).by_value() == {12: 1}


def test_a_record_has_to_be_beaten_not_equalled():
    assert records_broken(PastGame(Rules(), 12, 14_000), GAMES) == []
    assert records_broken(PastGame(Rules(), 11, 14_000), GAMES) == ["fewest rolls"]
    assert records_broken(PastGame(Rules(), 1, 1, finished=False), GAMES) == []


def test_pace_comes_from_the_latest_races_and_ignores_one_left_standing():
    assert measured_pace_ms([]) is None and measured_pace_ms(GAMES[:1]) == 2500
    assert measured_pace_ms([*GAMES, PastGame(Rules(), 10, 900_000, won=True)]) == 1150
    assert measured_pace_ms([*GAMES, PastGame(Rules(), 60, 54_000, won=True)]) == 900
