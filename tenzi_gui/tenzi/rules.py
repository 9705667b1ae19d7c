"""The rules of one player's game: the dice, the goal, any limit of rolls, and the way that they play."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from tenzi_gui.games.hands import most_dice
from tenzi_gui.tenzi.deck import DECK, GoalCard
from tenzi_gui.tenzi.goal import Goal, Marks
from tenzi_gui.tenzi.goal_reading import read_goal
from tenzi_gui.text.errors import InputError, require_range
from tenzi_gui.text.writing import count

MAX_DICE = 100
MAX_SPLITZI_DICE = 20
MAX_SIDES = 20
MAX_WITHIN = 100

Held = Mapping[int, int]
"""How many dice are set aside, for each face."""


class Strategy(StrEnum):
    """A way to play. Stick is the obvious one for any goal: it keeps whatever fits, and gives nothing back."""

    STICK = "stick"
    SWITCH = "switch"
    FIXED = "fixed"
    BEST = "best"


STRATEGY_NAMES = {
    Strategy.STICK: "Obvious play",
    Strategy.SWITCH: "Switching",
    Strategy.FIXED: "Fixed face",
    Strategy.BEST: "Best play",
}


@dataclass(frozen=True)
class QuickRules:
    """A game that collects one face, or two in equal halves, which needs no solving. ``Rules.quick`` makes one.

    The quick simulator and the quick counting take nothing else, so no other goal can reach them.
    """

    dice: int
    sides: int
    strategy: Strategy
    targets: int
    face: int | None

    @property
    def quota(self) -> int:
        """How many dice each target face needs."""
        return self.dice // self.targets

    def opening(self) -> dict[int, int]:
        """What is held before the first roll: no dice, of each named face. Splitzi also names the face below."""
        if self.strategy is not Strategy.FIXED:
            return {}
        first = self.face or self.sides
        return dict.fromkeys((first, first - 1 or self.sides)[: self.targets], 0)

    def choose(self, held: Held, faces: Iterable[int]) -> dict[int, int]:
        """What the strategy holds after the loose dice land on ``faces``."""
        showing = Counter(faces) + Counter(held)
        groups = {face: min(showing[face], self.quota) for face in range(1, self.sides + 1)}
        if held and self.strategy is not Strategy.SWITCH:
            return {face: groups[face] for face in held}
        ranked = sorted(groups, key=lambda face: (groups[face], face in held, face), reverse=True)
        return {face: groups[face] for face in ranked[: self.targets]}


@dataclass(frozen=True)
class Rules:
    """One player's game. Making one solves nothing, and raises ``InputError`` if it cannot be played.

    ``goal`` becomes the one spelling of its text; left out, all the dice must match. ``within`` is a limit of rolls.
    ``face`` is the one that the fixed strategy names; None for the highest. It changes no odds and no counts.
    """

    dice: int = 10
    sides: int = 6
    strategy: Strategy = Strategy.STICK
    goal: str = ""
    within: int | None = None
    face: int | None = None

    def __post_init__(self) -> None:
        require_range("The number of dice in a game", self.dice, 1, MAX_DICE)
        require_range("The number of sides", self.sides, 2, MAX_SIDES)
        if self.face is not None:
            require_range("The target face", self.face, 1, self.sides)
        if self.within is not None:
            require_range("The limit of rolls", self.within, 1, MAX_WITHIN)
        object.__setattr__(self, "goal", read_goal(self.goal or "A" * self.dice, self.sides, self.dice).text)
        if self.strategy in (Strategy.SWITCH, Strategy.FIXED) and not self._collects_faces:
            raise InputError(
                f"The {self.strategy} strategy is for Tenzi and Splitzi with no limit of rolls. Use best or stick."
            )
        if not self.quick:
            self.require_solvable()

    @classmethod
    def for_goal(cls, goal: str, dice: int | None = None, sides: int = 6, within: int | None = None) -> "Rules":
        """Best play for a goal as it was typed. Marks give the number of dice."""
        require_range("The number of sides", sides, 2, MAX_SIDES)
        if dice is not None:
            require_range("The number of dice in a game", dice, 1, MAX_DICE)
        return cls(read_goal(goal, sides, dice).dice, sides, Strategy.BEST, goal, within)

    @classmethod
    def for_card(cls, card: GoalCard) -> "Rules":
        return cls.for_goal(card.goal, card.dice, within=card.within)

    @property
    def aim(self) -> Goal:
        """The goal as a value."""
        return read_goal(self.goal, self.sides, self.dice)

    @functools.cached_property
    def quick(self) -> QuickRules | None:
        """The same game for the quick paths, if they can play it. In Tenzi, the best play is to switch."""
        if self.within is None and (face := self.aim.only_face):
            return QuickRules(self.dice, self.sides, Strategy.FIXED, 1, face)
        if not self._collects_faces or (self.strategy is Strategy.BEST and self.aim.equal_groups == 2):
            return None
        strategy = Strategy.SWITCH if self.strategy is Strategy.BEST else self.strategy
        return QuickRules(self.dice, self.sides, strategy, self.aim.equal_groups, self.face)

    @property
    def strategies(self) -> tuple[Strategy, ...]:
        """The ways that this game can be played."""
        if not self._collects_faces:
            return Strategy.STICK, Strategy.BEST
        has_best = self.aim.equal_groups == 1 or self.solvable
        return tuple(strategy for strategy in Strategy if has_best or strategy is not Strategy.BEST)

    @property
    def at_best(self) -> "Rules":
        """The same game under best play, or under Switch where Splitzi has too many hands to solve."""
        return self.changed(strategy=Strategy.BEST if Strategy.BEST in self.strategies else Strategy.SWITCH, face=None)

    @property
    def spelt_out(self) -> "Rules":
        """The same game, with Target's face as its goal in place of a fixed strategy."""
        if len(named := list(self.opening())) != 1:
            return self
        return Rules(self.dice, self.sides, Strategy.BEST, Marks(((named[0], self.dice),)).spelt(self.sides))

    @property
    def solvable(self) -> bool:
        return self.dice <= most_dice(self.sides)

    def require_solvable(self) -> None:
        if not self.solvable:
            raise InputError(
                f"There are too many hands to solve. With {self.sides} sides, this game takes up to "
                f"{most_dice(self.sides)} dice, not {self.dice}."
            )

    @property
    def name(self) -> str:
        """What the game is called: its name in the deck, or else its goal's text."""
        for card in DECK:
            if (card.goal, card.dice, card.within) == (self.goal, self.dice, self.within):
                return "Target" if card.name == "Tenzi" and self.strategy is Strategy.FIXED else card.name
        if self.within is not None:
            return self.goal
        return "Target" if self.aim.only_face else (self.goal, "Tenzi", "Splitzi")[self.aim.equal_groups]

    def changed(self, **changes: Any) -> "Rules":
        """These rules with some fields changed. Tenzi, Splitzi, Target and totals follow a change of dice.

        A face that is the new dice's highest, or beyond it, becomes None.
        """
        face = changes.pop("face", self.face)
        if "goal" not in changes:
            changes["goal"] = self._goal_for(changes.get("dice", self.dice), changes.get("sides", self.sides))
        rules = replace(self, face=None, **changes)
        return replace(rules, face=face) if face and face < rules.sides else rules

    def opening(self) -> dict[int, int]:
        """What is held before the first roll: no dice, of each face that is named first."""
        return self.quick.opening() if self.quick else {}

    def rolls_left(self, made: int) -> int | None:
        """How many rolls remain after so many; None where there is no limit."""
        return None if self.within is None else self.within - made

    def describe(self, *, as_typed: bool = False) -> str:
        """``AAAB?, 5 dice, within 3 rolls, best play``. The terminal's labels have the strategy ``as_typed``."""
        parts = [
            "" if self.aim.equal_groups == 1 else "Splitzi" if self.aim.equal_groups else self.goal,
            count(self.dice, "die", "dice") + ("" if self.sides == 6 else f" of {self.sides} sides"),
            f"within {count(self.within, 'roll')}" if self.within else "",
            self.strategy if as_typed else STRATEGY_NAMES[self.strategy].lower(),
        ]
        return ", ".join(filter(None, parts))

    @property
    def _collects_faces(self) -> bool:
        """Whether it is Tenzi or Splitzi, with no limit of rolls."""
        most = (0, MAX_DICE, MAX_SPLITZI_DICE)[self.aim.equal_groups]
        return self.within is None and self.dice <= most

    def _goal_for(self, dice: int, sides: int) -> str:
        require_range("The number of dice in a game", dice, 1, MAX_DICE)
        if dice != self.dice and self.aim.equal_groups:
            return halves(dice) if self.aim.equal_groups == 2 else ""
        if face := self.aim.only_face:
            return Marks(((min(face, sides), dice),)).spelt(sides)
        if missing := [face for face in self.aim.named_faces if face > sides]:
            raise InputError(f"A die of {sides} sides has no face {missing[0]}, which the goal needs.")
        return replace(self.aim, sides=sides).text


def halves(dice: int) -> str:
    """Splitzi's goal: half the dice on one face, and half on another."""
    if dice % 2 or dice > MAX_SPLITZI_DICE:
        raise InputError(
            "Splitzi splits the dice into two equal halves, so it takes an even number of dice, "
            f"up to {MAX_SPLITZI_DICE}, not {dice}."
        )
    return "AB" * (dice // 2)


PRESETS = {
    "Tenzi": Rules(),
    "Threezi": Rules(3),
    "Target": Rules(strategy=Strategy.FIXED),
    "Mega": Rules(20),
    "Splitzi": Rules(goal=halves(10)),
}
