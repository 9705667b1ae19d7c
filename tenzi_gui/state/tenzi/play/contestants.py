"""One seat's game, in the race's own time: a person's, which waits for their moves, or the computer's."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import assert_never

from tenzi_gui.engine.dice import Dice
from tenzi_gui.state.events import Event
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.play.hand import HandGame
from tenzi_gui.tenzi.prospect import Prospect
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.tenzi.rules import Held, Rules
from tenzi_gui.text.errors import InputError

THROW_MS = 600
LOOK_MS = 250
"""Dice lie at least this long before they are thrown again, however fast a key is pressed."""

_KNOWN_PACE_ROLLS = 5  # A person's known pace counts for as much as this many rolls of the race in hand.


class Press(Enum):
    NEXT = auto()
    """The next right thing: set the matches aside if there are any, and otherwise roll."""
    MATCHES = auto()


@dataclass(frozen=True)
class PickDie:
    die: int


@dataclass(frozen=True)
class PickFace:
    face: int


Move = Press | PickDie | PickFace


class Contestant:
    """``turns`` are the rolls that have landed. While dice tumble, nothing here but ``game`` knows their faces."""

    def __init__(self, rules: Rules, dice: Dice, pace_ms: int) -> None:
        self.threw: Event[[PlayedRoll, float]] = Event()
        """These dice are to tumble for this many seconds."""
        self.moved: Event[[]] = Event()
        """Dice have landed, or been set aside or taken back."""
        self.game = HandGame(rules, dice)
        self.pace_ms = pace_ms
        self.turns: list[PlayedRoll] = []
        self.held: Held = rules.opening()
        self.landed_ms = 0
        self._flying: PlayedRoll | None = None
        self._landing_ms = 0

    @property
    def rolls(self) -> int:
        return len(self.turns)

    @property
    def rolling(self) -> bool:
        return self._flying is not None

    @property
    def finished(self) -> bool:
        return self.game.finished and not self.rolling

    def due_ms(self) -> int | None:
        """When ``act`` next has something to do; None if it waits for a person, or has finished."""
        if self.rolling:
            return self._landing_ms
        return None if self.finished else self._throw_ms()

    def act(self, now_ms: int) -> None:
        if self._flying:
            self.turns.append(self._flying)
            self._flying, self.landed_ms = None, now_ms
            self._land(now_ms)
        else:
            self._go_on(now_ms)

    def prospect(self, outlook: Outlook, now_ms: int) -> Prospect:
        """When this seat may finish, from what can be seen on the table."""
        if self.finished:
            return Prospect.certain(self.landed_ms)
        pace_ms = self.pace_now(now_ms)
        if self.rolling:
            return outlook.prospect(self.held, self._landing_ms, pace_ms)
        return outlook.prospect(self._will_hold(), self._next_landing_ms(now_ms), pace_ms)

    def pace_now(self, now_ms: int) -> int:
        return self.pace_ms

    def _will_hold(self) -> Held:
        return self.held

    def _next_landing_ms(self, now_ms: int) -> int:
        return self.landed_ms + self.pace_ms

    def _throw_ms(self) -> int | None:
        raise NotImplementedError

    def _go_on(self, now_ms: int) -> None:
        raise NotImplementedError

    def _land(self, now_ms: int) -> None:
        raise NotImplementedError

    def _throw(self, now_ms: int, flight_ms: int) -> None:
        self._flying, self._landing_ms = self.game.roll(), now_ms + flight_ms
        self.threw.emit(self._flying, flight_ms / 1000)

    def _hold(self, held: Held) -> None:
        self.held = held
        self.turns[-1] = replace(self.turns[-1], aside=self.game.aside, held=held)
        self.moved.emit()


class Computer(Contestant):
    """Its roll r lands at r times its pace, as in a simulated race."""

    def _throw_ms(self) -> int:
        return self.landed_ms + self.pace_ms - self._flight_ms

    def _go_on(self, now_ms: int) -> None:
        self._throw(now_ms, self._flight_ms)

    def _land(self, now_ms: int) -> None:
        game = self.game
        if game.finished:
            self._hold(game.held)
        else:
            held = game.rules.choose(self.held, game.loose_faces)
            game.take(held)
            self._hold(held)

    @property
    def _flight_ms(self) -> int:
        return min(THROW_MS, 2 * self.pace_ms // 3)


class Person(Contestant):
    """Moves made while the dice tumble wait for them to land. However many there are, they lead to one more roll."""

    def __init__(self, rules: Rules, dice: Dice, pace_ms: int) -> None:
        super().__init__(rules, dice, pace_ms)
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
        return not self.rolling and not self._picked and sum(self.game.best.values()) > len(self.game.aside)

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

    def _next_landing_ms(self, now_ms: int) -> int:
        return max(self.landed_ms + self.pace_now(now_ms), now_ms + THROW_MS)

    def _throw_ms(self) -> int | None:
        return self._ready_ms if self.waiting else None

    @property
    def _ready_ms(self) -> int:
        return self.landed_ms + LOOK_MS if self.turns else 0

    def _land(self, now_ms: int) -> None:
        self._rolls_made.append((self.held, self.game.best))
        self._hold(self.game.held)
        self._go_on(now_ms)

    def _go_on(self, now_ms: int) -> None:
        """Makes the waiting moves, as far as the dice allow."""
        while self.waiting and not self.rolling:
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
        self._throw(now_ms, THROW_MS)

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
        self._hold(game.held)
