"""Takes the sets of results out of the chosen columns, and refuses any result that the roll cannot give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY, Results, Whole, possible
from tenzi_gui.files.expected_roll import TENS_DIE, ExpectedRoll, odds_of
from tenzi_gui.files.sheets import traits
from tenzi_gui.files.sheets.cells import Cells, distinct_in, name_lines
from tenzi_gui.files.sheets.headings import plain
from tenzi_gui.files.sheets.numbers import Kind
from tenzi_gui.files.sheets.survey import Selection, quoted
from tenzi_gui.files.sheets.table import Column, Table
from tenzi_gui.text.errors import InputError

MAX_SETS = 100
TOO_MANY_SETS = f"That is more than {MAX_SETS} sets of results, which is the limit."

_ENOUGH_TO_TELL_A_TENS_DIE = 5
_ONES = [int("1" * length) for length in range(1, 15)]


@dataclass(frozen=True)
class Extract:
    """The cells of one set, as yet unchecked. In a tally, each has a count. ``sums`` stand in for their values."""

    name: str
    cells: Cells
    counts: Whole | None = None
    sums: Whole | None = None

    @property
    def size(self) -> int:
        return len(self.cells) if self.counts is None else sum(self.counts.tolist())


@dataclass(frozen=True)
class FoundSet:
    """``name`` is empty where the file gives none."""

    name: str
    results: Results
    should_be: ExpectedRoll
    notices: tuple[str, ...] = ()


def extracts(selection: Selection) -> Iterator[Extract]:
    """The sets, in the order of the file."""
    sources = selection.counts or selection.values
    for source in sources:
        values = selection.values[0] if selection.counts else source
        cells, counts = _counted(values, source) if selection.counts else (source.cells, None)
        for label, members in _parts(cells, selection.by):
            heading = source.name if len(sources) > 1 else ""
            name = " ".join(f"{label} {heading}".split())
            yield Extract(name, cells.where(members), None if counts is None else counts[members])


def summed(columns: Sequence[Column]) -> Extract:
    """One set, with each row's total."""
    first = columns[0].cells
    for column in columns:
        _require_whole(column.cells)
        for one, other in ((column.cells, first), (first, column.cells)):
            one.refuse(~np.isin(one.rows, other.rows), "is in a row with an empty cell, which cannot be added up")
    return Extract("", first, sums=np.sum([column.cells.values for column in columns], axis=0))


def gaps(selection: Selection, table: Table) -> Iterator[str]:
    """Notices of rows that have no result. One of several columns may simply end before the others.

    Raises ``InputError`` if such a row has a number among the words, which is then a result out of its column.
    """
    body = table.body
    sources = selection.counts or selection.values
    for column in sources:
        rows = body.where(body.row_starts)
        empty = ~np.isin(rows.rows, column.cells.rows)
        if len(sources) > 1:
            empty &= rows.rows < column.cells.rows[-1]
        if empty.any():
            for strays in (other.numbers for other in table.columns if not other.numeric):
                strays.refuse(np.isin(strays.rows, rows.rows[empty]), "is not in the column of the other results")
            yield f"{quoted([column])} is empty on {name_lines(rows.lines[empty])}."


def checked(extract: Extract, should_be: ExpectedRoll) -> FoundSet:
    """Raises ``InputError``, with the line, for whatever is not a result that the roll can give."""
    cells, counts = extract.cells, extract.counts
    _require_whole(cells, open_ends=counts is not None)
    floor, ceiling = _open_end(cells, Kind.OR_LESS), _open_end(cells, Kind.OR_MORE)
    if counts is not None:
        cells, counts = cells.where(counts > 0), counts[counts > 0]
    if extract.sums is None:
        values, should_be, notices = _as_marked(cells, should_be, extract.size)
    else:
        values, notices = extract.sums, ()
    exact = odds_of(should_be)
    could_be_large = (cells.kinds == Kind.THOUSANDS) & possible(exact, 1000 * values)
    cells.refuse(could_be_large & possible(exact, values), "may be in thousands, or have three decimals")
    values = np.where(could_be_large, 1000 * values, values)
    reason = "is not a result" if extract.sums is None else "starts a row whose total is not a result"
    cells.refuse(~possible(exact, values), f"{reason} that {should_be.name} can give")
    if (rare := traits.far_out(values, exact)).any():
        where = name_lines(cells.lines[rare])
        notices += (f"Check {where}: {values[rare][0]:,} is possible, but rarer than one in a million.",)
    if counts is None:
        return FoundSet(extract.name, Results(tuple(values.tolist())), should_be, notices)
    tally = tuple(zip(values.tolist(), counts.tolist(), strict=True))
    return FoundSet(extract.name, Results((), tally, floor, ceiling).tallied(), should_be, notices)


def _require_whole(cells: Cells, *, open_ends: bool = False) -> None:
    kinds = cells.kinds
    cells.refuse(kinds == Kind.TEXT, "is not a number")
    cells.refuse(kinds == Kind.UNUSABLE, "is not a whole number that dice can give")
    if not open_ends:
        cells.refuse(np.isin(kinds, (Kind.OR_MORE, Kind.OR_LESS)), "is not one number")


def _open_end(cells: Cells, kind: Kind) -> int | None:
    """The value of a row such as "10 or more", which must be the tally's furthest."""
    marked, values = cells.kinds == kind, cells.values
    if not marked.any():
        return None
    end = int(values.max() if kind is Kind.OR_MORE else values.min())
    cells.refuse(marked & ((values != end) | (values[~marked] == end).any()), "overlaps another row of the tally")
    return end


def _as_marked(cells: Cells, should_be: ExpectedRoll, size: int) -> tuple[Whole, ExpectedRoll, tuple[str, ...]]:
    """The values of dice that are marked 0 to 9, 00 to 90 or 00 to 99, and the roll to compare them with."""
    values, sides = cells.values, should_be.sides
    in_tens = not (values % 10).any()
    if sides == 10 and in_tens and values.max() > 10 and values.max() < 100:
        return np.where(values == 0, 10, values // 10), should_be, ("10 to 90 were read as 1 to 9, and 00 as 10.",)
    notices = []
    if sides == 100 and in_tens and size >= _ENOUGH_TO_TELL_A_TENS_DIE:
        should_be = ExpectedRoll(TENS_DIE)
        notices.append("Every result is a multiple of ten, so they are compared with a tens die, marked 00 to 90.")
    highest = should_be.zero_stands_for
    if highest and (values == 0).any():
        if (values == highest).any():
            cells.refuse(values == 0, f"cannot stand for {highest}, since {highest} is among the results too")
        values = np.where(values == 0, highest, values)
        notices.append(f"{'0' if highest == 10 else '00'} was read as {highest}.")
    return values, should_be, tuple(notices)


def _counted(values: Column, counts: Column) -> tuple[Cells, Whole]:
    """The values that have a count, and their counts. A last count with no value may be the total."""
    cells = counts.cells
    cells.refuse(~np.isin(cells.kinds, (Kind.WHOLE, Kind.THOUSANDS)) | (cells.values < 0), "is not a count")
    if cells.values.max() > 100 and len(cells) > 2 and np.isin(cells.values, _ONES).all():
        cells.refuse(cells.values > 1, "may be tally marks or a number")
    in_thousands = cells.kinds == Kind.THOUSANDS
    if in_thousands.all():
        cells.refuse(in_thousands, "may be in thousands, or have three decimals")
    times = np.where(in_thousands, 1000 * cells.values, cells.values)
    paired = np.isin(cells.rows, values.cells.rows)
    total = sum(times[paired].tolist())
    if total > MAX_RESULTS:
        raise InputError(TOO_MANY)
    cells.refuse(~paired & (times != total), "is a count with no value beside it")
    return values.cells.where(np.isin(values.cells.rows, cells.rows)), times[paired]


def _parts(cells: Cells, by: Sequence[Column]) -> Iterator[tuple[str, Whole]]:
    """Each set's label and the indices of its cells, in order of first appearance."""
    groups = traits.groups_of(cells, by)
    found = distinct_in(groups)
    if len(found) > MAX_SETS:
        raise InputError(TOO_MANY_SETS)
    members = sorted((np.flatnonzero(groups == group) for group in found), key=lambda indices: indices[0])
    firsts = [indices[0] for indices in members]
    labels = []
    for column in by:
        places, names = column.labels(cells.rows[firsts].astype(np.int64))
        labels.append([_prefix(column) + names[place] for place in places.tolist()])
    for index, indices in enumerate(members):
        yield " ".join(label[index] for label in labels).strip(), indices


def _prefix(column: Column) -> str:
    """What makes a name of a number: "Set 2", or "d20" where the dice are given by their sides."""
    if not column.numeric:
        return ""
    by_sides = plain(column.heading) != "set" and traits.lists_sides(column)
    return "d" if by_sides else f"{column.name} "
