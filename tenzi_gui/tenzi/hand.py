"""A game played by hand."""

import dataclasses
from collections import Counter

from tenzi_gui.engine.dice import Dice
from tenzi_gui.tenzi.advice import face_name
from tenzi_gui.tenzi.replay import Turn, set_aside
from tenzi_gui.tenzi.rules import Held, Rules, Strategy
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import listing


class HandGame:
    """The player may change face at any time, unless the rules name it first. The game ends once all dice match."""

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
    def best(self) -> Held:
        """The most that can be set aside from the dice as they lie."""
        free = self.rules.strategy is not Strategy.FIXED
        chooser = dataclasses.replace(self.rules, strategy=Strategy.SWITCH) if free else self.rules
        return chooser.choose(self.held, (face for die, face in enumerate(self.faces) if die not in self.aside))

    @property
    def finished(self) -> bool:
        return len(self.aside) == self.rules.dice

    def roll(self) -> Turn:
        thrown = tuple(die for die in range(self.rules.dice) if die not in self.aside)
        landed = dict(zip(thrown, self._dice.throw(self.rules.sides, len(thrown)).tolist(), strict=True))
        self.faces = tuple(landed[die] + 1 if die in landed else self.faces[die] for die in range(self.rules.dice))
        self.rolls += 1
        if sum(self.best.values()) == self.rules.dice:
            self.take_best()
        return Turn(thrown, self.faces, self.aside, self.held)

    def toggle(self, die: int) -> None:
        """Set a die aside, or take it back."""
        if self.finished:
            return
        if die in self.aside:
            self.aside = tuple(other for other in self.aside if other != die)
            return
        face, held = self.faces[die], self.held
        if face not in held and len(held) == self.rules.targets:
            advice = "" if self.rules.opening() else " To change face, take them back first."
            raise InputError(f"You are collecting {listing(face_name(own, self.rules) for own in held)}.{advice}")
        if held.get(face, 0) == self.rules.quota:
            raise InputError(f"You have all the {face_name(face, self.rules)} you need.")
        self.aside = (*self.aside, die)

    def take_best(self) -> None:
        if self.faces:
            self.aside = set_aside(self.best, self.faces, self.aside)
