"""Tenzi's experiments. The exact code is imported on use, so that the window starts without it."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Compound, Measure
from tenzi_gui.tenzi import simulate
from tenzi_gui.tenzi.replay import PlayedGame, tell
from tenzi_gui.tenzi.rules import MAX_SIDES, Rules, Strategy
from tenzi_gui.text.errors import require_range
from tenzi_gui.text.writing import count

MAX_FIRST_ROLL_DICE = 1000


class GameMeasure(StrEnum):
    ROLLS = "rolls"
    FIRST_ROLL = "first-roll"
    DICE_THROWN = "dice-thrown"
    LAST_DIE = "last-die"


MEASURES = {
    GameMeasure.ROLLS: Measure(GameMeasure.ROLLS.value, "Rolls to finish", "Rolls"),
    GameMeasure.FIRST_ROLL: Measure(GameMeasure.FIRST_ROLL.value, "Dice set aside on the first roll", "Dice set aside"),
    GameMeasure.DICE_THROWN: Measure(GameMeasure.DICE_THROWN.value, "Dice thrown in a game", "Dice thrown"),
    GameMeasure.LAST_DIE: Measure(GameMeasure.LAST_DIE.value, "Rolls spent on the last die", "Rolls of a single die"),
}
MEASURE_NAMES = {key: measure.title for key, measure in MEASURES.items()}


@dataclass(frozen=True)
class Game:
    """Whole games, with every measure taken from each."""

    rules: Rules

    def describe(self) -> str:
        return self.rules.describe()

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(MEASURES.values())

    @property
    def effort(self) -> float:
        return 2.0 * self.rules.dice * self.rules.sides

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        solvers = (exact.rolls, exact.first_roll, exact.dice_thrown, exact.last_die)
        return [solve(self.rules) for solve in solvers]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return simulate.play(self.rules, dice, trials).measures()

    def replay(self, dice: Dice, trials: int, watched: Sequence[int]) -> list[PlayedGame]:
        return [tell(self.rules, rolls) for rolls in simulate.play(self.rules, dice, trials, watched).seen]


@dataclass(frozen=True)
class Length(Game):
    """Whole games, measured in rolls alone."""

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (MEASURES[GameMeasure.ROLLS],)

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        return [Distribution.from_chances(exact.rolls_chances(self.rules), bounded=False)]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return [simulate.play(self.rules, dice, trials).rolls()]


@dataclass(frozen=True)
class Decay(Game):
    """Whole games. Measure k is the roll after which no more than k dice are loose."""

    @property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(
            Measure(f"down-to-{loose}", f"Rolls until no more than {count(loose, 'die is', 'dice are')} loose", "Rolls")
            for loose in range(self.rules.dice)
        )

    @property
    def effort(self) -> float:
        return super().effort + 40 * self.rules.dice

    def exact(self) -> Sequence[Distribution]:
        from tenzi_gui.tenzi import exact

        return exact.milestones(self.rules)

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return simulate.milestones(self.rules, dice, trials)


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
    def measures(self) -> tuple[Measure, ...]:
        return (MEASURES[GameMeasure.FIRST_ROLL],)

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

    def replay(self, dice: Dice, trials: int, watched: Sequence[int]) -> list[list[int]]:
        faces = self._throw(dice, trials) + 1
        return [faces[:, index].tolist() for index in watched]

    def _throw(self, dice: Dice, trials: int) -> Ints:
        return dice.throw(self.sides, self.dice * trials).reshape(self.dice, trials)


@dataclass(frozen=True)
class Strategies(Compound[Length]):
    """The same game under each strategy."""

    rules: Rules

    def describe(self) -> str:
        return self.rules.describe()

    @functools.cached_property
    def parts(self) -> tuple[Length, ...]:
        return tuple(Length(dataclasses.replace(self.rules, strategy=strategy)) for strategy in Strategy)

    def part_key(self, index: int) -> str:
        return self.parts[index].rules.strategy.value

    def part_title(self, index: int, measure: Measure) -> str:
        return f"{measure.title}, {self.part_key(index)}"
