"""Ranges of whole numbers, and what arithmetic does to them. An end may be infinite."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tenzi_gui.rolls.notation.tree import COMPARISONS, OPERATIONS


@dataclass(frozen=True)
class Interval:
    """The whole numbers from ``low`` to ``high``."""

    low: float
    high: float

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.low + other.low, self.high + other.high)

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __abs__(self) -> "Interval":
        return Interval(max(0, self.low, -self.high), max(-self.low, self.high))

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def times(self, count: int) -> "Interval":
        return self.apply("*", Interval(count, count))

    def within(self, other: "Interval") -> "Interval | None":
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Interval(low, high) if low <= high else None

    def apply(self, name: str, other: "Interval") -> "Interval":
        """The span of one of ``OPERATIONS``. A divisor is taken never to be zero."""
        if name in COMPARISONS:
            gap = self + -other
            signs = [sign for sign, seen in ((-1, gap.low < 0), (0, 0 in gap), (1, gap.high > 0)) if seen]
            return around(int(COMPARISONS[name](sign, 0)) for sign in signs)
        if name == "*":
            return around(a * b if a and b else 0 for a in (self.low, self.high) for b in (other.low, other.high))
        divisors = [end for end in (other.low, -1, 1, other.high) if end and end in other]
        return around(_divided(name, a, b) for a in (self.low, self.high) for b in divisors)


def _divided(name: str, a: float, b: float) -> float:
    if math.isinf(b):
        a, b = (math.copysign(1, a) if a else 0), math.copysign(3, b)
    return a * b if math.isinf(a) else int(OPERATIONS[name](int(a), int(b)))


def around(values: Iterable[float]) -> Interval:
    listed = list(values)
    return Interval(min(listed), max(listed))


def hull(spans: Iterable[Interval | None]) -> Interval | None:
    ends = [end for span in spans if span for end in (span.low, span.high)]
    return around(ends) if ends else None


def of_ranks(spans: list[Interval], ranks: range) -> Interval:
    """The span of a sum of order statistics, which can only grow when one of its inputs does."""
    kept = slice(ranks.start, ranks.stop)
    return Interval(sum(sorted(span.low for span in spans)[kept]), sum(sorted(span.high for span in spans)[kept]))
