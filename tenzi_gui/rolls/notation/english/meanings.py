"""What an English phrase can ask of a roll. ``phrases`` finds these, and ``effects`` carries them out."""

from dataclasses import dataclass
from typing import Literal

from tenzi_gui.rolls.notation.tree import Condition, Keep


@dataclass(frozen=True)
class KeepSome:
    """Keeping or dropping. It is ``of_dice`` if it says "die" or "dice", and ``bare`` if it has no verb."""

    keep: Keep
    of_dice: bool = False
    bare: bool = False


@dataclass(frozen=True)
class KeepMiddle:
    """Keeping the middle dice."""

    count: int


@dataclass(frozen=True)
class OnFaces:
    """Something done to each die that meets any of the conditions. With none, it is done to the top face."""

    action: Literal["reroll", "keep rerolling", "add", "once", "compound", "penetrate", "count"]
    conditions: tuple[Condition, ...]
    limit: int | None = None


@dataclass(frozen=True)
class Sort:
    """Sorting the dice, for show."""

    descending: bool


@dataclass(frozen=True)
class Aim:
    """Advantage if the ``best`` of the d20s is kept, or else disadvantage."""

    best: bool
    rolls: int = 2


@dataclass(frozen=True)
class Critical:
    """Rolling the dice twice, and adding the bonus once."""


@dataclass(frozen=True)
class RollAgain:
    """Make the whole roll so many ``times``, and keep some of the totals."""

    times: int
    keep: Keep


@dataclass(frozen=True)
class Scale:
    """Multiply, or divide and round down. With ``damage_types``, only the damage of those types."""

    operation: Literal["*", "floor"]
    number: int
    damage_types: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rounding:
    """The way that a division rounds."""

    division: Literal["floor", "ceil", "round"]


@dataclass(frozen=True)
class Bound:
    """A least total if it is a ``floor``, or else a greatest."""

    number: int
    floor: bool


@dataclass(frozen=True)
class Check:
    """A number for the total to be compared with."""

    comparison: str
    number: int
    against: Literal["", "dc", "ac"] = ""


Effect = KeepSome | KeepMiddle | OnFaces | Sort | Aim | Critical | RollAgain | Scale | Rounding | Bound | Check
"""A change to the tree."""


@dataclass(frozen=True)
class Repeat:
    """So many separate results."""

    times: int


@dataclass(frozen=True)
class Unreadable:
    """Words that ask for a change that cannot be made, or that has two readings."""

    advice: str


Meaning = Effect | Repeat | Unreadable


@dataclass(frozen=True)
class Said:
    """An effect, with the words that asked for it and their place in the typed text."""

    effect: Effect
    words: str
    place: tuple[int, int]
