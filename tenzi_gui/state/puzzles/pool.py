"""A class's saved runs, read on a worker thread and pooled."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.experiment import AnyExperiment, measure_keys
from tenzi_gui.files import runs
from tenzi_gui.files.document import FileProblem
from tenzi_gui.files.lessons import Attempt, Lesson
from tenzi_gui.kinds import setup_caption
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.state.run.exact_answers import ExactAnswers
from tenzi_gui.text.errors import InputError

MAX_RUNS = 200


@dataclass(frozen=True, eq=False)
class PooledRun:
    """What is kept of one saved run. ``counts`` has a row of values and one of their counts, by measure."""

    path: Path
    experiment: AnyExperiment
    seed: int
    trials: int
    counts: dict[str, Floats]
    attempt: Attempt | None

    def sums(self, key: str, target: int | None) -> tuple[float, float]:
        """A measure's total, or 100 for each trial that reached the ``target``; and the number of trials."""
        values, counts = self.counts[key]
        return (values if target is None else 100 * (values >= target)) @ counts, counts.sum()


class ClassPool:
    """The ``runs`` of the set-up that most of the opened files share, and why each other file is ``left_out``.

    If they were saved from a ``lesson``, its ``guesses`` come with their files' names. Those with the same dice count.
    Its answer is hidden when they open, unless every run was saved after Reveal.
    """

    def __init__(self, state: AppState) -> None:
        self.changed: Event[[]] = Event()
        self.exact = ExactAnswers(state.job_queue)
        self.exact.answered.connect(self.changed.emit)
        self.runs: list[PooledRun] = []
        self.left_out: list[str] = []
        self.lesson: Lesson | None = None
        self.guesses: list[tuple[str, float]] = []
        self._state = state
        self._hid = False
        self._files: dict[Path, PooledRun | str | None] = {}  # A problem is a sentence; None is still to be read.
        self._reader: threading.Thread | None = None
        state.closing.connect(self._close)

    @property
    def loading(self) -> bool:
        return self._reader is not None

    def add(self, paths: Sequence[Path]) -> None:
        """A file that is here already is read afresh."""
        files = self._files | dict.fromkeys(path.absolute() for path in paths)
        if len(files) > MAX_RUNS:
            raise InputError(f"At most {MAX_RUNS} runs can be pooled, and that would make {len(files):,}.")
        self._files = files
        self._go_on()

    def clear(self) -> None:
        self._files = {}
        self._go_on()

    def stop_hiding(self) -> None:
        """Show the answers again, if it was the class's lesson that hid them."""
        if self._hid:
            self._hid = False
            self._state.set_concealed(False)

    def name_of(self, path: Path) -> str:
        """A file's name, after that of its folder if another has the same."""
        shared = sum(other.name == path.name for other in self._files) > 1
        return f"{path.parent.name}/{path.stem}" if shared else path.stem

    def _go_on(self) -> None:
        """Pool what has been read, and read the rest."""
        if not self._reader and None in self._files.values():
            self._reader = threading.Thread(target=self._read, args=(dict(self._files),), name="runner", daemon=True)
            self._reader.start()
        self._sort()
        if self.runs:
            self.exact.ask(self.runs[0].experiment)
        self.changed.emit()

    def _read(self, files: dict[Path, PooledRun | str | None]) -> None:
        read = {path: _summary(path) for path, known in files.items() if known is None and path in self._files}
        self._state.clock.after(0, lambda: self._take(read))

    def _take(self, read: dict[Path, PooledRun | str]) -> None:
        self._files = {path: read.get(path, known) for path, known in self._files.items()}
        self._reader = None
        self._go_on()

    def _sort(self) -> None:
        """Of runs with one seed, the longest holds all the dice of the others."""
        read = [self._files[path] for path in sorted(self._files)]
        self.left_out = [problem for problem in read if isinstance(problem, str)]
        sound = [run for run in read if isinstance(run, PooledRun)]
        shared = Counter(run.experiment for run in sound).most_common(1)
        by_seed: dict[int, PooledRun] = {}
        for run in sorted(sound, key=lambda run: -run.trials):
            name = self.name_of(run.path)
            if run.experiment != shared[0][0]:
                self.left_out.append(f"{name} has another set-up. {setup_caption(run.experiment)}.")
            elif (kept := by_seed.setdefault(run.seed, run)) is not run:
                twin = self.name_of(kept.path)
                self.left_out.append(f"{name} has the same dice as {twin} (seed {run.seed}), so they count once.")
        self.runs = sorted(by_seed.values(), key=lambda run: run.path)
        attempts = [(run.path, run.attempt) for run in sound if run.attempt and run.experiment == shared[0][0]]
        lessons = [attempt.lesson for _, attempt in attempts]
        before, self.lesson = self.lesson, max(lessons, key=lessons.count, default=None)
        named = [(self.name_of(path), attempt) for path, attempt in attempts if attempt.lesson == self.lesson]
        self.guesses = [(name, guess) for name, attempt in named for guess in attempt.guesses]
        if self.lesson != before and not (self._state.concealed or all(attempt.revealed for _, attempt in named)):
            self._hid = True
            self._state.set_concealed(True)

    def _close(self) -> None:
        self._files = {}
        if self._reader:
            self._reader.join()


def _summary(path: Path) -> PooledRun | str:
    try:
        run, attempt = runs.load_with_attempt(path)
    except FileProblem as problem:
        return str(problem)
    if run.outdated:
        return f"{path.name} was counted under an old rule."
    if not run.trials:
        return f"{path.name} has no trials yet."
    tallies = zip(measure_keys(run.experiment), run.tallies, strict=True)
    counts = {key: np.array([*tally.by_value().items()], float).T for key, tally in tallies if tally.trials}
    return PooledRun(path, run.experiment, run.seed, run.trials, counts, attempt)
