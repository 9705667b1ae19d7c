"""Decides which columns of a table hold the results.

It goes by the hints first, then by the headings, then by the numbers. Where those disagree, it asks.
"""

from collections.abc import Sequence

from tenzi_gui.files.expected_roll import die_named_in
from tenzi_gui.files.sheets import traits
from tenzi_gui.files.sheets.headings import (
    Role,
    labels_dice,
    names_a_die,
    plain,
)
from tenzi_gui.files.sheets.hints import LAYOUT_NAMES, Ambiguous, Hints, Layout
from tenzi_gui.files.sheets.survey import MOSTLY, TOO_MANY_TO_BE_IN_ORDER, Selection, Survey, quoted
from tenzi_gui.files.sheets.table import Column
from tenzi_gui.files.sheets.tallies import find_tally, has_most_outcomes, lists_outcomes, tally_beside
from tenzi_gui.text.errors import InputError

_NAMED_AS_RESULTS = (Role.FACE, Role.RESULT)


def select(survey: Survey) -> Selection:
    if survey.hints.layout in (None, Layout.TALLY) and (tally := find_tally(survey)):
        return tally
    if survey.hints.layout is Layout.TALLY:
        raise InputError("A tally needs a column of values and a column of counts.")
    values = survey.wanted or _results(survey)
    if len(values) == 1 and not (survey.wanted or survey.hints.layout) and (tally := tally_beside(survey, values[0])):
        return tally
    by = survey.sets_apart_from(values)
    return Selection(values, by=by, unused=survey.unused(*values, *by), notices=_like_labels(survey, values))


def instead_of(survey: Survey, selection: Selection) -> tuple[str, Hints] | None:
    """Another reading, for when this one has impossible results: a sentence that offers it, and its hints."""
    if selection.counts or survey.wanted or survey.hints.layout:
        return None
    others = [column for column in survey.numeric if column not in selection.values]
    if any(has_most_outcomes(survey, one) and survey.fit(one) == 1 and lists_outcomes(survey, one) for one in others):
        return "If this is a tally of values and counts, choose that layout.", survey.hints_with(layout=Layout.TALLY)
    fitting = [column for column in selection.values if survey.fit(column) >= 0.5]
    if 0 < len(fitting) < len(selection.values):
        chosen = survey.hints_with(columns=tuple(map(survey.handle, fitting)))
        return f"If the results are only in {quoted(fitting)}, choose that.", chosen
    return None


def _like_labels(survey: Survey, values: Sequence[Column]) -> list[str]:
    """A notice of columns that come in runs, beside others that do not."""
    if survey.wanted or len(values) < 2 or survey.table.height < 2 * TOO_MANY_TO_BE_IN_ORDER:
        return []
    steady = [column for column in values if not names_a_die(column.heading) and traits.in_runs(column)]
    if not 0 < len(steady) < len(values):
        return []
    return [f"The numbers in {quoted(steady)} come in runs. If they are labels, choose the column of results."]


def _results(survey: Survey) -> list[Column]:
    candidates = survey.candidates
    if not candidates:
        raise InputError(f"No column holds mostly numbers. The columns are {quoted(survey.table.columns)}.")
    if len(candidates) == 1:
        return candidates
    fitting = [column for column in candidates if survey.fit(column) >= 0.5]
    if survey.hints.layout is Layout.SUM:
        return [column for column in candidates if column.role not in _NAMED_AS_RESULTS] or candidates
    if not (survey.hints.layout or survey.should_be.game) and traits.add_up_to(candidates, survey.exact):
        raise Ambiguous(
            f"{quoted(candidates)} look like the single dice of {survey.should_be.name}. Is each row one roll?",
            {LAYOUT_NAMES[layout]: survey.hints_with(layout=layout) for layout in (Layout.SUM, Layout.COLUMNS)},
        )
    if same_die := [column for column in candidates if _names_the_roll(survey, column)]:
        return same_die
    named = [column for column in candidates if column.role in _NAMED_AS_RESULTS]
    if named and not (all(survey.fit(column) < MOSTLY for column in named) and _are_dice(survey, fitting, named)):
        return _among_named(survey, named, candidates)
    fitting = [column for column in fitting if column not in named]
    the_die = [column for column in candidates if plain(column.heading) in ("die", "dice")]
    if (
        len(the_die) == 1
        and the_die[0] in fitting
        and not any(names_a_die(one.heading) for one in fitting if one not in the_die)
    ):
        return the_die
    if not fitting:
        raise _which(survey, candidates, f"None of them looks like {survey.should_be.name}.")
    if len(fitting) < len(candidates) and survey.table.height < 3:  # Too few to tell a misfit from a slip.
        raise _which(survey, candidates)
    return [column for column in candidates if column in fitting or _is_like(survey, column, fitting)]


def _is_like(survey: Survey, misfit: Column, fitting: list[Column]) -> bool:
    """Whether a column of mostly impossible results is meant as one more set, as "blue" is beside "red"."""
    if not misfit.heading or misfit.role not in (Role.SET, Role.UNKNOWN) or die_named_in(misfit.heading):
        return False
    if any(names_a_die(column.heading) for column in fitting):
        return names_a_die(misfit.heading) and not labels_dice(misfit.heading)
    return survey.fit(misfit) > 0


def _names_the_roll(survey: Survey, column: Column) -> bool:
    die = die_named_in(column.heading)
    same_die = die is not None and die.sides == survey.should_be.sides
    return same_die or plain(column.heading) == plain(survey.should_be.name)


def _are_dice(survey: Survey, fitting: list[Column], named: list[Column]) -> bool:
    """Whether there are single dice beside a total, as in "red, blue, total"."""
    totals = all(plain(column.heading) in ("total", "sum", "score") for column in named)
    return totals and any(column not in named and survey.fit(column) >= MOSTLY for column in fitting)


def _among_named(survey: Survey, named: list[Column], candidates: list[Column]) -> list[Column]:
    stems = {plain(column.heading).strip("0123456789 #") for column in named}
    if len(stems) == 1:  # One column, or a series such as "Roll 1", "Roll 2".
        return named
    fitting = [column for column in named if survey.fit(column) >= MOSTLY]
    nearly_all = [column for column in fitting if survey.fit(column) >= 0.95]
    for chosen in (fitting, nearly_all):
        if len(chosen) == 1:
            return chosen
    if fitting and all(len(column.heading.split()) > 1 for column in fitting):  # "Ana's rolls", "Bo's rolls"
        return fitting
    raise _which(survey, candidates)


def _which(survey: Survey, columns: list[Column], remark: str = "") -> Ambiguous:
    choices = {column.name: survey.hints_with(columns=(survey.handle(column),)) for column in columns}
    return Ambiguous(f"Which column holds the results: {quoted(columns, 'or')}? {remark}".strip(), choices)
