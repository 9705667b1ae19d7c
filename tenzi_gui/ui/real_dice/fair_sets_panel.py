"""Simulated sets of the same size, and where someone's own falls among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.stats.fit.fair_sets import AS_FAR, AVERAGE, UNEVENNESS, FairSets
from tenzi_gui.engine.stats.fit.results import Whole
from tenzi_gui.engine.stats.fit.tails import LEVEL
from tenzi_gui.engine.stats.fit.verdict import Concern
from tenzi_gui.engine.tally import Tally
from tenzi_gui.state.real_dice.fit_test import FitTest
from tenzi_gui.text.writing import count, percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, Steady, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel

SHAPES, AVERAGES = "Unevenness", "Average"

_MOST_BARS = 70


@dataclass(frozen=True)
class _Bars:
    """The bars of the plot, each between two ``edges``. Those ``beyond`` the real set are at least as odd as it is."""

    unit: str
    edges: Floats
    counts: Whole
    beyond: np.typing.NDArray[np.bool_]
    yours: float
    as_odd: int
    words: str

    @property
    def width(self) -> float:
        return float(np.diff(self.edges).max())

    @property
    def centres(self) -> Floats:
        """A first bar that is cut short at 0 keeps its place in the row."""
        return self.edges[1:] - self.width / 2


class FairSetsPanel(Panel):
    """A plot of simulated sets. Those as odd as the real set are red only where that is why it is doubted."""

    def __init__(self, context: AppContext, fit_test: FitTest) -> None:
        super().__init__(context, "Simulated sets", (SHAPES, AVERAGES, TABLE))
        self._fit_test = fit_test
        self._top = Steady()

    @property
    def _trials(self) -> int:
        return self._fit_test.session.snapshot.trials if self._fit_test.simulating else 0

    def refresh(self) -> None:
        self.heading.setText(count(self._trials, "simulated set") if self._trials else "Simulated sets")
        super().refresh()

    def draw(self, chart: Chart) -> None:
        if not self._trials:
            chart.blank("Press Run to simulate some" if self._fit_test.simulating else "Enter some results first")
            return
        theme, bars = self.context.look.theme, self._bars()
        shares, x = bars.counts / self._trials, bars.centres
        top = 1.15 * self._top.fit(float(shares.max()))  # With room above the bars for the mark's label.
        low, high = float(bars.edges[0]), float(bars.edges[-1])
        chart.start(
            Axis(low, high, round_ticks(low, high, chart.room[0]), bars.unit),
            Axis(0, top, round_ticks(0, min(1, top), chart.room[1] + 1, percent=True)),
        )
        doubted = self._fit_test.verdict.concern in (Concern.SOME, Concern.STRONG)
        odd = theme.error if doubted and bars.as_odd < LEVEL * self._trials else theme.accent
        for chosen, colour in ((~bars.beyond, theme.quiet), (bars.beyond, odd)):
            chart.bars(x[chosen], shares[chosen], 0.9 * bars.width, colour)
        chart.stops = np.maximum(x, low)
        subject = self._fit_test.result_sets.current.should_be.subject
        size = count(self._fit_test.session.experiment.size, subject.trial)
        each = Entry(f"{self.views.plotted} of {size} with {subject.fair}", theme.quiet)
        figure = f"{bars.yours:,.1f}" if self.views.plotted == SHAPES else f"{bars.yours:,.2f}"
        chart.flag(bars.yours, f"{subject.yours}: {figure}", theme.text)
        chart.finish([each, Entry(f"{percent(bars.as_odd / self._trials)} are {bars.words} as yours", odd)])

    def columns(self) -> Sequence[Column]:
        if not self._trials:
            return []
        bars = self._bars()
        return [
            Column(f"{bars.unit} from", bars.edges[:-1].tolist(), "{:,.3f}".format, "00,000.000"),
            Column("to", bars.edges[1:].tolist(), "{:,.3f}".format, "00,000.000"),
            Column("Sets", bars.counts.tolist(), "{:,}".format, "000,000,000"),
            Column("Share", (bars.counts / self._trials).tolist(), lambda share: percent(share, 2), "000.00%"),
        ]

    def _bars(self) -> _Bars:
        session = self._fit_test.session
        sets, snapshot = session.experiment, session.snapshot
        if self.views.plotted == SHAPES:
            return _unevenness(sets, snapshot.tally(UNEVENNESS.key))
        return _averages(sets, snapshot.tally(AVERAGE.key), snapshot.tally(AS_FAR.key).total)


def _unevenness(sets: FairSets, tally: Tally) -> _Bars:
    step, freedom = sets.chi_square_step, len(sets.cells) - 1
    spread = 4 * (2 * freedom) ** 0.5
    usual = ((max(0, freedom - spread) - sets.chi_square) / step, (freedom + 1.3 * spread - sets.chi_square) / step)
    steps, counts = _counted(tally, *usual)
    edges = np.maximum(sets.chi_square + step * steps, 0)
    as_odd = tally.trials - int(tally.count_below(np.array(0)))
    return _Bars(UNEVENNESS.unit, edges, counts, steps[:-1] >= 0, sets.chi_square, as_odd, "at least as uneven")


def _averages(sets: FairSets, tally: Tally, as_far: int) -> _Bars:
    fair = (sets.fair_mean * sets.size - sets.total) / sets.total_step
    spread = 3.5 * sets.fair_sd * sets.size**0.5 / sets.total_step
    steps, counts = _counted(tally, fair - spread, fair + spread)
    edges = (sets.total + sets.total_step * steps - 0.5) / sets.size  # Totals are whole: a bar reaches half past them.
    yours = sets.total / sets.size
    beyond = np.abs((edges[:-1] + edges[1:]) / 2 - sets.fair_mean) >= abs(yours - sets.fair_mean) - 1e-9
    return _Bars(AVERAGE.unit, edges, counts, beyond, yours, as_far, "at least as far out")


def _counted(tally: Tally, low: float, high: float) -> tuple[Whole, Whole]:
    """The edges of bars, in steps from the real set, and their counts. One edge would fall on step 0.

    They cover the usual range, every simulated set, and the real one unless it is far off.
    """
    first, last = min(int(np.floor(low)), tally.low), max(int(high), tally.high)
    if first - (last - first) / 2 <= 0 <= last + (last - first) / 2:
        first, last = min(first, -1 if first > 0 else first), max(last, 1)
    joined = (last - first) // _MOST_BARS + 1
    edges = joined * np.arange(first // joined, last // joined + 2)
    return edges, np.diff(tally.count_below(edges))
