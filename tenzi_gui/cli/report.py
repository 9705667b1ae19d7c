"""Results as JSON, as CSV, and as tables for people."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from tenzi_gui.cli.terminal import print_table, say
from tenzi_gui.engine.distribution import Exact
from tenzi_gui.engine.series import Bins, Series, View, best_at, plotted_bins
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.text.writing import count, exact_value, listing, percent, printable, roughly

CSV_HEADINGS = ("label", "value", "exact_chance", "simulated_count", "simulated_share")

_MOST_ROWS = 60
_LONGEST_HEADING = 16


@dataclass(frozen=True)
class Timing:
    """A simulation's seed, and how long it took, which is not known of a saved run."""

    seed: int
    seconds: float | None


@dataclass(frozen=True)
class Result:
    """One measure's odds and counts, with the words that go with them.

    ``outcomes`` names the values 0, 1, 2, … where they are not quantities; a first with no name is not listed.
    ``more_json`` adds fields to the JSON.
    """

    series: Series
    heading: str
    timing: Timing | None
    notes: Sequence[str] = ()
    notices: Sequence[str] = ()
    outcomes: Sequence[str] = ()
    more_json: Mapping[str, object] = field(default_factory=dict)


def fields_of(result: Result) -> dict[str, Any]:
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


def rows_of(series: Series, also: Iterable[int] = ()) -> Iterator[tuple[Any, ...]]:
    """A row of CSV for each value that is possible or was seen, and for those ``also``."""
    exact, tally = series.exact, series.tally
    chances = dict(zip(exact.values.tolist(), exact.chances.tolist(), strict=True)) if exact else {}
    for value in sorted({*chances, *tally.by_value(), *also}):
        simulated = (tally.count(value), tally.count(value) / tally.trials) if tally.trials else (None, None)
        yield (series.label, value, chances.get(value), *simulated)


def show(result: Result) -> None:
    series, outcomes = result.series, result.outcomes
    say(series.label, bold=True)
    say(*_summary(result))
    if not (bins := plotted_bins([series], _MOST_ROWS, (0, len(outcomes) - 1) if outcomes else ())):
        return
    if outcomes and not outcomes[0]:
        bins = Bins(1, 1, len(outcomes) - 1)
    names = [outcomes[bins.low + index] if outcomes else bins.name(index) for index in range(bins.count)]
    views = [View.EXACTLY] if outcomes else [View.EXACTLY, View.AT_LEAST]
    shape = series.exact_chances(bins, View.EXACTLY) if series.exact else series.simulated_counts(bins, View.EXACTLY)
    groups = [_columns(series, bins, view, view.heading, 4) for view in views]
    print_table([result.heading, *names], groups, [] if shape is None else shape.tolist())
    say(*_left_out(series, bins))


def show_side_by_side(results: Sequence[Result]) -> None:
    """One table, with the best chance of each target marked. Rolls that are all yes-or-no have one row."""
    series = [result.series for result in results]
    names = [printable(one.label) for one in series]
    if len(set(names)) < len(names) or max(map(len, names)) > _LONGEST_HEADING:
        names = [f"Roll {number}" for number in range(1, len(names) + 1)]
    for name, result in zip(names, results, strict=True):
        say(name if name == result.series.label else f"{name}: {result.series.label}", bold=True)
        say(*(f"  {line}" for line in _summary(result)))
    yes_or_no = all(result.outcomes for result in results)
    if not (bins := Bins(1, 1, 1) if yes_or_no else plotted_bins(series, _MOST_ROWS)):
        return
    groups = [_columns(one, bins, View.AT_LEAST, name, 2) for name, one in zip(names, series, strict=True)]
    exact, marked = [one.exact for one in series if one.exact], []
    if len(exact) == len(series):
        best = best_at(exact, bins.firsts)
        marked = np.argwhere(best & ~best.all(axis=0)).tolist()  # A tie of them all has no mark.
    for roll, row in marked:
        groups[roll][0][row + 1] = f"*{groups[roll][0][row + 1]}"
    print_table(["", "Success"] if yes_or_no else ["At least", *(f"{n:,}" for n in bins.firsts.tolist())], groups)
    if marked:
        say("* marks the best chance.")


def _summary(result: Result) -> list[str]:
    exact, tally = result.series.exact, result.series.tally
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
    return lines


def _columns(series: Series, bins: Bins, view: View, heading: str, places: int) -> list[list[str]]:
    """The exact chances and the simulated ones, as far as there are any."""
    sources = {"exact": series.exact_chances(bins, view), "simulated": series.simulated_chances(bins, view)}
    return [
        [
            f"{heading}\n{source}" if series.tally.trials else heading,
            *(percent(one, places) for one in chances.tolist()),
        ]
        for source, chances in sources.items()
        if chances is not None
    ]


def _left_out(series: Series, bins: Bins) -> list[str]:
    """A line on the trials that fell beyond the table's rows, if any did."""
    below, above = series.outside(bins)
    sides = ((below, f"under {bins.low:,}"), (above, f"over {bins.high:,}"))
    parts = [f"{count(trials, 'trial')} {where}" for trials, where in sides if trials]
    return [f"Not listed: {listing(parts)}."] if parts else []
