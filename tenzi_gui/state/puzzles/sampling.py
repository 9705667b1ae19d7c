"""Draws samples on a worker thread, slowly enough to watch them pile up."""

import contextlib
import functools
import math
import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.dice import Abandoned
from tenzi_gui.engine.distribution import Distribution, Floats
from tenzi_gui.engine.experiment import AnyExperiment, Measure
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.engine.stats.sample_odds import solve_samples
from tenzi_gui.engine.stats.samples import MAX_SAMPLE_SIZE, MAX_SAMPLES, Samples, sample_rows
from tenzi_gui.state.answers import Answer, NoAnswer, value_of
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.clock import Alarm
from tenzi_gui.state.events import Event
from tenzi_gui.state.job_queue import Query
from tenzi_gui.text.errors import require_range

_TICK_SECONDS = 0.04
_TICKS = 40  # A draw of many samples is shown in about this many steps.
TAIL = 2e-4
"""Outcomes this far out are too rare to leave room for."""


@dataclass(frozen=True)
class SamplePlan:
    """What samples are taken of, and how many trials each holds."""

    experiment: AnyExperiment
    measure: Measure
    seed: int
    size: int = 30

    def __post_init__(self) -> None:
        require_range("The size of a sample", self.size, 1, MAX_SAMPLE_SIZE)


@dataclass(frozen=True, eq=False)
class Coverage:
    """Each sample's 95% interval, and whether it holds the exact mean, if that is known."""

    lows: Floats
    highs: Floats
    covers: NDArray[np.bool_] | None


class Sampling:
    """The samples of one plan, which grow towards ``goal``, and the exact odds that go with them."""

    def __init__(self, state: AppState, plan: SamplePlan) -> None:
        self.changed: Event[[]] = Event()
        self.plan = plan
        self.samples = Samples.none(plan.size)
        self.goal = 0
        self._state = state
        self._reached: list[float] = []
        self._odds: Query[tuple[Distribution, Distribution]] = Query(state.job_queue)
        self._next_tick = Alarm(state.clock, self._tick)
        self._stopped = threading.Event()
        self._workers: list[threading.Thread] = []
        self._steps: deque[Samples] = deque()
        self._odds.answered.connect(self.changed.emit)
        state.closing.connect(self._close)

    @property
    def drawing(self) -> bool:
        return len(self.samples) < self.goal

    @property
    def answer(self) -> Answer[tuple[Distribution, Distribution]]:
        return next(iter(self._odds.answers), NoAnswer.PENDING)

    @property
    def trial_odds(self) -> Distribution | None:
        return odds[0] if (odds := value_of(self.answer)) else None

    @property
    def total_odds(self) -> Distribution | None:
        return odds[1] if (odds := value_of(self.answer)) else None

    def reach(self) -> list[float]:
        """The lowest and highest single trials to leave room for, if any are known.

        They only ever move apart, and outlast a change of size or seed, so that an axis can stand still on them.
        """
        means = self.samples.means
        seen = [*self._reached, *([means.min(), means.max()] if len(means) else [])]
        if odds := self.trial_odds:
            seen += [odds.quantile(TAIL), odds.quantile(1 - TAIL)]
        elif not self._reached:
            seen += self.samples.newest.tolist()
        self._reached = [min(seen), max(seen)] if seen else []
        return self._reached

    def coverage(self) -> Coverage | None:
        """None for samples of one trial, which give no interval."""
        solved = self._odds.value
        of_a_chance = solved is not None and (solved[0].minimum, solved[0].maximum) == (0, 1)
        if not (ends := self.samples.intervals(of_a_chance=of_a_chance)):
            return None
        (lows, highs), exact = ends, self.trial_odds
        return Coverage(lows, highs, (lows <= float(exact.mean)) & (float(exact.mean) <= highs) if exact else None)

    def enter(self) -> None:
        self._odds.ask(job(solve_samples, self.plan.experiment, self.plan.measure.key, self.plan.size))
        self.changed.emit()

    def leave(self) -> None:
        self._stop()
        self._odds.ask()

    def start(self, plan: SamplePlan) -> None:
        """Begin again, with no samples."""
        self._stop()
        if (plan.experiment, plan.measure) != (self.plan.experiment, self.plan.measure):
            self._reached = []
        self.plan, self.samples, self.goal = plan, Samples.none(plan.size), 0
        self.enter()

    def draw(self, more: int) -> None:
        if self.goal == MAX_SAMPLES:
            self._state.notify(f"At most {MAX_SAMPLES:,} samples can be drawn. Press Start again to draw more.")
            return
        goal = min(self.goal + more, MAX_SAMPLES)
        self._stop()
        self.goal, self._stopped = goal, threading.Event()
        work = functools.partial(_work, self.plan, self.samples, goal, self._steps, self._stopped)
        self._workers = [worker for worker in self._workers if worker.is_alive()]
        self._workers.append(threading.Thread(target=work, name="runner", daemon=True))
        self._workers[-1].start()
        self._next_tick.start(_TICK_SECONDS)
        self.changed.emit()

    def _tick(self) -> None:
        working = self._workers[-1].is_alive()
        if self._steps:
            self.samples = self._steps.popleft()
        elif not working:  # It failed, and its error has been reported.
            self.goal = len(self.samples)
        if self.drawing:
            self._next_tick.start(_TICK_SECONDS)
        self.changed.emit()

    def _stop(self) -> None:
        self._stopped.set()
        self._next_tick.stop()
        self.goal, self._steps = len(self.samples), deque()

    def _close(self) -> None:
        self.leave()
        for worker in self._workers:
            worker.join()


def _work(plan: SamplePlan, samples: Samples, goal: int, steps: deque[Samples], stopped: threading.Event) -> None:
    """Extend ``samples`` to the goal, and hand over each step on the way."""
    wanted = range(len(samples), goal)
    step = math.ceil(len(wanted) / _TICKS)
    handed_over = len(samples)
    with contextlib.suppress(Abandoned):
        for rows in sample_rows(plan.experiment, plan.measure.key, plan.seed, plan.size, wanted, stopped):
            for first in range(0, len(rows), step):
                samples = samples.extended(rows[first : first + step])
                if len(samples) >= min(handed_over + step, goal) or not steps:
                    steps.append(samples)
                    handed_over = len(samples)
