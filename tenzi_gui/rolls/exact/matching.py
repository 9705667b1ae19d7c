"""Exact odds of the largest group of equal dice."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq, fmpq_poly

from tenzi_gui.engine.distribution import OutOfReach
from tenzi_gui.rolls.exact.keep import Group
from tenzi_gui.rolls.exact.odds import ZERO, Chances, Weights, mixture, settle, spend
from tenzi_gui.rolls.exact.pool import Case
from tenzi_gui.rolls.notation.interval import Interval


def largest_match(pools: Sequence[Sequence[Case]]) -> Chances:
    """The odds over several pools together, each given as the ways that it can be made up."""
    if any(case.endless or any(die.lost for _, die in case.groups) for ways in pools for case in ways):
        raise OutOfReach
    cases: list[tuple[Fraction, Chances]] = []
    for ways in itertools.product(*pools):
        spend(len(cases), 10_000)
        groups = [(count, die) for case in ways for count, die in case.groups if count]
        cases.append((math.prod((case.chance for case in ways), start=Fraction(1)), _largest(groups)))
    total = math.lcm(*(chance.denominator for chance, _ in cases))
    return mixture([(int(chance * total), odds) for chance, odds in cases], total)


def _largest(groups: Sequence[Group]) -> Chances:
    size = sum(count for count, _ in groups)
    if not size:
        return ZERO
    within = [0]
    for most in range(1, size + 1):
        within.append(_like_dice_within(*groups[0], most) if len(groups) == 1 else _mixed_dice_within(groups, most))
    weights = {most: within[most] - within[most - 1] for most in range(1, size + 1)}
    return settle(Weights.of(weights), within[-1], Interval(1, size), None)


def _like_dice_within(count: int, die: Chances, most: int) -> int:
    """The ways for no face to show more than ``most`` times.

    That is count! times the coefficient of x^count in the product, over the faces, of exp(weight · x) cut off there.
    """
    product = fmpq_poly([1])
    for weight, faces in Counter(weight for _, weight in die.items).items():
        spend(count, count * (count.bit_length() + die.total.bit_length()))
        power = fmpq_poly([fmpq(weight**times, math.factorial(times)) for times in range(most + 1)])
        while faces:
            if faces % 2:
                product = (product * power).truncate(count + 1)
            faces //= 2
            power = (power * power).truncate(count + 1) if faces else power
    return int((product[count] * math.factorial(count)).numer())


def _mixed_dice_within(groups: Sequence[Group], most: int) -> int:
    """The same for unlike dice, dealt out one face at a time. A state holds each group's dice with no face yet."""
    states = {tuple(count for count, _ in groups): 1}
    weights = [dict(die.items) for _, die in groups]
    for face in set().union(*weights):
        dealt = {(left, 0): ways for left, ways in states.items()}
        for group, weight_of in enumerate(weights):
            if face in weight_of:
                dealt = _deal(dealt, group, weight_of[face], most)
        states = defaultdict(int)
        for (left, _), ways in dealt.items():
            states[left] += ways
    return states.get((0,) * len(groups), 0)


_Dealt = dict[tuple[tuple[int, ...], int], int]
"""The ways to reach each state, along with the number of dice that show the present face."""


def _deal(dealt: _Dealt, group: int, weight: int, most: int) -> _Dealt:
    following: _Dealt = defaultdict(int)
    for (left, showing), ways in dealt.items():
        spend(len(following), 2000)
        for taken in range(min(left[group], most - showing) + 1):
            rest = (*left[:group], left[group] - taken, *left[group + 1 :])
            following[rest, showing + taken] += ways * math.comb(left[group], taken) * weight**taken
    return following
