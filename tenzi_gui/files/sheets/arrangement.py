"""Decides how a sheet is laid out, where no header says so: as one list, down its columns or along its rows."""

import dataclasses

import numpy as np

from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.files.sheets import traits
from tenzi_gui.files.sheets.headings import names_groups, stands_for_a_result
from tenzi_gui.files.sheets.hints import LAYOUT_NAMES, Ambiguous, Hints, Layout
from tenzi_gui.files.sheets.numbers import face_in_words
from tenzi_gui.files.sheets.rows import MAX_COLUMNS
from tenzi_gui.files.sheets.survey import Survey
from tenzi_gui.files.sheets.table import Table
from tenzi_gui.files.sheets.tallies import find_tally

_WIDEST_TALLY = 3
"""Columns of numbers: a row number, a value and a count."""


def with_groups_named(table: Table) -> Table:
    """Under a top row such as "Group,1,2,3,4,5,6", a number that opens a row becomes its name, such as "Group 2"."""
    body = table.body
    if table.header or table.height > MAX_COLUMNS or not names_groups(body.text(0)) or table.width <= _WIDEST_TALLY:
        return table
    groups = body.where(body.are_numbers & (body.columns == body.columns[0]))
    places = zip(groups.lines.tolist(), groups.columns.tolist(), strict=True)
    names = {place: f"{body.text(0)} {number}" for place, number in zip(places, groups.texts(), strict=True)}
    return dataclasses.replace(table, body=body.edited(names))


def runs_across(table: Table, should_be: ExpectedRoll) -> bool:
    """Whether the first row counts up in ones, as the heading of a tally or a list that runs along the rows."""
    if table.header or not 2 <= table.height <= MAX_COLUMNS:
        return False
    body = table.body
    numbers = body.where(body.are_numbers)
    on_top = numbers.rows == body.rows[0]
    first, rest = numbers.where(on_top), numbers.where(~on_top)
    if len(first) <= _WIDEST_TALLY or (np.diff(first.values) != 1).any():
        return False
    return is_labelled(table) or traits.share_likely(rest, odds_of(should_be)) < 0.8


def headed_by_faces(table: Table) -> bool:
    """Whether the first row names faces, as in "Ones, Twos, Threes". What is under them can only be counts."""
    first = table.body.where(slice(int(table.body.row_widths[0])))
    return sum(face_in_words(text) is not None for text in first.where(slice(MAX_COLUMNS)).texts()) >= 3


def is_labelled(table: Table) -> bool:
    """Whether every row below the first opens with a name."""
    openings = table.body.where(table.body.row_starts[1:] if table.height > 1 else table.body.row_starts)
    return not openings.are_numbers.any() and not stands_for_a_result(openings.text(0))


def arrangement(table: Table, separator: str, should_be: ExpectedRoll, hints: Hints) -> Layout | None:
    """``LIST`` or ``ROWS``; or None where it is the columns that matter. Raises ``Ambiguous`` if it could be either."""
    if hints.layout or hints.columns or hints.by or table.header:
        return hints.layout
    labelled = is_labelled(table)
    across = int(np.bincount(table.body.rows[table.body.are_numbers] - table.body.rows[0]).max())
    if table.height == 1 and across > 1:
        return Layout.ROWS if labelled else Layout.LIST
    if table.width > MAX_COLUMNS or (labelled and across > max(_WIDEST_TALLY, table.height)):
        return Layout.ROWS if labelled else Layout.LIST
    widths = table.body.row_widths
    typed_freely = separator in (" ", ",") and not labelled and widths.min() < widths.max()
    if across == 1 and not (typed_freely and separator == " " and table.body.are_numbers[table.body.row_starts].any()):
        return None
    survey = Survey(table, should_be, hints)
    if across <= _WIDEST_TALLY and find_tally(survey):
        return None
    numbered = bool(survey.row_numbers) and table.height > 3
    if not numbered and not labelled and (typed_freely or (separator == " " and across > _WIDEST_TALLY)):
        return Layout.LIST
    if numbered or sum(survey.fit(column) >= 0.5 for column in survey.candidates) == 1 < table.height - 1:
        return None
    layouts = (
        (Layout.COLUMNS, Layout.ROWS, Layout.SUM)
        if labelled
        else (Layout.LIST, Layout.COLUMNS, Layout.ROWS, Layout.SUM)
    )
    raise Ambiguous(
        f"There are {across} columns of numbers and no headings. How are the results laid out?",
        {LAYOUT_NAMES[layout]: dataclasses.replace(hints, layout=layout) for layout in layouts},
    )
