"""Finds the table in a sheet: its header, and its body without titles, totals and closing notes."""

import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.stats.fit.results import Whole
from tenzi_gui.files.expected_roll import die_named_in
from tenzi_gui.files.sheets.cells import Cells, distinct_in, name_lines
from tenzi_gui.files.sheets.footers import asides_in, doubtful_rows, text_openings
from tenzi_gui.files.sheets.headings import Role, is_heading, plain, role_of, stands_for_a_result
from tenzi_gui.files.sheets.rows import MAX_COLUMNS, Row, rows_of
from tenzi_gui.files.sheets.titles import Break, below_details, breaks_in, is_title
from tenzi_gui.text.errors import InputError

_OPENING_ROWS = 200
_MOST_LABELS = 1000


@dataclass(frozen=True, eq=False)
class Column:
    """``number`` counts from 1, and ``heading`` may be empty. It is ``turned`` if the file has it as a row."""

    number: int
    heading: str
    cells: Cells
    turned: bool = False

    @property
    def name(self) -> str:
        return self.heading or f"{'Row' if self.turned else 'Column'} {self.number}"

    @functools.cached_property
    def role(self) -> Role:
        return role_of(self.heading)

    @functools.cached_property
    def numbers(self) -> Cells:
        return self.cells.where(self.cells.are_numbers)

    @property
    def numeric(self) -> bool:
        """Whether it is meant to hold numbers, though some of its cells may not."""
        named = self.role in (Role.FACE, Role.RESULT, Role.COUNT)
        return len(self.numbers) > 0 and (named or 2 * len(self.numbers) >= len(self.cells))

    @functools.cached_property
    def few_labels(self) -> bool:
        """Whether its cells repeat as the names of sets do, unlike times and remarks."""
        different = len(distinct_in(self.cells.codes))
        return different <= min(_MOST_LABELS, max(1, len(self.cells) // 2))

    def labels(self, rows: Whole) -> tuple[Whole, list[str]]:
        """For each of the rows, the index of its label; and the labels, as first spelled.

        An empty cell has the label above it, as under a merged cell.
        """
        label_of_cell, names = self._labelled
        if np.array_equal(rows, self.cells.rows):
            return label_of_cell, names
        above = np.searchsorted(self.cells.rows, rows, side="right") - 1
        return np.where(above < 0, len(names) - 1, label_of_cell[above]), names

    @functools.cached_property
    def _labelled(self) -> tuple[Whole, list[str]]:
        spelled: dict[str, tuple[int, str]] = {}
        texts = self.cells.spellings.texts
        label_of_code = np.zeros(len(texts), np.int64)
        for code in distinct_in(self.cells.codes).tolist():  # Codes were given out in the order of the file.
            label_of_code[code] = spelled.setdefault(plain(texts[code]), (len(spelled), texts[code]))[0]
        return label_of_code[self.cells.codes], [*(text for _, text in spelled.values()), ""]


@dataclass(frozen=True, eq=False)
class Table:
    """``notices`` tell of rows that were left out, and that might have been taken for results.

    Where titles part the body into ``blocks``, each is a table with a name.
    """

    header: dict[int, str]
    body: Cells
    notices: tuple[str, ...]
    turned: bool = False
    blocks: tuple[tuple[str, "Table"], ...] = ()

    @functools.cached_property
    def width(self) -> int:
        return len(distinct_in(self.body.columns))

    @functools.cached_property
    def height(self) -> int:
        return len(self.body.row_starts)

    @functools.cached_property
    def columns(self) -> list[Column]:
        if self.width > MAX_COLUMNS:
            raise InputError(f"A table can have at most {MAX_COLUMNS} columns, and this has {self.width:,}.")
        return [
            Column(place + 1, self.header.get(place, ""), self.body.where(self.body.columns == place), self.turned)
            for place in distinct_in(self.body.columns).tolist()
        ]


def find_table(cells: Cells, *, spaced: bool = False, turned: bool = False) -> Table:
    """Cells that were parted by spaces are ``spaced``: there a title falls into as many cells as it has words."""
    rows = rows_of(cells, slice(_OPENING_ROWS))
    if not (spaced or turned):
        rows = below_details(rows)
    typical = _typical(rows, spaced)
    header_row, first, notices = _top(cells, rows, typical, spaced)
    title = _title(rows[:first], header_row, typical)
    header = _headings(header_row, typical, spaced)
    body = cells.where(slice(rows[first].start, None))

    if not turned and (breaks := breaks_in(body, header_row, title, typical, spaced)):
        opening = Break(title.text if title else "", [], header_row)
        return _in_blocks(body, [opening, *breaks], notices, headed=bool(header) and title is not header_row)
    results, left_out = _without_asides(body, header)
    return Table(header, results, (*notices, *left_out, *([] if turned else _doubts(results))), turned)


def _in_blocks(body: Cells, breaks: list[Break], notices: list[str], *, headed: bool) -> Table:
    """The first of the ``breaks`` stands for what is above the body, and has no rows."""
    starts = [0, *(one.rows[-1].start + len(one.rows[-1].texts) for one in breaks[1:])]
    ends = [*(one.rows[0].start for one in breaks[1:]), len(body)]
    headers = [one.header.texts if one.header and headed else {} for one in breaks]
    differ = any(header != headers[0] for header in headers)
    blocks = []
    for one, header, start, end in zip(breaks, headers, starts, ends, strict=True):
        results, left_out = _without_asides(body.where(slice(start, end)), header)
        name = one.name.rstrip(":") or (header[max(header)] if differ else f"From line {results.lines[0]}")
        blocks.append((name, Table(header, results, ())))
        notices = [*notices, *left_out]
    kept = np.isin(body.rows, np.concatenate([table.body.rows for _, table in blocks]))
    return Table(headers[0], body.where(kept), tuple(notices), blocks=tuple(blocks))


def _without_asides(body: Cells, header: dict[int, str]) -> tuple[Cells, list[str]]:
    """The body without totals, closing notes and repeats of its header; and a notice of any totals or notes."""
    asides = asides_in(body, header)
    results = body.where(~(asides | np.isin(body.rows, _repeats_of(header, body))))
    if not results.are_numbers.any():
        raise InputError("There are no results here, only totals.")
    return results, [f"Totals or notes on {name_lines(body.lines[asides])} were left out."] if asides.any() else []


def _typical(rows: list[Row], spaced: bool) -> Row:
    """A row with numbers in the usual places. Titles such as "Day 1" may outnumber a few long rows of results."""
    with_numbers = [row for row in rows if row.numbers]
    if not with_numbers:
        raise InputError("There are no results here: no numbers were found.")
    titled = sum(len(row.numbers) for row in with_numbers if spaced and is_title(row))
    if titled and titled < sum(len(row.numbers) for row in rows if row.only_numbers):
        with_numbers = [row for row in with_numbers if not is_title(row)]
    usual = Counter(row.numbers for row in reversed(with_numbers)).most_common(1)[0][0]
    return next(row for row in reversed(with_numbers) if row.numbers == usual)


def _top(cells: Cells, rows: list[Row], typical: Row, spaced: bool) -> tuple[Row | None, int, list[str]]:
    """The header, the index of the first row of results, and notices of what lies above that."""
    first = next(index for index, row in enumerate(rows) if _is_data(row, typical, spaced))
    header_at = _header_below_details(rows, first, typical)
    if header_at is None:
        header_at = _best_header(rows[:first], typical, max(len(row.texts) for row in rows[first:]) if spaced else None)
    notices = []
    if header_at is not None:
        data, first = first, header_at + 1
        while first < data and len(typical.texts) == 1 and _is_subtitle(rows[first], rows[header_at]):
            if not rows[first].numbers:
                notices.append(f"Line {cells.lines[rows[first].start]} was taken as part of a title.")
            first += 1
        if first + 1 < len(rows) and _is_units(rows[first], typical):
            notices.append(f"Line {cells.lines[rows[first].start]} was taken as part of the header.")
            first += 1
    above = cells.where(slice(rows[first].start))
    if above.are_numbers.any():
        notices.append(f"The numbers on {name_lines(above.lines[above.are_numbers])} were taken as part of a title.")
    return None if header_at is None else rows[header_at], first, notices


def _is_subtitle(row: Row, header: Row) -> bool:
    """Whether words between the header of a list and its first number are more of a title, and not a slip."""
    if not is_title(row) or (row.opening[0].islower() and not die_named_in(row.opening)):
        return False
    return any(map(str.isdecimal, row.text)) or " " in header.text


def _title(above: list[Row], header: Row | None, typical: Row) -> Row | None:
    """The last title above the results. Over a list, that may be its header, as "Red" is but "Roll" is not."""
    if header and (len(typical.texts) > 1 or (" " not in header.text and is_heading(header.text))):
        above = [row for row in above if row is not header]
    return next(filter(is_title, reversed(above)), None)


def _headings(header: Row | None, typical: Row, spaced: bool) -> dict[int, str]:
    if header is None:
        return {}
    if spaced and len(typical.texts) == 1:  # "Year 5" over a list does not say that it holds years.
        return {} if header.numbers and role_of(header.text) is Role.ASIDE else {min(typical.texts): header.text}
    return header.texts


def _doubts(body: Cells) -> list[str]:
    if not (rows := doubtful_rows(body)):
        return []
    return [
        f"Check {name_lines(body.lines[[row.start for row in rows]])}: set apart as totals are, but read as results."
    ]


def _is_data(row: Row, typical: Row, spaced: bool) -> bool:
    """Whether a row is one of results, though perhaps with a mistake in it."""
    words = len(row.texts) - len(row.numbers)
    more_words = words - (len(typical.texts) - len(typical.numbers))
    if spaced and words >= max(2, len(row.numbers)) and more_words >= (2 if row.numbers == typical.numbers else 1):
        return False  # A sentence, such as "60 rolls of my die" or "Period 3, table 2".
    if spaced and typical.only_numbers and is_title(row):
        return False
    due = [place for place in typical.numbers if place in row.texts]
    found = sum(place in row.numbers for place in due)
    spoiled = sum(place not in row.numbers and stands_for_a_result(row.texts[place]) for place in due)
    # A name or a date to the left may be written only where it changes.
    filled = {place for place in row.texts if place >= min(typical.texts)}
    if found and filled == typical.texts.keys() and not (spaced and row.opens_with_text):
        return True
    if row.opens_with_text and not typical.opens_with_text and 2 * len(row.numbers) <= len(row.texts):
        return found + spoiled == len(row.texts)
    return 2 * (found + spoiled) > len(due)


def _covers(row: Row, typical: Row) -> bool:
    """Whether it names every column of numbers. Row numbers in the first column often go unnamed."""
    unnamed = typical.numbers - row.texts.keys()
    return not unnamed or (unnamed == {min(typical.texts)} and len(typical.numbers) > 1)


def _header_below_details(rows: list[Row], first: int, typical: Row) -> int | None:
    """An export may open with details such as "Rolls,60", which look like results. Its header comes after them."""
    if any(_names_columns(row, typical) for row in rows[:first]):
        return None
    for index in range(first, min(len(rows) - 1, first + 20)):
        if not rows[index].opens_with_text:
            return None
        if _names_columns(rows[index], typical) and rows[index + 1].numbers:
            return index
    return None


def _names_columns(row: Row, typical: Row) -> bool:
    """Whether it is surely a header: it has a usual heading, or different words over several columns of numbers."""
    headings = {row.texts.get(place, "") for place in typical.numbers}
    several = 1 < len(headings) == len(typical.numbers) and not any(map(stands_for_a_result, headings))
    return (several or any(map(is_heading, headings))) and not row.numbers and _covers(row, typical)


def _best_header(rows: list[Row], typical: Row, words: int | None) -> int | None:
    """The row above the results that is most like a header. Between spaces, it must have just so many ``words``."""
    one_column = len(typical.texts) == 1

    def likeness(index: int) -> tuple[bool, bool, int, int]:
        row = rows[index]
        known = sum(map(is_heading, row.texts.values()))
        named_all = row.texts.keys() >= typical.texts.keys()
        # Of equals, a lone column's header is the last, below its titles; a table's is the first, above any slips.
        return named_all, len(row.texts) == len(typical.texts), known, index if one_column else -index

    candidates = [
        index
        for index, row in enumerate(rows)
        if _covers(row, typical) and (one_column or words is None or (len(row.texts) == words and not row.numbers))
    ]
    if one_column and candidates and not is_heading(" ".join(rows[max(candidates, key=likeness)].texts.values())):
        return candidates[-1]
    return max(candidates, key=likeness, default=None)


def _is_units(row: Row, typical: Row) -> bool:
    """Whether it is a row such as "(pips)", or one of dashes, under the header."""
    due = [text for place, text in row.texts.items() if place in typical.numbers]
    if row.numbers or not due:
        return False
    return set(row.texts.values()) == {"-"} or all(text[0] in "([" or is_heading(text) for text in due)


def _repeats_of(header: dict[int, str], body: Cells) -> Whole:
    """Rows that say the header again, as where files were joined."""
    if not header:
        return np.zeros(0, np.int64)
    openings, first_heading = text_openings(body), header[min(header)]
    codes = [code for code in distinct_in(openings.codes).tolist() if body.spellings.texts[code] == first_heading]
    rows = openings.rows[np.isin(openings.codes, codes)]
    return rows[~np.isin(rows, body.rows[body.are_numbers])].astype(np.int64) if codes else np.zeros(0, np.int64)
