"""Tells titles from results, and finds those that part a sheet into blocks, one above another."""

import itertools
import re
from dataclasses import dataclass

import numpy as np

from tenzi_gui.files.sheets.cells import Cells
from tenzi_gui.files.sheets.headings import (
    Role,
    is_heading,
    is_summary,
    names_a_colour,
    names_groups,
    plain,
    role_of,
    stands_for_a_result,
    words_in,
)
from tenzi_gui.files.sheets.numbers import DATE_OR_TIME
from tenzi_gui.files.sheets.rows import Row, rows_of

_MONTHS = "january february march april may june july august september october november december"
_DATE_WORDS = frozenset(spelling for month in _MONTHS.split() for spelling in (month, month[:3]))
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_MOST_TITLES = 1000


@dataclass(frozen=True)
class Break:
    """The ``rows`` between two blocks: titles, and perhaps a header. ``name`` and ``header`` are the next block's."""

    name: str
    rows: list[Row]
    header: Row | None


def is_title(row: Row) -> bool:
    """Whether it reads as "Class 5" or "3 March 2026" does, and not as "4 cocked", "about 3" or "Ana 3 6 1"."""
    words = [text for column, text in row.texts.items() if column not in row.numbers]
    if all(map(stands_for_a_result, words)) or stands_for_a_result(row.text) or len(row.numbers) > max(2, len(words)):
        return False
    return row.opening[0].isalpha() or _is_date(row) or any(map(is_heading, words))


def below_details(rows: list[Row]) -> list[Row]:
    """The rows without the top of a worksheet: details such as "Period,3" or a date, down to an empty line."""
    start, among_details = 0, False
    for index, row in enumerate(rows):
        if among_details and row.set_off:
            start, among_details = index, False
        if _is_detail(row):
            among_details = True
        elif row.numbers:
            return rows[start:]
    return rows


def _is_detail(row: Row) -> bool:
    if len(row.texts) != 2 or not row.opening[0].isalpha():
        return False
    if row.numbers:
        return names_groups(row.opening)
    return bool(DATE_OR_TIME.match(row.texts[max(row.texts)]))


def breaks_in(body: Cells, header: Row | None, title: Row | None, typical: Row, spaced: bool) -> list[Break]:
    """Where new blocks start, below a first that has this ``title`` and ``header``."""
    numbers = np.add.reduceat(body.are_numbers, body.row_starts, dtype=np.int32)
    worded = np.flatnonzero(numbers < body.row_widths if typical.only_numbers else numbers == 0)
    if not 0 < len(worded) <= _MOST_TITLES:
        return []
    breaks = []
    for run in np.split(worded, np.flatnonzero(np.diff(worded) > 1) + 1):
        if run[0] == 0 or run[-1] == len(numbers) - 1:
            continue
        rows = rows_of(body, run)
        headed = header is not None and _heads_again(rows[-1], header)
        next_header = rows[-1] if headed else header
        titles = list(itertools.takewhile(lambda row: _may_name_a_block(row, spaced), rows[::-1][headed:]))[::-1]
        if titles and (headed or (typical.only_numbers and _starts_a_block(titles, title))):
            breaks.append(Break(titles[-1].text, rows[-len(titles) - headed :], next_header))
        elif (
            headed
            and typical.only_numbers
            and _follows_a_tally(rows[-1], rows_of(body, slice(max(0, run[0] - 5), run[0])))
        ):
            breaks.append(Break("", rows[-1:], next_header))
    return breaks


def _heads_again(row: Row, header: Row) -> bool:
    """Whether it is the same header, or one such as "Face, Blue" after "Face, Red"."""
    return row.texts.keys() == header.texts.keys() and row.opening == header.opening and not row.numbers


def _may_name_a_block(row: Row, spaced: bool) -> bool:
    another_header = len(row.texts) > 1 and (not spaced or all(map(is_heading, row.texts.values())))
    return is_title(row) and not another_header and not is_summary(row.label)


def _starts_a_block(titles: list[Row], first: Row | None) -> bool:
    """Words among results may be a slip, so they must be a date, or else be set off or be like the first title."""
    last = titles[-1]
    if first is None or _is_date(last):
        return _is_date(last)
    if last.opening[0].islower() != first.opening[0].islower():
        return False
    pairs = zip(plain(last.text).split(), plain(first.text).split(), strict=False)
    alike = any(one == other for one, other in pairs) or (names_a_colour(last.text) and names_a_colour(first.text))
    return alike or any(row.set_off for row in titles)


def _follows_a_tally(header: Row, above: list[Row]) -> bool:
    """A list whose header comes again was joined from several files. A tally is then that of another die."""
    if any(role_of(text) is Role.COUNT for text in header.texts.values()):
        return True
    faces = [int(row.opening) for row in above if row.opening.isdecimal() and len(row.opening) < 4]
    in_order = len(faces) > 3 and bool((np.diff(faces) == 1).all())
    return len(header.texts) > 1 and role_of(header.opening) is Role.FACE and in_order


def _is_date(row: Row) -> bool:
    dated = _YEAR.search(row.text) or words_in(row.text) & _DATE_WORDS
    return bool(dated) and any(map(str.isdecimal, row.text))
