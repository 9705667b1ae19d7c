"""Throws the same turn, round after round, until each trial's target drops."""

import numpy as np

from tenzi_gui.dnd.plan import MAX_ROUNDS, Plan
from tenzi_gui.dnd.simulate.turns import ThrownTurns
from tenzi_gui.engine.dice import Ints
from tenzi_gui.rolls.simulate.rows import Flags
from tenzi_gui.rolls.simulate.thrower import Thrower

TOLD_ROUNDS = 20
"""The first rounds are thrown one at a time, so that they can be replayed. Later ones are thrown in batches."""


def throw_fights(plan: Plan, hp: int, thrower: Thrower, turns_at_once: int) -> Ints:
    """The rounds that each fight took. One that is still going after ``MAX_ROUNDS`` counts as that many."""
    left = np.full(thrower.trials, hp, np.int64)
    rounds = np.zeros(thrower.trials, np.int32)
    vexed = np.zeros(thrower.trials, bool)
    played = 0
    damage: Ints
    while played < MAX_ROUNDS and len(standing := np.flatnonzero(left > 0)):
        if played < TOLD_ROUNDS:
            batch, turns = 1, ThrownTurns(plan, thrower.among(left > 0), vexed[standing])
            damage, vexed[standing] = turns.damage, turns.vexed
        else:
            batch = max(1, min(played // 4, turns_at_once // len(standing), MAX_ROUNDS - played))
            damage, vexed[standing] = _throw_rounds(plan, Thrower(thrower.dice, batch * len(standing)), vexed[standing])
        taken = damage.reshape(batch, -1).cumsum(axis=0, dtype=np.int64)
        survived = np.count_nonzero(taken < left[standing], axis=0)
        rounds[standing] += np.minimum(survived + 1, batch)
        left[standing] -= taken[-1]
        played += batch
    return rounds


def _throw_rounds(plan: Plan, thrower: Thrower, vexed: Flags) -> tuple[Ints, Flags]:
    """The damage of several rounds of some fights, and where Vex is left after the last.

    If Vex carries over, each turn is thrown with and without it, and the round before says which one counts.
    """
    turns = ThrownTurns(plan, thrower)
    if vexed.any() or turns.vexed.any():
        with_vex = ThrownTurns(plan, thrower, vexed=True)
        for places in np.arange(thrower.trials).reshape(-1, len(vexed)):
            turns.damage[places[vexed]] = with_vex.damage[places[vexed]]
            vexed = np.where(vexed, with_vex.vexed[places], turns.vexed[places])
    return turns.damage, vexed
