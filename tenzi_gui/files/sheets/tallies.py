"""Decides whether a table is a tally, and which of its columns hold the values and the counts."""

import functools

from tenzi_gui.engine.stats.fit.results import is_even
from tenzi_gui.files.sheets import traits
from tenzi_gui.files.sheets.cells import distinct_in
from tenzi_gui.files.sheets.counts import has_marks, with_marks_counted, without_total
from tenzi_gui.files.sheets.headings import (
    Role,
    heads_shares,
    names_one_die,
    plain,
    says_number,
)
from tenzi_gui.files.sheets.hints import LAYOUT_NAMES, Ambiguous, Layout
from tenzi_gui.files.sheets.survey import MOSTLY, TOO_MANY_TO_BE_IN_ORDER, Selection, Survey, quoted
from tenzi_gui.files.sheets.table import Column

_AS_TALLY_VALUES = {Role.FACE: 0, Role.RESULT: 1, Role.UNKNOWN: 2, Role.COUNT_OR_ROW: 2, Role.SET: 3}  # 0 is likeliest.
_FEWEST_FACES_IN_ORDER = 6
_LONGEST_UNNAMED_TALLY = 10_000


def find_tally(survey: Survey) -> Selection | None:
    """The table as a tally, if it is one. Raises ``Ambiguous`` if it may as well be a numbered list."""
    found = _tally_by_headings(survey) or _tally_by_numbers(survey)
    if not found:
        return None
    values, counts = found
    if any(column is not values and column not in counts for column in survey.wanted):
        return None
    return _as_tally(survey, values, counts)


def tally_beside(survey: Survey, values: Column) -> Selection | None:
    """The tally of a column that was taken for results, but lists outcomes. Raises if its counts are unclear."""
    if not 1 < survey.table.height <= _LONGEST_UNNAMED_TALLY or not has_most_outcomes(survey, values):
        return None
    if not (traits.never_repeats(values, survey.labels_beside(values)) or _goes_round(survey, values)):
        return None
    others = [column for column in survey.table.columns if column is not values and column not in survey.row_numbers]
    after = [column for column in others if column.number > values.number]
    counts = [column for column in after if column.numeric and says_number(column.heading)]
    counts = counts or [column for column in after if has_marks(column)]
    if len(counts) == 1 or (counts and all(column.heading for column in counts)):
        return _as_tally(survey, values, counts)
    unread = counts or [column for column in others if column.role is Role.COUNT or heads_shares(column.heading)]
    if len(values.numbers) >= _FEWEST_FACES_IN_ORDER and traits.in_order(values, survey.labels_beside(values)):
        unread = unread or [column for column in after if column.numeric or column.role is not Role.ASIDE]
    if not unread:
        return None
    column = unread[0]
    choices = {f"The results are in {quoted([values])}": survey.hints_with(columns=(survey.handle(values),))}
    if column.numeric and traits.could_count(column):
        choices = {f"The counts are in {quoted([column])}": survey.hints_with(layout=Layout.TALLY), **choices}
    holds = "seems to hold shares, not counts" if heads_shares(column.heading) else "was not understood as counts"
    raise Ambiguous(
        f"{quoted([values])} lists the outcomes, as a tally does, but {quoted([column])} {holds}. "
        "The test needs the number of times that each came up.",
        choices,
    )


def lists_outcomes(survey: Survey, column: Column) -> bool:
    labels = survey.labels_beside(column)
    every_outcome = len(column.numbers) == len(survey.exact.values) > 3 and survey.fit(column) == 1
    return traits.in_order(column, labels) or (every_outcome and traits.never_repeats(column, labels))


def has_most_outcomes(survey: Survey, column: Column) -> bool:
    outcomes = len(survey.exact.values)
    return 2 * len(column.numbers) > (outcomes if is_even(survey.exact) else min(outcomes, 12))


def _as_tally(survey: Survey, values: Column, counts: list[Column]) -> Selection:
    by = survey.sets_apart_from([values, *counts])
    if not traits.never_repeats(values, by) and not survey.by:
        by = survey.labels_beside(values, *counts)
    counts = [column for column in counts if column in survey.wanted] or without_total(counts)
    unused = [column for column in survey.unused(values, *counts, *by) if column not in survey.row_numbers]
    marked = [column for column in counts if has_marks(column)]
    notices = [f"Each mark in {quoted(marked)} was counted as one."] if marked else []
    if not traits.never_repeats(values, by):
        notices.append(f"Some values in {quoted([values])} come more than once. Their counts were added up.")
    counts = [with_marks_counted(column) if column in marked else column for column in counts]
    return Selection([values], counts, by, unused, notices)


def _goes_round(survey: Survey, column: Column) -> bool:
    """Whether it lists the outcomes again and again, as several tallies do."""
    return traits.cycles(column) and 2 * len(distinct_in(column.numbers.codes)) > len(survey.exact.values)


def _tally_by_headings(survey: Survey) -> tuple[Column, list[Column]] | None:
    counts = [column for column in survey.numeric if column.role is Role.COUNT]
    doubtful = [column for column in survey.numeric if column.role is Role.COUNT_OR_ROW]
    counted = counts or [column for column in doubtful if column not in survey.row_numbers]
    others = [column for column in survey.numeric if column.role in _AS_TALLY_VALUES and column not in counted]
    if counts and not others:  # "No." may head the faces.
        others = [column for column in survey.numeric if says_number(column.heading) and survey.fit(column) == 1]
    if not counted or not others or (not counts and set(others) <= set(doubtful)):
        return None
    values = others[0] if len(others) == 1 else min(others, key=functools.partial(_unlike_tally_values, survey))
    return (values, counted) if counts or traits.never_repeats(values, survey.labels_beside(values)) else None


def _unlike_tally_values(survey: Survey, column: Column) -> tuple[int, ...]:
    """For sorting: the least is the likeliest to hold a tally's values. Row numbers come before the values."""
    return (
        column not in survey.wanted,
        _AS_TALLY_VALUES[column.role],
        survey.fit(column) < MOSTLY,
        not traits.never_repeats(column, survey.labels_beside(column)),
        column in survey.row_numbers and column.numbers.values[0] == 1,
        -column.number,
    )


def _tally_by_numbers(survey: Survey) -> tuple[Column, list[Column]] | None:
    insisted = survey.hints.layout is Layout.TALLY
    if len(survey.numeric) < 2 or (not insisted and not 1 < survey.table.height <= _LONGEST_UNNAMED_TALLY):
        return None
    usable = [column for column in survey.numeric if column.role is not Role.ASIDE or insisted]
    listed = [column for column in usable if lists_outcomes(survey, column)] or (usable if insisted else [])
    if survey.table.turned:  # The values of a tally that runs across are along its top.
        listed = listed[:1]
    # After a row number the values come second, and the last column is more likely to be the counts.
    values = max(
        listed,
        key=lambda column: (
            column.role is Role.FACE,
            column is not usable[-1],
            survey.fit(column) >= MOSTLY,
            column.number,
        ),
        default=None,
    )
    if not values:
        return None
    numbering = [column for column in survey.row_numbers if column.number < values.number or not column.heading]
    others = [column for column in usable if column not in (values, *numbering) and traits.could_count(column)]
    counts = [column for column in others if column.role is not Role.SET] or others
    if counts and (insisted or _is_tally(survey, values, counts)):
        return values, counts
    return None


def _is_tally(survey: Survey, values: Column, counts: list[Column]) -> bool:
    """Whether a column that never repeats holds outcomes, rather than row numbers or a short run of results."""
    listed, outcomes = len(values.numbers), len(survey.exact.values)
    most_outcomes = has_most_outcomes(survey, values)
    if values.role is Role.FACE:
        return most_outcomes or listed >= TOO_MANY_TO_BE_IN_ORDER
    if any(column.role is Role.FACE for column in counts):
        return False
    if all(names_one_die(column.heading) for column in (values, *counts)):
        return False
    if all(survey.fit(column) < MOSTLY for column in counts):
        return survey.fit(values) >= MOSTLY and (most_outcomes or len(survey.numeric) == 2)
    if survey.fit(values) < 1 or survey.wanted:
        return False
    numbers_rows = values in survey.row_numbers and values.numbers.values.min() <= 1
    if not numbers_rows and listed >= TOO_MANY_TO_BE_IN_ORDER and not all(map(traits.is_sorted, counts)):
        return True
    # "Roll" heads results, but "Rolls" beside every outcome may well count them.
    named = [column for column in counts if column.role is Role.RESULT]
    if named and not (listed == outcomes and all(plain(column.heading).endswith("s") for column in named)):
        return False
    if not most_outcomes or (not numbers_rows and len(survey.numeric) > 2):
        return False
    where = "The top row" if values.turned else quoted([values])
    raise Ambiguous(
        f"{where} may list the outcomes, with their counts, or the other numbers may be "
        "results themselves. Which is it?",
        {LAYOUT_NAMES[layout]: survey.hints_with(layout=layout) for layout in (Layout.TALLY, Layout.COLUMNS)},
    )
