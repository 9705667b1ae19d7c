"""The public Python API. ``tenzi_gui.__all__`` lists what programs may rely on."""

from dataclasses import dataclass

from tenzi_gui.engine import runner
from tenzi_gui.engine.distribution import Distribution, OutOfReach
from tenzi_gui.engine.experiment import MAX_SEED, MAX_TRIALS, AnyExperiment, Together, measure_keys
from tenzi_gui.engine.jobs.worker import exact_odds
from tenzi_gui.rolls.roll import OUT_OF_REACH
from tenzi_gui.rolls.roll import Roll as RollExperiment
from tenzi_gui.tenzi import games
from tenzi_gui.tenzi.games import GameMeasure
from tenzi_gui.tenzi.goal_reading import USUAL_DICE, read_goal
from tenzi_gui.tenzi.rules import MAX_DICE, MAX_SIDES, Rules, Strategy, halves
from tenzi_gui.text.errors import InputError, require_choice, require_range
from tenzi_gui.until import experiment as waiting
from tenzi_gui.until.refusal import require_stopping


@dataclass(frozen=True)
class Game:
    """A game of Tenzi, or of any ``goal``. Making one raises ``InputError`` if it cannot be played.

    There are ten dice unless the goal's marks say otherwise. ``within`` is a limit of rolls. The strategy is "stick",
    "switch", "fixed" or "best"; left out, it is "best" with a goal or a limit, and otherwise "stick". Of 101 to 1,000
    dice, only the first roll can be measured.
    """

    dice: int | None = None
    sides: int = 6
    strategy: str | None = None
    splitzi: bool = False
    goal: str | None = None
    within: int | None = None

    def __post_init__(self) -> None:
        if self.strategy is None:
            object.__setattr__(self, "strategy", "stick" if self.goal is None and self.within is None else "best")
        require_choice("The strategy", str(self.strategy), list(Strategy))
        if self.goal is not None:
            if not isinstance(self.goal, str):
                raise InputError(f"A goal must be text, such as “AAABB”, not {self.goal!r}.")
            if self.splitzi:
                raise InputError("Splitzi is a goal of its own. Give one or the other.")
            require_range("The number of sides", self.sides, 2, MAX_SIDES)
        if self.dice is None:
            object.__setattr__(self, "dice", USUAL_DICE if self.goal is None else read_goal(self.goal, self.sides).dice)
        if not self._first_roll():
            self.rules()

    def __str__(self) -> str:
        if self._first_roll():
            return f"{self.dice:,} dice of {self.sides} sides, {self.strategy}"
        return self.rules().describe(as_typed=True)

    def rules(self) -> Rules:
        """The rules that it is played by. The terminal uses them, but they are no part of the public API."""
        dice = self.dice or 0
        require_range("The number of dice in a game", dice, 1, MAX_DICE)
        goal = (
            halves(dice) if self.splitzi else "" if self.goal is None else read_goal(self.goal, self.sides, dice).text
        )
        return Rules(dice, self.sides, Strategy(str(self.strategy)), goal, self.within)

    def _first_roll(self) -> games.FirstRoll | None:
        """The first roll alone, where there are too many dice for a whole game."""
        if self.dice and self.dice > MAX_DICE and not self.splitzi and self.goal is None and self.within is None:
            return games.FirstRoll(self.dice, self.sides, named=self.strategy == Strategy.FIXED)
        return None


@dataclass(frozen=True)
class Roll:
    """A roll in the dice notation, such as "4d6kh3". Making one raises ``InputError`` if it cannot be read."""

    text: str

    def __post_init__(self) -> None:
        RollExperiment(self.text)

    @property
    def notices(self) -> list[str]:
        """Whatever in the text was left unused, or is read otherwise by other tools."""
        return list(RollExperiment(self.text).parsed.notices)


@dataclass(frozen=True, init=False)
class Until:
    """A roll that is made until one of up to four conditions is met, as in ``Until("2d6", "12", "24 rolls")``.

    Making one raises ``InputError`` if it cannot be read, may never stop, or would take too many rolls.
    """

    roll: str
    conditions: tuple[str, ...]

    def __init__(self, roll: str, *conditions: str | int) -> None:
        object.__setattr__(self, "roll", roll)
        object.__setattr__(self, "conditions", tuple(map(str, conditions)))
        require_stopping(self._experiment())

    def __str__(self) -> str:
        return self._experiment().describe()

    def _experiment(self) -> waiting.Until:
        return waiting.Until(self.roll, self.conditions)


Setup = Game | Roll | Until
Odds = Distribution


@dataclass(frozen=True)
class Simulated:
    """What a simulation gave. ``counts`` has the number of trials for each outcome that came up."""

    trials: int
    seed: int
    mean: float
    counts: dict[int, int]


def exact(setup: Setup, *, measure: str | None = None) -> Odds:
    """Work out the odds of one measure. Raises ``OutOfReach`` if that would take too long."""
    distribution = plan(setup, measure).exact()
    if distribution is None:
        raise OutOfReach(OUT_OF_REACH)
    return distribution


def simulate(
    setup: Setup, *, trials: int, seed: int | None = None, measure: str | None = None, threads: int | None = None
) -> Simulated:
    """Throw the dice. A seed gives the same counts on any number of threads; with none, a new one is drawn."""
    seed = runner.new_seed() if seed is None else seed
    threads = runner.cores() if threads is None else threads
    require_range("The number of trials", trials, 1, MAX_TRIALS)
    require_range("The seed", seed, 0, MAX_SEED)
    require_range("The number of threads", threads, 1, runner.MAX_THREADS)
    chosen = plan(setup, measure)
    tally = runner.run(chosen.experiment, seed, trials, threads).tally(chosen.key)
    return Simulated(tally.trials, seed, tally.mean, tally.by_value())


@dataclass(frozen=True)
class MeasurePlan:
    """The experiment that answers for one measure. The terminal uses it too, so the two always agree."""

    experiment: AnyExperiment
    key: str

    def exact(self) -> Distribution | None:
        return exact_odds(self.experiment)[measure_keys(self.experiment).index(self.key)]


def plan(setup: Setup, measure: str | None) -> MeasurePlan:
    if isinstance(setup, Roll):
        require_choice("The measure of a roll", measure or "total", ["total"])
        alone = Together((RollExperiment(setup.text),))
        return MeasurePlan(alone, alone.key_of(0, "total"))
    if isinstance(setup, Until):
        (wait := setup._experiment()).require_measure(measure or "rolls")
        waits = Together((wait,))  # As the window runs it, so that a seed gives the same dice in both.
        return MeasurePlan(waits, waits.key_of(0, measure or "rolls"))
    if not isinstance(setup, Game):
        raise InputError(f"The set-up must be a Game, a Roll or an Until, not {setup!r}.")
    if measure == GameMeasure.FIRST_ROLL and (first_roll := setup._first_roll()):
        return MeasurePlan(first_roll, measure)
    rules = setup.rules()
    key = measure or games.main_measure(rules)
    games.require_measure(rules, key)
    return MeasurePlan(games.OneMeasure(rules, GameMeasure(key)), key)
