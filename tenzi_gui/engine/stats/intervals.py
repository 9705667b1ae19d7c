"""95% intervals that claim no more than is known."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.engine.tally import Z95, Tally

_FEWEST_TRIALS = 10
_TRIALS_PER_SQUARED_SKEW = 15
_TRIALS_PER_KURTOSIS = 4


@dataclass(frozen=True)
class ConfidenceInterval:
    """A range, worked out from a run, that holds the true average in about 95 runs of 100."""

    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half its width."""
        return (self.high - self.low) / 2


def wilson(successes: int, trials: int) -> ConfidenceInterval | None:
    """Wilson's interval for a chance, which holds even if nothing has succeeded yet. None if there are no trials."""
    if not trials:
        return None
    weight = trials + Z95**2
    centre = (successes + Z95**2 / 2) / weight
    margin = Z95 * math.sqrt(successes * (trials - successes) / trials + Z95**2 / 4) / weight
    return ConfidenceInterval(centre - margin if successes else 0.0, centre + margin if successes < trials else 1.0)


def mean_interval(tally: Tally, exact: Distribution | None = None) -> ConfidenceInterval | None:
    """Student's interval for an average. None while the trials are too few for it to hold, or are all alike.

    Lopsided or rare results need more trials. The ``exact`` odds, if given, serve only to say how many.
    """
    if tally.trials < _FEWEST_TRIALS or not tally.sd > 0:
        return None
    if exact:
        needed = _trials_needed_for(exact)
    else:
        seen = np.flatnonzero(tally.counts)
        needed = _trials_needed(seen.astype(float), tally.counts[seen] / tally.trials)
    if tally.trials < needed:
        return None
    return ConfidenceInterval(tally.mean - tally.margin, tally.mean + tally.margin)


@functools.lru_cache(maxsize=16)
def _trials_needed_for(exact: Distribution) -> float:
    return _trials_needed((exact.values - exact.values[0]).astype(float), exact.chances)


def _trials_needed(values: Floats, chances: Floats) -> float:
    """After about how many trials their average is distributed like a bell."""
    deviations = values - values @ chances
    squares = deviations * deviations
    variance = float(squares @ chances)
    if not variance:
        return 0.0
    skew = float((squares * deviations) @ chances) / variance**1.5
    kurtosis = float((squares * squares) @ chances) / variance**2
    return float(max(_TRIALS_PER_SQUARED_SKEW * skew**2, _TRIALS_PER_KURTOSIS * kurtosis))
