"""Death saves as an experiment, and as a question.

Ten or more succeeds, a natural 1 is two failures, a natural 20 revives, and three of a kind ends it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tenzi_gui.dnd.fields import Bonus, read_bonus, signed
from tenzi_gui.dnd.plan import D20, Fate
from tenzi_gui.dnd.simulate.death_saves import throw_death_saves
from tenzi_gui.dnd.simulate.story import Check, tell_check
from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Measure
from tenzi_gui.engine.question import Question, Solution
from tenzi_gui.rolls.roll import effort_of
from tenzi_gui.rolls.simulate.thrower import Thrower
from tenzi_gui.text.errors import require_range
from tenzi_gui.text.writing import count, percent

FATE_NAMES = {Fate.DIES: "Dies", Fate.STABLE: "Stable", Fate.REVIVES: "Revives"}

_MOST_SAVES = 5


@dataclass(frozen=True)
class DeathStory:
    saves: tuple[Check, ...]
    fate: Fate


@dataclass(frozen=True)
class DeathSaves:
    """A dying character who has these ``successes`` and ``failures`` already. The ``bonus`` can be any roll."""

    successes: int = 0
    failures: int = 0
    bonus: str = "+0"
    advantage: bool = False

    def __post_init__(self) -> None:
        require_range("The number of successes", self.successes, 0, 2)
        require_range("The number of failures", self.failures, 0, 2)
        self.read_bonus()

    def read_bonus(self) -> Bonus:
        return read_bonus(self.bonus, "The bonus")

    def describe(self) -> str:
        state = f"{count(self.successes, 'success', 'successes')} and {count(self.failures, 'failure')}"
        return f"From {state}, at {signed(self.bonus)}{' with advantage' if self.advantage else ''}."

    @property
    def measures(self) -> tuple[Measure, ...]:
        return Measure("fate", "How death saves end", "Fate"), Measure("saves", "Death saves rolled", "Saves")

    @property
    def effort(self) -> float:
        return _MOST_SAVES * (128 + effort_of(self.read_bonus().roll))

    def exact(self) -> list[Distribution | None]:
        from tenzi_gui.dnd.exact.death_saves import solved

        return solved(self.successes, self.failures, D20(self.advantage), self.read_bonus().roll)

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return self._throw(Thrower(dice, trials))

    def replay(self, dice: Dice, trials: int, watched: Sequence[int]) -> list[DeathStory]:
        thrower = Thrower.watching(dice, trials, watched)
        fates, saves = self._throw(thrower)
        stories = []
        for trial, faces in zip(watched, map(iter, thrower.faces_seen), strict=True):
            checks = [tell_check(D20(self.advantage), self.read_bonus().roll, faces) for _ in range(saves[trial])]
            stories.append(DeathStory(tuple(checks), Fate(int(fates[trial]))))
        return stories

    def _throw(self, thrower: Thrower) -> list[Ints]:
        return throw_death_saves(self.successes, self.failures, D20(self.advantage), self.read_bonus().roll, thrower)


def _chance_to_die() -> Solution:
    plain, helped = DeathSaves().exact()[0], DeathSaves(bonus="+3").exact()[0]
    assert plain and helped
    dies, stable, revives = (float(plain.chance(fate)) for fate in Fate)
    return Solution(
        100 * dies,
        f"The character dies {percent(dies)} of the time, becomes stable {percent(stable)} of the time, and gets up "
        f"on a natural 20 the other {percent(revives)}. A bonus of +3 cuts the chance of dying to "
        f"{percent(float(helped.chance(Fate.DIES)))}.",
    )


DEATH_SAVES = Question(
    "Surviving death saves",
    "Your character is down, and no help is coming. A death save succeeds on 10 or more, a natural 1 is two "
    "failures, and a natural 20 revives. Three of a kind ends it. What is the chance of dying, in percent?",
    _chance_to_die,
)
