"""A turn once its text has been read: all that the exact odds and the simulator have in common.

It holds facts and no rules. Each side works out for itself what a critical, a resistance or advantage does.
"""

from dataclasses import dataclass, field
from enum import IntEnum

from tenzi_gui.rolls.notation.tree import Node

UNTYPED = ""

MAX_ROUNDS = 100_000
"""A fight is followed for no more rounds than this."""


@dataclass(frozen=True)
class Part:
    """A roll of one type of damage. ``extra`` is the name of the once-a-turn extra that it comes from, if any."""

    roll: Node
    damage_type: str = UNTYPED
    extra: str = field(default="", compare=False)


@dataclass(frozen=True)
class D20:
    """How a d20 is rolled. ``elven`` gives any advantage a third die, and ``lucky`` rerolls one that shows 1."""

    advantage: bool = False
    disadvantage: bool = False
    elven: bool = False
    lucky: bool = False


@dataclass(frozen=True)
class AttackStep:
    """One attack roll. A natural ``crit`` or more is a critical."""

    name: str = field(compare=False)
    bonus: Node
    parts: tuple[Part, ...]
    d20: D20
    crit: int = 20
    graze: int = 0
    vex: bool = False
    savage: bool = False
    after_crit: bool = False


@dataclass(frozen=True)
class SaveStep:
    """One saving throw, which the target rolls with its ``bonus``."""

    name: str = field(compare=False)
    bonus: Node
    parts: tuple[Part, ...]
    d20: D20
    dc: int
    half: bool


Step = AttackStep | SaveStep


@dataclass(frozen=True)
class Plan:
    """A turn as steps in order, once-a-turn extras and a target. With no ``ac``, only a natural 1 misses."""

    steps: tuple[Step, ...]
    ac: int | None = None
    first_hit: tuple[Part, ...] = ()
    first_crit: tuple[Part, ...] = ()
    resistant: frozenset[str] = frozenset()
    vulnerable: frozenset[str] = frozenset()
    immune: frozenset[str] = frozenset()


class Fate(IntEnum):
    """How a run of death saves ends."""

    DIES = 0
    STABLE = 1
    REVIVES = 2
