"""The range of an axis, and which of its values are labelled."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Ticks
    title: str = ""

    def thinned(self, length: float, width_of: Callable[[str], float]) -> "Axis":
        """With every second label, or every third and so on, where they would touch at this length in pixels."""
        for every in range(1, len(self.ticks)):
            scale = length / (self.high - self.low)
            ticks = self.ticks[::every]
            pairs = itertools.pairwise(ticks)
            if all((b - a) * scale >= (width_of(left) + width_of(right)) / 2 for (a, left), (b, right) in pairs):
                return replace(self, ticks=ticks)
        return replace(self, ticks=self.ticks[:1])


def round_ticks(low: float, high: float, most: int, *, whole: bool = False, percent: bool = False) -> Ticks:
    """Up to about ``most`` round numbers in a range."""
    rough = max((high - low) / max(1, most), 1 if whole else 1e-12)
    power = math.floor(math.log10(rough))
    sizes = (1, 2, 2.5, 5, 10) if percent and power == -1 else (1, 2, 5, 10)
    step = next(size * 10.0**power for size in sizes if size * 10.0**power >= rough * 0.93)
    places = max(0, -math.floor(math.log10(step) + 1e-9) - 2 * percent)
    values = (step * at for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1))
    return [(value, f"{value:,.{places}{'%' if percent else 'f'}}") for value in values]


class Steady:
    """A limit that gives way at once when outgrown, but comes back only when far too large."""

    def __init__(self) -> None:
        self._value = 0.0

    def fit(self, needed: float) -> float:
        if not 0.72 * self._value <= needed <= self._value:
            self._value = needed * 1.12
        return self._value
