"""How a result, or a roll, stands against the odds of a roll."""

import numpy as np

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.text.writing import percent


def duel(first: Distribution, second: Distribution) -> tuple[float, float]:
    """The chances that the first roll beats the second, and that they tie."""
    below, up_to = second.at_most_each(first.values - 1), second.at_most_each(first.values)
    return float(first.chances @ below), float(first.chances @ (up_to - below))


def luck(odds: Distribution, total: int) -> str:
    """Where a total stands among a roll's results: ``top 15%``, ``bottom 3%`` or ``middling``."""
    above, below = odds.at_least_one(total), float(odds.at_most_each(np.array([total]))[0])
    if min(above, below) > 0.5:
        return "middling"
    return f"top {percent(above, 0)}" if above <= below else f"bottom {percent(below, 0)}"
