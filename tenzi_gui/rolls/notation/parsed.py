"""A roll as it was read."""

from dataclasses import dataclass

from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.tree import Node
from tenzi_gui.rolls.notation.words import reading


@dataclass(frozen=True)
class Notice:
    """A sentence or two about a roll. ``other`` is the whole text respelled for its other reading, if it has one."""

    words: str
    other: str = ""

    def __str__(self) -> str:
        return f"{self.words} For the other reading, write {self.other.strip()}." if self.other else self.words


@dataclass(frozen=True)
class Parsed:
    """A roll as it was read. ``node`` is one roll, which is made ``repeats`` times for separate results.

    ``label`` is its name, after any types of damage that end it. ``tags`` are the labels in square brackets.
    """

    node: Node
    label: str = ""
    tags: tuple[str, ...] = ()
    noticed: tuple[Notice, ...] = ()
    repeats: int = 1

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(map(str, self.noticed))

    @property
    def notation(self) -> str:
        """One roll in plain notation, with its English worked in."""
        return spelling(self.node)

    @property
    def reading(self) -> str:
        return reading(self.node, self.repeats)

    def respelled(self, notation: str) -> str:
        """The text of another roll with this one's repeats and label."""
        if self.repeats > 1:
            notation = f"{self.repeats}x {notation}"
        return labelled(notation, self.label)


def labelled(notation: str, label: str) -> str:
    if not label:
        return notation
    # A bare number before a # could be taken for a repeat.
    return f"({notation}) # {label}" if notation.isdigit() and any(map(str.isdigit, label)) else f"{notation} # {label}"
