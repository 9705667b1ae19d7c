"""A simulated average and its interval, written to the digits that they deserve."""

import math
from dataclasses import dataclass
from fractions import Fraction

from tenzi_gui.engine.distribution import Exact
from tenzi_gui.engine.series import Series
from tenzi_gui.engine.stats.intervals import ConfidenceInterval, mean_interval, wilson
from tenzi_gui.text.writing import decimal, percent, places_for

_FEWEST_EXACT_PLACES = 2
_SHORT_DECIMAL = 7  # An exact figure of no more characters than this is given whole.


def places_of_average(mean: float, margin: float, fewest: int = 1) -> int:
    """How many decimals to write an average with: as many as its margin deserves, and ``fewest`` however wide that is.

    People check a short run's average by hand, so one that ends exactly half way, such as 14.25, keeps its 5.
    """
    places = max(fewest, places_for(margin))
    return places + math.isclose(abs(mean) * 10**places % 1, 0.5)


@dataclass(frozen=True)
class Estimate:
    """A run's average, with its interval. It is written with ``places`` decimals, or else ``as_percent``."""

    mean: float
    interval: ConfidenceInterval | None
    places: int
    as_percent: bool

    @classmethod
    def of(cls, series: Series, *, as_percent: bool = False) -> "Estimate":
        """The average is taken to be a chance if it is asked for ``as_percent``, or can only be of ones and zeros."""
        tally = series.tally
        is_chance = as_percent or series.is_chance
        interval = wilson(tally.total, tally.trials) if is_chance else mean_interval(tally, series.exact)
        margin = interval.margin if interval else tally.margin
        return cls(tally.mean, interval, places_of_average(tally.mean, margin, 2 if as_percent else 1), as_percent)

    @property
    def figure(self) -> str:
        """``15.6``, or a dash before the first trial."""
        return "–" if math.isnan(self.mean) else self.write(self.mean)

    @property
    def spread(self) -> str:
        """``± 2.1 (95%)``; for a chance near 0 or 1, ``0% to 3.7% (95%)``; nothing where too little is known."""
        if not (interval := self.interval):
            return ""
        lopsided = abs(interval.low + interval.margin - self.mean) > 0.05 * interval.margin
        if lopsided:
            return f"{self.write(interval.low)} to {self.write(interval.high)} (95%)"
        return f"± {self.write(interval.margin)} (95%)"

    def in_words(self) -> str:
        """The figure and its interval together."""
        if not self.spread:
            return self.figure
        return f"{self.figure}{' ' if self.spread.startswith('±') else ', from '}{self.spread}"

    def write(self, value: float, places: int | None = None) -> str:
        places = self.places if places is None else places
        return percent(value, max(0, places - 2)) if self.as_percent else f"{value:,.{places}f}"

    def beside(self, exact: Exact) -> str:
        """An exact figure to about this estimate's precision, such as ``≈ 15.35``; or all of it, if it is short."""
        scaled = 100 * exact if self.as_percent else exact
        whole = decimal(scaled)
        if len(whole) <= _SHORT_DECIMAL and isinstance(scaled, Fraction) and Fraction(whole.replace(",", "")) == scaled:
            return f"{whole}%" if self.as_percent else whole
        size = abs(float(exact))
        fewest = _FEWEST_EXACT_PLACES + 2 if self.as_percent else min(_FEWEST_EXACT_PLACES, places_for(size / 100))
        places = max(self.places, fewest, places_for(size))  # The last keeps two digits of a tiny figure.
        unrounded = isinstance(exact, Fraction) and round(exact, places) == exact
        return f"{'' if unrounded else '≈ '}{self.write(float(exact), places)}"
