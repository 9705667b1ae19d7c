"""Exact odds of an expression, by polynomial arithmetic. Raises ``OutOfReach`` if they are too big to hold."""

import functools
import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import assert_never

import numpy as np

from tenzi_gui.engine.distribution import FRACTION_BITS, UNLISTED, Distribution, Exact
from tenzi_gui.rolls.exact.keep import kept
from tenzi_gui.rolls.exact.matching import largest_match
from tenzi_gui.rolls.exact.named import enumerated
from tenzi_gui.rolls.exact.odds import Chances, mixture, spend
from tenzi_gui.rolls.exact.pool import pool_cases, pool_odds, scored
from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.notation.interval import Interval, hull
from tenzi_gui.rolls.notation.tree import Absolute, Alike, If, Let, Name, Node, Number, Operation, Pool, Ranked, Sum

_NOISE = 1e-60  # Rounded odds are not good to 12 digits much below this.
_ZERO = Interval(0, 0)
_MOST_REMEMBERED = 10_000


def distribution(node: Node) -> Distribution:
    return listed(odds_of(node), recognise=_is_modest(node))


def odds_of(node: Node) -> Chances:
    return _Solver().odds(node, {})


class _Solver:
    """The solver of one tree. A part is solved once for each set of results of the named rolls that it uses."""

    def __init__(self) -> None:
        self._solved: dict[tuple[Node, tuple[Chances, ...]], Chances] = {}
        self._names_in = functools.cache(_names_in)

    def odds(self, node: Node, named: Mapping[str, Chances]) -> Chances:
        if not named or self._names_in(node) == tuple(sorted(named)):
            return self._solve(node, named)
        key = (node, tuple(named[name] for name in self._names_in(node)))
        if key not in self._solved:
            if len(self._solved) > _MOST_REMEMBERED:
                self._solved.clear()
            self._solved[key] = self._solve(node, named)
        return self._solved[key]

    def _solve(self, node: Node, named: Mapping[str, Chances]) -> Chances:
        match node:
            case Number():
                return Chances.of({node.value: 1})
            case Name():
                return named[node.name]
            case Pool():
                return pool_odds(node, self.odds(node.count, named))
            case Sum():
                terms = [self.odds(term, named) if sign > 0 else -self.odds(term, named) for sign, term in node.terms]
                return functools.reduce(Chances.__add__, sorted(terms, key=lambda odds: len(odds.weights.poly)))
            case Operation() if node.name in tree.COMPARISONS:
                return _against_zero(node.name, self.odds(node.left, named) + -self.odds(node.right, named))
            case Operation():
                return self.odds(node.left, named).apply(node.name, self.odds(node.right, named))
            case Absolute():
                return self.odds(node.inner, named).map(abs, abs)
            case Ranked():
                options = Counter(node.options)
                groups = [(count * node.times, self.odds(option, named)) for option, count in options.items()]
                return kept(groups, node.ranks, functools.partial(scored, node.successes) if node.successes else None)
            case Alike():
                return largest_match([pool_cases(pool, self.odds(pool.count, named)) for pool in node.pools])
            case If():
                return self._if(node, named)
            case Let():
                return (None if named else enumerated(node, odds_of)) or self._let(node, named)
            case _:
                assert_never(node)

    def _if(self, node: If, named: Mapping[str, Chances]) -> Chances:
        passed = _against_zero("!=", self.odds(node.condition, named))
        branches = (node.otherwise, node.then)
        cases = [(weight, self.odds(branches[outcome], named)) for outcome, weight in passed.items]
        rest = hull(self.odds(branch, named).span for branch in branches) if passed.lost else None
        return mixture(cases, passed.total, rest)

    def _let(self, node: Let, named: Mapping[str, Chances]) -> Chances:
        """The body's odds for each result of the named roll, mixed."""
        value = self.odds(node.value, named)
        cases, room = [], 0
        certain: Counter[int] = Counter()  # Where no dice are left to roll, which is quicker to mix all at once.
        for result, weight in value.items:
            body = self.odds(node.body, {**named, node.name: Chances.of({result: 1})})
            if body.span.low == body.span.high:
                certain[body.weights.low] += weight
                continue
            cases.append((weight, body))
            room += len(body.weights.poly)
            spend(room, body.total.bit_length())
        if certain:
            cases.append((certain.total(), Chances.of(certain)))
        rest = self.odds(node.body, {**named, node.name: value.sliver()}).span if value.lost else None
        return mixture(cases, value.total, rest)


def _names_in(node: Node) -> tuple[str, ...]:
    """The names that a part uses without giving them, in alphabetical order."""
    parts = tree.walk(node)
    given = {part.name for part in parts if isinstance(part, Let)}
    return tuple(sorted({part.name for part in parts if isinstance(part, Name)} - given))


def _against_zero(comparison: str, odds: Chances) -> Chances:
    """1 where the result compares so with zero, or else 0."""
    passes = tree.COMPARISONS[comparison]
    return odds.map(lambda value: int(passes(value, 0)), lambda span: span.apply(comparison, _ZERO))


def listed(odds: Chances, *, recognise: bool = False) -> Distribution:
    """Odds in their final form. With ``recognise``, an endless roll's mean is given as a fraction if it is one."""
    values = np.array([value for value, _ in odds.items])
    chances = np.array([weight / odds.total for _, weight in odds.items])
    mean = _mean(odds, recognise)
    sd = math.sqrt(float((values - values[0] - float(mean - int(values[0]))) ** 2 @ chances))
    doubtful = (values >= odds.lost.low) & (values <= odds.lost.high) if odds.lost else np.zeros(len(values), bool)
    shown = ~doubtful | (chances > _NOISE)
    if odds.span.low == -math.inf:
        shown &= np.cumsum(chances) >= UNLISTED / 4
    if odds.span.high == math.inf:
        shown &= np.cumsum(chances[::-1])[::-1] >= UNLISTED / 4
    places = np.flatnonzero(shown)
    sure = places[np.cumsum(doubtful[places]) == 0] if odds.total.bit_length() <= FRACTION_BITS else places[:0]
    low, high = (None if math.isinf(end) else int(end) for end in (odds.span.low, odds.span.high))
    weights = tuple(odds.items[place][1] for place in sure.tolist())
    return Distribution(values[shown], chances[shown], mean, sd, low, high, weights, odds.total)


def _mean(odds: Chances, recognise: bool) -> Exact:
    if odds.mean is not None:
        return odds.mean if odds.mean.denominator.bit_length() <= FRACTION_BITS else float(odds.mean)
    # Exploding dice have rational generating functions, so this mean is a fraction, known here to about 75
    # digits. One with at most 25 digits below the line that agrees to 65 digits is that fraction.
    nearest = odds.listed_mean.limit_denominator(10**25)
    return nearest if recognise and abs(nearest - odds.listed_mean) < Fraction(1, 10**65) else float(nearest)


def _is_modest(node: Node) -> bool:
    """Many dice, or a far-off number, can bring a mean within 1e-65 of a short fraction that it is not."""

    def weight(part: Node) -> float:
        inner = sum(map(weight, tree.children(part))) * (part.times if isinstance(part, Ranked) else 1)
        if isinstance(part, Pool):
            dice = part.count.value if isinstance(part.count, Number) else math.inf
            return dice * math.log10(part.die.sides + 1)
        return abs(part.value) / 4 if isinstance(part, Number) else inner

    return weight(node) <= 25
