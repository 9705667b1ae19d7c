"""Decides which trials of a run the table or its wall plays, and when.

At a watching speed, they play the next trials to be counted, and have them counted, in order, as they end. Once
the count outruns them, each batch is the newest trials that have been counted.
"""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from tenzi_gui.engine.experiment import MAX_TRIALS
from tenzi_gui.state.clock import Clock
from tenzi_gui.state.events import Event
from tenzi_gui.state.run.run_control import RunControl
from tenzi_gui.state.run.stage import Role, Stage, Trial, WallStage
from tenzi_gui.text.writing import count, roughly

Story = TypeVar("Story")

_SAMPLE_SECONDS = 2.0  # To play a sample in. With its lingering, none is on show for over three seconds.
_LINGER_SECONDS = 0.8
_ONE_THROW_SECONDS = 0.5
_QUICKEST_ROLL = 0.1  # To go faster than this, a sample skips rolls.
_REPLAY_TEMPO = 1.5
_HEAVY_EFFORT = 100_000  # Thousands of dice a trial, whose stories are slow to tell.
_TABLES_IF_HEAVY = 4
_FEW = 10  # Until a paused run has so many trials, it shows only its last.


class Playback(Generic[Story]):
    """What a table is playing of a run.

    Where several experiments run side by side, it plays the trials of one ``part``. Each story goes through
    ``retell``, which can add dice that the run does not count, such as the damage of an attack.
    """

    def __init__(self, run: RunControl, clock: Clock) -> None:
        self.tables_changed: Event[[]] = Event()
        """There may be room for another number of tables."""
        self.part = 0
        self.retell: Callable[[Any], Story] = lambda story: story
        self._run, self._pace, self._clock = run, run.pace, clock
        self._table: Stage[Story] | None = None
        self._request: object | None = None
        self._steps = 0
        self._by_hand = False
        self._held_up = False
        self._asked_for = (Role.NEXT, 1)  # The role of the latest trials to be fetched, and the number of tables.
        run.arrived.connect(self._arrive)
        run.advanced.connect(self.drive)

    @property
    def tables(self) -> int:
        """How many trials are played at once at this speed."""
        return self._most_tables if self._run.hurrying else min(self._pace.gear.tables, self._most_tables)

    @property
    def resting(self) -> bool:
        return not (self._run.moving or self._request or (self._table and self._table.busy))

    @property
    def _most_tables(self) -> int:
        if not self._wall:
            return 1
        heavy = self._run.snapshot.experiment.effort > _HEAVY_EFFORT
        return min(self._wall.capacity, _TABLES_IF_HEAVY) if heavy else self._wall.capacity

    def speed_in_words(self) -> str:
        """Such as "1 table, 1 roll a second" or "200 games a second"."""
        pace, wall = self._pace, self._wall
        noun = wall.noun if wall else "trial"
        if pace.rate == math.inf:
            return "Full speed"
        if not pace.watching:
            return f"{roughly(pace.rate)} {noun}s a second"
        tables, rolls = min(pace.gear.tables, self._most_tables), pace.gear.rolls_a_second
        if wall and tables > 1 and not wall.roll_by_roll:
            return f"{tables} tables, every {noun} shown"
        rhythm = "a roll every 2 seconds" if rolls == 0.5 else f"{rolls:g} {'roll' if rolls == 1 else 'rolls'} a second"
        return f"{count(tables, 'table')}, {rhythm}"

    def use_table(self, table: Stage[Story] | None) -> None:
        if table and table is self._table and table.trial:  # It carries on from where it was left.
            self.follow_pace()
            return
        self.clear()
        for event, listener in self._wiring():
            event.disconnect(listener)
        self._table = table
        if table:
            table.running = lambda: self._run.moving
        for event, listener in self._wiring():
            event.connect(listener)
        self.tables_changed.emit()
        self.restart()

    def show_part(self, part: int) -> None:
        if part != self.part:
            self.part = part
            self.restart()

    def clear(self) -> None:
        self._request, self._steps, self._by_hand, self._held_up = None, 0, False, False
        if self._wall:
            self._wall.clear()
        if self._table:
            self._table.clear()

    def restart(self) -> None:
        """Clear the table, and show where the run is: its next trials if it is going, or else its last."""
        self.clear()
        if self._run.moving:
            self.drive()
        else:
            self._show_last()

    def step(self) -> None:
        """Pause, and play one roll. Called again before the dice settle, it hurries them."""
        if self._run.moving:
            self._run.pause()
        trial = self._table.trial if self._table else None
        if not self._steps and (not trial or self._asked_for not in ((Role.NEXT, 1), (Role.REPLAY, 1))):
            self.clear()
        if self._table:
            self._steps += 1
            self._table.hurry()
            self.drive()

    def replay(self, number: int) -> None:
        self.clear()
        self._fetch(range(number, number + 1), Role.REPLAY)

    def follow_pace(self) -> None:
        """Go on at a new speed. If that calls for other tables, change to them at once."""
        if self._pace.running:
            self._held_up = False
            wanted = (Role.SAMPLE if self._run.hurrying else Role.NEXT, self.tables)
            if self._asked_for[0] is not Role.REPLAY and self._asked_for != wanted:
                self._request, self._steps = None, 0
                self._fetch_next()
        self.drive()

    def drive(self) -> None:
        """Give the table or the wall its next thing to do, if it is ready for one."""
        table, wall = self._table, self._wall
        if not table or not self._run.active or self._request or table.busy or (wall and wall.busy):
            return
        if self._run.hurrying and self._asked_for[0] is Role.NEXT:
            self._fetch_next()
        elif wall and wall.ended < len(wall.trials):
            self._advance_wall(wall)
        elif table.trial and not table.finished:
            self._advance_table(table, table.trial)
        else:
            self._fetch_next()

    @property
    def _wall(self) -> WallStage[Story] | None:
        return self._table.wall if self._table else None

    def _wiring(self) -> list[tuple[Event[Any], Callable[..., None]]]:
        table, wall = self._table, self._wall
        wiring: list[tuple[Event[Any], Callable[..., None]]] = []
        if table:
            wiring += [(table.landed, self._count), (table.rested, self.drive)]
            wiring += [(table.held_up, self._hold_up), (table.dismissed, self.restart)]
        if wall:
            wiring += [(wall.landed, self._count_wall), (wall.rested, self.drive), (wall.picked, self._enlarge)]
            wiring += [(wall.resized, self._follow_room)]
        return wiring

    def _follow_room(self) -> None:
        """A wall that has gained or lost room is dealt again, so that it has the tables that the speed names."""
        self.tables_changed.emit()
        role, tables = self._asked_for
        if role is Role.NEXT and tables not in (1, self.tables):
            self.follow_pace()

    def _shown(self) -> Trial[Story] | None:
        """The trial on the table, or the last on the wall."""
        if self._wall and self._wall.trials:
            return self._wall.trials[-1]
        return self._table.trial if self._table else None

    def _advance_table(self, table: Stage[Story], trial: Trial[Story]) -> None:
        pace = self._pace
        if not (self._steps or pace.running or (trial.role is Role.REPLAY and not self._held_up)):
            return
        self._by_hand = self._steps > 0
        self._steps = max(0, self._steps - 1)
        if self._by_hand:
            table.advance(1.0)
        elif pace.running and pace.watching and (trial.role is Role.NEXT or pace.gear.tables == 1):
            table.advance(pace.gear.rolls_a_second * table.roll_seconds)
        else:
            table.advance(_REPLAY_TEMPO)
        if self._steps:
            table.hurry()

    def _advance_wall(self, wall: WallStage[Story]) -> None:
        if wall.trials[0].role is Role.SAMPLE:
            seconds = min(_ONE_THROW_SECONDS, _SAMPLE_SECONDS / wall.longest)
            rolls = math.ceil(_QUICKEST_ROLL / seconds)
            wall.advance(rolls, rolls * seconds, _LINGER_SECONDS + (_SAMPLE_SECONDS - seconds * wall.longest) / 2)
        elif self._pace.running:
            seconds = 1 / self._pace.gear.rolls_a_second
            wall.advance(1, seconds if wall.roll_by_roll else _ONE_THROW_SECONDS, _LINGER_SECONDS + 2 * seconds)

    def _fetch_next(self) -> None:
        pace, goal = self._pace, self._run.goal
        if self._steps:
            self._fetch(range(goal, min(goal + 1, MAX_TRIALS)), Role.NEXT)
        elif self._run.hurrying:
            newest, shown = self._newest(self.tables), self._shown()
            seen = shown and shown.role is not Role.REPLAY and shown.number >= newest.start
            if len(newest) == self.tables and not seen:
                self._fetch(newest, Role.SAMPLE)
        elif pace.running:
            self._fetch(range(goal, min(goal + self.tables, pace.stop_at)), Role.NEXT)

    def _newest(self, most: int) -> range:
        """The last trials to have been counted, of those that can be replayed."""
        snapshot = self._run.snapshot
        return range(max(snapshot.replayable_from, snapshot.trials - most), snapshot.trials)

    def _arrive(self) -> None:
        replaying = self._asked_for[0] is Role.REPLAY and (self._request or (self._table and not self._table.finished))
        if not replaying:
            self._show_last()

    def _show_last(self) -> None:
        many = self._most_tables if self._run.snapshot.trials >= _FEW else 1
        self._fetch(self._newest(many), Role.LAST)

    def _hold_up(self) -> None:
        self._held_up = True
        if self._run.moving:
            self._run.pause()
        self._request = None

    def _enlarge(self, trial: Trial[Story]) -> None:
        """Replay one of the wall's trials. In a run that is going, the rest of the batch ends unseen."""
        last = self._shown()
        if last and last.role is Role.NEXT and self._pace.running:
            self._run.count_to(min(last.number + 1, self._pace.stop_at))
        self.clear()
        self._asked_for = (Role.REPLAY, 1)
        self._begin([Trial(trial.number, Role.REPLAY, trial.story, trial.seed)])

    def _fetch(self, numbers: range, role: Role) -> None:
        """Have a worker replay some trials. Only the latest request is put on show."""
        if not (numbers and self._table and self._run.active):
            return
        request = self._request = object()
        self._asked_for = (role, 1 if self._steps or role is Role.REPLAY else self.tables)
        seed = self._run.snapshot.seed

        def send() -> None:
            if request is self._request:
                self._run.replay(numbers, self.part, deliver)

        def deliver(stories: Callable[[], list[Story]]) -> None:
            if request is not self._request:
                return
            self._request = None
            try:
                told = zip(numbers, map(self.retell, stories()), strict=True)
            except Exception:
                self._run.pause()
                self.clear()
                raise
            self._begin([Trial(number, role, story, hash((seed, number))) for number, story in told])

        self._clock.after(0, send)  # After the repaint, which a long replay in plain Python would slow.

    def _begin(self, trials: list[Trial[Story]]) -> None:
        table, wall = self._table, self._wall
        assert table
        if wall and len(trials) > 1:
            if table.trial:
                table.clear()
            wall.begin(trials)
        else:
            if wall:
                wall.clear()
            if table.busy:
                table.clear()
            table.begin(trials[0])
        if trials[0].role is Role.LAST:
            (wall if wall and wall.trials else table).conclude()
        self.drive()

    def _count(self) -> None:
        """The stop may have been lowered meanwhile. Only a step goes past it."""
        if self._table and (trial := self._table.trial) and trial.role is Role.NEXT:
            counted = trial.number + 1
            self._run.count_to(counted if self._by_hand else min(counted, self._pace.stop_at))

    def _count_wall(self) -> None:
        if (wall := self._wall) and wall.trials[0].role is Role.NEXT:
            self._run.count_to(min(wall.trials[0].number + wall.ended, self._pace.stop_at))
