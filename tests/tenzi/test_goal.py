import itertools

import pytest

from tenzi_gui.files.migrations import upgraded
from tenzi_gui.games.hands import most_dice
from tenzi_gui.tenzi.advice import outlook
from tenzi_gui.tenzi.games import Decay
from tenzi_gui.tenzi.goal_reading import read_goal
from tenzi_gui.tenzi.race import Player, Race
from tenzi_gui.tenzi.rules import PRESETS, Rules, Strategy
from tenzi_gui.tenzi.sweep import Sweep
from tenzi_gui.tenzi.tray import goal_tray
from tenzi_gui.text.errors import InputError


@pytest.mark.parametrize(
    ("typed", "sides", "text", "words"),
    [
        ("x y x Y x", 6, "AAABB", "3 alike and a pair, each a different number"),
        (
            "?b 6a,6a6 a??",
            6,
            "666AAAB???",
            "3 sixes, 3 alike and a single, each a different number, with 3 dice to spare",
        ),
        ("23456 OR 54321", 6, "12345 or 23456", "1 one, 1 two, 1 three, 1 four and 1 five; or 1 two, 1 three"),
        ("Total≥5 0", 6, "total >= 50", "A total of at least 50"),
        ("total < 16", 6, "total <= 15", "A total of at most 15"),
        ("zz 12,1 ?", 20, "1 12 AA ?", "1 die on 1 and 1 die on 12 and a pair"),
        ("AAB or BAB", 6, "AAB", "A pair and a single"),
    ],
)
def test_a_goal_has_one_spelling_that_reads_back_the_same(typed, sides, text, words):
    goal = read_goal(typed, sides)
    assert (goal.text, read_goal(text, sides)) == (text, goal)
    assert goal.in_words.startswith(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("",), "a mark for each die"),
        (("AAB!",), "“!” is not a mark"),
        (("AAAorBBB",), "spaces round “or”"),
        (("AAA or",), "each side"),
        (("AAA or AABB",), "one has 3 and another 4"),
        (("AAABB", 6), "5 marks, one for each die, but the game has 6 dice"),
        (("127",), "no face 7"),
        (("123", None, 10), "no face 123. Put spaces"),
        (("1ABCDEF",), "7 different faces"),
        (("total = 61",), "totals run from 10 to 60"),
        (("total <= 4", 5), "totals run from 5 to 30"),
        (("total 35",), "Write a total as"),
        (("total = 70", 21), "up to 20 dice, not 21"),
        (("AAAABBB", None, 20), "up to 6 dice, not 7"),
        (("AAABB", None, 6, 101), "limit of rolls must be from 1 to 100"),
        (("A" * 101,), "1 to 100"),
        (("A" * 10**6,), "500 characters"),
    ],
)
def test_a_bad_goal_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Rules.for_goal(*arguments)


def test_the_limits_are_the_stated_ones_and_tenzi_keeps_its_hundred_dice():
    assert [most_dice(sides) for sides in (6, 8, 10, 20)] == [20, 13, 10, 6]
    assert Rules.for_goal("A" * 100, sides=20).quick.strategy is Strategy.SWITCH


def test_five_alike_is_no_full_house_and_a_letter_is_no_named_face():
    assert [read_goal(text, 6).met_by([4] * 5) for text in ("AAABB", "AAA??", "44AAA")] == [False, True, False]


def test_only_the_games_that_the_quick_paths_know_can_reach_them():
    texts = {"".join(marks) for marks in itertools.combinations_with_replacement("ABC16?", 4)}
    quick = {rules.goal for text in texts if (rules := Rules(4, goal=text)).quick}
    assert quick == {"AAAA", "AABB", "1111", "6666"}
    assert not any(
        rules.quick for rules in (Rules(within=9), Rules.for_goal("AABB"), Rules(goal="AAAAAAAAAA or total = 35"))
    )


def test_goals_that_can_follow_a_change_of_dice_or_sides_do():
    assert PRESETS["Splitzi"].changed(dice=4).goal == "AABB"
    assert Rules.for_goal("666").changed(dice=2, sides=4).goal == "44"
    assert Rules.for_goal("total = 35").changed(dice=7).goal == "total = 35"
    assert Rules.for_goal("12AA").changed(sides=12).goal == "1 2 AA"
    for rules, changes, cause in (
        (PRESETS["Splitzi"], {"dice": 7}, "even number"),
        (PRESETS["Splitzi"], {"dice": 22}, "up to 20"),
        (Rules.for_goal("AAABB"), {"dice": 6}, "5 marks"),
        (Rules.for_goal("12 1", sides=12), {"sides": 6}, "no face 12"),
        (Rules.for_goal("AAABB"), {"strategy": Strategy.SWITCH}, "Use best or stick"),
    ):
        with pytest.raises(InputError, match=cause):
            rules.changed(**changes)


def test_a_race_follows_a_new_goal_and_keeps_handicaps_where_it_can():
    race = Race((Player(Rules(strategy=Strategy.SWITCH)), Player(Rules(6))))
    halved = race.following(Rules(), PRESETS["Splitzi"])
    assert [player.rules.describe() for player in halved.players] == [
        "Splitzi, 10 dice, switching",
        "Splitzi, 6 dice, obvious play",
    ]
    pairs = Rules.for_goal("AABBCCDDEE")
    assert [player.rules for player in race.following(Rules(), pairs).players] == [pairs, pairs]


@pytest.mark.parametrize("make", [Decay, Sweep, Player, outlook])
def test_what_needs_whole_games_refuses_a_limit_in_a_sentence(make):
    with pytest.raises(InputError, match="takes no limit of rolls"):
        make(Rules(within=10))


def test_a_sweep_refuses_a_goal_with_one_number_of_dice():
    with pytest.raises(InputError, match="one number of dice"):
        Sweep(Rules.for_goal("AAABB"))


def test_old_rules_gain_a_goal_wherever_they_are_stored():
    old = {"dice": 4, "sides": 6, "strategy": "fixed", "splitzi": True, "face": 2}
    new = {"dice": 4, "sides": 6, "strategy": "fixed", "goal": "AABB", "within": None, "face": 2}
    assert upgraded("library", {"games": [{"rules": old}]}, 2)["games"] == [{"rules": new}]


def shown(text, faces, aside):
    tray = goal_tray(read_goal(text, 6, len(faces)), faces, aside)
    return [(group.mark, group.places, group.face, group.dice) for group in tray.groups], tray.strays


def test_the_tray_says_which_kept_dice_fill_which_places():
    faces = (2, 6, 5, 5, 5, 2, 1, 3)
    groups = [("6", 2, 6, (1,)), ("A", 3, 5, (2, 3, 4)), ("B", 2, 2, (0, 5)), ("?", 1, None, (6,))]
    assert shown("66AAABB?", faces, range(8)) == (groups, (7,))
    assert shown("AABB", (1, 2, 2, 3), (0, 1, 2))[0] == [("A", 2, 1, (0,)), ("B", 2, 2, (1, 2))]
    assert shown("AABB", (1, 2, 2, 3), ())[0] == [("A", 2, None, ()), ("B", 2, None, ())]
    assert [group[0] for group in shown("123 or 456", (1, 5, 6), (1, 2))[0]] == ["4", "5", "6"]
    assert goal_tray(read_goal("total = 9", 6, 3), (1, 5, 6), (0, 2)).total == 7
