"""The patterns that a first roll can fall into, such as three of one face and a pair of another."""

from dataclasses import dataclass
from fractions import Fraction

MAX_LISTED_DICE = 20


@dataclass(frozen=True)
class Pattern:
    """``groups`` are the sizes of its groups of equal faces, largest first."""

    groups: tuple[int, ...]
    rolls: int

    @property
    def set_aside(self) -> int:
        return self.groups[0]


def all_patterns(sides: int) -> dict[int, list[Pattern]]:
    """For each number of dice that can be listed: its patterns, from the least matched to the most."""
    from tenzi_gui.tenzi.groups import pattern_ways

    return {
        dice: [Pattern(groups, rolls) for groups, rolls in sorted(pattern_ways(dice, sides).items())]
        for dice in range(1, MAX_LISTED_DICE + 1)
    }


def means_set_aside(sides: int) -> list[Fraction]:
    """The average of the largest group, for one die, two dice, and so on."""
    return [
        Fraction(sum(pattern.set_aside * pattern.rolls for pattern in patterns), sides**dice)
        for dice, patterns in all_patterns(sides).items()
    ]
