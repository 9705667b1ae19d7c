"""What a set of results is compared with: a roll, or one measure of a Tenzi game."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import AnyExperiment, Measure, measure_keys
from tenzi_gui.engine.stats.fit.verdict import Subject
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.tenzi import games
from tenzi_gui.tenzi.games import MEASURES, GameMeasure
from tenzi_gui.tenzi.rules import PRESETS, Rules, Strategy
from tenzi_gui.text.errors import InputError

_ONE_DIE = re.compile(r"1?d(\d+|%)", re.IGNORECASE)
_DIE_IN_A_NAME = re.compile(r"(?<![^\W_])1?d(4|6|8|10|12|20|100|00|%)(?![^\W_]|\s*[-+*]\s*\d)", re.IGNORECASE)
TENS_DIE = "10*d10"
"""The die marked 00 to 90, with 00 counted as 100."""


@dataclass(frozen=True)
class ExpectedRoll:
    """What results should be: a ``roll``, or else one ``measure`` of a ``game``.

    Making one raises ``InputError`` if the roll cannot be read.
    """

    roll: str = "d6"
    game: Rules | None = None
    measure: GameMeasure = GameMeasure.ROLLS

    def __post_init__(self) -> None:
        if self.game:
            games.require_measure(self.game, self.measure)
        else:
            Roll(self.roll)

    @functools.cached_property
    def name(self) -> str:
        """Such as "d6", or "Tenzi (rolls to finish)"."""
        if not self.game:
            return "d% tens" if self.roll == TENS_DIE else Roll(self.roll).label
        return f"{self._game_name(self.game)} ({MEASURES[self.measure].title.lower()})"

    @property
    def sides(self) -> int | None:
        """The number of sides, if it is one plain die."""
        match = None if self.game else _ONE_DIE.fullmatch(self.roll.strip())
        if not match:
            return None
        return 100 if match[1] == "%" else int(match[1])

    @property
    def zero_stands_for(self) -> int:
        """What a die that shows 0 or 00 has rolled: 10 on a d10, 100 on a d100, and otherwise 0."""
        if self.sides in (10, 100):
            return self.sides
        return 100 if not self.game and self.roll == TENS_DIE else 0

    @property
    def subject(self) -> Subject:
        if self.game:
            return Subject("fair play", "game", one_die=False)
        if self.roll == TENS_DIE:
            return Subject("a fair tens die", "roll", one_die=True)
        return Subject(f"a fair {self.name}", "roll", one_die=self.sides is not None)

    @property
    def experiment(self) -> AnyExperiment:
        return games.measuring(self.game, self.measure) if self.game else Roll(self.roll)

    @property
    def measured(self) -> Measure:
        if self.game:
            return MEASURES[self.measure]
        total = self.experiment.measures[0]
        return Measure(total.key, total.title, "Face" if self.subject.one_die else total.unit)

    @staticmethod
    def _game_name(rules: Rules) -> str:
        from_the_deck = rules.name not in (rules.goal, *PRESETS) and (rules.sides, rules.strategy) == (6, Strategy.BEST)
        return rules.name if from_the_deck or rules in PRESETS.values() else rules.describe(as_typed=True)


@functools.lru_cache(maxsize=16)
def odds_of(expected_roll: ExpectedRoll) -> Distribution:
    """The exact odds, which may take seconds. Raises ``InputError`` if they are out of reach."""
    experiment = expected_roll.experiment
    exact = experiment.exact()[measure_keys(experiment).index(expected_roll.measured.key)]
    if exact is None:
        raise InputError(
            f"The exact odds of {expected_roll.name} are out of reach, so results cannot be tested on them."
        )
    return exact.compact()


def die_named_in(name: str) -> ExpectedRoll | None:
    """The die that a name such as "Red d20" speaks of."""
    match = _DIE_IN_A_NAME.search(name)
    return ExpectedRoll("d100" if match[1] in ("%", "00") else f"d{match[1]}") if match else None


def dice_of(names: Sequence[str], should_be: ExpectedRoll) -> list[ExpectedRoll]:
    """What each set should be. One that is named for another die than the rest is compared with its own."""
    dice = [die_named_in(name) for name in names]
    mixed = should_be.sides is not None and len(set(dice)) > 1
    return [die if mixed and die and die.sides != should_be.sides else should_be for die in dice]
