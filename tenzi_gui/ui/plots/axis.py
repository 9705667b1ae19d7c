"""The range of an axis, and which of its values are labelled."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tenzi_gui.text.writing import roughly

Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    """One axis of a plot: its ends, its labelled values and its title."""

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
    places = -math.floor(math.log10(step) + 1e-9)
    style = f",.{max(0, places - 2)}%" if percent else f",.{max(0, places)}f"
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    if len(steps) < 2 and most < 8:  # One label alone gives no scale.
        return round_ticks(low, high, most + 1, whole=whole, percent=percent)
    return [(step * number, format(step * number, style)) for number in steps]


def decade_ticks(low: float, high: float, *, with_threes: bool = False) -> Ticks:
    """The powers of ten on an axis of logarithms from 0 up, and perhaps 3, 30, 300 and so on between them."""
    digits = (1, 3) if with_threes else (1,)
    numbers = [digit * 10**power for power in range(math.floor(high) + 1) for digit in digits]
    return [(math.log10(number), roughly(number)) for number in numbers if low <= math.log10(number) <= high]


def power_of_ten(power: int) -> str:
    """``0.01``, ``1,000`` or ``10 million``."""
    return f"{10.0**power:.{-power}f}" if power < 0 else roughly(10**power)


class Steady:
    """A limit that gives way at once when outgrown, but comes back only when far too large."""

    def __init__(self) -> None:
        self._value = 0.0

    def fit(self, needed: float) -> float:
        if not 0.72 * self._value <= needed <= self._value:
            self._value = needed * 1.12
        return self._value


class SteadyRange:
    """Both ends of an axis, which move only when what they hold has outgrown them or shrunk well within them."""

    def __init__(self) -> None:
        self._low = self._high = 0.0

    def fit(self, low: float, high: float) -> tuple[float, float]:
        span = high - low
        holds = self._low <= low - 0.03 * span and high + 0.03 * span <= self._high
        if not holds or span < 0.8 * (self._high - self._low):
            self._low, self._high = low - 0.06 * span, high + 0.06 * span
        return self._low, self._high
