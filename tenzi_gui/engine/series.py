"""One measure's two answers side by side, and how to lay them out in rows."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.distribution import Distribution, Exact, Floats
from tenzi_gui.engine.tally import OPENING, Tally
from tenzi_gui.text.writing import span_of

_SAME = 1e-11  # Chances are good to 12 digits.
_REMOTE = 1e-50  # Smaller chances may not be listed.
_SHOWN_WHOLE = 60  # A distribution this narrow is shown with its rarest values too.


class View(StrEnum):
    """A way to give chances: of each result, or added up from one end."""

    EXACTLY = "Exactly"
    AT_LEAST = "At least"
    AT_MOST = "At most"

    @property
    def heading(self) -> str:
        """Its name over a column of chances."""
        return "Chance" if self is View.EXACTLY else self.value


@dataclass(frozen=True)
class Bins:
    """The rows of a table or bars of a plot: ``count`` stretches of ``width`` values each, from ``low`` up."""

    low: int
    width: int
    count: int

    @classmethod
    def over(cls, low: int, high: int, most: int) -> "Bins":
        """The narrowest round width that needs about ``most`` bins or fewer."""
        widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
        width = next(width for width in widths if high - low < width * most)
        return cls(low // width * width, width, high // width - low // width + 1)

    @property
    def firsts(self) -> NDArray[np.int64]:
        return self.low + self.width * np.arange(self.count)

    @property
    def lasts(self) -> NDArray[np.int64]:
        return self.firsts + self.width - 1

    @property
    def high(self) -> int:
        return self.low + self.width * self.count - 1

    def index_of(self, value: int) -> int:
        """The bin that holds a value. It is negative, or ``count`` or more, for one outside them all."""
        return (value - self.low) // self.width

    def single(self, index: int) -> "Bins":
        return Bins(self.low + index * self.width, self.width, 1)

    def name(self, index: int) -> str:
        single = self.single(index)
        return span_of(single.low, single.high)


@dataclass(frozen=True)
class Series:
    """One measure's counts beside its exact odds, if those are known."""

    label: str
    tally: Tally
    exact: Distribution | None

    @property
    def is_chance(self) -> bool:
        """Whether every result is known to be 1 or 0, so that the average is a chance."""
        return self.exact is not None and (self.exact.minimum, self.exact.maximum) == (0, 1)

    def exact_chances(self, bins: Bins, view: View) -> Floats | None:
        if not self.exact:
            return None
        reach, up_to = self.exact.at_least_each(bins.firsts), self.exact.at_most_each(bins.lasts)
        if view is not View.EXACTLY:
            return reach if view is View.AT_LEAST else up_to
        # Subtract within the nearer tail, where the sums are small and so precise.
        from_above = reach - self.exact.at_least_each(bins.lasts + 1)
        return np.where(reach < up_to, from_above, up_to - self.exact.at_most_each(bins.firsts - 1))

    def exact_chance(self, single: Bins, view: View) -> Exact:
        """The chance of one bin, as a fraction where that is known; NaN if there is no exact answer."""
        chances = self.exact_chances(single, view)
        if not self.exact or chances is None:
            return math.nan
        reaching = Fraction(1) if view is View.AT_MOST else self.exact.at_least(single.low)
        passing = Fraction(0) if view is View.AT_LEAST else self.exact.at_least(single.high + 1)
        chance = reaching - passing
        return chance if isinstance(chance, Fraction) else float(chances[0])

    def simulated_counts(self, bins: Bins, view: View) -> NDArray[np.int64]:
        below = 0 if view is View.AT_MOST else self.tally.count_below(bins.firsts)
        up_to = self.tally.trials if view is View.AT_LEAST else self.tally.count_below(bins.lasts + 1)
        return np.asarray(up_to - below)

    def simulated_chances(self, bins: Bins, view: View) -> Floats | None:
        return self.simulated_counts(bins, view) / self.tally.trials if self.tally.trials else None

    def outside(self, bins: Bins) -> tuple[int, int]:
        """How many trials fell below the bins, and how many above."""
        below, up_to = self.tally.count_below(np.array([bins.low, bins.high + 1])).tolist()
        return below, self.tally.trials - up_to

    @property
    def limits(self) -> tuple[float, float]:
        """The lowest and highest results that are possible, or else that have been seen."""
        low, high = (self.exact.minimum, self.exact.maximum) if self.exact else (self.tally.low, self.tally.high)
        return -math.inf if low is None else low, math.inf if high is None else high

    def share_reaching(self, target: int) -> float:
        """The share of trials that gave this much or more; NaN if there are none."""
        return 1 - int(self.tally.count_below(np.array(target))) / self.tally.trials if self.tally.trials else math.nan

    def observed(self) -> Distribution:
        """The counts, taken as a distribution. There must be some."""
        tally = self.tally
        seen = np.flatnonzero(tally.counts)
        return Distribution(
            seen + tally.low, tally.counts[seen] / tally.trials, tally.mean, tally.sd, tally.low, tally.high
        )

    def extent(self, tail: float) -> tuple[int, int] | None:
        """The values worth showing: all but ``tail`` of each end. It follows the exact answer, so it holds still."""
        if exact := self.exact:
            first, last = int(exact.values[0]), int(exact.values[-1])
            low, high = exact.quantile(tail), exact.quantile(1 - tail)
            if last - first <= _SHOWN_WHOLE and exact.maximum is not None:
                return first, last
            near = (high - low) / 4  # An end that is this near is shown.
            return first if low - first <= near else low, last if last - high <= near else high
        if not self.tally.trials:
            return None
        step = 10 ** max(0, math.floor(math.log10((self.tally.high - self.tally.low + 1) / 2)))
        return self.tally.low // step * step, -(-self.tally.high // step) * step


def bins_for(series: Sequence[Series], most: int, *, tail: float = 0.001, also: Sequence[int] = ()) -> Bins | None:
    ends = [*also, *(end for one in series for end in one.extent(tail) or ())]
    return Bins.over(min(ends), max(ends), most) if ends else None


def plotted_bins(series: Sequence[Series], most: int, also: Sequence[int] = ()) -> Bins | None:
    """Bins for a plot. They hold every trial of a short run, and all of a long one but a sliver at each end."""
    seen = [end for one in series if one.tally.trials for end in one.tally.trimmed(one.tally.trials // (OPENING + 1))]
    return bins_for(series, most, also=[*also, *seen])


def listed_bins(series: Sequence[Series], most: int) -> Bins | None:
    """Bins for a table, which leaves out nothing that was seen."""
    seen = [end for one in series if one.tally.trials for end in (one.tally.low, one.tally.high)]
    return bins_for(series, most, tail=1e-6, also=seen)


def best_at(rolls: Sequence[Distribution], targets: NDArray[np.int64]) -> NDArray[np.bool_]:
    """``[roll, target]``: whether no other roll is likelier to reach the target.

    None is marked where several chances are too near to 0 or 1 to be told apart.
    """
    reach, miss = [], []  # Missing is precise where reaching is nearly certain.
    for roll in rolls:
        possible = targets <= (math.inf if roll.maximum is None else roll.maximum)
        uncertain = targets > (-math.inf if roll.minimum is None else roll.minimum)
        reach.append(np.maximum(roll.at_least_each(targets), _REMOTE * possible))
        miss.append(np.maximum(roll.at_most_each(targets - 1), _REMOTE * uncertain))
    top, least = np.max(reach, axis=0), np.min(miss, axis=0)
    best = np.where(top < 0.5, np.array(reach) >= top * (1 - _SAME), np.array(miss) <= least * (1 + _SAME))
    return np.asarray(best & ((best.sum(axis=0) == 1) | ((top != _REMOTE) & (least != _REMOTE))))
