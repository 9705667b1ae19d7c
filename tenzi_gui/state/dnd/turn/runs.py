"""The runs of the Turn page: single turns, or whole fights, of the builds in a line-up."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import cast

from tenzi_gui.dnd.lineup import Build, Lineup
from tenzi_gui.dnd.plan import MAX_ROUNDS
from tenzi_gui.dnd.simulate.story import FightStory, TurnStory
from tenzi_gui.dnd.turn import NEVER_DROPS, TOO_LONG, Fight
from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.jobs.worker import job, solve
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.roll import OUT_OF_REACH
from tenzi_gui.state.answers import NoAnswer
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.run.session import Session
from tenzi_gui.text.errors import InputError

Story = TurnStory | FightStory
Compared = Together[Build | Fight]

_NO_AC = "The AC is secret, so the table gives totals to hit, and the odds take all but a natural 1 for a hit."


class Counting(StrEnum):
    """What a trial is. Each value is the key of its measure."""

    DAMAGE = "damage"
    ROUNDS = "rounds"


class TurnRuns:
    """One session counts damage or rounds. The other run is put by, and goes on when it is asked for again."""

    def __init__(self, state: AppState, lineup: Lineup) -> None:
        self.lineup = lineup
        self.counting = Counting.DAMAGE
        self.running: list[int] = list(range(len(lineup.builds)))
        """The builds in the run. One that never drops the target has no fights."""
        self.changed: Event[[]] = Event()
        """The line-up, or what is counted, has changed."""
        self.session: Session[Compared, Story] = Session(state, Together(lineup.builds))
        self._state = state
        self._put_by: Snapshot | None = None
        self._damage: Query[list[Distribution | None]] = Query(state.job_queue, secret=False)
        self._rounds: Query[list[Distribution | None]] = Query(state.job_queue)
        self._fights: dict[int, Fight] = {}
        self._damage.answered.connect(self._set_up)
        self._rounds.answered.connect(self.session.changed.emit)
        self.set_on_screen(False)
        self._set_up()

    def set_on_screen(self, on_screen: bool) -> None:
        self._damage.suspend(not on_screen)
        self._rounds.suspend(not on_screen)

    def show(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self._set_up()
        self.changed.emit()

    def count(self, counting: Counting) -> None:
        if counting is Counting.ROUNDS and not self._fights:
            self._state.notify(self.why_no_fight(self.lineup.focus))
        elif counting is not self.counting:
            self.counting = counting
            resumed, self._put_by = self._put_by, self.session.snapshot
            self._set_up(resumed)
        self.changed.emit()

    def open_run(self, snapshot: Snapshot) -> None:
        parts = cast(Compared, snapshot.experiment).parts
        builds = [
            replace(part.turn, target=replace(part.turn.target, hp=part.hp)) if isinstance(part, Fight) else part
            for part in parts
        ]
        self.lineup = Lineup.of(builds, self.lineup.target.hp)
        self.counting = Counting.ROUNDS if isinstance(parts[0], Fight) else Counting.DAMAGE
        self._set_up(snapshot)
        self.changed.emit()

    def keepsake(self) -> Callable[[], None]:
        """A function that brings back the builds and both runs as they are now."""
        lineup, counting, snapshot, put_by = self.lineup, self.counting, self.session.snapshot, self._put_by

        def restore() -> None:
            self.lineup, self.counting, self._put_by = lineup, counting, put_by
            self._set_up(snapshot)
            self.changed.emit()

        return restore

    @property
    def on_table(self) -> int:
        """The build whose trials the table plays."""
        return self.running[self.session.playback.part]

    def key(self, build: int) -> str:
        return self.session.experiment.key_of(self.running.index(build), self.counting)

    def label(self, build: int) -> str:
        """A build's name, and its target if it has one of its own."""
        name, own_target = self.lineup.names[build], self.lineup.own_target(build)
        return f"{name} ({own_target})" if own_target else name

    def series(self) -> list[Series]:
        return [self.session.series(self.key(build), self.label(build)) for build in self.running]

    def exact_damage(self, build: int) -> Distribution | None:
        odds = self._damage.values[build]
        return odds[0] if odds and not self._state.concealed else None

    def exact_rounds(self, build: int) -> Distribution | None:
        odds = dict(zip(self._fights, self._rounds.values, strict=True)).get(build)
        return odds[0] if odds else None

    def why_no_fight(self, build: int) -> str:
        """Why a build's rounds are not counted; nothing if they can be."""
        if build in self._fights:
            return ""
        odds = self._damage.values[build]
        return TOO_LONG if odds and odds[0] and odds[0].maximum != 0 else NEVER_DROPS

    def notices(self) -> list[str]:
        """What there is to say of the build that is being edited, and of the run."""
        lineup = self.lineup
        notices = [*lineup.current.notices, self.why_no_fight(lineup.focus)]
        if lineup.target.ac is None:
            notices.append(_NO_AC)
        if self.session.answer(self.key(self.on_table)) is NoAnswer.OUT_OF_REACH:
            notices.append(OUT_OF_REACH)
        if self.counting is Counting.ROUNDS and any(series.tally.count(MAX_ROUNDS) for series in self.series()):
            notices.append(TOO_LONG)
        return [notice for notice in notices if notice]

    def _set_up(self, resumed: Snapshot | None = None) -> None:
        """Have the session run what is to be counted, going on from ``resumed`` if that is a run of it."""
        builds = self.lineup.builds
        self._damage.ask(*(job(solve, build) for build in builds))
        self._fights = {index: fight for index in range(len(builds)) if (fight := self._fight(index))}
        self._rounds.ask(*(job(solve, fight) for fight in self._fights.values()))
        lost_its_fights = self.counting is Counting.ROUNDS and not self._fights
        if lost_its_fights:
            self.counting = Counting.DAMAGE
        parts: dict[int, Build | Fight] = (
            {**self._fights} if self.counting is Counting.ROUNDS else dict(enumerate(builds))
        )
        self.running = list(parts)
        compared = Together(tuple(parts.values()))
        part = self.running.index(self.lineup.focus) if self.lineup.focus in parts else 0
        if resumed and resumed.experiment == compared:
            self.session.open(resumed, part)
        self.session.set_up(compared, part)
        if lost_its_fights:
            self.changed.emit()

    def _fight(self, build: int) -> Fight | None:
        hp, odds = self.lineup.target.hp, self._damage.values[build]
        if odds and odds[0] and odds[0].mean * MAX_ROUNDS < hp:
            return None
        try:
            return Fight(self.lineup.turn(build), hp)
        except InputError:
            return None
