"""A run in the terminal: progress while it lasts, and what it has so far on Ctrl+C."""

import contextlib
import locale
import time
from dataclasses import dataclass

from rich.console import Console

from tenzi_gui.cli.report import Timing
from tenzi_gui.engine.experiment import MAX_SEED, MAX_TRIALS, AnyExperiment
from tenzi_gui.engine.runner import MAX_THREADS, Runner, Snapshot, cores, new_seed
from tenzi_gui.text.reading import read_whole

_QUIET_SECONDS = 0.5


def decimal_mark() -> str:
    with contextlib.suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    return "," if locale.localeconv()["decimal_point"] == "," else "."


def read_seed(text: str | None) -> int:
    return new_seed() if text is None else read_whole(text, "The seed", 0, MAX_SEED, decimal_mark())


@dataclass
class Simulation:
    """The simulation that a command was asked for, which may have no trials."""

    trials: int
    seed: int
    threads: int
    interrupted: bool = False

    @classmethod
    def read(cls, trials: str | None, seed: str | None, threads: int | None) -> "Simulation":
        count = 0 if trials is None else read_whole(trials, "The number of trials", 1, MAX_TRIALS, decimal_mark())
        workers = cores() if threads is None else read_whole(str(threads), "The number of threads", 1, MAX_THREADS)
        return cls(count, read_seed(seed), workers)

    def run(self, experiment: AnyExperiment) -> tuple[Snapshot, Timing | None]:
        runner = Runner(Snapshot.empty(experiment, self.seed), self.threads)
        started = time.perf_counter()
        try:
            runner.run_to(self.trials)
            if not runner.wait(_QUIET_SECONDS):
                self._follow(runner)
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            seconds = time.perf_counter() - started
            runner.join()
        return runner.snapshot, Timing(self.seed, seconds) if self.trials else None

    def _follow(self, runner: Runner) -> None:
        from rich.progress import Progress  # Slow to import, and most runs end before it is needed.

        console = Console(stderr=True)
        with Progress(console=console, transient=True, auto_refresh=False, disable=not console.is_terminal) as bar:
            task = bar.add_task("Simulating (Ctrl+C stops)", total=self.trials)
            while not runner.wait(0.2):
                bar.update(task, completed=runner.snapshot.trials, refresh=True)
