"""The rules of Tenzi and its variants, written plainly."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from tenzi_gui.text.errors import InputError, require_range
from tenzi_gui.text.writing import count

MAX_DICE = 100
MAX_SPLITZI_DICE = 20
MAX_SIDES = 20

Held = Mapping[int, int]
"""How many dice are set aside, for each target face."""


class Strategy(StrEnum):
    STICK = "stick"
    SWITCH = "switch"
    FIXED = "fixed"


STRATEGY_NAMES = {
    Strategy.STICK: "Stick with the first leader",
    Strategy.SWITCH: "Switch to any leader",
    Strategy.FIXED: "Fixed: name the face first",
}


@dataclass(frozen=True)
class Rules:
    """One player's game. In Splitzi half the dice must show one face and half another."""

    dice: int = 10
    sides: int = 6
    strategy: Strategy = Strategy.STICK
    splitzi: bool = False

    def __post_init__(self) -> None:
        require_range("The number of dice in a game", self.dice, 1, MAX_DICE)
        require_range("The number of sides", self.sides, 2, MAX_SIDES)
        if self.splitzi and (self.dice % 2 or self.dice > MAX_SPLITZI_DICE):
            raise InputError(
                "Splitzi splits the dice into two equal halves, so it takes an even number of dice, "
                f"up to {MAX_SPLITZI_DICE}, not {self.dice}."
            )

    @property
    def targets(self) -> int:
        return 2 if self.splitzi else 1

    @property
    def quota(self) -> int:
        """How many dice each target face needs."""
        return self.dice // self.targets

    def opening(self) -> dict[int, int]:
        """What is held before the first roll. A named face is the highest; in Splitzi, the two highest."""
        named = self.targets if self.strategy is Strategy.FIXED else 0
        return {self.sides - at: 0 for at in range(named)}

    def choose(self, held: Held, faces: Iterable[int]) -> dict[int, int]:
        """What the strategy holds after the loose dice land on ``faces``."""
        showing = Counter(faces) + Counter(held)
        groups = {face: min(showing[face], self.quota) for face in range(1, self.sides + 1)}
        if held and self.strategy is not Strategy.SWITCH:
            return {face: groups[face] for face in held}
        ranked = sorted(groups, key=lambda face: (groups[face], face in held, face), reverse=True)
        return {face: groups[face] for face in ranked[: self.targets]}

    def describe(self) -> str:
        dice = count(self.dice, "die", "dice") + (f" of {self.sides} sides" if self.sides != 6 else "")
        return f"{'Splitzi, ' if self.splitzi else ''}{dice}, {self.strategy}"


PRESETS = {
    "Tenzi": Rules(),
    "Threezi": Rules(3),
    "Target": Rules(strategy=Strategy.FIXED),
    "Mega": Rules(20),
    "Splitzi": Rules(splitzi=True),
}


def preset_name(rules: Rules) -> str:
    if rules.splitzi:
        return "Splitzi"
    if rules.dice == 10:
        return "Target" if rules.strategy is Strategy.FIXED else "Tenzi"
    return {3: "Threezi", 20: "Mega"}.get(rules.dice, "Custom")
