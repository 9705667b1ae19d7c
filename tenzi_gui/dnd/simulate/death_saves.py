"""Throws death saves until each character dies, is stable or revives."""

import numpy as np

from tenzi_gui.dnd.plan import D20, Fate
from tenzi_gui.dnd.simulate.turns import throw_d20
from tenzi_gui.engine.dice import Ints
from tenzi_gui.rolls.notation.tree import Node
from tenzi_gui.rolls.simulate.thrower import Thrower


def throw_death_saves(successes: int, failures: int, d20: D20, bonus: Node, thrower: Thrower) -> list[Ints]:
    """Each trial's fate, and the number of saves that it took."""
    passed = np.full(thrower.trials, successes, np.int8)
    failed = np.full(thrower.trials, failures, np.int8)
    saves = np.zeros(thrower.trials, np.int8)
    revived = np.zeros(thrower.trials, bool)
    while (dying := (passed < 3) & (failed < 3) & ~revived).any():
        among = thrower.among(dying)
        natural = throw_d20(among, d20)
        success = (natural == 20) | ((natural > 1) & (among.total(bonus) >= 10 - natural))
        passed[dying] += success
        failed[dying] += np.where(natural == 1, 2, ~success).astype(np.int8)
        revived[dying] = natural == 20
        saves += dying
    return [np.select([revived, failed >= 3], [Fate.REVIVES, Fate.DIES], Fate.STABLE).astype(np.int8), saves]
