"""A distribution's figures as the columns of a table: for the screen, for a spreadsheet and for a handout."""

import functools
import math
import textwrap
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins, Series, View, best_at, bins_for, listed_bins
from tenzi_gui.text.writing import decimal, percent, span_of
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.plot_data import PlotData

_MOST_EXPORTED = 100_000
_LARGEST_DENOMINATOR = 10**7  # Longer fractions are given on a hover.
_LARGEST_DENOMINATOR_ON_HOVER = 10**30


def screen_columns(data: PlotData, bins: Bins, view: View) -> list[Column]:
    """One series has its chances, counts and chances of at least so much. Several have a column each, of ``view``."""
    names = [bins.name(index) for index in range(bins.count)]
    first = Column(data.unit, names, sample=max([*names, data.unit[:7]], key=len))
    if data.several:
        return [first, *_compared(data, bins, view)]
    (series,) = data.series
    places = _places(data.trials)
    show, sample = functools.partial(percent, places=places), max("simulated", f"<0.{'0' * places}%", key=len)
    columns = [first]
    for listed in (View.EXACTLY, View.AT_LEAST):
        exact, simulated = series.exact_chances(bins, listed), series.simulated_chances(bins, listed)
        tip = functools.partial(_in_full, series, bins, listed)
        columns.append(Column(f"{listed.heading}\nexact", _listed(exact, bins), show, sample, in_full=tip))
        columns.append(Column(f"{listed.heading}\nsimulated", _listed(simulated, bins), show, sample))
    counts = series.simulated_counts(bins, View.EXACTLY).tolist()
    columns.append(Column("Count", counts, "{:,}".format, max("Count", f"{data.trials:,}", key=len)))
    if series.exact and series.exact.weights and series.exact.total < _LARGEST_DENOMINATOR:
        widest = f"{series.exact.total}/{series.exact.total}"
        fraction = functools.partial(_as_fraction, series, bins)
        columns.append(Column("Chance\nfraction", range(bins.count), fraction, max("fraction", widest, key=len)))
    return columns


def spreadsheet_columns(data: PlotData) -> list[Column]:
    """Every view of every series, unrounded."""
    if not (bins := listed_bins(data.series, _MOST_EXPORTED)):
        return [Column(data.unit, [])]
    columns = [Column(data.unit, bins.firsts.tolist())]
    if bins.width > 1:
        columns.append(Column("Up to", bins.lasts.tolist()))
    for series in data.series:
        name = data.prefix(series)
        for view in View:
            heading = f"{name}{view.heading}"
            columns.append(Column(f"{heading}, exact", _listed(series.exact_chances(bins, view), bins)))
            columns.append(Column(f"{heading}, simulated", _listed(series.simulated_chances(bins, view), bins)))
        columns.append(Column(f"{name}Count", series.simulated_counts(bins, View.EXACTLY).tolist()))
    return columns


def handout_columns(data: PlotData, view: View, most_rows: int) -> list[Column]:
    """Rounded figures in few rows. The first and last take in whatever lies beyond them, so that nothing is lost."""
    if not (bins := bins_for(data.series, most_rows - 1, tail=0.002)):
        return []
    firsts, lasts = bins.firsts.tolist(), bins.lasts.tolist()
    names = [span_of(first, last) for first, last in zip(firsts, lasts, strict=True)]
    if view is not View.EXACTLY:
        names = (
            [f"{first:,} or more" for first in firsts] if view is View.AT_LEAST else [f"{n:,} or less" for n in lasts]
        )
    elif bins.count > 1:
        lows, highs = zip(*(series.limits for series in data.series), strict=True)
        names[0] = f"{lasts[0]:,} or less" if min(lows) < firsts[0] else names[0]
        names[-1] = f"{firsts[-1]:,} or more" if max(highs) > lasts[-1] else names[-1]
    columns = [Column(data.unit, names)]
    for series in data.series:
        counts = _with_tails(series.simulated_counts, bins, view)
        exact = _with_tails(series.exact_chances, bins, view)
        name = f"{_wrapped(series.label)}\n" if data.several else ""
        if counts and series.tally.trials:
            if not data.several:
                columns.append(Column("Count", counts, "{:,}".format))
            columns.append(Column(f"{name}Simulated", [number / series.tally.trials for number in counts], percent))
        if exact:
            columns.append(Column(f"{name}Exact", exact, percent))
    return columns


def _with_tails(figures: Callable[[Bins, View], np.ndarray | None], bins: Bins, view: View) -> list[float]:
    if (within := figures(bins, view)) is None:
        return []
    listed: list[float] = within.tolist()
    up_to, reaching = figures(bins, View.AT_MOST), figures(bins, View.AT_LEAST)
    if view is View.EXACTLY and bins.count > 1 and up_to is not None and reaching is not None:
        listed[0], listed[-1] = up_to[0].item(), reaching[-1].item()
    return listed


def _compared(data: PlotData, bins: Bins, view: View) -> list[Column]:
    known = [series.exact for series in data.series if series.exact]
    ranked = view is View.AT_LEAST and len(known) == len(data.series)
    best = best_at(known, bins.firsts) if ranked else np.zeros((len(data.series), bins.count), bool)
    tied = best & (best.sum(axis=0) > 1)
    columns = []
    for index, series in enumerate(data.series):
        exact, simulated = series.exact_chances(bins, view), series.simulated_chances(bins, view)
        cells = list(zip(_listed(exact, bins), _listed(simulated, bins), tied[index].tolist(), strict=True))
        heading = _wrapped(series.label)
        tip = functools.partial(_in_full, series, bins, view)
        columns.append(Column(heading, cells, _both, "00.00% (00.0%)", best[index].tolist(), in_full=tip))
    return columns


def _wrapped(label: str) -> str:
    return textwrap.fill(label, 17, max_lines=2, placeholder="…")


def _listed(chances: Floats | None, bins: Bins) -> list[float | None]:
    return [None] * bins.count if chances is None else chances.tolist()


def _places(trials: int) -> int:
    """The decimals of a percentage that so many trials can be expected to get about right."""
    return min(4, max(2, math.ceil(math.log10(max(1, trials)) / 2)))


def _in_full(series: Series, bins: Bins, view: View, row: int) -> str:
    """A row's exact chance to twelve digits, and as a fraction if that is not very long."""
    if not series.exact:
        return ""
    chance = series.exact_chance(bins.single(row), view)
    if isinstance(chance, Fraction) and 1 < chance.denominator < _LARGEST_DENOMINATOR_ON_HOVER:
        return f"{chance}, or {decimal(100 * chance)}%"
    return f"{decimal(100 * chance)}%"


def _as_fraction(series: Series, bins: Bins, row: int) -> str:
    chance = series.exact_chance(bins.single(row), View.EXACTLY)
    return str(chance) if isinstance(chance, Fraction) else "–"


def _both(cell: tuple[float | None, float | None, bool]) -> str:
    """The exact chance, then the simulated one in brackets. A tie for the best is marked with an equals sign."""
    exact, simulated, tied = cell
    parts = ["="] if tied else []
    parts.append("–" if exact is None else percent(exact, 2))
    if simulated is not None:
        parts.append(f"({percent(simulated)})")
    return " ".join(parts)
