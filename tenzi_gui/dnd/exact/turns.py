"""Exact odds of a turn, as a walk through what it must remember from one attack to the next."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import assert_never

from tenzi_gui.dnd.exact.d20 import attack_chances, failure_chance
from tenzi_gui.dnd.exact.damage import dealt
from tenzi_gui.dnd.plan import AttackStep, Part, Plan, SaveStep, Step
from tenzi_gui.engine.distribution import Distribution, OutOfReach
from tenzi_gui.rolls.exact.odds import ZERO, Odds, mixture, time_limit
from tenzi_gui.rolls.exact.solve import SECONDS, listed
from tenzi_gui.rolls.notation.tree import Number

_ONE = Odds.of({1: 1})


@dataclass(frozen=True)
class _Memory:
    """What has happened so far, as far as it matters to the rest of the turn."""

    first_hit_spent: bool = False
    had_critical: bool = False
    savage_spent: bool = False
    vexed: bool = False


@dataclass(frozen=True)
class _Result:
    """One way that a step can go. A failed save counts as a hit."""

    parts: tuple[Part, ...] = ()
    hit: bool = False
    critical: bool = False
    savage: bool = False
    halved: bool = False


_Branch = tuple[Fraction, _Result, _Memory]


@functools.lru_cache(maxsize=16)
def solved(plan: Plan) -> tuple[Distribution | None, ...]:
    """The damage, hits and criticals of a turn. Each is None if it is out of reach."""
    try:
        with time_limit(SECONDS):
            hits = _total(plan, lambda result: _ONE if result.hit else ZERO)
            criticals = _total(plan, lambda result: _ONE if result.critical else ZERO)
            return listed(damage_odds(plan)), listed(hits), listed(criticals)
    except OutOfReach:
        return None, None, None


@functools.lru_cache(maxsize=8)
def damage_odds(plan: Plan) -> Odds:
    return _total(plan, _damage_against(plan))


def mean_against(plan: Plan, armour: Sequence[int]) -> list[float] | None:
    """The average damage against each AC, or None if it is out of reach."""
    damage = _damage_against(plan)
    try:
        with time_limit(SECONDS):
            return [_mean(dataclasses.replace(plan, ac=ac), damage) for ac in armour]
    except OutOfReach:
        return None


def _damage_against(plan: Plan) -> Callable[[_Result], Odds]:
    @functools.cache
    def damage(result: _Result) -> Odds:
        return dealt(result.parts, plan, critical=result.critical, savage=result.savage, halved=result.halved)

    return damage


def _mean(plan: Plan, worth: Callable[[_Result], Odds]) -> float:
    mean = 0.0
    chances = {_Memory(): 1.0}
    for step in plan.steps:
        following: dict[_Memory, float] = defaultdict(float)
        for memory, reached in chances.items():
            for chance, result, after in _branches(plan, step, memory):
                mean += reached * float(chance) * float(worth(result).listed_mean)
                following[after] += reached * float(chance)
        chances = following
    return mean


def _total(plan: Plan, worth: Callable[[_Result], Odds]) -> Odds:
    """The odds of the sum of what each step is worth."""

    @functools.cache
    def from_step(index: int, memory: _Memory) -> Odds:
        if index == len(plan.steps):
            return ZERO
        # Results that leave the same memory are mixed while they are small, so that the long sum is made once.
        by_memory: dict[_Memory, list[tuple[Fraction, Odds]]] = defaultdict(list)
        for chance, result, after in _branches(plan, plan.steps[index], memory):
            by_memory[after].append((chance, worth(result)))
        return _mixed(
            [
                (sum((chance for chance, _ in cases), Fraction(0)), _mixed(cases) + from_step(index + 1, after))
                for after, cases in by_memory.items()
            ]
        )

    return from_step(0, _Memory())


def _mixed(cases: Sequence[tuple[Fraction, Odds]]) -> Odds:
    """One of these odds, chosen in proportion to its chance."""
    if len(cases) == 1:
        return cases[0][1]
    scale = lcm(*(chance.denominator for chance, _ in cases))
    weighted = [(int(chance * scale), odds) for chance, odds in cases]
    return mixture(weighted, sum(weight for weight, _ in weighted))


def _branches(plan: Plan, step: Step, memory: _Memory) -> list[_Branch]:
    """Every way that a step can go: its chance, its result, and what is remembered after it."""
    match step:
        case AttackStep():
            branches = _attack_branches(plan, step, memory)
        case SaveStep():
            failed = failure_chance(step)
            saved = _Result(step.parts, halved=True) if step.half else _Result()
            branches = [(failed, _Result(step.parts, hit=True), memory), (1 - failed, saved, memory)]
        case _:
            assert_never(step)
    return [branch for branch in branches if branch[0]]


def _attack_branches(plan: Plan, attack: AttackStep, memory: _Memory) -> list[_Branch]:
    if attack.after_crit and not memory.had_critical:
        return [(Fraction(1), _Result(), memory)]
    hit, critical = _attack_chances(attack, plan.ac, memory.vexed)
    first_type = attack.parts[0].damage_type
    grazed = _Result((Part(Number(attack.graze), first_type),))
    branches = [(1 - hit - critical, grazed, dataclasses.replace(memory, vexed=False))]
    criticals_matter = bool(plan.first_crit) or any(
        isinstance(step, AttackStep) and step.after_crit for step in plan.steps
    )
    for chance, is_critical in ((hit, False), (critical, True)):
        extras = () if memory.first_hit_spent else plan.first_hit
        if is_critical and not memory.had_critical:
            extras += plan.first_crit
        parts = attack.parts + tuple(Part(extra.roll, extra.damage_type or first_type) for extra in extras)
        result = _Result(parts, hit=True, critical=is_critical, savage=attack.savage and not memory.savage_spent)
        after = _Memory(
            first_hit_spent=bool(plan.first_hit),
            had_critical=memory.had_critical or (is_critical and criticals_matter),
            savage_spent=memory.savage_spent or attack.savage,
            vexed=attack.vex,
        )
        branches.append((chance, result, after))
    return branches


_attack_chances = functools.lru_cache(maxsize=512)(attack_chances)
