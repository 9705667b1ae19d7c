"""The creature that a turn is aimed at."""

from dataclasses import dataclass, field

from tenzi_gui.rolls.notation.vocabulary import DAMAGE_TYPES as DAMAGE_TYPES
from tenzi_gui.text.errors import require_choice, require_range
from tenzi_gui.text.writing import listing

MAX_AC = 99
MAX_HP = 10_000


@dataclass(frozen=True)
class Target:
    """The creature that is attacked. ``ac`` is None while it is secret. The ``save`` bonus can be any roll.

    Hit points change nothing in a single turn, so targets that differ only in ``hp`` are equal.
    """

    ac: int | None = 15
    hp: int = field(default=45, compare=False)
    save: str = "+2"
    resistant: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.ac is not None:
            require_range("AC", self.ac, 0, MAX_AC)
        require_range("The target’s hit points", self.hp, 1, MAX_HP)
        for damage_type in (*self.resistant, *self.vulnerable, *self.immune):
            require_choice("A damage type", damage_type, DAMAGE_TYPES)

    @property
    def defences(self) -> list[str]:
        """Phrases such as "resists cold and fire"."""
        groups = {"resists": self.resistant, "vulnerable to": self.vulnerable, "immune to": self.immune}
        return [f"{verb} {listing(types)}" for verb, types in groups.items() if types]
