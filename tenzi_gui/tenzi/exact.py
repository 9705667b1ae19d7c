"""Exact odds of a game. Rolls, dice thrown and rolls of the last die are one chain with different costs."""

import functools
from collections import Counter

import numpy as np

from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.games.chain import NEGLIGIBLE, cost_chances, decimal_cost, first_arrivals, total_cost
from tenzi_gui.tenzi.chain import GroupChain, chain
from tenzi_gui.tenzi.goal_chain import GoalChain, goal_chain
from tenzi_gui.tenzi.groups import largest_group_ways, named_face_ways
from tenzi_gui.tenzi.rules import QuickRules, Rules, Strategy


def largest_group(dice: int, sides: int, *, named: bool) -> Distribution:
    """Dice set aside on the first roll: those on a ``named`` face, or else the largest group."""
    if named:
        return Distribution.from_weights({n: named_face_ways(dice, sides, n) for n in range(dice + 1)})
    return Distribution.from_weights(largest_group_ways(dice, sides))


def first_roll(rules: Rules) -> Distribution:
    game = _chain(rules)
    first = game.moves.sources == 0
    aside, ways = rules.dice - game.loose[game.moves.targets[first]], game.moves.ways[first]
    if ways.dtype.kind == "f":
        return Distribution.from_chances(np.bincount(aside, ways) / ways.sum(), bounded=True)
    weights: Counter[int] = Counter()
    for dice, count in zip(aside.tolist(), ways.tolist(), strict=True):
        weights[dice] += count
    return Distribution.from_weights(weights)


def rolls(rules: Rules, *, fractions: bool = True) -> Distribution:
    moves = _chain(rules).moves
    return (total_cost if fractions else decimal_cost)(moves, np.ones_like(moves.sources))


def dice_thrown(rules: Rules) -> Distribution:
    game = _chain(rules)
    return total_cost(game.moves, game.loose[game.moves.sources])


def last_die(rules: Rules) -> Distribution:
    game = _chain(rules)
    return total_cost(game.moves, game.loose[game.moves.sources] == 1)


def finished(rules: Rules) -> Distribution:
    """1 if the goal is met within the limit of rolls, and otherwise 0."""
    game = _chain(rules)
    return total_cost(game.moves, game.loose[game.moves.targets] == 0)


def mean_rolls(rules: Rules) -> float:
    """The mean alone, for a sweep over many games."""
    quick = rules.quick
    if not quick:
        return float(rolls(rules, fractions=False).mean)
    if quick.strategy is Strategy.STICK and quick.targets == 1:
        # After the first roll the dice are independent: the game lasts as long as the slowest.
        first = largest_group(rules.dice, rules.sides, named=False)
        missed = (1 - 1 / rules.sides) ** np.arange(60 * rules.sides)
        waits = (1 - (1 - missed) ** (rules.dice - first.values)[:, None]).sum(axis=1)
        return 1 + float(first.chances @ waits)
    return float(still_playing(quick)[:, 0].sum())


@functools.lru_cache(maxsize=16)
def still_playing(rules: QuickRules) -> Floats:
    """``[r, state]``: the chance that a game in that state needs more than r further rolls."""
    game = chain(rules)
    rows = [(game.loose > 0).astype(float)]
    while rows[-1].max() > NEGLIGIBLE:
        rows.append(game.chances @ rows[-1])
    return np.array(rows)


def rolls_chances(rules: Rules) -> Floats:
    """The chance of finishing on roll 0, 1, 2, …"""
    moves = _chain(rules).moves
    return cost_chances(moves, np.ones_like(moves.sources))


def milestones(rules: Rules) -> list[Distribution]:
    """For k = 0, 1, …: the first roll after which no more than k dice are loose."""
    if not rules.quick:
        any_goal = goal_chain(rules)
        return [first_arrivals(any_goal.moves, any_goal.loose <= loose) for loose in range(rules.dice)]
    # These games never go back, so one pass serves every k.
    game = chain(rules.quick)
    beyond = game.loose[:, None] > np.arange(rules.dice)
    crossing = (game.chances @ ~beyond) * beyond
    where = np.eye(len(game.loose))[0]
    rows = [np.zeros(rules.dice)]
    while where[:-1].sum() > NEGLIGIBLE:
        rows.append(where @ crossing)
        where = where @ game.chances
    return [Distribution.from_chances(column, bounded=False) for column in np.array(rows).T]


def _chain(rules: Rules) -> GroupChain | GoalChain:
    return chain(rules.quick) if rules.quick else goal_chain(rules)
