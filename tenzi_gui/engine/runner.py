"""Runs an experiment on worker threads. Counts depend on the seed and the number of trials alone."""

import functools
import os
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from tenzi_gui.engine.blocks import Block, block_holding
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.experiment import MAX_SEED, MAX_TRIALS, AnyExperiment, measure_keys
from tenzi_gui.engine.tally import Batch, Tally

if TYPE_CHECKING:
    from concurrent.futures import Future

MAX_THREADS = 64

Value = TypeVar("Value")

# glibc returns freed memory to the system unless it has seen a larger block freed before. Freeing one of
# nearly its 32 MB ceiling makes it keep the blocks' scratch arrays, which doubles the rate. It is never touched.
np.empty(31 << 20, np.uint8)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A run at one moment. Trials before ``replayable_from`` were drawn from another dice stream.

    If it was counted under a rule that has since been corrected, ``outdated`` says so, and it takes no more trials.
    """

    experiment: AnyExperiment
    seed: int
    tallies: tuple[Tally, ...]
    replayable_from: int = 0
    outdated: str = ""

    @classmethod
    def empty(cls, experiment: AnyExperiment, seed: int) -> "Snapshot":
        return cls(experiment, seed, (Tally(),) * len(experiment.measures))

    @property
    def trials(self) -> int:
        return self.tallies[0].end

    def tally(self, key: str) -> Tally:
        """The counts of the measure with this key."""
        return self._by_key[key]

    @functools.cached_property
    def _by_key(self) -> dict[str, Tally]:
        return dict(zip(measure_keys(self.experiment), self.tallies, strict=True))


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MAX_THREADS, usable or 1)


def window_threads() -> int:
    """One core is left for drawing. Each thread holds its own scratch arrays, so there are never many."""
    return min(max(1, cores() - 1), 4)


def new_seed() -> int:
    """Short enough to copy from a projector."""
    return 10_000 + secrets.randbelow(90_000)


class Runner:
    """The threads that continue a run until it has counted ``goal`` trials.

    Workers simulate whole blocks in any order. One at a time folds them in, in block order, up to the goal.
    No method but ``wait`` and ``join`` waits for a thread. To reset, close it and start another.
    """

    def __init__(self, start: Snapshot, threads: int = 1) -> None:
        from concurrent.futures import Future, ThreadPoolExecutor  # Slow to import, and exact odds need no runner.

        self.snapshot, self.goal = start, start.trials
        self._workers, self._most_ahead = ThreadPoolExecutor(threads, "runner"), 2 * threads
        self._unclaimed = block_holding(start.experiment, start.trials)
        self._ready: dict[Block, list[Batch]] = {}
        self._errand: Future[Any] = Future()
        self._error: Exception | None = None
        self._folding, self._stopped, self._closed = threading.Lock(), threading.Condition(), threading.Event()

    @property
    def busy(self) -> bool:
        return self.snapshot.trials < self.goal

    def run_to(self, trials: int) -> None:
        """Stop at exactly ``trials``. If there are that many already, the snapshot will not change again."""
        with self._stopped:
            self.goal = max(self.snapshot.trials, min(trials, 0 if self.snapshot.outdated else MAX_TRIALS))
        if self.busy:
            self._workers.submit(self._work)

    def do_next(
        self, errand: Callable[[threading.Event], Value], then: Callable[[Callable[[], Value]], object]
    ) -> None:
        """Have a worker do an errand between blocks, whose scratch memory it reuses, in place of any still waiting.

        The errand is given the event that is set when the run is closed. Unless that happens, ``then`` is given a
        function that returns the errand's result, or raises its error.
        """
        stopped, closed = self._stopped, self._closed  # Through ``self``, the errand would keep a closed run's blocks.

        def deliver(done: "Future[Value]") -> None:
            with stopped:  # ``close`` waits for this, since what ``then`` uses may be destroyed straight after.
                if not (done.cancelled() or closed.is_set()):
                    then(done.result)

        self._errand.cancel()
        self._errand = self._workers.submit(errand, closed)
        self._errand.add_done_callback(deliver)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the goal was reached in time. Raises what a worker raised."""
        with self._stopped:
            self._stopped.wait_for(lambda: self._error or not self.busy, timeout)
        if self._error:
            raise self._error
        return not self.busy

    def close(self) -> None:
        """The workers give up at their next throw."""
        self._closed.set()
        self.run_to(0)
        self._workers.shutdown(wait=False, cancel_futures=True)

    def join(self) -> None:
        """Close, and wait for the workers."""
        self.close()
        self._workers.shutdown()

    def _work(self, block: Block | None = None) -> None:
        """Simulate any block that is given, fold in those that are due, and hand out the next few."""
        experiment = self.snapshot.experiment
        try:
            if block:
                dice = Dice(self.snapshot.seed, block.number, closed=self._closed)
                self._ready[block] = [Batch(values) for values in experiment.simulate(dice, block.size)]
            with self._folding:
                while (due := block_holding(experiment, self.snapshot.trials)) in self._ready and self.busy:
                    self._fold(due, self._ready[due])
                while self._unclaimed.start < self.goal and self._unclaimed.number < due.number + self._most_ahead:
                    self._workers.submit(self._work, self._unclaimed)
                    self._unclaimed = block_holding(experiment, self._unclaimed.end)
        except Exception as error:
            self._error = None if self._closed.is_set() else error
        with self._stopped:
            if self._error or not self.busy:  # Only then, so that a waiter does not take the GIL for every block.
                self._stopped.notify_all()

    def _fold(self, block: Block, batches: list[Batch]) -> None:
        before = self.snapshot
        first, last = before.trials - block.start, min(self.goal, block.end) - block.start
        if first >= last:
            return
        if last - first < block.size:
            batches = [Batch(batch.values[first:last]) for batch in batches]
        tallies = tuple(old.extended(new) for old, new in zip(before.tallies, batches, strict=True))
        after = Snapshot(before.experiment, before.seed, tallies, before.replayable_from)
        with self._stopped:
            if after.trials <= self.goal:  # Otherwise it was paused meanwhile, and the fold is done again.
                self.snapshot = after
                if after.trials == block.end:
                    del self._ready[block]


def run(experiment: AnyExperiment, seed: int, trials: int, threads: int = 1) -> Snapshot:
    """Run ``trials`` trials from the start, and wait for them."""
    runner = Runner(Snapshot.empty(experiment, seed), threads)
    try:
        runner.run_to(trials)
        runner.wait()
    finally:
        runner.join()
    return runner.snapshot


def companions(experiment: AnyExperiment, seed: int, runs: int) -> list[list[tuple[tuple[int, float], ...]]]:
    """``[measure][run]``: the running means of independent runs, as long as a second or so allows."""
    trials = max(100, min(100_000, int(50_000_000 / experiment.effort)))
    seeds = [MAX_SEED + 1 + runs * seed + index for index in range(runs)]  # Beyond any seed that a person can choose.
    curves = [[tally.curve for tally in run(experiment, other, trials).tallies] for other in seeds]
    return [list(measure) for measure in zip(*curves, strict=True)]
