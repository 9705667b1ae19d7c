"""The ready-made goals. A new one is one more line."""

from typing import NamedTuple


class GoalCard(NamedTuple):
    """A named goal for six-sided dice, in its one spelling. ``within`` is its limit of rolls, if it has one."""

    name: str
    goal: str
    dice: int = 10
    within: int | None = None


DECK = (
    GoalCard("Tenzi", "AAAAAAAAAA"),
    GoalCard("Threezi", "AAA", 3),
    GoalCard("Target", "6666666666"),
    GoalCard("Mega", "AAAAAAAAAAAAAAAAAAAA", 20),
    GoalCard("Splitzi", "AAAAABBBBB"),
    GoalCard("Five pairs", "AABBCCDDEE"),
    GoalCard("Staircase", "AAAABBBCCD"),
    GoalCard("Three triples", "AAABBBCCC?"),
    GoalCard("Counting up", "1122334455"),
    GoalCard("One of each", "123456????"),
    GoalCard("High and low", "1111166666"),
    GoalCard("Odd ones", "111333555?"),
    GoalCard("Lucky seven", "AAAAAAA???"),
    GoalCard("Odd one out", "AAAAAAAAAB"),
    GoalCard("Pyramid", "1223334444"),
    GoalCard("Bullseye", "total = 35"),
    GoalCard("Sky high", "total >= 50"),
    GoalCard("Limbo", "total <= 15"),
    GoalCard("Noah’s ark", "112233445566", 12),
    GoalCard("Ladder", "123456", 6),
    GoalCard("Full house", "AAABB", 5),
    GoalCard("Five alike in three", "AAAAA", 5, within=3),
    GoalCard("Straight in three", "12345 or 23456", 5, within=3),
    GoalCard("Beat the clock", "AAAAAAAAAA", within=10),
)
