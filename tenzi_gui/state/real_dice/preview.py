"""What a file or a paste holds, to be shown before it is used. Reading it is a job for the exact worker."""

import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tenzi_gui.engine.jobs.process import Limits
from tenzi_gui.engine.stats.fit.figures import fit
from tenzi_gui.engine.stats.fit.results import Results
from tenzi_gui.engine.stats.fit.verdict import verdict
from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.files.sheets.grid import Grid
from tenzi_gui.files.sheets.hints import Hints, Layout, Place, Unclear, WrongCells
from tenzi_gui.files.sheets.reading import FileReading, chosen_sheets, read_results
from tenzi_gui.files.sheets.sets import Extract, FoundSet, checked
from tenzi_gui.files.sheets.sheets import read_bytes, sheets_in
from tenzi_gui.text.errors import InputError

_ROWS = 200
_COLUMNS = 30
_MOST_QUESTIONS = 4
_MOST_ANSWERS = 6

READING_LIMITS = Limits(seconds=60, megabytes=2000)
"""The size of a file bounds the work, so any that is not too large is read, on a slow computer too."""


@dataclass(frozen=True)
class Source:
    """A file, or else pasted text. ``opened`` keeps an earlier reading of a file from being used again."""

    path: Path | None = None
    text: str = field(default="", repr=False)
    edits: tuple[tuple[tuple[str, Place], str], ...] = ()
    """What someone has changed in cells, by sheet and place. The file itself is left alone."""
    opened: int = field(default_factory=time.monotonic_ns)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Pasted results"


@dataclass(frozen=True)
class FileQuestion:
    """A question about a file, its options, and the index of the one that the preview takes."""

    text: str
    options: list[str]
    chosen: int


@dataclass
class Preview:
    """What was read. ``rows`` are the first rows of ``sheet``, or those near a wrong cell, by line.

    Without a ``reading`` there is a ``problem``, perhaps with ``wrong`` cells and ``remedies`` for them.
    """

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    rows: dict[int, list[str]] = field(default_factory=dict)
    questions: list[FileQuestion] = field(default_factory=list)
    reading: FileReading | None = None
    headlines: list[str] = field(default_factory=list)
    problem: str = ""
    wrong: list[Place] = field(default_factory=list)
    all_wrong_marked: bool = False
    remedies: dict[str, Hints] = field(default_factory=dict)


def preview(source: Source, should_be: ExpectedRoll, hints: Hints, answers: tuple[int, ...] = ()) -> Preview:
    """``answers`` are the options chosen for the first questions. Any later question gets its likeliest."""
    seen, sheets = Preview(), []
    try:
        sheets = [
            _edited(sheet, source) for sheet in sheets_in(read_bytes(source.path) if source.path else source.text)
        ]
        seen.sheets = [sheet.name for sheet in sheets]
        while not seen.reading:
            seen.sheet = chosen_sheets(sheets, hints)[0].name
            try:
                seen.reading = read_results(sheets, should_be, hints)
            except Unclear as question:
                asked = len(seen.questions)
                if isinstance(question, WrongCells) or asked == _MOST_QUESTIONS:
                    raise
                options = _shortlist(question.options)
                chosen = min(answers[asked] if asked < len(answers) else 0, len(options) - 1)
                seen.questions.append(FileQuestion(str(question), options, chosen))
                hints = question.options[options[chosen]]
        seen.headlines = [_headline(found) for found in seen.reading.sets]
    except WrongCells as error:
        seen.problem, seen.wrong, seen.all_wrong_marked = str(error), error.places, len(error.places) == error.total
        seen.sheet, seen.remedies = error.sheet or seen.sheet, error.options
    except InputError as error:
        seen.problem = str(error)
    for sheet in (sheet for sheet in sheets if sheet.name == seen.sheet):
        first = max(0, int(np.searchsorted(sheet.down, seen.wrong[0][0])) - _ROWS // 2) if seen.wrong else 0
        for row, codes in enumerate(sheet.codes[first : first + _ROWS, :_COLUMNS].tolist(), first):
            seen.rows[int(sheet.down[row])] = [sheet.texts[code] for code in codes]
    return seen


def _shortlist(options: dict[str, Hints]) -> list[str]:
    """The likeliest reading of each layout comes first, so that none is crowded out by the many forms of another."""
    likeliest = {hints.layout: words for words, hints in reversed(options.items())}
    return sorted(options, key=lambda words: words not in likeliest.values())[:_MOST_ANSWERS]


def _edited(sheet: Grid, source: Source) -> Grid:
    edits = {place: text for (name, place), text in source.edits if name == sheet.name}
    return sheet.edited(edits) if edits else sheet


def corrected(text: str, should_be: ExpectedRoll, in_order: bool) -> Results | str:
    """The results in a set's text, once it has been edited; or why they cannot be read."""
    if not text.strip():
        return Results()
    try:
        (sheet,) = sheets_in(text)
        if in_order:
            return checked(Extract("", np.flatnonzero(sheet.filled)), sheet, should_be).results
        reading = read_results([sheet], should_be, Hints(Layout.TALLY))
    except InputError as error:
        return str(error)
    if reading.notices or len(reading.sets) > 1:
        return " ".join(["Each line needs one value and one count.", *reading.notices])
    return reading.sets[0].results


def _headline(found: FoundSet) -> str:
    return verdict(fit(found.results.tallied(), odds_of(found.should_be)), found.should_be.subject).headline
