"""Reads sets of results from a file or from pasted text, and says how it read them."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY
from tenzi_gui.files.expected_roll import ExpectedRoll
from tenzi_gui.files.sheets.cells import Holds
from tenzi_gui.files.sheets.choosing import dice_of, select
from tenzi_gui.files.sheets.columns import Selection, SheetColumn, named
from tenzi_gui.files.sheets.grid import Grid, name_lines, quoted
from tenzi_gui.files.sheets.hints import Hints, Layout, Unclear, WrongCells
from tenzi_gui.files.sheets.sets import Extract, FoundSet, checked, extracts, require_few, without
from tenzi_gui.files.sheets.tables import MAX_COLUMNS, ResultTable, tables_in
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count, listing

_MOST_WORDS = 8


@dataclass(frozen=True)
class FileReading:
    """The sets in a file. ``how`` says where they were found, and ``used`` has the lines and columns of each table."""

    sets: tuple[FoundSet, ...]
    how: str
    notices: tuple[str, ...] = ()
    used: tuple[tuple[range, Sequence[int]] | tuple[Sequence[int], range], ...] = ()


def read_results(sheets: Sequence[Grid], should_be: ExpectedRoll, hints: Hints) -> FileReading:
    """Raises ``Unclear`` where a person must answer, and ``InputError`` where there is no reading.

    It keeps nothing between calls, and asks nothing itself, so any number of files can be read in turn.
    """
    chosen, readings = chosen_sheets(sheets, hints), []
    for sheet, die in zip(chosen, dice_of([sheet.name for sheet in chosen], should_be), strict=True):
        try:
            readings.append(_read_sheet(sheet, die, hints))
        except InputError as error:
            if len(chosen) == 1:
                raise
            unclear = error if isinstance(error, Unclear) else Unclear(str(error), {})
            unclear.args, unclear.sheet = (f"In the sheet {quoted(sheet.name)}: {error}",), sheet.name
            for one in sorted(chosen, key=lambda one: one is sheet):
                unclear.options[f"Only the sheet {quoted(one.name)}"] = dataclasses.replace(hints, sheet=one.name)
            raise unclear from None
    reading = _joined([sheet.name for sheet in chosen], readings, f"The results are on {len(chosen)} sheets.")
    if not reading.sets:
        raise InputError("There are no results here: every count is 0, or every result was left out.")
    return dataclasses.replace(
        reading, sets=tuple(_noted(one, should_be) for one in reading.sets), used=readings[0].used
    )


def chosen_sheets(sheets: Sequence[Grid], hints: Hints) -> list[Grid]:
    """The sheet that the hints name, or all that have numbers."""
    if hints.sheet:
        names = listing(quoted(sheet.name) for sheet in sheets if sheet.name)
        sheets = [sheet for sheet in sheets if sheet.name.strip().casefold() == hints.sheet.strip().casefold()]
        if not sheets:
            others = f"The sheets are {names}." if names else "Only a workbook has sheets."
            raise InputError(f"There is no sheet {quoted(hints.sheet)}. {others}")
    if not (with_numbers := [sheet for sheet in sheets if sheet.numbers.any()]):
        cause = "no numbers were found" if any(sheet.filled.any() for sheet in sheets) else "it is empty"
        raise InputError(f"There are no results here: {cause}.")
    return with_numbers


def columns_of(table: ResultTable) -> list[SheetColumn]:
    """Its columns that are not empty. A table too wide to be anything but a list has none."""
    places = np.flatnonzero(table.body.filled.any(axis=0)).tolist()
    if len(places) > MAX_COLUMNS:
        return []
    return [SheetColumn(table.body, place, table.headings[place] if table.headings else "") for place in places]


def _noted(found: FoundSet, should_be: ExpectedRoll) -> FoundSet:
    if found.should_be == should_be or not found.should_be.sides:
        return found
    notice = f"By its name this is a {found.should_be.name}, so it is compared with that, not with {should_be.name}."
    return dataclasses.replace(found, notices=(notice, *found.notices))


def _joined(names: list[str], readings: list[FileReading], how: str) -> FileReading:
    if len(readings) == 1:
        return readings[0]
    pairs = list(zip(names, readings, strict=True))
    sets = [dataclasses.replace(one, name=f"{name} {one.name}".strip()) for name, part in pairs for one in part.sets]
    require_few(len(sets))
    if sum(one.results.size for one in sets) > MAX_RESULTS:
        raise InputError(TOO_MANY)
    notices = [f"{name}: {notice}" for name, part in pairs for notice in part.notices]
    return FileReading(tuple(sets), how, tuple(notices), tuple(area for part in readings for area in part.used))


def _read_sheet(sheet: Grid, should_be: ExpectedRoll, hints: Hints) -> FileReading:
    tables = tables_in(sheet, hints)
    names = [table.title.rstrip(":") or f"From line {table.body.places(np.array([0]))[0][0]}" for table in tables]
    readings = [_read_table(table, die, hints) for table, die in zip(tables, dice_of(names, should_be), strict=True)]
    reading = _joined(names, readings, f"The results are in {len(tables)} tables, one above another.")
    if hints.layout is Layout.LIST and len(tables) > 1 and len({one.should_be for one in reading.sets}) == 1:
        first, *others = reading.sets
        results = first.results.with_rolls(*(roll for one in others for roll in one.results.rolls))
        return dataclasses.replace(reading, sets=(dataclasses.replace(first, name="", results=results),))
    return reading


def _read_table(table: ResultTable, should_be: ExpectedRoll, hints: Hints) -> FileReading:
    body, columns = table.body, columns_of(table)
    if body.turned and hints.layout is Layout.ROWS:
        hints = dataclasses.replace(hints, layout=Layout.COLUMNS)
    selection = select(columns, should_be, hints) if columns else Selection(Layout.LIST, [])
    places = [one.index for one in (*selection.columns, selection.faces) if one] or list(range(len(body.across)))
    used = np.zeros(body.codes.shape, bool)
    used[:, places] = True
    notices = [*table.notices, *_unused(columns, selection, body)]
    words = {word.strip().casefold() for word in hints.leave_out}
    codes = [code for code, text in enumerate(body.texts) if text and text.casefold() in words] if words else []
    if len(gone := np.flatnonzero(used & np.isin(body.codes, codes))):
        notices.append(f"Left out, as you asked: {count(len(gone), 'cell')}, on {name_lines(body.places(gone)[0])}.")
        body = without(body, gone)
    parts = list(extracts(selection, body)) if columns else [Extract("", np.flatnonzero(body.filled))]
    require_few(len(parts))
    dice = dice_of([one.name for one in parts] if selection.by or body.turned else [""] * len(parts), should_be)
    try:
        found = [checked(part, body, die) for part, die in zip(parts, dice, strict=True)]
    except WrongCells as error:
        wrong = np.unique(body.codes[used & body.filled & (body.held <= Holds.ERROR) & (body.held != Holds.STROKES)])
        texts = tuple({body.texts[code].casefold(): body.texts[code] for code in wrong}.values())
        if 0 < len(texts) <= _MOST_WORDS:
            leave_out = dataclasses.replace(hints, leave_out=hints.leave_out + texts)
            error.options[f"Leave out {listing(map(quoted, texts))}"] = leave_out
        raise
    if sum(one.results.size for one in found) > MAX_RESULTS:
        raise InputError(TOO_MANY)
    notices += [f"{quoted(one.name)} has no results, and was left out." for one in found if not one.results.size]
    rows, across = range(body.down[0], body.down[-1] + 1), body.across[places[:MAX_COLUMNS]].tolist()
    area = (across, rows) if body.turned else (rows, across)
    return FileReading(tuple(one for one in found if one.results.size), selection.sentence, tuple(notices), (area,))


def _unused(columns: Sequence[SheetColumn], selection: Selection, body: Grid) -> Iterator[str]:
    """Notices of the numbers that were not used, and of rows that have no result."""
    taken = (*selection.columns, *selection.by, selection.faces)
    others = [one for one in columns if one not in taken and (one.held >= Holds.ERROR).any()]
    if others:
        yield f"The numbers in {named(others)} were not used."
    empty = ~body.filled[:, [one.index for one in selection.columns]].any(axis=1)
    if columns and empty.any():
        for one in (one for one in others if not one.numeric):
            body.refuse(one.cells(empty & (one.held > Holds.ERROR)), "is not in the column of the other results")
        yield f"There is no result in {name_lines(body.down[empty], 'column' if body.turned else 'line')}."
