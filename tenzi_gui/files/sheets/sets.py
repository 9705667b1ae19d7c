"""Takes the sets of results out of the chosen columns, and refuses any result that the roll cannot give."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY, Results, Whole, possible
from tenzi_gui.files.expected_roll import TENS_DIE, ExpectedRoll, odds_of
from tenzi_gui.files.sheets.cells import UNCALCULATED, Holds
from tenzi_gui.files.sheets.columns import Selection, groups_of
from tenzi_gui.files.sheets.grid import Grid, name_lines
from tenzi_gui.files.sheets.hints import Layout
from tenzi_gui.files.sheets.tables import MAX_SETS, TOO_MANY_SETS
from tenzi_gui.text.errors import InputError

_ENOUGH_TO_TELL_A_TENS_DIE = 5
_RARE = 1e-6


@dataclass(frozen=True)
class FoundSet:
    """One set of results from a file. ``name`` is empty where the file gives none."""

    name: str
    results: Results
    should_be: ExpectedRoll
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Extract:
    """The indices of one set's cells, as yet unchecked. Each may have a count, or a row of ``parts`` to add up."""

    name: str
    cells: Whole
    counts: Whole | None = None
    parts: Whole | None = None


def extracts(selection: Selection, body: Grid) -> Iterator[Extract]:
    """The sets, in the order of the file. Only the filled cells of ``body`` are taken."""
    filled, columns = body.filled, selection.columns
    places = [column.index for column in columns]
    if selection.layout in (Layout.LIST, Layout.ROWS, Layout.SUM):
        cells = np.arange(len(body))[:, None] * len(body.across) + places
        taken = filled[:, places]
    if selection.layout is Layout.LIST and not selection.by:
        yield Extract("", cells[taken])
        return
    if selection.layout is Layout.ROWS:
        require_few(len(body))
        for row, line in enumerate(body.down):
            words = [text for place, text in enumerate(body.row(row)[: places[0]]) if text]
            yield Extract(" ".join(words).rstrip(":") or f"Line {line}", cells[row][taken[row]])
        return
    groups, names = groups_of(selection.by, len(body)), [column.label_names for column in selection.by]
    firsts = np.sort(np.unique(groups, return_index=True)[1])
    require_few(len(firsts))
    for first in firsts:
        rows = groups == groups[first]
        label = " ".join(own[column.labels[0][first]] for column, own in zip(selection.by, names, strict=True))
        if selection.layout is Layout.LIST:
            yield Extract(label, cells[rows][taken[rows]])
        elif selection.layout is Layout.SUM:
            rows &= taken.any(axis=1)
            short = rows & ~taken.all(axis=1)
            body.refuse(cells[short][taken[short]], "is in a row with an empty cell, which cannot be added up")
            yield Extract(label, cells[rows, 0], parts=cells[rows])
        else:
            for column in columns:
                name = f"{label} {column.name if len(columns) > 1 else ''}".strip()
                own = rows & filled[:, column.index]
                if faces := selection.faces:
                    body.refuse(column.cells(own & ~filled[:, faces.index]), "is a count with no value beside it")
                yield Extract(name, (faces or column).cells(own), column.cells(own) if faces else None)


def require_few(sets: int) -> None:
    if sets > MAX_SETS:
        raise InputError(TOO_MANY_SETS)


def checked(extract: Extract, body: Grid, should_be: ExpectedRoll) -> FoundSet:
    """Raises ``WrongCells`` for whatever is not a result that the roll can give."""
    cells = extract.cells
    counts = None if extract.counts is None else _counts(body, extract.counts)
    values, held = _whole(body, cells), body.held.flat[cells]
    floor = ceiling = None
    if counts is None:
        body.refuse(cells[held >= Holds.OR_MORE], "is not one number")
    else:
        floor, ceiling = (_open_end(body, cells, content) for content in (Holds.OR_LESS, Holds.OR_MORE))
        seen = counts > 0
        cells, values, held, counts = cells[seen], values[seen], held[seen], counts[seen]
    if extract.parts is not None:
        values = _whole(body, extract.parts.ravel()).reshape(extract.parts.shape).sum(axis=1)
    size = len(cells) if counts is None else int(counts.sum())
    values, should_be, notices = _as_marked(body, cells, values, should_be, size)
    exact = odds_of(should_be)
    large = (held == Holds.THOUSANDS) & possible(exact, 1000 * values)
    body.refuse(cells[large & possible(exact, values)], "may be in thousands, or have three decimals")
    values = np.where(large, 1000 * values, values)
    reason = "is not a result" if extract.parts is None else "starts a row whose total is not a result"
    body.refuse(cells[~possible(exact, values)], f"{reason} that {should_be.name} can give")
    if (rare := (values < exact.quantile(_RARE)) | (values > exact.quantile(1 - _RARE))).any():
        where = name_lines(body.places(cells[rare])[0])
        notices.append(f"Check {where}: {values[rare][0]:,} is possible, but rarer than one in a million.")
    if counts is None:
        results = Results(tuple(values.tolist()))
    else:
        results = Results((), tuple(zip(values.tolist(), counts.tolist(), strict=True)), floor, ceiling).tallied()
    return FoundSet(extract.name, results, should_be, tuple(notices))


def without(body: Grid, cells: Whole) -> Grid:
    """The same with these cells emptied."""
    codes = body.codes.copy()
    codes.flat[cells] = 0
    return dataclasses.replace(body, codes=codes)


def _whole(body: Grid, cells: Whole) -> Whole:
    held, codes = body.held.flat[cells], body.codes.flat[cells]
    errors = cells[held == Holds.ERROR]
    if len(errors) and body.texts[body.codes.flat[errors[0]]].startswith(("=", UNCALCULATED)):
        body.refuse(errors, "is a formula with no saved value: open the file in a spreadsheet, and save it again")
    body.refuse(errors, "is a spreadsheet’s error, not a number")
    body.refuse(cells[held < Holds.ERROR], "is not a number")
    body.refuse(cells[held == Holds.FRACTION], "is not a whole number that dice can give")
    return body.values[codes].astype(np.int64)


def _counts(body: Grid, cells: Whole) -> Whole:
    held, values = body.held.flat[cells], body.values[body.codes.flat[cells]]
    body.refuse(cells[~np.isin(held, (Holds.WHOLE, Holds.THOUSANDS, Holds.STROKES)) | (values < 0)], "is not a count")
    if len(cells) > 2 and values.max() > 100 and all(set(f"{value:.0f}") == {"1"} for value in values):
        body.refuse(cells[values > 1], "may be tally marks or a number")
    if (held == Holds.THOUSANDS).all():
        body.refuse(cells, "may be in thousands, or have three decimals")
    values = np.where(held == Holds.THOUSANDS, 1000 * values, values)
    if values.sum() > MAX_RESULTS:
        raise InputError(TOO_MANY)
    return values.astype(np.int64)


def _open_end(body: Grid, cells: Whole, content: Holds) -> int | None:
    """The value of a row such as "10 or more", which must be the tally's furthest."""
    marked, values = body.held.flat[cells] == content, body.values[body.codes.flat[cells]]
    if not marked.any():
        return None
    end = int(values.max() if content is Holds.OR_MORE else values.min())
    body.refuse(cells[marked & ((values != end) | (values[~marked] == end).any())], "overlaps another row of the tally")
    return end


def _as_marked(
    body: Grid, cells: Whole, values: Whole, should_be: ExpectedRoll, size: int
) -> tuple[Whole, ExpectedRoll, list[str]]:
    """The values of dice that are marked 0 to 9, 00 to 90 or 00 to 99, and the roll to compare them with."""
    in_tens, notices = not (values % 10).any(), []
    if should_be.sides == 10 and in_tens and 10 < values.max(initial=0) < 100:
        return np.where(values == 0, 10, values // 10), should_be, ["10 to 90 were read as 1 to 9, and 00 as 10."]
    if should_be.sides == 100 and in_tens and size >= _ENOUGH_TO_TELL_A_TENS_DIE:
        should_be = ExpectedRoll(TENS_DIE)
        notices.append("Every result is a multiple of ten, so they are compared with a tens die, marked 00 to 90.")
    highest = should_be.zero_stands_for
    if highest and (values == 0).any():
        if (values == highest).any():
            body.refuse(cells[values == 0], f"cannot stand for {highest}, since {highest} is among the results too")
        values = np.where(values == 0, highest, values)
        notices.append(f"{'0' if highest == 10 else '00'} was read as {highest}.")
    return values, should_be, notices
