"""Several rolls in one table, with a column for each and the best chance at each target marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tenzi_gui.cli.report import Result
from tenzi_gui.engine.series import Bins, Series, View, best_at, plotted_bins
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.text.writing import count, exact_value, percent, printable

_MOST_ROWS = 60
_LONGEST_HEADING = 16
_BEST = "*"


@dataclass(frozen=True)
class _Column:
    heading: str
    cells: list[str]

    @property
    def width(self) -> int:
        """With the space that sets it apart."""
        return 3 + max(len(line) for line in (*self.heading.splitlines(), *self.cells))


def show(console: Console, results: Sequence[Result]) -> None:
    """Rolls that are all yes-or-no have one row. A table too wide for the terminal is continued below."""
    names = _names(results)
    for name, result in zip(names, results, strict=True):
        label = printable(result.series.label)
        console.print(Text(label if name == label else f"{name}: {label}", style="bold"), soft_wrap=True)
        for line in _summary(result):
            console.print(Text(f"  {printable(line)}"), soft_wrap=True)
    if (timing := results[0].timing) and (trials := results[0].series.tally.trials):
        console.print(f"{count(trials, 'trial')} of each, seed {timing.seed}", soft_wrap=True)
    series = [result.series for result in results]
    yes_or_no = all(result.outcomes for result in results)
    if not (bins := Bins(1, 1, 1) if yes_or_no else plotted_bins(series, _MOST_ROWS)):
        return
    targets = _Column("", ["Success"]) if yes_or_no else _Column("At least", [f"{n:,}" for n in bins.firsts.tolist()])
    marks = _marks(series, bins)
    by_roll = [_columns(*roll, bins) for roll in zip(names, series, marks, strict=True)]
    for columns in _in_tables(by_roll, console.width - targets.width):
        console.print(_table([targets, *columns]))
    if any(_BEST in column for column in marks):
        console.print(f"{_BEST} marks the best chance.")


def _names(results: Sequence[Result]) -> list[str]:
    """The labels, or numbers if any is too long to head a column or is there twice."""
    labels = [printable(result.series.label) for result in results]
    if len(set(labels)) == len(labels) and max(map(len, labels)) <= _LONGEST_HEADING:
        return labels
    return [f"Roll {number}" for number in range(1, len(labels) + 1)]


def _summary(result: Result) -> list[str]:
    lines = [*result.notes, *(f"Notice: {notice}" for notice in result.notices)]
    if result.outcomes:
        return lines
    if exact := result.series.exact:
        lines.append(f"Exact mean: {exact_value(exact.mean)}, standard deviation {exact.sd:.6f}")
    if result.series.tally.trials:
        lines.append(f"Simulated mean: {Estimate.of(result.series).in_words()}")
    return lines


def _marks(series: Sequence[Series], bins: Bins) -> list[list[str]]:
    """For each roll and target, a mark if no other roll is likelier to reach it. A tie of them all has none."""
    exact = [roll.exact for roll in series if roll.exact]
    best = np.zeros((len(series), bins.count), bool)
    if len(exact) == len(series):
        best = best_at(exact, bins.firsts)
        best = best & ~best.all(axis=0)
    return [[_BEST if is_best else " " for is_best in row] for row in best.tolist()]


def _columns(name: str, roll: Series, marks: list[str], bins: Bins) -> list[_Column]:
    columns = []
    exact, simulated = roll.exact_chances(bins, View.AT_LEAST), roll.simulated_chances(bins, View.AT_LEAST)
    if exact is not None:
        cells = [f"{mark}{percent(chance, 2)}" for mark, chance in zip(marks, exact.tolist(), strict=True)]
        columns.append(_Column(name if simulated is None else f"{name}\nexact", cells))
    if simulated is not None:
        columns.append(_Column(f"{name}\nsimulated", [percent(chance, 2) for chance in simulated.tolist()]))
    return columns


def _in_tables(by_roll: list[list[_Column]], room: int) -> list[list[_Column]]:
    """The columns for each table: as many rolls as fit, and at least one."""
    tables: list[list[_Column]] = []
    for columns in filter(None, by_roll):
        if not tables or sum(column.width for column in (*tables[-1], *columns)) > room:
            tables.append([])
        tables[-1] += columns
    return tables


def _table(columns: Sequence[_Column]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column in columns:
        table.add_column(Text(column.heading), justify="right", overflow="fold")
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*(Text(cell, style="bold" if cell.startswith(_BEST) else "") for cell in cells))
    return table
