"""Exact jobs, done within limits in a second process: in the background for the window, and at once for the rest.

In a thread, big-integer arithmetic would hold the GIL and stall the window, and could not be stopped.
"""

import atexit
import functools
import os
import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, TypeVarTuple, assert_never, cast

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import AnyExperiment, parts_of
from tenzi_gui.engine.jobs.process import Ended, Exceeded, JobProcess, Limits, Raised, Report, Returned

Value = TypeVar("Value", covariant=True)
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True)
class Job(Generic[Value]):
    """A call to make in the worker. Equal jobs have equal answers. Make one with ``job``."""

    function: Callable[..., Value]
    arguments: tuple[object, ...]
    limits: Limits | None = None

    def within(self, limits: Limits) -> "Job[Value]":
        """The same job, for work that is allowed more than exact odds are."""
        return Job(self.function, self.arguments, limits)


def job(function: Callable[[*Arguments], Value], *arguments: *Arguments) -> Job[Value]:
    """The function must be at the top of a module, and its arguments hashable and able to be pickled."""
    return Job(function, arguments)


def solve(experiment: AnyExperiment) -> list[Distribution | None]:
    """The exact odds of each measure, small enough to pass between processes."""
    return [distribution and distribution.compact() for distribution in experiment.exact()]


class JobWorker:
    """Does one job at a time. ``deliver`` is called on a thread of its own, with this worker and each report.

    Nothing follows a report that it has ``Ended``.
    """

    def __init__(self, deliver: Callable[["JobWorker", Report], None]) -> None:
        self._jobs: queue.SimpleQueue[Job[object] | None] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, args=(deliver,), name="exact worker", daemon=True)
        self._thread.start()

    def start(self, job: Job[object]) -> None:
        self._jobs.put(job)

    def end(self) -> None:
        self._stop.set()
        self._jobs.put(None)

    def join(self) -> None:
        self._thread.join()

    def _work(self, deliver: Callable[["JobWorker", Report], None]) -> None:
        process, ending = JobProcess(), Ended(None)
        try:
            while (job := self._jobs.get()) and not self._stop.is_set():
                report = process.call(job.function, job.arguments, self._stop, job.limits)
                if isinstance(report, Ended):
                    ending = report
                    break
                deliver(self, report)
        finally:
            process.end()
            deliver(self, ending)


def exact_odds(experiment: AnyExperiment) -> list[Distribution | None]:
    """What ``experiment.exact()`` gives, with None for each measure of a part that passes the limits."""
    odds: list[Distribution | None] = []
    for part in parts_of(experiment):
        odds += within_limits(part.exact) or [None] * len(part.measures)
    return odds


def within_limits(function: Callable[[*Arguments], Value], *arguments: *Arguments) -> Value | None:
    """Wait for a call's result, or for None if it is out of reach. The call and its result must be able to be pickled.

    An ``InputError`` is raised here too. Any other failure is a ``ChildProcessError``.
    """
    process, lock = _shared_process(os.getpid())
    with lock:
        report = process.call(function, arguments)
        if isinstance(report, Ended):
            report = process.call(function, arguments)
    match report:
        case Returned(value):
            return cast(Value, value)
        case Exceeded():
            return None
        case Raised(traceback, refusal):
            raise refusal or ChildProcessError(f"Working out the exact odds failed.\n{traceback}")
        case Ended(exit_code):
            raise ChildProcessError(f"Working out the exact odds failed: its process ended with code {exit_code}.")
        case _:
            assert_never(report)


def start_by_forking() -> None:
    """Have ``within_limits`` start at once where it can. This is for the ``tenzi`` command, whose process is small."""
    process, _ = _shared_process(os.getpid())
    process.fork = sys.platform == "linux"


@functools.cache
def _shared_process(_owner: int) -> tuple[JobProcess, threading.Lock]:
    """One for each owning process, since a program that forks must not share its worker with its copies."""
    process = JobProcess()
    atexit.register(process.end)
    return process, threading.Lock()
