"""A contestant whose rolls wait for a person's moves."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import assert_never

from tenzi_gui.engine.dice import Dice
from tenzi_gui.state.tenzi.contestant import Contestant
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.play.hand import HandGame
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.tenzi.rules import Held, Rules
from tenzi_gui.text.errors import InputError

THROW_MS = 600
LOOK_MS = 250
"""Dice lie at least this long before they are thrown again, however fast a key is pressed."""

_KNOWN_PACE_ROLLS = 5  # A person's known pace counts for as much as this many rolls of the race in hand.


class Press(Enum):
    """A move that leaves the choice of dice to the app."""

    NEXT = auto()
    """The next right thing: set the matches aside if there are any, and otherwise roll."""
    MATCHES = auto()


@dataclass(frozen=True)
class PickDie:
    """A move that sets one die aside, or takes it back."""

    die: int


@dataclass(frozen=True)
class PickFace:
    """A move that does so for every die of one face."""

    face: int


Move = Press | PickDie | PickFace


class Person(Contestant):
    """A contestant who plays a ``game`` by hand.

    Moves made while the dice tumble wait for them to land. However many there are, they lead to one more roll.
    """

    def __init__(self, rules: Rules, dice: Dice, pace_ms: int) -> None:
        super().__init__(rules, pace_ms, THROW_MS)
        self.game = HandGame(rules, dice)
        self.waiting: list[Move] = []
        self.refusal = ""
        """Why the last pick was refused."""
        self.passed_over: Held | None = None
        """What could have been held instead, when the dice were last thrown."""
        self._picked = False
        self._rolls_made: list[tuple[Held, Held]] = []  # What was held before each, and the best that it allowed.

    @property
    def has_matches(self) -> bool:
        """Whether the next right thing is to set dice aside. Once a person has picked for themselves, it is to roll."""
        return not self.flying and not self._picked and sum(self.game.best.values()) > len(self.game.aside)

    def move(self, move: Move, now_ms: int) -> None:
        self.waiting.append(move)
        self._go_on(now_ms)

    def luck(self, outlook: Outlook) -> float:
        """The rolls that the dice have saved so far, against the exact odds. The person's choices play no part."""
        return sum(outlook.rolls_left(before) - 1 - outlook.rolls_left(after) for before, after in self._rolls_made)

    def pace_now(self, now_ms: int) -> int:
        """The known pace, drawn towards that of this race. Time spent standing idle counts."""
        spent_ms = self.landed_ms if self.finished else max(self.landed_ms, now_ms - self.pace_ms)
        return max(1, round((_KNOWN_PACE_ROLLS * self.pace_ms + spent_ms) / (_KNOWN_PACE_ROLLS + self.rolls)))

    def _will_hold(self) -> Held:
        return self.game.best if self.has_matches else self.held

    def next_landing_ms(self, now_ms: int) -> int:
        return max(self.landed_ms + self.pace_now(now_ms), now_ms + THROW_MS)

    def _throw_ms(self) -> int | None:
        return self._ready_ms if self.waiting else None

    @property
    def _ready_ms(self) -> int:
        return self.landed_ms + LOOK_MS if self.turns else 0

    def _land(self, turn: PlayedRoll, now_ms: int) -> None:
        self._rolls_made.append((self.held, self.game.best))
        super()._land(turn, now_ms)
        self._go_on(now_ms)

    def _go_on(self, now_ms: int) -> None:
        """Makes the waiting moves, as far as the dice allow."""
        while self.waiting and not self.flying:
            if self.finished:
                self.waiting.clear()
            elif self.waiting[0] is not Press.NEXT or self.has_matches:
                self._set_aside(self.waiting.pop(0))
            elif now_ms >= self._ready_ms:
                self._roll(now_ms)
            else:
                return

    def _roll(self, now_ms: int) -> None:
        self.waiting = [move for move in self.waiting if move is not Press.NEXT]
        self.passed_over = self.game.best if self.turns else None
        self.refusal, self._picked = "", False
        self._throw(self.game.roll(), now_ms)

    def _set_aside(self, move: Move) -> None:
        if not self.turns:
            return
        game, before = self.game, self.game.aside
        self.refusal = ""
        try:
            match move:
                case Press():
                    game.take(game.best)
                case PickDie(die):
                    game.toggle(die)
                case PickFace(face):
                    game.toggle_face(face)
                case _:
                    assert_never(move)
        except InputError as error:
            self.refusal = str(error)
        self._picked = self._picked or game.aside != before
        self.turns[-1] = replace(self.turns[-1], aside=game.aside, held=game.held)
        self.moved.emit()
