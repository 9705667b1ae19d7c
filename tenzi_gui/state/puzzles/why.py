"""An average explained by listing every roll: lay them out, sort them into kinds, and add the kinds up."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

Faces = tuple[int, ...]

_MOST_TERMS = 5


class WhyStep(IntEnum):
    """How far the explanation has got."""

    LISTED = 0
    SORTED = 1
    ADDED = 2


@dataclass(frozen=True)
class Group:
    """The rolls that are worth one ``value``, and a sum that gives their number without listing them."""

    value: int
    name: str
    counting: str
    rolls: tuple[Faces, ...]

    @property
    def total(self) -> int:
        return self.value * len(self.rolls)


@dataclass(frozen=True)
class Listing:
    """Every roll, each as likely as any other. ``worth`` says what is counted, such as "Set aside".

    ``reasons`` says why there are so many rolls in each group.
    """

    title: str
    worth: str
    reasons: str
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
    rolls = tuple(itertools.product(range(1, 7), repeat=3))
    kinds = {1: ("No match", "6 × 5 × 4"), 2: ("A pair", "6 × 5 × 3"), 3: ("All three", "6 × 1 × 1")}
    reasons = (
        "No match: 6 faces for the first die, 5 left for the second and 4 for the third.\n"
        "A pair: 6 faces for the pair, 5 for the odd die, and 3 places where the odd die can be.\n"
        "All three: 6 faces for the first die, and the others must copy it."
    )
    groups = _sorted(rolls, lambda roll: max(Counter(roll).values()), kinds)
    return Listing(f"All {len(rolls)} rolls of three dice", "Set aside", reasons, 6, rolls, groups)


def advantage() -> Listing:
    rolls = tuple(itertools.product(range(1, 21), repeat=2))
    kinds = {face: (f"Higher: {face}", f"2 × {face - 1} + 1") for face in range(1, 21)}
    reasons = "The higher is 5 if either of 2 dice shows 5 and the other one of the 4 lower faces, or if both show 5."
    return Listing(f"All {len(rolls)} pairs of d20s", "Kept", reasons, 20, rolls, _sorted(rolls, max, kinds))


def _sorted(
    rolls: tuple[Faces, ...], value_of: Callable[[Faces], int], kinds: Mapping[int, tuple[str, str]]
) -> tuple[Group, ...]:
    return tuple(
        Group(value, name, counting, tuple(roll for roll in rolls if value_of(roll) == value))
        for value, (name, counting) in kinds.items()
    )
