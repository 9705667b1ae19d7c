"""Finds the rows that sum up the results or remark on them, and are not results themselves."""

import itertools

import numpy as np

from tenzi_gui.engine.stats.fit.results import Whole
from tenzi_gui.files.sheets.cells import Cells, Mask, distinct_in
from tenzi_gui.files.sheets.headings import Role, is_summary, plain, role_of, stands_for_a_result
from tenzi_gui.files.sheets.numbers import DATE_OR_TIME, Kind, read_cell
from tenzi_gui.files.sheets.rows import Row, rows_of

_LONGEST_FOOTER = 12
_CLOSING_ROWS = 40
_ALSO_PEOPLE = frozenset(("max", "min"))


def asides_in(body: Cells, header: dict[int, str]) -> Mask:
    """Which cells are in totals or closing notes."""
    footer = [row.place for row in _footer(rows_of(body, slice(-_CLOSING_ROWS, None)), header)]
    return np.isin(body.rows, np.append(_summary_rows(body), footer).astype(np.int64)) | _closing_notes(body)


def doubtful_rows(body: Cells) -> list[Row]:
    """A few last rows that stand apart from the rest, under labels of their own. They may be results or totals."""
    rows = rows_of(body, slice(-_CLOSING_ROWS, None))
    gaps = [index for index, row in enumerate(rows) if row.set_off]
    if len(gaps) != 1 or 4 * (len(rows) - gaps[0]) > len(rows):
        return []
    labels = {row.label for row in rows[: gaps[0]]}
    return [row for row in rows[gaps[0] :] if row.numbers and row.opening[0].isalpha() and row.label not in labels]


def text_openings(body: Cells) -> Cells:
    """The first cell of each row that opens with text."""
    openings = body.where(body.row_starts)
    return openings.where(openings.kinds == Kind.TEXT)


def _summary_rows(body: Cells) -> Whole:
    """Rows such as "Total". It takes two rows to sum up, so a second row called "Count" is that of a tally."""
    openings = text_openings(body)
    openings = openings.where(openings.rows > body.rows[body.row_starts[:2]].max())
    texts = body.spellings.texts
    summaries = [code for code in distinct_in(openings.codes).tolist() if is_summary(texts[code])]
    return openings.rows[np.isin(openings.codes, summaries)].astype(np.int64)


def _closing_notes(body: Cells) -> Mask:
    """Which cells are words below the last number, with an empty line between."""
    last = body.rows[body.are_numbers].max(initial=0)
    below = body.rows > last
    return np.asarray(below & (body.rows[below].min(initial=last + 2) > last + 1))


def _footer(rows: list[Row], header: dict[int, str]) -> list[Row]:
    """Those of the last rows that sum up the others, going by where they stand as well as by their words."""
    if len(rows) > 3 and not rows[-2].numbers and is_summary(rows[-2].label) and len(rows[-1].texts) == 1:
        return rows[-2:]  # A figure under its label.
    worded = len(list(itertools.takewhile(_is_worded, reversed(rows))))
    above, below = rows[: len(rows) - worded], rows[len(rows) - worded :]
    if 0 < worded <= _LONGEST_FOOTER and len(above) > 1 and _stands_out(below, above, header):
        return below
    return _under_names(rows, max(2, len(above), len(rows) - _LONGEST_FOOTER))


def _is_worded(row: Row) -> bool:
    return row.opening[0].isalpha() and not stands_for_a_result(row.label)


def _stands_out(below: list[Row], above: list[Row], header: dict[int, str]) -> bool:
    """Whether worded rows cannot be more of the rows above them, which open with numbers or dates."""
    column = min(min(row.texts) for row in above)
    if not any(row.numbers for row in below) or any(min(row.texts) > column for row in below):
        return False
    if not all(column in row.numbers or DATE_OR_TIME.match(row.texts.get(column, "")) for row in above[-3:]):
        return False
    if all(map(_may_sum_up, below)):
        return True
    if role_of(header.get(column, "")) is Role.FACE or any(len(row.numbers) > len(above[-1].numbers) for row in below):
        return False
    if below[0].set_off and not above[-1].set_off:
        return all(len(row.numbers) <= 1 for row in below) or _are_numbered(above)
    return _are_numbered(above) and not any(map(str.isdecimal, "".join(row.label for row in below)))


def _are_numbered(rows: list[Row]) -> bool:
    """Whether each opens with a date, or with the next number, and has more beside it."""
    openings = [row.opening.strip("#.):") for row in rows if len(row.texts) > 1]
    if len(openings) < 3 or all(map(DATE_OR_TIME.match, openings)):
        return len(openings) >= 3
    numbers = [int(text) for text in openings if text.isdecimal() and len(text) < 10]
    return len(numbers) == len(openings) and bool(np.mean(np.diff(numbers) == 1) >= 0.8)


def _may_sum_up(row: Row) -> bool:
    return is_summary(row.label) or plain(row.label) in _ALSO_PEOPLE


def _under_names(rows: list[Row], start: int) -> list[Row]:
    """Among names, only words tell. Max is a person, unless he is among other totals."""
    for index in range(start, len(rows)):
        row, rest = rows[index], rows[index:]
        all_sum_up = all(map(_may_sum_up, rest))
        if is_summary(row.label) and (all_sum_up or (row.set_off and not any(other.set_off for other in rest[1:]))):
            return rest
        if all_sum_up and ((row.set_off and len(rest) > 1) or _are_extremes(rest, rows[:index])):
            return rest
    return []


def _are_extremes(rest: list[Row], above: list[Row]) -> bool:
    """Whether there is a Max and a Min, and every number above lies between theirs."""
    ends = {plain(row.label): row for row in rest if row.numbers}
    if not ends.keys() >= _ALSO_PEOPLE:
        return False
    column = min(ends["max"].numbers)
    low, high, *values = (read_cell(row.texts.get(column, ""))[1] for row in (ends["min"], ends["max"], *above))
    return all(low <= value <= high for value in values if value)
