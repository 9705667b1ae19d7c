"""A game played by hand."""

from collections import Counter

from tenzi_gui.engine.dice import Dice
from tenzi_gui.tenzi.advice import face_name
from tenzi_gui.tenzi.play.seating import by_hand
from tenzi_gui.tenzi.replay import PlayedRoll, set_aside
from tenzi_gui.tenzi.rules import Held, Rules
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import listing


class HandGame:
    """A game in which a person chooses the dice.

    The player may change face at any time, unless the rules name it first. The game ends once all dice match.
    """

    def __init__(self, rules: Rules, dice: Dice) -> None:
        self.rules = rules
        self.rolls = 0
        self.faces: tuple[int, ...] = ()
        self.aside: tuple[int, ...] = ()
        self._dice = dice

    @property
    def held(self) -> Held:
        return self.rules.opening() | Counter(self.faces[die] for die in self.aside)

    @property
    def loose(self) -> tuple[int, ...]:
        aside = set(self.aside)
        return tuple(die for die in range(self.rules.dice) if die not in aside)

    @property
    def loose_faces(self) -> list[int]:
        return [self.faces[die] for die in self.loose] if self.faces else []

    @property
    def best(self) -> Held:
        """The most that can be set aside from the dice as they lie."""
        return by_hand(self.rules).choose(self.held, self.loose_faces)

    @property
    def finished(self) -> bool:
        return len(self.aside) == self.rules.dice

    def roll(self) -> PlayedRoll:
        thrown = self.loose
        landed = dict(zip(thrown, self._dice.throw(self.rules.sides, len(thrown)).tolist(), strict=True))
        self.faces = tuple(landed[die] + 1 if die in landed else self.faces[die] for die in range(self.rules.dice))
        self.rolls += 1
        if sum(self.best.values()) == self.rules.dice:
            self.take(self.best)
        return PlayedRoll(thrown, self.faces, self.aside, self.held)

    def toggle(self, die: int) -> None:
        """Set a die aside, or take it back. Raises ``InputError`` for one that does not match."""
        if self.finished:
            return
        if die in self.aside:
            self.aside = tuple(other for other in self.aside if other != die)
            return
        face, held = self.faces[die], self.held
        if face not in held and len(held) == self.rules.targets:
            collecting = listing(face_name(target, self.rules) for target in held)
            advice = "" if self.rules.opening() else " To change face, take them back first."
            raise InputError(f"You are collecting {collecting}.{advice}")
        if held.get(face, 0) == self.rules.quota:
            raise InputError(f"You have all the {face_name(face, self.rules)} you need.")
        self.aside = (*self.aside, die)

    def toggle_face(self, face: int) -> None:
        """Set aside the loose dice that show a face. If there are none, take back those that were set aside."""
        showing = [die for die, shown in enumerate(self.faces) if shown == face]
        if not showing:
            raise InputError(f"There are no {face_name(face, self.rules)}.")
        for die in [die for die in showing if die not in self.aside] or showing:
            self.toggle(die)

    def take(self, held: Held) -> None:
        """Set aside just the dice that make up ``held``."""
        self.aside = set_aside(held, self.faces, self.aside)
