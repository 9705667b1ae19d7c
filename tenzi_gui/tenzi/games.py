"""Tenzi's experiments. The exact code is imported on use, so that the window starts without it."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Together
from tenzi_gui.tenzi import simulate
from tenzi_gui.tenzi.replay import Story, tell
from tenzi_gui.tenzi.rules import MAX_SIDES, Rules, Strategy
from tenzi_gui.text.errors import require_range

MAX_FIRST_ROLL_DICE = 1000


class Measure(StrEnum):
    ROLLS = "rolls"
    FIRST_ROLL = "first-roll"
    DICE_THROWN = "dice-thrown"
    LAST_DIE = "last-die"


MEASURE_NAMES = {
    Measure.ROLLS: "Rolls to finish",
    Measure.FIRST_ROLL: "Dice set aside on the first roll",
    Measure.DICE_THROWN: "Dice thrown in a game",
    Measure.LAST_DIE: "Rolls spent on the last die",
}


@dataclass(frozen=True)
class Game:
    """Whole games, with every measure taken from each."""

    rules: Rules

    @property
    def measures(self) -> tuple[str, ...]:
        return tuple(Measure)

    @property
    def effort(self) -> float:
        return 2.0 * self.rules.dice * self.rules.sides

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        solvers = (exact.rolls, exact.first_roll, exact.dice_thrown, exact.last_die)
        return [solve(self.rules) for solve in solvers]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return simulate.play(self.rules, dice, trials).measures()

    def replay(self, dice: Dice, trials: int, index: int) -> Story:
        return tell(self.rules, simulate.play(self.rules, dice, trials, index).seen)


@dataclass(frozen=True)
class Length(Game):
    """Whole games, measured in rolls alone."""

    @property
    def measures(self) -> tuple[str, ...]:
        return (Measure.ROLLS,)

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        return [Distribution.from_chances(exact.rolls_chances(self.rules), bounded=False)]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return [simulate.play(self.rules, dice, trials).rolls()]


@dataclass(frozen=True)
class Decay(Game):
    """Whole games. Measure k is the roll after which no more than k dice are loose."""

    @property
    def measures(self) -> tuple[str, ...]:
        return tuple(f"down-to-{k}" for k in range(self.rules.dice))

    @property
    def effort(self) -> float:
        return super().effort + 40 * self.rules.dice

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        return exact.milestones(self.rules)

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return simulate.play(self.rules, dice, trials).milestones()


@dataclass(frozen=True)
class FirstRoll:
    """One roll alone, which allows more dice than a game. A ``named`` face is the highest."""

    dice: int
    sides: int = 6
    named: bool = False

    def __post_init__(self) -> None:
        require_range("The number of dice in a first roll", self.dice, 1, MAX_FIRST_ROLL_DICE)
        require_range("The number of sides", self.sides, 2, MAX_SIDES)

    @property
    def measures(self) -> tuple[str, ...]:
        return (Measure.FIRST_ROLL,)

    @property
    def effort(self) -> float:
        return 8.0 * self.dice

    def exact(self) -> list[Distribution]:
        from tenzi_gui.tenzi import exact

        return [exact.largest_group(self.dice, self.sides, named=self.named)]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        faces = self._throw(dice, trials)
        if self.named:
            return [simulate.showing(faces, self.sides - 1)]
        return [simulate.largest_group(faces, self.sides)]

    def replay(self, dice: Dice, trials: int, index: int) -> list[int]:
        return [int(face) + 1 for face in self._throw(dice, trials)[:, index]]

    def _throw(self, dice: Dice, trials: int) -> Ints:
        return dice.throw(self.sides, self.dice * trials).reshape(self.dice, trials)


@dataclass(frozen=True)
class Strategies(Together[Length]):
    """The same game under each strategy."""

    rules: Rules

    @classmethod
    def of(cls, rules: Rules) -> "Strategies":
        return cls(tuple(Length(dataclasses.replace(rules, strategy=each)) for each in Strategy), rules)
