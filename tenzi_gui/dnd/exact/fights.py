"""The exact number of rounds that it takes to drop a target, with the same turn in every round."""

import dataclasses
import functools
import math

import numpy as np

from tenzi_gui.dnd.exact.turns import damage_odds
from tenzi_gui.dnd.plan import MAX_ROUNDS, Plan
from tenzi_gui.engine.distribution import Distribution, OutOfReach
from tenzi_gui.rolls.exact.odds import Odds, spend, time_limit
from tenzi_gui.rolls.exact.solve import SECONDS

_NEGLIGIBLE = 1e-150  # The product of two such chances is still an ordinary float.
_TRUSTED = 1e-40
_ALL_OVER = 1e-18


@functools.lru_cache(maxsize=16)
def rounds_to_drop(plan: Plan, hp: int) -> Distribution | None:
    """None if the odds are out of reach, or if a fight can well outlast ``MAX_ROUNDS``."""
    try:
        with time_limit(SECONDS):
            return _rounds(damage_odds(plan), hp)
    except OutOfReach:
        return None


def _rounds(damage: Odds, hp: int) -> Distribution:
    if damage.listed_mean * MAX_ROUNDS < hp:
        raise OutOfReach
    one_round = np.zeros(hp + 1)  # The last place stands for ``hp`` or more.
    for value, weight in damage.items:
        one_round[min(value, hp)] += weight / damage.total
    finishing = np.cumsum(one_round[::-1])[:-1]  # The chance to finish, by the damage taken so far.
    one_round = np.trim_zeros(np.where(one_round < _NEGLIGIBLE, 0, one_round), "b")
    least, most = damage.span.low, damage.span.high
    longest = math.ceil(hp / least) if least > 0 else None

    # ``standing[i]`` is the chance that the target is still up, having taken ``taken + i`` damage.
    standing, taken = np.ones(1), 0
    dropped = [0.0]
    while len(standing) and standing.sum() > (_TRUSTED if longest else _ALL_OVER):
        spend()
        if len(dropped) > MAX_ROUNDS:
            raise OutOfReach
        dropped.append(float(standing @ finishing[taken : taken + len(standing)]))
        standing = np.convolve(standing, one_round)[: hp - taken]
        likely = np.flatnonzero(standing > _NEGLIGIBLE)
        if not len(likely):
            break
        standing, taken = standing[likely[0] : likely[-1] + 1], taken + int(likely[0])

    chances = np.array(dropped)
    rounds = Distribution.from_chances(np.where(chances < _TRUSTED, 0, chances / chances.sum()), bounded=bool(longest))
    if longest and longest == math.ceil(hp / most):
        return Distribution.from_weights({longest: 1})
    return dataclasses.replace(rounds, minimum=max(1, math.ceil(hp / most)), maximum=longest)
