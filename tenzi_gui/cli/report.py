"""Results as JSON, as CSV, and as tables for people."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tenzi_gui.engine.distribution import Exact
from tenzi_gui.engine.series import Bins, Series, View, plotted_bins
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.files.csv_export import Cell
from tenzi_gui.text.writing import count, exact_value, listing, percent, printable, roughly

_MOST_ROWS = 60


@dataclass(frozen=True)
class Timing:
    seed: int
    seconds: float | None
    """None for a saved run."""


@dataclass(frozen=True)
class Result:
    """``outcomes`` names the values 0, 1, 2, … where they are not quantities; one with no name is not listed.

    ``more_json`` adds fields to the JSON.
    """

    series: Series
    heading: str
    timing: Timing | None
    notes: Sequence[str] = ()
    notices: Sequence[str] = ()
    outcomes: Sequence[str] = ()
    more_json: Mapping[str, object] = field(default_factory=dict)


def as_json(results: Sequence[Result]) -> str:
    return json.dumps({"results": [_fields(result) for result in results]})


def _fields(result: Result) -> dict[str, Any]:
    exact, tally, timing = result.series.exact, result.series.tally, result.timing
    fields: dict[str, Any] = {"label": result.series.label, "notices": list(result.notices)}
    fields["exact"] = exact and {
        "mean": _number(exact.mean),
        "sd": exact.sd,
        "min": exact.minimum,
        "max": exact.maximum,
        "pmf": {str(value): _number(chance) for value, chance in exact.items()},
    }
    fields["simulated"] = timing and {
        "trials": tally.trials,
        "seed": timing.seed,
        "seconds": timing.seconds,
        "mean": tally.mean if tally.trials else None,
        "counts": {str(value): times for value, times in tally.by_value().items()},
    }
    return {**fields, **result.more_json}


def _number(value: Exact) -> str:
    return str(value) if isinstance(value, Fraction) else f"{value:.15g}"


def as_rows(results: Sequence[Result]) -> Iterator[Sequence[Cell]]:
    yield ("label", "value", "exact_chance", "simulated_count", "simulated_share")
    for result in results:
        exact, tally = result.series.exact, result.series.tally
        chances = dict(zip(exact.values.tolist(), exact.chances.tolist(), strict=True)) if exact else {}
        for value in sorted({*chances, *tally.by_value()}):
            simulated = (tally.count(value), tally.count(value) / tally.trials) if tally.trials else (None, None)
            yield (result.series.label, value, chances.get(value), *simulated)


def show(console: Console, result: Result) -> None:
    exact, tally = result.series.exact, result.series.tally
    console.print(Text(printable(result.series.label), style="bold"))
    lines = [*result.notes, *(f"Notice: {notice}" for notice in result.notices)]
    if exact and not result.outcomes:
        ends = " to ".join("no limit" if end is None else f"{end:,}" for end in (exact.minimum, exact.maximum))
        lines.append(f"Exact mean: {exact_value(exact.mean)}")
        lines.append(f"Standard deviation {exact.sd:.6f}, median {exact.quantile(0.5):,}, range {ends}")
    if result.timing and tally.trials:
        seconds = result.timing.seconds
        rate = f", {roughly(tally.trials / seconds)} a second" if seconds else ""
        if not result.outcomes:
            lines.append(f"Simulated mean: {Estimate.of(result.series).in_words()}")
        lines.append(f"{count(tally.trials, 'trial')}, seed {result.timing.seed}{rate}")
    for line in lines:
        console.print(Text(printable(line)), soft_wrap=True)
    for table in _tables(console, result):
        console.print(table)


def _tables(console: Console, result: Result) -> list[Table]:
    """One table, if it fits. A narrow terminal loses the bars, then two decimals, and then gets a table a view."""
    series = result.series
    if not (bins := plotted_bins([series], _MOST_ROWS, (0, len(result.outcomes) - 1) if result.outcomes else ())):
        return []
    views = [View.EXACTLY] if result.outcomes else [View.EXACTLY, View.AT_LEAST]
    unlimited = console.options.update_width(10_000)
    for places, bar_length in ((4, 16), (4, 8), (4, 0), (2, 0)):
        table = _table(result, bins, views, places, bar_length)
        if console.measure(table, options=unlimited).maximum <= console.width:
            return [table]
    return [_table(result, bins, [view], 2, 0) for view in views]


def _table(result: Result, bins: Bins, views: Sequence[View], places: int, bar_length: int) -> Table:
    series = result.series
    columns = {
        f"{view.heading}\n{source}" if series.tally.trials else view.heading: chances
        for view in views
        for source, chances in (
            ("exact", series.exact_chances(bins, view)),
            ("simulated", series.simulated_chances(bins, view)),
        )
        if chances is not None
    }
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, caption=_left_out(series, bins), caption_justify="left")
    for heading in (result.heading, *columns):
        table.add_column(Text(heading), justify="right", overflow="fold")
    if bar_length:
        table.add_column("")
    shape = next(iter(columns.values()))
    for index in range(bins.count):
        name = result.outcomes[index] if result.outcomes else bins.name(index)
        cells = [percent(float(chances[index]), places) for chances in columns.values()]
        if bar_length:
            cells.append("#" * round(bar_length * shape[index] / shape.max()))
        if name:
            table.add_row(Text(name), *cells)
    return table


def _left_out(series: Series, bins: Bins) -> str:
    """Says how many trials fell beyond the table's rows."""
    below, above = series.outside(bins)
    sides = ((below, f"under {bins.low:,}"), (above, f"over {bins.high:,}"))
    parts = [f"{count(trials, 'trial')} {where}" for trials, where in sides if trials]
    return f"Not listed: {listing(parts)}." if parts else ""
