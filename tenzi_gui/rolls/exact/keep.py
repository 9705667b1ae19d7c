"""Exact sums of the dice that are kept, by order statistics."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from flint import fmpz, fmpz_poly

from tenzi_gui.rolls.exact.odds import NOTHING, ONE, ZERO, Chances, Weights, settle, spend
from tenzi_gui.rolls.notation.interval import Interval, hull, of_ranks

Group = tuple[int, Chances]
"""So many independent dice with the same odds."""

Score = Callable[[Chances], Chances]
"""What a kept die adds to the total, where that is not simply its value."""


def kept(groups: Sequence[Group], ranks: range, score: Score | None = None) -> Chances:
    """The total of the dice whose ascending place is in ``ranks``."""
    groups = [(count, odds) for count, odds in groups if count]
    size = sum(count for count, _ in groups)
    if not ranks:
        return ZERO
    if len(ranks) == size:
        return sum(((score(odds) if score else odds).times(count) for count, odds in groups), ZERO)
    if not score and ranks.start == 0:
        return -kept([(count, -odds) for count, odds in groups], range(size - len(ranks), size))
    filled = [(count, odds.filled()) for count, odds in groups]
    total = math.prod(odds.total**count for count, odds in groups)
    slivers = [odds.sliver() for _, odds in groups if odds.lost]
    if score:
        scores = {value: score(Chances.of({value: 1})) for _, odds in filled for value, _ in odds.items}
        unit = math.lcm(*(odds.total for odds in scores.values()))
        worth = {value: odds.weights * (unit // odds.total) for value, odds in scores.items()}
        weights, total = _face_by_face(filled, ranks, worth.__getitem__), total * unit ** len(ranks)
        parts = [*scores.values(), *map(score, slivers)]
    else:
        if ranks.stop < size or (len(ranks) > 1 and len(groups) > 1):
            weights = _face_by_face(filled, ranks, lambda value: Weights(ONE.poly, value))
        else:
            weights = _highest(filled) if len(ranks) == 1 else _highest_few(*filled[0], len(ranks))
        parts = [odds for _, odds in groups]
    one, lost = hull(odds.span for odds in parts), hull(odds.lost for odds in parts)
    assert one
    if score:
        listed = weights.support()
        span = Interval(
            one.low if math.isinf(one.low) else listed.low, one.high if math.isinf(one.high) else listed.high
        )
    else:
        span = of_ranks([odds.span for count, odds in groups for _ in range(count)], ranks)
    # A total is in doubt only if it can include a die that is.
    return settle(weights, total, span, lost and (lost + one.times(len(ranks) - 1)).within(span))


def _highest(groups: Sequence[Group]) -> Weights:
    """The highest die is at most v when all of them are."""
    lookups = [dict(odds.items) for _, odds in groups]
    values = sorted(set().union(*lookups))
    spend(len(values), sum(count * odds.total.bit_length() for count, odds in groups))
    at_most = [fmpz(1)] * len(values)
    for (count, _), lookup in zip(groups, lookups, strict=True):
        running = itertools.accumulate(fmpz(lookup.get(value, 0)) for value in values)
        at_most = [ways * one_die**count for ways, one_die in zip(at_most, running, strict=True)]
    steps = itertools.pairwise([fmpz(0), *at_most])
    return Weights.of({value: int(upto - below) for value, (below, upto) in zip(values, steps, strict=True)})


def _highest_few(count: int, die: Chances, keep: int) -> Weights:
    """Split by the lowest kept value v, and by the number j of dice above it.

    Those dice give H^j, where H is the die's polynomial above v. The other n = count − j dice are at most v,
    with at most m = count − keep below it. With weight e on v and l below it, their ways obey
    W(n + 1) = (e + l) · W(n) − C(n, m) · l^(m + 1) · e^(n − m), from W(m) = (e + l)^m.
    """
    spend(len(die.weights.poly) * keep, count * die.total.bit_length())
    dropped = count - keep
    choices = [fmpz.bin_uiui(count, above) for above in range(keep)]
    weights, below = NOTHING, fmpz(0)
    for value, equal in die.items:
        ways, term, rest = (equal + below) ** dropped, below ** (dropped + 1), []
        for n in range(dropped, count):
            ways = (equal + below) * ways - term
            term = term * equal * (n + 1) // (n + 1 - dropped)
            rest.append(ways)
        by_above = fmpz_poly([pick * ways for pick, ways in zip(choices, reversed(rest), strict=True)])
        weights += Weights(by_above(die.weights.poly.right_shift(value - die.weights.low) - equal), value * keep)
        below += equal
    return weights


def _face_by_face(groups: Sequence[Group], ranks: range, worth: Callable[[int], Weights]) -> Weights:
    """Deal out the dice one face at a time, from the nearer end, until the last kept place is filled.

    A state is the number of dice of each group that have no face yet.
    """
    size = sum(count for count, _ in groups)
    downward = size - ranks.start < ranks.stop
    start, stop = (size - ranks.stop, size - ranks.start) if downward else (ranks.start, ranks.stop)
    faces = [(value, group, weight) for group, (_, odds) in enumerate(groups) for value, weight in odds.items]
    beyond = [odds.weights.sum() for _, odds in groups]
    states = {tuple(count for count, _ in groups): ONE}
    finished = NOTHING
    for value, group, equal in sorted(faces, reverse=downward):
        beyond[group] -= equal
        powers = [ONE]
        for _ in range(stop - start):
            powers.append(powers[-1] * worth(value))
        following: dict[tuple[int, ...], Weights] = defaultdict(lambda: NOTHING)
        for left, so_far in states.items():
            spend(len(states) * len(so_far.poly), so_far.poly.height_bits())
            placed, undealt = size - sum(left), left[group]
            first = max(start, placed)
            enough = (equal + beyond[group]) ** undealt
            for taken in range(0 if beyond[group] else undealt, min(undealt + 1, stop - placed)):
                ways = math.comb(undealt, taken) * equal**taken
                enough -= ways * beyond[group] ** (undealt - taken)
                step = powers[max(0, placed + taken - first)] * ways
                following[*left[:group], undealt - taken, *left[group + 1 :]] += so_far * step
            if enough:
                others = math.prod(beyond[other] ** n for other, n in enumerate(left) if other != group)
                finished += so_far * (powers[stop - first] * (enough * others))
        states = following
    return finished
