"""An average explained by listing every roll: lay them out, sort them into kinds, and add the kinds up."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

Faces = tuple[int, ...]

_MOST_TERMS = 5


class Step(IntEnum):
    LISTED = 0
    SORTED = 1
    ADDED = 2


@dataclass(frozen=True)
class Group:
    """The rolls that are worth one ``value``."""

    value: int
    name: str
    rolls: tuple[Faces, ...]

    @property
    def total(self) -> int:
        return self.value * len(self.rolls)


@dataclass(frozen=True)
class Listing:
    """Every roll, each as likely as any other. ``worth`` says what is counted, such as "Set aside"."""

    title: str
    worth: str
    sides: int
    rolls: tuple[Faces, ...]
    groups: tuple[Group, ...]

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(group.total for group in self.groups), len(self.rolls))

    def working(self) -> str:
        """``(120 + 180 + 18) / 216 = 318/216 = 53/36 ≈ 1.472``."""
        terms = [f"{group.total:,}" for group in self.groups]
        if len(terms) > _MOST_TERMS:
            terms = [*terms[:3], "…", terms[-1]]
        total, rolls = sum(group.total for group in self.groups), len(self.rolls)
        sign = "=" if round(self.mean, 3) == self.mean else "≈"
        return f"({' + '.join(terms)})/{rolls} = {total:,}/{rolls} = {self.mean} {sign} {float(self.mean):.3f}"


def threezi() -> Listing:
    names = {1: "No match", 2: "A pair", 3: "All three"}
    return _listing("rolls of three dice", "Set aside", 3, 6, lambda roll: max(Counter(roll).values()), names)


def advantage() -> Listing:
    return _listing("pairs of d20s", "Kept", 2, 20, max, {face: f"Higher: {face}" for face in range(1, 21)})


def _listing(
    noun: str, worth: str, dice: int, sides: int, value_of: Callable[[Faces], int], names: Mapping[int, str]
) -> Listing:
    rolls = tuple(itertools.product(range(1, sides + 1), repeat=dice))
    groups = (
        Group(value, name, tuple(roll for roll in rolls if value_of(roll) == value)) for value, name in names.items()
    )
    return Listing(f"All {len(rolls)} {noun}", worth, sides, rolls, tuple(groups))
