"""A typed roll as an experiment, and the ready-made ones."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.engine.distribution import Distribution, OutOfReach
from tenzi_gui.engine.experiment import Measure
from tenzi_gui.rolls.notation import limits
from tenzi_gui.rolls.notation.errors import LooseWordsError, TwoReadingsError
from tenzi_gui.rolls.notation.parser import Parsed, parse
from tenzi_gui.rolls.notation.tree import Node, pools
from tenzi_gui.rolls.notation.vocabulary import DAMAGE_WORDS
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown, account
from tenzi_gui.rolls.simulate.thrower import Thrower

MAX_COMPARED = 8
OUT_OF_REACH = (
    "The exact odds are out of reach: they would take too long or too much memory. It can still be simulated."
)


@dataclass(frozen=True)
class Roll:
    """A typed roll. Making one raises ``InputError`` if the text cannot be rolled. The name is no part of the run."""

    text: str
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        parse(self.text)

    @property
    def parsed(self) -> Parsed:
        return parse(self.text)

    @property
    def label(self) -> str:
        return self.name or self.parsed.label or " ".join(self.text.split())

    def describe(self) -> str:
        return " ".join(self.text.split())

    @property
    def measures(self) -> tuple[Measure, ...]:
        return (Measure("total", self.label, "Total"),)

    @property
    def effort(self) -> float:
        return effort_of(self.parsed.node)

    def exact(self) -> list[Distribution | None]:
        return [_solved(self.parsed.node)]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return [Thrower(dice, trials).total(self.parsed.node)]

    def replay(self, dice: Dice, trials: int, watched: Sequence[int]) -> list[RollBreakdown]:
        counted = _told(self.parsed.node, dice, trials, watched)
        others = self.parsed.repeats - 1
        if not others:
            return counted
        # Only a repeated roll's first result is counted. The others are thrown for show, with dice of their own.
        return [
            RollBreakdown.of_repeats([first, *_told(self.parsed.node, dice.fork(trial), others, range(others))])
            for trial, first in zip(watched, counted, strict=True)
        ]


def _told(node: Node, dice: Dice, trials: int, watched: Sequence[int]) -> list[RollBreakdown]:
    thrower = Thrower.watching(dice, trials, watched)
    thrower.total(node)
    stories = []
    for faces in thrower.faces_seen:
        dice.check_open()
        stories.append(account(node, iter(faces)))
    return stories


def effort_of(node: Node) -> float:
    size = limits.check(node)
    return 32 * (size.cells + size.steps)


@functools.lru_cache(maxsize=2 * MAX_COMPARED)
def _solved(node: Node) -> Distribution | None:
    from tenzi_gui.rolls.exact import solve as exact

    try:
        return exact.distribution(node)
    except OutOfReach:
        return None


D20_ROLLS = {
    "Single d20": "d20",
    "Advantage": "adv(d20)",
    "Disadvantage": "dis(d20)",
    "Advantage of disadvantage": "adv(dis(d20))",
    "Disadvantage of advantage": "dis(adv(d20))",
}

READY_MADE = {
    "Ability score": "4d6dl1",
    "Six ability scores": "6x 4d6dl1",
    "Elven Accuracy": "3d20kh1",
    "Great Weapon Fighting (2014)": "2d6ro<=2",
    "Great Weapon Fighting (2024)": "2d6min3",
    "Reliable Talent": "d20min10",
    "Fireball": "8d6",
}


def named(text: str) -> Roll:
    """A roll, under its usual name if it is one of the five d20 rolls. ``8d6 fire`` is not called just "fire"."""
    parsed = parse(text)
    if parsed.label and DAMAGE_WORDS.issuperset(parsed.label.lower().split()) and not re.search("#|//", text):
        return Roll(text, " ".join(text.split()))
    usual = (name for name, spelled in D20_ROLLS.items() if parse(spelled).node == parsed.node)
    return Roll(text, "" if parsed.label or parsed.repeats > 1 else next(usual, ""))


def refuse_bare_bonus(text: str) -> None:
    """On a character sheet, +3 means d20+3, so a typed roll that is only a bonus is asked about."""
    try:
        spelled = _with_d20(text)
    except LooseWordsError as error:
        spelled = error.named and _with_d20(error.named)
        raise LooseWordsError(str(error).replace(error.named, spelled), error.place, error.words, spelled) from None
    if spelled != text:
        message = f"This has no dice. For a check, a save or an attack, write {spelled}."
        raise TwoReadingsError(message, (0, len(text)), [spelled])


def _with_d20(text: str) -> str:
    return text if pools(parse(text).node) else re.sub(r"^([^\d#]*?)(?=[-+−]\s*\d)", r"\1d20", text)


def riddle() -> tuple[Roll, ...]:
    """The single d20 and the two nested rolls."""
    return tuple(map(named, ("d20", "adv(dis(d20))", "dis(adv(d20))")))
