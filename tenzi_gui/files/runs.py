"""Saved runs."""

import itertools
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from tenzi_gui.engine.dice import STREAM
from tenzi_gui.engine.experiment import MAX_SEED, MAX_TRIALS, measure_keys
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.tally import Tally
from tenzi_gui.files import document, lessons, setups
from tenzi_gui.files.document import FileProblem
from tenzi_gui.files.lessons import Attempt, Lesson
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.text.errors import InputError, require_range

SUFFIX = ".tenzi"

_WIDEST = 20_000_000  # Values, over all measures. More than any allowed set-up gives; it bounds the memory used.

Outcome = Annotated[int, Meta(ge=-(10**13), le=10**13)]
TrialNumber = Annotated[int, Meta(ge=0, le=MAX_TRIALS)]
TrialCount = Annotated[int, Meta(ge=1, le=MAX_TRIALS)]


class StoredMeasure(Struct):
    """The counts of one measure, as a file holds them."""

    key: str
    start: TrialNumber
    counts: dict[Outcome, TrialCount]
    first_seen: dict[Outcome, TrialNumber]
    curve: tuple[tuple[TrialCount, float], ...]
    opening: tuple[int, ...] = ()


class StoredRun(Struct, omit_defaults=True):
    """A run as its file holds it."""

    dice_stream: int
    setup: Fields
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    trials: TrialNumber
    replayable_from: TrialNumber
    measures: Annotated[list[StoredMeasure], Meta(min_length=1)]
    outdated: Annotated[str, Meta(max_length=300)] = ""
    attempt: Attempt | None = None


def save(path: Path, run: Snapshot, attempt: Attempt | None = None) -> None:
    """The ``attempt`` is the lesson that the run was made for, with its guesses."""
    document.require_replaceable(path, load)
    measures = [_stored(key, run.tally(key)) for key in measure_keys(run.experiment)]
    setup = setups.encode(run.experiment)
    stored = StoredRun(STREAM, setup, run.seed, run.trials, run.replayable_from, measures, run.outdated, attempt)
    document.write(path, "run", plain(stored))


def load(path: Path) -> Snapshot:
    return load_with_attempt(path)[0]


def load_with_attempt(path: Path) -> tuple[Snapshot, Attempt | None]:
    return _decode(path, document.read(path, "run"))


def load_run_or_lesson(path: Path) -> tuple[Snapshot, Attempt | None] | Lesson:
    fields = document.read(path, "run", "lesson")
    return lessons.decode(path, fields) if fields.get("format") == "tenzi-lab-lesson" else _decode(path, fields)


def _decode(path: Path, fields: Fields) -> tuple[Snapshot, Attempt | None]:
    """A measure that the run lacks is counted from its next trial on.

    A run from another dice stream keeps its counts. Further trials are new ones, independent of those.
    """
    with document.blaming(path):
        stored = checked(fields, StoredRun)
        experiment = setups.decode_runnable(stored.setup)
        if stored.attempt and stored.attempt.lesson.experiment() != experiment:
            raise InputError("Its lesson has another set-up.")
        require_range("“replayable_from”", stored.replayable_from, 0, stored.trials)
        keys = measure_keys(experiment)
        tallies = {measure.key: _tally(measure, stored.trials, _WIDEST // len(keys)) for measure in stored.measures}
        if len(tallies) < len(stored.measures):
            raise InputError("It lists a measure twice.")
    if unknown := [key for key in tallies if key not in keys]:
        raise FileProblem(
            f"{path.name} holds a measure that this version does not know, “{unknown[0][:40]}”. "
            "It is damaged, or was saved by a newer Tenzi Lab."
        )
    not_counted = Tally(start=stored.trials)
    replayable_from = stored.replayable_from if stored.dice_stream == STREAM and not stored.outdated else stored.trials
    in_order = tuple(tallies.get(key, not_counted) for key in keys)
    return Snapshot(experiment, stored.seed, in_order, replayable_from, stored.outdated), stored.attempt


def _stored(key: str, tally: Tally) -> StoredMeasure:
    counts = tally.by_value()
    first_seen = {value: int(tally.first_seen[value - tally.low]) for value in counts}
    return StoredMeasure(key, tally.start, counts, first_seen, tally.curve, tally.opening)


def _tally(stored: StoredMeasure, run_trials: int, widest: int) -> Tally:
    counts, trials = stored.counts, run_trials - stored.start
    if sum(counts.values()) != trials:
        raise InputError(f"Its counts add up to {sum(counts.values()):,}, not to its {trials:,} trials.")
    if stored.first_seen.keys() != counts.keys() or any(trial >= run_trials for trial in stored.first_seen.values()):
        raise InputError("“first_seen” should give a trial of the run for each value in “counts”.")
    if not trials:
        return Tally(start=stored.start)
    if len(stored.opening) > trials or not set(stored.opening) <= counts.keys():
        raise InputError("“opening” should hold the values of the first trials.")
    low, high = min(counts), max(counts)
    if high - low >= widest:
        raise InputError("Its values are spread more widely than any set-up allows.")
    if not all(counted <= trials and low <= mean <= high for counted, mean in stored.curve):
        raise InputError("“curve” should hold pairs of a number of trials and the average then.")
    if any(before >= after for (before, _), (after, _) in itertools.pairwise(stored.curve)):
        raise InputError("“curve” should be in order of trials.")
    arrays = np.zeros((2, high - low + 1), np.int64)
    for array, numbers in zip(arrays, (counts, stored.first_seen), strict=True):
        array[np.array(list(numbers)) - low] = list(numbers.values())
    total = sum(value * count for value, count in counts.items())
    return Tally(
        trials,
        total,
        low,
        counts=arrays[0],
        first_seen=arrays[1],
        curve=stored.curve,
        opening=stored.opening,
        start=stored.start,
    )
