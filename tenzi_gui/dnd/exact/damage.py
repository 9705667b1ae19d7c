"""The exact damage of one hit, one miss or one saving throw, after the target's defences."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

from tenzi_gui.dnd.plan import Part, Plan
from tenzi_gui.rolls.exact.odds import ZERO, Odds
from tenzi_gui.rolls.exact.solve import odds_of
from tenzi_gui.rolls.notation.interval import Interval
from tenzi_gui.rolls.notation.tree import Absolute, Choice, If, Let, Match, Name, Node, Number, Operation, Pool, Sum

_TWO = Odds.of({2: 1})


def dealt(
    parts: Sequence[Part], plan: Plan, *, critical: bool = False, savage: bool = False, halved: bool = False
) -> Odds:
    """The damage that these parts do together. With ``savage``, the first is the better of two rolls."""
    by_type: dict[str, Odds] = {}
    for index, part in enumerate(parts):
        rolled = _rolled(part.roll, critical, savage and index == 0)
        by_type[part.damage_type] = by_type.get(part.damage_type, ZERO) + rolled
    total = ZERO
    for damage_type, odds in by_type.items():
        if damage_type in plan.immune:
            continue
        if odds.span.low < 0:
            odds = _mapped(odds, lambda damage: max(0, damage))
        if halved:
            odds = odds.apply("floor", _TWO)
        if damage_type in plan.resistant:
            odds = odds.apply("floor", _TWO)
        if damage_type in plan.vulnerable:
            odds = odds.apply("*", _TWO)
        total += odds
    return total


@functools.lru_cache(maxsize=64)
def _rolled(roll: Node, critical: bool, better_of_two: bool) -> Odds:
    if critical:
        roll = _with_dice_twice(roll)
    return odds_of(Choice((roll, roll), range(1, 2)) if better_of_two else roll)


def _with_dice_twice(roll: Node) -> Node:
    """The roll with every pool of dice rolled twice and added up, but for dice that only decide something."""
    match roll:
        case Number() | Name() | Match():
            return roll
        case Pool():
            return Sum(((1, roll), (1, roll)))
        case Sum():
            return Sum(tuple((sign, _with_dice_twice(term)) for sign, term in roll.terms))
        case Operation():
            return replace(roll, left=_with_dice_twice(roll.left), right=_with_dice_twice(roll.right))
        case Absolute():
            return Absolute(_with_dice_twice(roll.inner))
        case Choice():
            return replace(roll, options=tuple(map(_with_dice_twice, roll.options)))
        case If():
            return replace(roll, then=_with_dice_twice(roll.then), otherwise=_with_dice_twice(roll.otherwise))
        case Let():
            return replace(roll, value=_with_dice_twice(roll.value), body=_with_dice_twice(roll.body))
        case _:
            assert_never(roll)


def _mapped(odds: Odds, change: Callable[[float], float]) -> Odds:
    """The odds after a change that keeps totals in order."""
    return odds.map(lambda total: int(change(total)), lambda span: Interval(change(span.low), change(span.high)))
