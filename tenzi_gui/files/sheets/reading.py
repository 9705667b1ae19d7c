"""Reads sets of results from a file or from pasted text, and says how it read them."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY
from tenzi_gui.files.expected_roll import ExpectedRoll, die_named_in
from tenzi_gui.files.sheets import sets
from tenzi_gui.files.sheets.arrangement import (
    arrangement,
    headed_by_faces,
    is_labelled,
    runs_across,
    with_groups_named,
)
from tenzi_gui.files.sheets.cells import WrongCells, distinct_in
from tenzi_gui.files.sheets.columns import instead_of, select
from tenzi_gui.files.sheets.headings import plain
from tenzi_gui.files.sheets.hints import Ambiguous, Hints, Layout
from tenzi_gui.files.sheets.sets import MAX_SETS, TOO_MANY_SETS, Extract, FoundSet
from tenzi_gui.files.sheets.sheets import Sheet
from tenzi_gui.files.sheets.survey import Selection, Survey, quoted
from tenzi_gui.files.sheets.table import Table, find_table
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import listing, printable


@dataclass(frozen=True)
class Reading:
    """``how`` is a sentence on where the results were found. ``columns`` are the numbers of those that were used."""

    sets: tuple[FoundSet, ...]
    how: str
    notices: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()


def read_results(sheets: Sequence[Sheet], should_be: ExpectedRoll, hints: Hints) -> Reading:
    """Raises ``Ambiguous`` where there are several readings, and ``InputError`` where there is none."""
    chosen = chosen_sheets(sheets, hints)
    if len(chosen) == 1:
        return _read_sheet(chosen[0], should_be, hints)
    found: list[FoundSet] = []
    notices: list[str] = []
    for sheet in chosen:
        try:
            reading = _read_sheet(sheet, should_be, hints)
        except InputError as error:
            choices = {f"Only the sheet “{one.name}”": dataclasses.replace(hints, sheet=one.name) for one in chosen}
            raise Ambiguous(f"In the sheet “{printable(sheet.name)}”: {error}", choices) from None
        found += [dataclasses.replace(one, name=f"{sheet.name} {one.name}".strip()) for one in reading.sets]
        notices += [f"{sheet.name}: {notice}" for notice in reading.notices]
        _require_limits([one.results.size for one in found])
    return Reading(tuple(found), f"The results are on {len(chosen)} sheets.", tuple(notices))


def chosen_sheets(sheets: Sequence[Sheet], hints: Hints) -> list[Sheet]:
    """The sheet that the hints name, or all that have numbers."""
    if hints.sheet:
        named = [sheet for sheet in sheets if plain(sheet.name) == plain(hints.sheet)]
        if not named:
            names = listing(f"“{printable(sheet.name)}”" for sheet in sheets if sheet.name)
            others = f"The sheets are {names}." if names else "Only a workbook has sheets."
            raise InputError(f"There is no sheet “{printable(hints.sheet)}”. {others}")
        return named
    with_numbers = [sheet for sheet in sheets if sheet.cells.are_numbers.any()]
    if not with_numbers:
        cause = "no numbers were found" if any(len(sheet.cells) for sheet in sheets) else "it is empty"
        raise InputError(f"There are no results here: {cause}.")
    return with_numbers


def _read_sheet(sheet: Sheet, should_be: ExpectedRoll, hints: Hints) -> Reading:
    table = sheet.table
    if not table.blocks or hints.layout is Layout.LIST:
        return _read_table(table, sheet.separator, should_be, hints)
    if len(table.blocks) > MAX_SETS:
        raise InputError(TOO_MANY_SETS)
    found: list[FoundSet] = []
    notices = list(table.notices)
    dice = _own_dice([name for name, _ in table.blocks], should_be)
    for (name, block), die in zip(table.blocks, dice, strict=True):
        reading = _read_table(block, sheet.separator, die, hints)
        found += [dataclasses.replace(one, name=f"{name} {one.name}".strip()) for one in reading.sets]
        notices += [f"{name}: {notice}" for notice in (*_compared_with(die, should_be), *reading.notices)]
    _require_limits([one.results.size for one in found])
    how = f"The results are in {len(table.blocks)} blocks, one above another."
    return Reading(tuple(found), how, tuple(notices), reading.columns)


def _read_table(table: Table, separator: str, should_be: ExpectedRoll, hints: Hints) -> Reading:
    table = with_groups_named(table)
    notices = list(table.notices)
    across = hints.layout in (None, Layout.TALLY) and runs_across(table, should_be)
    if hints.layout in (None, Layout.TALLY) and not table.header and headed_by_faces(table):
        across, hints = True, dataclasses.replace(hints, layout=Layout.TALLY)
    layout = hints.layout if across else arrangement(table, separator, should_be, hints)
    if layout is Layout.LIST:
        return Reading(_checked([_as_one_list(table)], should_be), "The results are one list.", tuple(notices))
    if across or layout is Layout.ROWS:
        table = _turned(table)
        notices += table.notices
    survey = Survey(table, should_be, hints)
    selection = Selection(table.columns) if layout is Layout.ROWS and not hints.columns else select(survey)
    extracts = [sets.summed(selection.values)] if layout is Layout.SUM else list(sets.extracts(selection))
    try:
        found = _checked(extracts, should_be)
    except WrongCells as error:
        if not (instead := instead_of(survey, selection)):
            raise
        raise WrongCells(f"{error} {instead[0]}", error.places, error.total, instead[1]) from None
    notices += selection.notices
    notices += [f"“{one.name}” has no results, and was left out." for one in extracts if not one.size]
    notices += [*sets.gaps(selection, table), *_left_unused(selection, table)]
    used = () if table.turned else tuple(column.number for column in (*selection.values, *selection.counts))
    return Reading(found, _how(selection, layout), tuple(notices), used)


def _as_one_list(table: Table) -> Extract:
    """Every cell in reading order, but for names at the start of the rows."""
    body = table.body
    keep = body.are_numbers | (body.columns > body.columns.min()) if is_labelled(table) else slice(None)
    return Extract("", body.where(keep))


def _turned(table: Table) -> Table:
    turned = find_table(table.body.transposed(), turned=True)
    if turned.width > MAX_SETS + 1:
        raise InputError(TOO_MANY_SETS)
    return turned


def _checked(extracts: list[Extract], should_be: ExpectedRoll) -> tuple[FoundSet, ...]:
    extracts = [extract for extract in extracts if extract.size]
    if not extracts:
        raise InputError("There are no results here: every count is 0.")
    _require_limits([extract.size for extract in extracts])
    found = []
    for extract, die in zip(extracts, _own_dice([extract.name for extract in extracts], should_be), strict=True):
        one = sets.checked(extract, die)
        found.append(dataclasses.replace(one, notices=(*_compared_with(die, should_be), *one.notices)))
    return tuple(found)


def _own_dice(names: list[str], should_be: ExpectedRoll) -> list[ExpectedRoll]:
    """Where the sets are named for different dice, as in a file of a whole polyhedral set, each gets its own."""
    dice = [die_named_in(name) for name in names]
    mixed = should_be.sides is not None and len(set(dice) - {None}) > 1
    return [die if mixed and die and die.sides != should_be.sides else should_be for die in dice]


def _compared_with(die: ExpectedRoll, should_be: ExpectedRoll) -> list[str]:
    if die is should_be:
        return []
    return [f"By its name this is a {die.name}, so it is compared with that, not with {should_be.name}."]


def _require_limits(sizes: list[int]) -> None:
    if len(sizes) > MAX_SETS:
        raise InputError(TOO_MANY_SETS)
    if sum(sizes) > MAX_RESULTS:
        raise InputError(TOO_MANY)


def _left_unused(selection: Selection, table: Table) -> list[str]:
    notices = [f"The numbers in {quoted(selection.unused)} were not used."] if selection.unused else []
    names = [column for column in table.columns if not (column.numeric or column.heading) and column.few_labels]
    if names and not selection.by and len(distinct_in(names[0].cells.codes)) > 1:
        notices.append(f"The results were not parted into sets by {quoted(names, 'or')}.")
    return notices


def _how(selection: Selection, layout: Layout | None) -> str:
    shown = selection.counts or selection.values
    sources = quoted(shown) if len(shown) <= 4 else f"{len(shown)} {'rows' if shown[0].turned else 'columns'}"
    if selection.counts:
        values = "the top row" if shown[0].turned else quoted(selection.values)
        sentence = f"This is a tally, with the values in {values} and the counts in {sources}"
    elif layout is Layout.SUM:
        return f"Each result is the total of {sources}."
    else:
        sentence = f"The results are in {sources}"
    return f"{sentence}, with a set for each {quoted(selection.by)}." if selection.by else f"{sentence}."
