"""Throws the same turn, round after round, until each trial's target drops."""

import numpy as np

from tenzi_gui.dnd.plan import MAX_ROUNDS, Plan
from tenzi_gui.dnd.simulate.turns import ThrownTurns
from tenzi_gui.engine.dice import Ints
from tenzi_gui.rolls.simulate.thrower import Thrower

TOLD_ROUNDS = 20
"""The first rounds are thrown one at a time, so that they can be replayed. Later ones are thrown in batches."""


def throw_fights(plan: Plan, hp: int, thrower: Thrower, turns_at_once: int) -> Ints:
    """The rounds that each fight took. One that is still going after ``MAX_ROUNDS`` counts as that many."""
    left = np.full(thrower.trials, hp, np.int64)
    rounds = np.zeros(thrower.trials, np.int32)
    played = 0
    while played < MAX_ROUNDS and len(standing := np.flatnonzero(left > 0)):
        if played < TOLD_ROUNDS:
            batch, batch_thrower = 1, thrower.among(left > 0)
        else:
            batch = max(1, min(played // 4, turns_at_once // len(standing), MAX_ROUNDS - played))
            batch_thrower = Thrower(thrower.dice, batch * len(standing))
        taken = ThrownTurns(plan, batch_thrower).damage.reshape(batch, -1).cumsum(axis=0, dtype=np.int64)
        survived = np.count_nonzero(taken < left[standing], axis=0)
        rounds[standing] += np.minimum(survived + 1, batch)
        left[standing] -= taken[-1]
        played += batch
    return rounds
