"""What a file or a paste holds, to be shown before it is used. Reading it is a job for the exact worker."""

import dataclasses
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tenzi_gui.engine.jobs.process import Limits
from tenzi_gui.engine.stats.fit.figures import fit
from tenzi_gui.engine.stats.fit.results import Results
from tenzi_gui.engine.stats.fit.verdict import verdict
from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.files.sheets.cells import Place, WrongCells
from tenzi_gui.files.sheets.hints import Ambiguous, Hints, Layout
from tenzi_gui.files.sheets.reading import Reading, chosen_sheets, read_results
from tenzi_gui.files.sheets.sets import Extract, FoundSet, checked
from tenzi_gui.files.sheets.sheets import Sheet, read_bytes, sheets_in
from tenzi_gui.text.errors import InputError

_ROWS = 200
_COLUMNS = 30

READING_LIMITS = Limits(seconds=60, megabytes=2000)
"""The size of a file bounds the work, so any that is not too large is read, on a slow computer too."""


@dataclass(frozen=True)
class Source:
    """A file, or else pasted text. ``opened`` keeps an earlier reading of a file from being used again."""

    path: Path | None = None
    text: str = field(default="", repr=False)
    edits: tuple[tuple[Place, str], ...] = ()
    """What someone has changed in the cells of the sheet on show. The file itself is left alone."""
    opened: int = field(default_factory=time.monotonic_ns)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Pasted results"


@dataclass
class Preview:
    """``rows`` are the first rows, or those near a wrong cell, by line. ``columns`` has the headings, by number.

    Without a ``reading`` there is a ``problem``, and perhaps ``choices`` that settle it, or ``wrong`` cells.
    """

    sheets: list[str] = field(default_factory=list)
    rows: dict[int, list[str]] = field(default_factory=dict)
    columns: dict[int, str] = field(default_factory=dict)
    reading: Reading | None = None
    headlines: list[str] = field(default_factory=list)
    problem: str = ""
    wrong: list[Place] = field(default_factory=list)
    all_wrong_marked: bool = False
    choices: dict[str, Hints] = field(default_factory=dict)


def preview(source: Source, should_be: ExpectedRoll, hints: Hints) -> Preview:
    seen = Preview()
    try:
        sheets = sheets_in(read_bytes(source.path) if source.path else source.text)
        seen.sheets = [sheet.name for sheet in sheets]
        first = chosen_sheets(sheets, hints)[0]
        if source.edits:
            edited = dataclasses.replace(first, cells=first.cells.edited(dict(source.edits)))
            sheets, first = [edited if sheet is first else sheet for sheet in sheets], edited
        seen.rows = _rows_from(first, 0)
        seen.columns = _column_names(first)
        seen.reading = read_results(sheets, should_be, hints)
        seen.headlines = [_headline(found) for found in seen.reading.sets]
    except WrongCells as error:
        seen.problem, seen.wrong, seen.all_wrong_marked = str(error), error.places, len(error.places) == error.total
        seen.choices = {"Read it that way": error.instead} if error.instead else {}
        if error.places[0][0] not in seen.rows:
            seen.rows = _rows_from(first, error.places[0][0] - _ROWS // 2)
    except InputError as error:
        seen.problem = str(error)
        seen.choices = error.choices if isinstance(error, Ambiguous) else {}
    return seen


def corrected(text: str, should_be: ExpectedRoll, in_order: bool) -> Results | str:
    """The results in a set's text, once it has been edited; or why they cannot be read."""
    if not text.strip():
        return Results()
    try:
        (sheet,) = sheets_in(text)
        if in_order:
            return checked(Extract("", sheet.cells), should_be).results
        reading = read_results([sheet], should_be, Hints(Layout.TALLY))
    except InputError as error:
        return str(error)
    if reading.notices or len(reading.sets) > 1:
        return " ".join(["Each line needs one value and one count.", *reading.notices])
    return reading.sets[0].results


def _rows_from(sheet: Sheet, first_line: int) -> dict[int, list[str]]:
    cells = sheet.cells.where(slice(np.searchsorted(sheet.cells.lines, first_line), None))
    end = np.append(cells.row_starts, len(cells))[: _ROWS + 1][-1]
    shown = cells.where(slice(end))
    shown = shown.where(shown.columns < _COLUMNS)
    width = int(shown.columns.max(initial=0)) + 1
    rows: dict[int, list[str]] = {}
    for line, column, text in zip(shown.lines.tolist(), shown.columns.tolist(), shown.texts(), strict=True):
        rows.setdefault(line, [""] * width)[column] = text
    return rows


def _column_names(sheet: Sheet) -> dict[int, str]:
    table = sheet.table
    return {column.number: column.name for column in table.columns} if table.width <= 100 else {}


def _headline(found: FoundSet) -> str:
    return verdict(fit(found.results.tallied(), odds_of(found.should_be)), found.should_be.subject).headline
