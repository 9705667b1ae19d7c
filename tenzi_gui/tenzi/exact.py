"""Exact odds of a game. Rolls, dice thrown and rolls of the last die are one chain with different costs."""

import functools
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.games.chain import NEGLIGIBLE, cost_chances, total_cost
from tenzi_gui.tenzi.chain import GroupChain, chain
from tenzi_gui.tenzi.groups import largest_group_ways, named_face_ways
from tenzi_gui.tenzi.rules import Rules, Strategy


def largest_group(dice: int, sides: int, *, named: bool) -> Distribution:
    """Dice set aside on the first roll: those on a ``named`` face, or else the largest group."""
    if named:
        return Distribution.from_weights({n: named_face_ways(dice, sides, n) for n in range(dice + 1)})
    return Distribution.from_weights(largest_group_ways(dice, sides))


def first_roll(rules: Rules) -> Distribution:
    game = chain(rules)
    weights: Counter[int] = Counter()
    for after, ways in game.ways[0].items():
        weights[sum(game.states[after])] += ways
    return Distribution.from_weights(weights)


def rolls(rules: Rules) -> Distribution:
    game = chain(rules)
    return _total_cost(game, [int(loose > 0) for loose in game.loose])


def dice_thrown(rules: Rules) -> Distribution:
    game = chain(rules)
    return _total_cost(game, game.loose)


def last_die(rules: Rules) -> Distribution:
    game = chain(rules)
    return _total_cost(game, [int(loose == 1) for loose in game.loose])


def mean_rolls(rules: Rules) -> float:
    """The mean alone, for a sweep over many games."""
    if rules.strategy is Strategy.STICK and not rules.splitzi:
        # After the first roll the dice are independent: the game lasts as long as the slowest.
        first = largest_group(rules.dice, rules.sides, named=False)
        missed = (1 - 1 / rules.sides) ** np.arange(60 * rules.sides)
        waits = (1 - (1 - missed) ** (rules.dice - first.values)[:, None]).sum(axis=1)
        return 1 + float(first.chances @ waits)
    return float(still_playing(rules)[:, 0].sum())


@functools.lru_cache(maxsize=16)
def still_playing(rules: Rules) -> Floats:
    """``[r, state]``: the chance that a game in that state needs more than r further rolls."""
    game = chain(rules)
    rows = [(np.array(game.loose) > 0).astype(float)]
    while rows[-1].max() > NEGLIGIBLE:
        rows.append(game.chances @ rows[-1])
    return np.array(rows)


def rolls_chances(rules: Rules) -> Floats:
    """The chance of finishing on roll 0, 1, 2, …"""
    game = chain(rules)
    return cost_chances(game.moves, np.ones_like(game.moves.sources))


def milestones(rules: Rules) -> list[Distribution]:
    """For k = 0, 1, …: the roll after which no more than k dice are loose."""
    game = chain(rules)
    loose = np.array(game.loose)
    beyond = loose[:, None] > np.arange(rules.dice)
    crossing = (game.chances @ ~beyond) * beyond
    where = np.eye(len(loose))[0]
    rows = [np.zeros(rules.dice)]
    while where[:-1].sum() > NEGLIGIBLE:
        rows.append(where @ crossing)
        where = where @ game.chances
    return [Distribution.from_chances(column, bounded=False) for column in np.array(rows).T]


def _total_cost(game: GroupChain, costs: Sequence[int]) -> Distribution:
    """The distribution of a game's total cost, where a roll from state i costs ``costs[i]``."""
    return total_cost(game.moves, np.array(costs)[game.moves.sources])
