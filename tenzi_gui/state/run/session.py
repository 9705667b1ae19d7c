"""One experiment on screen: it joins a run, its exact answers and the playback of its trials."""

import itertools
from collections.abc import Callable
from typing import Generic, TypeVar, cast

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.engine.runner import Snapshot, new_seed
from tenzi_gui.engine.series import Series
from tenzi_gui.state.answers import Answer, NoAnswer, value_of
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.state.run.exact_answers import ExactAnswers
from tenzi_gui.state.run.playback import Playback
from tenzi_gui.state.run.run_control import RunControl
from tenzi_gui.state.run.stage import Stage

Setup = TypeVar("Setup", bound=AnyExperiment)
Story = TypeVar("Story")


class Session(Generic[Setup, Story]):
    """One experiment's run, exact answers and playback. Unless ``solved``, no exact odds are asked for."""

    def __init__(self, state: AppState, experiment: Setup, *, solved: bool = True) -> None:
        self.state = state
        self.run = RunControl(self._new_run(experiment), state.pace, state.clock)
        self.exact = ExactAnswers(state.job_queue)
        self.playback: Playback[Story] = Playback(self.run, state.clock)
        self.changed = self.run.changed
        self.opened: Event[[]] = Event()
        """Another run has taken the place of the one before."""
        self.left: Event[[]] = Event()
        """It has gone off screen."""
        self._solved = solved
        self.exact.answered.connect(self.changed.emit)
        state.closing.connect(self.leave)

    @property
    def snapshot(self) -> Snapshot:
        return self.run.snapshot

    @property
    def experiment(self) -> Setup:
        return cast(Setup, self.snapshot.experiment)

    def answer(self, key: str) -> Answer[Distribution]:
        """The exact odds of a measure, as they may be shown."""
        return NoAnswer.OUTDATED if self.snapshot.outdated else self.exact.answer(key)

    def series(self, key: str, label: str = "") -> Series:
        return Series(label, self.snapshot.tally(key), value_of(self.answer(key)))

    def draws(self, *drawings: Callable[[], None]) -> None:
        """Call all of these on a change; but while trials stream in, one at a time, so that no frame is slow."""
        in_turn = itertools.cycle(drawings)
        self.run.advanced.connect(lambda: next(in_turn)())
        for drawing in drawings:
            self.changed.connect(drawing)

    def enter(self, table: Stage[Story] | None) -> None:
        """Come on screen. Only then does a session use threads or the exact worker."""
        self._activate()
        self.playback.use_table(table)

    def leave(self, *, keep_table: bool = False) -> None:
        """With ``keep_table``, dice that are at rest stay there for its return."""
        kept = keep_table and self.playback.resting
        self.run.deactivate()
        if not kept:
            self.playback.use_table(None)
        self.exact.withdraw()
        self.left.emit()

    def set_up(self, experiment: Setup, part: int = 0) -> None:
        """Another set-up starts another run. The same one, perhaps under other names, carries on."""
        if experiment != self.experiment:
            self.open(self._new_run(experiment), part)
            return
        self.run.rename(experiment)
        self.playback.show_part(part)
        self.changed.emit()

    def open(self, snapshot: Snapshot, part: int = 0) -> None:
        on_screen = self.run.active
        self.run.replace(snapshot)
        self.playback.part = part
        self.playback.clear()
        self.opened.emit()
        if on_screen:
            self._activate()
            self.playback.restart()

    def reset(self, seed: int | None = None) -> None:
        self.open(Snapshot.empty(self.experiment, self.snapshot.seed if seed is None else seed), self.playback.part)

    def resume(self) -> None:
        pace = self.state.pace
        if not self._may_go_on():
            return
        if self.snapshot.trials >= pace.stop_at:
            self.state.notify(f"The run has reached its stop at {pace.stop_at:,}. Raise the stop, or start again.")
            return
        pace.running = True
        self.repace()

    def repace(self) -> None:
        """Follow a change of speed or of the stop."""
        self.run.repace()
        self.playback.follow_pace()

    def step(self) -> None:
        if self._may_go_on():
            self.playback.step()

    def add(self, trials: int) -> None:
        if self._may_go_on():
            self.run.add(trials)
            self.playback.clear()

    def replay(self, trial: int) -> None:
        if trial < self.snapshot.replayable_from:
            self.state.notify("That trial was run by another version of the app, so it cannot be replayed.")
        else:
            self.playback.replay(trial)

    def _may_go_on(self) -> bool:
        """A run that was counted under another rule may not, and says so."""
        if self.snapshot.outdated:
            self.state.notify(self.snapshot.outdated)
        return not self.snapshot.outdated

    def _new_run(self, experiment: Setup) -> Snapshot:
        typed_seed = self.state.pace.seed
        return Snapshot.empty(experiment, new_seed() if typed_seed is None else typed_seed)

    def _activate(self) -> None:
        if self.snapshot.outdated:
            self.state.pace.running = False
        if self._solved:
            self.exact.ask(self.experiment)
        self.run.activate()
