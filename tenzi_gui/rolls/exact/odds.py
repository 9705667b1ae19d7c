"""The working form of exact odds: a polynomial whose coefficient of x^v is the weight of total v."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from flint import fmpz, fmpz_poly

from tenzi_gui.engine.distribution import FRACTION_BITS, OutOfReach
from tenzi_gui.rolls.notation.interval import Interval, around, hull
from tenzi_gui.rolls.notation.tree import OPERATIONS

DEPTH_BITS = 270
"""Endless rolls are followed until less than 2^-270, about 1e-81, is left."""

_ROUNDED_BITS = 320
_MAX_BITS = 800_000_000  # In one polynomial: 100 MB, which multiplying needs several times over.
_MAX_LENGTH = 8_000_000


def spend(length: float = 0, bits: float = 0) -> None:
    """Raises ``OutOfReach`` if a polynomial of this size is too big to make. The job process limits the time."""
    if length > _MAX_LENGTH or length * bits > _MAX_BITS:
        raise OutOfReach


@dataclass(frozen=True, eq=False)
class Weights:
    """The whole-number weights of totals: ``poly[i]`` is the weight of total ``low + i``."""

    poly: fmpz_poly
    low: int = 0

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Weights":
        low, high = min(weights, default=0), max(weights, default=0)
        spend(high - low)
        return cls(fmpz_poly([weights.get(value, 0) for value in range(low, high + 1)]), low)

    def __bool__(self) -> bool:
        return not self.poly.is_zero()

    def __add__(self, other: "Weights") -> "Weights":
        if not (self and other):
            return self or other
        first, second = (self, other) if self.low <= other.low else (other, self)
        gap = second.low - first.low
        return Weights(first.poly + (second.poly.left_shift(gap) if gap else second.poly), first.low)

    def __mul__(self, other: "Weights | int") -> "Weights":
        if not isinstance(other, Weights):
            return Weights(self.poly * other, self.low)
        length = len(self.poly) + len(other.poly)
        spend(length, self.poly.height_bits() + other.poly.height_bits() if length > 5000 else 0)
        return Weights(self.poly * other.poly, self.low + other.low)

    def __pow__(self, times: int) -> "Weights":
        spend((len(self.poly) - 1) * times + 1, self.sum().bit_length() * times)
        return Weights(self.poly**times, self.low * times)

    def sum(self) -> int:
        return int(self.poly(1))

    def support(self) -> Interval:
        first = next(index for index in range(len(self.poly)) if self.poly[index])
        return Interval(self.low + first, self.low + self.poly.degree())

    def items(self) -> list[tuple[int, int]]:
        return [(value, int(weight)) for value, weight in enumerate(self.poly.coeffs(), self.low) if weight]


NOTHING = Weights(fmpz_poly())
ONE = Weights(fmpz_poly([1]))


@dataclass(frozen=True, eq=False)
class Chances:
    """The odds of a roll: weights out of ``total``, for a result within ``span``.

    Endless or rounded odds leave a sliver of the total unlisted. ``lost`` is where that sliver may lie, so
    every weight outside it is exact. ``known_mean`` is the mean where it follows from the parts' means.
    """

    weights: Weights
    total: int
    span: Interval
    lost: Interval | None = None
    known_mean: Fraction | None = None

    @classmethod
    def of(cls, weights: Mapping[int, int]) -> "Chances":
        listed = {value: weight for value, weight in weights.items() if weight}
        return cls(Weights.of(listed), sum(listed.values()), around(listed))

    @cached_property
    def items(self) -> list[tuple[int, int]]:
        return self.weights.items()

    @cached_property
    def listed_mean(self) -> Fraction:
        moment = int(self.weights.poly.derivative()(1))
        return self.weights.low + Fraction(moment, self.weights.sum())

    @property
    def mean(self) -> Fraction | None:
        """The exact mean, where it is known."""
        return self.listed_mean if self.known_mean is None and not self.lost else self.known_mean

    def sliver(self) -> "Chances":
        """The unlisted part alone, standing at the near end of where it may lie."""
        lost = self.lost or self.span
        near = next((end for end in (lost.low, lost.high) if math.isfinite(end)), self.weights.low)
        return Chances(Weights(ONE.poly, int(near)), 1, lost, lost)

    def filled(self) -> "Chances":
        """With the sliver listed, so that the weights add up to the total."""
        missing = self.total - self.weights.sum()
        return replace(self, weights=self.weights + self.sliver().weights * missing) if missing else self

    def __add__(self, other: "Chances") -> "Chances":
        return settle(
            self.weights * other.weights,
            self.total * other.total,
            self.span + other.span,
            self._lost_with(other, Interval.__add__),
            None if self.mean is None or other.mean is None else self.mean + other.mean,
        )

    def __neg__(self) -> "Chances":
        poly = self.weights.poly
        flipped = Weights(fmpz_poly(poly.coeffs()[::-1]), 1 - len(poly) - self.weights.low)
        mean = None if self.mean is None else -self.mean
        return Chances(flipped, self.total, -self.span, self.lost and -self.lost, mean)

    def times(self, count: int) -> "Chances":
        """The sum of ``count`` independent rolls."""
        if count < 2:
            return self if count else ZERO
        if not self.lost and math.log2(self.total) * count <= FRACTION_BITS and len(self.weights.poly) <= 24:
            return Chances(self.weights**count, self.total**count, self.span.times(count))
        half = self.times(count // 2)
        return half + half + self if count % 2 else half + half

    def map(self, change: Callable[[int], int], change_span: Callable[[Interval], Interval]) -> "Chances":
        weights: Counter[int] = Counter()
        for value, weight in self.items:
            weights[change(value)] += weight
        return settle(Weights.of(weights), self.total, change_span(self.span), self.lost and change_span(self.lost))

    def apply(self, name: str, other: "Chances") -> "Chances":
        """Every pair of results, through one of ``OPERATIONS``."""
        operation = OPERATIONS[name]
        weights: Counter[int] = Counter()
        for right, ways in other.items:
            for left, weight in self.items:
                weights[int(operation(left, right))] += weight * ways
        return settle(
            Weights.of(weights),
            self.total * other.total,
            self.span.apply(name, other.span),
            self._lost_with(other, lambda a, b: a.apply(name, b)),
            self.mean * other.mean if name == "*" and self.mean is not None and other.mean is not None else None,
        )

    def _lost_with(self, other: "Chances", join: Callable[[Interval, Interval], Interval]) -> Interval | None:
        return hull([self.lost and join(self.lost, other.span), other.lost and join(self.span, other.lost)])


ZERO = Chances.of({0: 1})


def settle(
    weights: Weights, total: int, span: Interval, lost: Interval | None, mean: Fraction | None = None
) -> Chances:
    """Odds in their smallest form: endless tails cut, common factors taken out, and rounded if still too long."""
    if lost and lost.low == lost.high:  # There is one place for the unlisted sliver, so nothing is lost.
        weights, lost = weights + Weights.of({int(lost.low): total - weights.sum()}), None
    if lost and span.high == math.inf:
        weights, lost = _cut_tail(weights, total, lost)
    common = int(weights.poly.content().gcd(fmpz(total)))
    if common > 1:
        weights, total = Weights(weights.poly // common, weights.low), total // common
    if total.bit_length() > FRACTION_BITS:
        exact = Chances(weights, total, span, lost, mean)
        mean, span = exact.mean, span if lost else weights.support()
        spare = total.bit_length() - 2 * _ROUNDED_BITS
        scale = fmpz((1 << 4 * _ROUNDED_BITS) // (total >> spare))
        rounded = [((weight >> spare) * scale) >> 3 * _ROUNDED_BITS for weight in weights.poly.coeffs()]
        weights, total, lost = Weights(fmpz_poly(rounded), weights.low), 1 << _ROUNDED_BITS, span
    listed = weights.support()
    weights = Weights(weights.poly.right_shift(int(listed.low) - weights.low), int(listed.low))
    return Chances(weights, total, span if lost else listed, lost, mean)


def _cut_tail(weights: Weights, total: int, lost: Interval) -> tuple[Weights, Interval]:
    length, spare = len(weights.poly), fmpz(total >> DEPTH_BITS)
    while length > 1 and (spare := spare - weights.poly[length - 1]) >= 0:
        length -= 1
    if length == len(weights.poly):
        return weights, lost
    return Weights(weights.poly.truncate(length), weights.low), Interval(min(lost.low, weights.low + length), math.inf)


def mixture(cases: Sequence[tuple[int, Chances]], total: int, rest: Interval | None = None) -> Chances:
    """Each case with its weight out of ``total``. Whatever weight is missing lies in ``rest``."""
    cases = [(weight, odds) for weight, odds in cases if weight]
    common = math.lcm(*(odds.total for _, odds in cases))
    weights = NOTHING
    for weight, odds in cases:
        spend(len(weights.poly), common.bit_length())
        weights += odds.weights * (weight * (common // odds.total))
    means = [weight * odds.mean for weight, odds in cases if odds.mean is not None]
    mean = sum(means, Fraction(0)) / total if len(means) == len(cases) and not rest else None
    span = hull([rest, *(odds.span for _, odds in cases)])
    assert span
    return settle(weights, total * common, span, hull([rest, *(odds.lost for _, odds in cases)]), mean)


def either(chance: Fraction, yes: Chances, no: Chances) -> Chances:
    return mixture([(chance.numerator, yes), (chance.denominator - chance.numerator, no)], chance.denominator)


def repeated(die: Chances, chance: Fraction) -> Chances:
    """The sum of n rolls, where each further roll happens with ``chance``.

    The binary digits of such an n are independent, so the depth doubles at each step.
    """
    if not chance:
        return ZERO
    total, block, depth, deeper = ZERO, die, 1, chance
    while deeper * 2**DEPTH_BITS > 1:
        block = block + block if depth > 1 else block
        total += either(deeper / (1 + deeper), block, ZERO)
        depth, deeper = 2 * depth, deeper * deeper
    rest = die.span.apply("*", Interval(depth, math.inf))
    odds = mixture([(deeper.denominator - deeper.numerator, total)], deeper.denominator, rest)
    return with_mean(odds, None if die.mean is None else die.mean * chance / (1 - chance))


def with_mean(odds: Chances, mean: Fraction | None) -> Chances:
    return replace(odds, known_mean=mean) if mean is not None else odds
