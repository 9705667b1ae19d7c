"""What the numbers in a column look like: results, row numbers, or the values of a tally."""

from collections.abc import Sequence

import numpy as np

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.stats.fit.results import Whole, possible
from tenzi_gui.files.sheets.cells import Cells, Mask, distinct_in
from tenzi_gui.files.sheets.numbers import Kind
from tenzi_gui.files.sheets.table import Column

_RARE = 1e-6


def share_likely(cells: Cells, exact: Distribution) -> float:
    """The share of the numbers that the roll might well give. A d10 or d100 may show its highest face as 0."""
    values = cells.values
    likely = possible(exact, values) & ~far_out(values, exact)
    if exact.minimum == 1 and exact.maximum in (10, 100):
        likely |= values == 0
    if exact.minimum == 1 and exact.maximum == 10 and not (values % 10).any():
        likely |= (values >= 0) & (values < 100)
    return float(np.mean(likely & (cells.kinds != Kind.UNUSABLE))) if len(cells) else 0.0


def far_out(values: Whole, exact: Distribution) -> Mask:
    """Which values lie in a tail that the roll reaches less than once in a million tries."""
    return (values < exact.quantile(_RARE)) | (values > exact.quantile(1 - _RARE))


def groups_of(cells: Cells, by: Sequence[Column]) -> Whole:
    """For each cell, a number that is the same in rows whose labels are all the same."""
    groups = np.zeros(len(cells), np.int64)
    for column in by:
        labels, names = column.labels(cells.rows.astype(np.int64))
        groups = groups * len(names) + labels
        if groups.max(initial=0) > len(groups):  # Renumber them, so that they stay small.
            groups = np.unique(groups, return_inverse=True)[1]
    return groups


def numbers_rows(column: Column, by: Sequence[Column]) -> bool:
    """Whether it counts up or down in ones, perhaps with a few gaps, or starting again in each set."""
    if len(column.numbers) < 2:
        return False
    steps = np.diff(column.numbers.values)
    if max(np.mean(steps == 1), np.mean(steps == -1)) >= 0.7 and _one_way(steps):
        return True
    steps = _steps_within_sets(column, by)
    return 2 * len(steps) >= len(column.numbers) and np.mean(steps == 1) >= 0.7 and _one_way(steps)


def in_order(column: Column, by: Sequence[Column]) -> bool:
    """Whether it only rises, or only falls, within each set, as the values of a tally do."""
    steps = _steps_within_sets(column, by)
    return 2 * len(steps) >= len(column.numbers) and _one_way(steps)


def is_sorted(column: Column) -> bool:
    """Whether it rises and never falls, as sorted results do and counts hardly ever."""
    steps = np.diff(column.numbers.values)
    return bool((steps >= 0).all() and 2 * np.count_nonzero(steps) > len(steps))


def never_repeats(column: Column, by: Sequence[Column]) -> bool:
    """Whether no set has the same number twice."""
    values, groups = column.numbers.values, groups_of(column.numbers, by)
    if len(values) > (int(np.ptp(values)) + 1) * len(distinct_in(groups)):  # Too many to differ, so no need to sort.
        return False
    order = np.lexsort((values, groups))
    return bool(((np.diff(values[order]) != 0) | (np.diff(groups[order]) != 0)).all())


def in_runs(column: Column) -> bool:
    """Whether most of its numbers repeat the one before, as labels do."""
    values = column.numbers.values
    return 2 * int((values[1:] != values[:-1]).sum()) < len(values) - 1


def cycles(column: Column) -> bool:
    """Whether its numbers keep coming round in one order."""
    values = column.numbers.values
    period = len(set(values[:1000].tolist()))
    return 2 * period <= len(values) and bool((values[period:] == values[:-period]).all())


def add_up_to(columns: Sequence[Column], exact: Distribution) -> bool:
    """Whether they look like the single dice of a roll: added up, they come near its usual results."""
    if not 1 < len(columns) <= exact.quantile(_RARE):
        return False
    total = sum(float(np.minimum(column.numbers.values, exact.quantile(1 - _RARE)).mean()) for column in columns)
    return exact.quantile(0.01) <= total <= exact.quantile(0.9)


def lists_sides(column: Column) -> bool:
    """Whether every number is the sides of a usual die."""
    return bool(np.isin(column.numbers.values, (4, 6, 8, 10, 12, 20, 100)).all())


def could_count(column: Column) -> bool:
    """Whether most of its numbers are whole and not negative, and some are above zero."""
    numbers = column.numbers
    whole = np.isin(numbers.kinds, (Kind.WHOLE, Kind.THOUSANDS)) & (numbers.values >= 0)
    return bool(np.mean(whole) > 0.5 and numbers.values.any())


def _steps_within_sets(column: Column, by: Sequence[Column]) -> Whole:
    groups = groups_of(column.numbers, by)
    order = np.argsort(groups, kind="stable")
    return np.asarray(np.diff(column.numbers.values[order])[np.diff(groups[order]) == 0])


def _one_way(steps: Whole) -> bool:
    return bool((steps > 0).all() or (steps < 0).all())
