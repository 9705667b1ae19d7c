"""A table of people and computers: the countdown, the race, the score and the records."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import assert_never

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.files.schema import Fields, plain
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.clock import Alarm
from tenzi_gui.state.events import Event
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.tenzi.play.deal import deal
from tenzi_gui.state.tenzi.play.person import Move, Person, Press
from tenzi_gui.state.tenzi.play.played_heat import PlayedHeat
from tenzi_gui.state.tenzi.play.record_book import RecordBook
from tenzi_gui.state.tenzi.play.results import RaceResults
from tenzi_gui.tenzi.advice import Outlook, outlook
from tenzi_gui.tenzi.play.evening import evened
from tenzi_gui.tenzi.play.seating import Seating, by_hand
from tenzi_gui.tenzi.rules import Rules

COUNT_FROM = 3
COUNT_SECONDS = 0.8
WINNERS_SECONDS = 1.8
"""The winner's moment. Keys do nothing in it, so that a late press does not start the next race."""

_TAPPING_SECONDS = 0.8
_GO_MS = 500
_TICK_MS = 100
_WEIGH_MS = 300  # How often the chances are worked out afresh during a race.


class MatchPhase(Enum):
    """How far a race of the match has got."""

    READY = auto()
    COUNTDOWN = auto()
    RACING = auto()
    PAUSED = auto()
    WON = auto()
    SCORES = auto()


@dataclass(frozen=True)
class StoredMatch:
    """How a match stood when the window was closed."""

    score: tuple[int, ...] = ()
    race_number: int = 1


class MatchState:
    """The match that is being played, and the race that it has reached.

    ``seating`` is as it was chosen, and ``dealt`` is the table of this race, which may have another goal.
    ``score``, ``race_chances`` and ``match_chances`` have an entry for each side; the chances, if ``showing_odds``.
    """

    def __init__(self, state: AppState, seating: Seating) -> None:
        self.changed: Event[[]] = Event()
        self.seating_changed: Event[[]] = Event()
        self.lined_up: Event[[]] = Event()
        """There is a new ``heat``."""
        self.outlooks_learnt: Event[[]] = Event()
        self.counted: Event[[int]] = Event()
        """The countdown has reached this number."""
        self.won: Event[[]] = Event()
        self.seating = self.dealt = seating
        self.coaching = state.settings.get("coach", False)
        self.showing_odds = state.settings.get("play_odds", False)
        self.records = RecordBook(state.library, state.undo)
        stored = state.settings.get("match", StoredMatch())
        if len(stored.score) != len(seating.sides) or not all(0 <= wins < seating.first_to for wins in stored.score):
            stored = StoredMatch((0,) * len(seating.sides))
        self.score, self.race_number = list(stored.score), stored.race_number
        self.count = 0
        """The number that the countdown shows."""
        self.race_chances: list[float] = []
        self.match_chances: list[float] = []
        self.outlooks: dict[Rules, Outlook] = {}
        self._state = state
        self._alarm = Alarm(state.clock, self._wake)
        self._query: Query[Outlook] = Query(state.job_queue, secret=False)
        self._query.answered.connect(self._learn_outlooks)
        self._started_ms = self._weighed_ms = 0
        self._pressed_at = -math.inf
        self._start_wanted = False
        self._clock_zero = 0.0  # When the race would have begun, had it never been paused.
        self._line_up()

    @property
    def champion(self) -> int | None:
        """The side that has won the match."""
        return next((side for side, wins in enumerate(self.score) if wins >= self.seating.first_to), None)

    @property
    def in_turn(self) -> Person | None:
        """The person who has the keyboard to themselves."""
        return None if self.heat.in_turn is None else self.heat.people[self.heat.in_turn]

    @property
    def par(self) -> float | None:
        """The rolls that the table's game takes on average, once that is known."""
        known = self.outlooks.get(by_hand(self.dealt.rules))
        return known.rolls_left({}) if known else None

    @property
    def under_way(self) -> bool:
        return self.phase in (MatchPhase.COUNTDOWN, MatchPhase.RACING)

    @property
    def just_started(self) -> bool:
        """Whether the clock was set going a moment ago."""
        return self.phase is MatchPhase.RACING and self.heat.now_ms < self._started_ms + _GO_MS

    def settings(self) -> Fields:
        """A match resumes with its score, at the start of the race that it had reached."""
        match = StoredMatch(tuple(self.score), self._next_race_number) if any(self.score) else StoredMatch()
        stored = {"lineup": plain(self.seating), "match": plain(match)}
        return stored | {"coach": self.coaching, "play_odds": self.showing_odds}

    def set_aids(self, *, coaching: bool, showing_odds: bool) -> None:
        self.coaching, self.showing_odds = coaching, showing_odds
        self._weigh()
        self.seating_changed.emit()
        self.changed.emit()

    def set_on_show(self, on_show: bool) -> None:
        """Out of sight, the race is paused and its exact work waits."""
        self._query.suspend(not on_show)
        if not on_show:
            self.pause()

    def set_seating(self, seating: Seating) -> None:
        """New names, colours and keys disturb nothing. Other changes restart the race, and new sides the match."""
        before = self.seating
        new_match = seating.sides != before.sides or max(self.score) >= min(seating.first_to, before.first_to)
        if seating.same_contest(before):
            self.seating, self.dealt = seating, seating.dealt(self.dealt.rules)
            if self.phase is MatchPhase.READY:
                self._line_up(self.dealt.rules)  # A new name brings its own pace.
        elif new_match:
            self._offer_match_back()
            self.seating = seating
            self._start_match()
        else:
            self.seating = seating
            self._next_race()
        self.seating_changed.emit()
        self.changed.emit()

    def replace_seats(self, seating: Seating) -> None:
        """Start a match between other players, with a way back to these."""
        worth_keeping = self.seating.seats not in (seating.seats, Seating().seats) or any(self.score)
        self._offer_undo("changing the players", "The players have been changed." if worth_keeping else "")
        self.seating = seating
        self._start_match()
        self.seating_changed.emit()

    def new_match(self) -> None:
        self._offer_match_back()
        self._start_match()

    def press(self, seat: int, move: Move = Press.ROLL) -> None:
        """A person's move. Between races, their key goes on to the next, unless they have not stopped tapping it.

        Where several people play, only Space starts a rematch, so that no one skips the result of the match.
        """
        now = self._state.clock.now()
        still_tapping = now < self._pressed_at + _TAPPING_SECONDS
        self._pressed_at = now
        if self.phase is MatchPhase.RACING:
            self.heat.advance(self._race_ms)
            if not self.heat.over:
                self.heat.move(seat, move)
            self._follow_heat()
        elif self.phase is MatchPhase.SCORES and (still_tapping or (self.champion is not None and not self.in_turn)):
            return
        elif move is Press.ROLL:
            self._go_on()

    def press_main(self) -> None:
        """Space, or the big button: it rolls for the person in turn. Where several play at once, it pauses."""
        seat = self.heat.in_turn
        if seat is not None:
            self.press(seat)
        elif self.under_way:
            self.pause()
        else:
            self._go_on()

    def pause(self) -> None:
        self._start_wanted = False
        if not self.dealt.timed:
            return
        if self.phase is MatchPhase.RACING:
            self._wake()
        if self.under_way:
            self._alarm.stop()
            self._enter(MatchPhase.PAUSED)

    @property
    def _race_ms(self) -> int:
        return round(1000 * (self._state.clock.now() - self._clock_zero))

    def _go_on(self) -> None:
        match self.phase:
            case MatchPhase.READY | MatchPhase.PAUSED:
                self._start()
            case MatchPhase.SCORES:
                if self.champion is None:
                    self._next_race()
                else:
                    self._start_match()
                if not self.seating.surprise:  # A new goal is looked at first.
                    self._start()
            case MatchPhase.COUNTDOWN | MatchPhase.RACING | MatchPhase.WON:
                pass
            case _:
                assert_never(self.phase)

    def _start(self) -> None:
        self._start_wanted = self._query.pending and not all(game.rules.quick for game in self.heat.games)
        if self._start_wanted:  # Best play has yet to be worked out.
            return
        if self.dealt.counts_down:
            self._count_down(COUNT_FROM)
            return
        resuming = self.phase is MatchPhase.PAUSED
        self._count_down(0)
        if not resuming:
            self.press(0)

    def _count_down(self, count: int) -> None:
        self.count = count
        if self.dealt.counts_down:
            self.counted.emit(count)
        if count:
            self._alarm.start(COUNT_SECONDS)
            self._enter(MatchPhase.COUNTDOWN)
        else:
            self.phase, self._started_ms = MatchPhase.RACING, self.heat.now_ms
            self._clock_zero = self._state.clock.now() - self.heat.now_ms / 1000
            self._follow_heat()

    def _wake(self) -> None:
        if self.phase is MatchPhase.COUNTDOWN:
            self._count_down(self.count - 1)
        elif self.phase is MatchPhase.RACING:
            self.heat.advance(self._race_ms)
            self._follow_heat()
        elif self.phase is MatchPhase.WON:
            self._enter(MatchPhase.SCORES)

    def _follow_heat(self) -> None:
        heat = self.heat
        if heat.over:
            self._finish()
            return
        if heat.now_ms >= self._weighed_ms + _WEIGH_MS:
            self._weigh()
        tick_ms = (heat.now_ms // _TICK_MS + 1) * _TICK_MS if self.dealt.timed else None
        if due_ms := [moment for moment in (tick_ms, heat.next_ms()) if moment is not None]:
            self._alarm.start(max(1, min(due_ms) - self._race_ms) / 1000)
        self.changed.emit()

    def _finish(self) -> None:
        winners = self.heat.winners
        if self.dealt.is_match and len(winners) == 1:
            self.score[winners[0]] += 1
            if self.seating.even and not self.seating.surprise:
                self.seating = evened(self.seating, winners[0], self.heat.last)
        self.phase = MatchPhase.WON
        self._alarm.start(WINNERS_SECONDS)
        self.results.record(self.dealt, self.heat)
        self._weigh()
        self.won.emit()
        self.seating_changed.emit()
        self.changed.emit()

    def _enter(self, phase: MatchPhase) -> None:
        self.phase = phase
        self.changed.emit()

    @property
    def _next_race_number(self) -> int:
        return self.race_number + 1 if self.heat.over else self.race_number

    def _next_race(self) -> None:
        self.race_number = self._next_race_number
        self._line_up()

    def _start_match(self) -> None:
        self.score, self.race_number = [0] * len(self.seating.sides), 1
        self._line_up()

    def _offer_undo(self, name: str, message: str) -> None:
        """Offers a way back to the seats and the score as they now are."""
        seating, score, decided = self.seating, list(self.score), self.champion is not None
        race_number = self._next_race_number

        def restore() -> None:
            self.seating, self.score, self.race_number = seating.following(self.seating.rules), score, race_number
            if decided:
                self._start_match()
            else:
                self._line_up()
            self.seating_changed.emit()

        self._state.undo.offer(name, restore, message)

    def _offer_match_back(self) -> None:
        if any(self.score) and self.champion is None:
            self._offer_undo("starting a new match", "A new match has begun.")

    def _line_up(self, rules: Rules | None = None) -> None:
        self._alarm.stop()
        drawn, dice = deal(self.seating, self.dealt.rules)
        self.dealt = self.seating.dealt(rules or drawn)
        self.heat = PlayedHeat(self.dealt, dice, self.records.paces_ms(self.dealt))
        self.results = RaceResults(self._state.job_queue, self.records)
        self.results.reviewed.connect(self.changed.emit)
        self.race_chances, self.match_chances = [], []
        self.phase, self._start_wanted = MatchPhase.READY, False
        games = (by_hand(self.dealt.rules), *(game.rules for game in self.heat.games))
        self._query.ask(*(job(outlook, rules) for rules in games if self.dealt.timed))
        self.lined_up.emit()
        self._learn_outlooks()

    def _learn_outlooks(self) -> None:
        self.outlooks = {known.rules: known for known in self._query.values if known}
        for game in self.heat.games:
            game.outlook = self.outlooks.get(game.rules)
        self._weigh()
        self.outlooks_learnt.emit()
        self.changed.emit()
        if self._start_wanted:
            self._start()

    def _weigh(self) -> None:
        self._weighed_ms = self.heat.now_ms
        self.race_chances, self.match_chances = [], []
        if self.showing_odds and self.dealt.is_match and all(self._query.values):
            needed = [self.seating.first_to - wins for wins in self.score]
            self.race_chances, self.match_chances = self.heat.race_and_match_chances(self.outlooks, needed)
