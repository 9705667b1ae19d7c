"""A contestant whose rolls wait for a person's moves."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import assert_never

from tenzi_gui.state.events import Event
from tenzi_gui.state.tenzi.contestant import Contestant
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.play.hand import HandGame
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.tenzi.rules import Held
from tenzi_gui.text.errors import InputError

THROW_MS = 600
LOOK_MS = 250
"""Dice lie at least this long before they are thrown again, however fast a key is pressed."""
MISS_MS = 2000
"""What it costs to keep when there is nothing to keep."""

_KNOWN_PACE_ROLLS = 5  # A person's known pace counts for as much as this many rolls of the race in hand.


class Press(Enum):
    """One of a person's two keys."""

    ROLL = auto()
    KEEP = auto()


@dataclass(frozen=True)
class PickDie:
    """A move that sets one die aside, or takes it back."""

    die: int


@dataclass(frozen=True)
class PickFace:
    """A move that sets aside the dice of one face."""

    face: int


Move = Press | PickDie | PickFace


class Person(Contestant):
    """A contestant who plays a ``game`` by hand. Moves made while the dice tumble wait for them to land.

    Someone who is ``spotting`` must see their matches for themselves, even the last, and a miss stalls them.
    For someone who is ``helped``, either key does the next right thing.
    """

    def __init__(self, game: HandGame, pace_ms: int, *, helped: bool, spotting: bool) -> None:
        super().__init__(game.rules, pace_ms, THROW_MS)
        self.chose: Event[[bool]] = Event()
        """An attempt to keep dice has succeeded, or missed."""
        self.game, self.helped, self.spotting = game, helped, spotting
        self.waiting: list[Move] = []
        self.picked = False
        """Whether they have chosen dice since the last roll."""
        self.stalled_until_ms = 0
        self.refusal = ""
        """Why the last pick was refused."""
        self.passed_over: Held | None = None
        """What could have been held instead, when the dice were last thrown."""
        self._rolls_made: list[tuple[Held, Held]] = []  # What was held before each, and the best that it allowed.

    @property
    def done(self) -> bool:
        """Whether they have finished, or run out of rolls."""
        return self.finished or self.rolls == self.rules.within

    @property
    def glowing(self) -> list[int]:
        """The matches that a helped person is shown, and that their key will keep."""
        return self.game.matches if self.helped and not (self.flying or self.picked) else []

    def move(self, move: Move, now_ms: int) -> None:
        too_soon = move is Press.ROLL and self.flying and not self.waiting  # A second tap must not lose a match.
        if self.helped or not (too_soon or move in self.waiting or now_ms < self.stalled_until_ms):
            self.waiting.append(move)
            self._go_on(now_ms)

    def luck(self, outlook: Outlook) -> float:
        """The rolls that the dice have saved so far, against the exact odds. The person's choices play no part."""
        return sum(outlook.rolls_left(before) - 1 - outlook.rolls_left(after) for before, after in self._rolls_made)

    def pace_now(self, now_ms: int) -> int:
        """The known pace, drawn towards that of this race. Time spent standing idle counts."""
        spent_ms = self.landed_ms if self.finished else max(self.landed_ms, now_ms - self.pace_ms)
        return max(1, round((_KNOWN_PACE_ROLLS * self.pace_ms + spent_ms) / (_KNOWN_PACE_ROLLS + self.rolls)))

    def next_landing_ms(self, now_ms: int) -> int:
        return max(self.landed_ms + self.pace_now(now_ms), now_ms + THROW_MS)

    def _will_hold(self) -> Held:
        return self.game.best if self.glowing else self.held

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
            move = self.waiting[0]
            if self.helped and isinstance(move, Press):
                move = Press.KEEP if self.glowing else Press.ROLL
            if self.done:
                self.waiting.clear()
            elif move is not Press.ROLL:
                del self.waiting[0]
                self._choose(move, now_ms)
            elif now_ms >= self._ready_ms:
                self._roll(now_ms)
            else:
                return

    def _roll(self, now_ms: int) -> None:
        self.waiting.clear()
        self.passed_over = self.game.best if self.turns else None
        self.refusal, self.picked = "", False
        self.game.roll()
        if self.game.won and not self.spotting:
            self.game.take_best()
        self._throw(self.game.turn, now_ms)

    def _choose(self, move: Move, now_ms: int) -> None:
        if not self.turns:
            return
        try:
            self._set_aside(move)
        except InputError as error:
            self.refusal = str(error)
            if self.spotting:
                self.stalled_until_ms = now_ms + MISS_MS
                self.waiting.clear()
        else:
            self.refusal, self.picked, self.turns[-1] = "", True, self.game.turn
            if self.finished:
                self.landed_ms = now_ms
            self.moved.emit()
        self.chose.emit(not self.refusal)

    def _set_aside(self, move: Move) -> None:
        game, before = self.game, self.game.aside
        match move:
            case Press() if self.helped:
                game.take_best()
            case Press():
                game.keep_matches()
                if game.aside == before and not self.picked:
                    raise InputError("There is nothing to keep.")
                if game.aside == before:
                    game.next_number()
            case PickDie(die):
                game.toggle(die)
            case PickFace(face):
                game.keep_face(face)
            case _:
                assert_never(move)
