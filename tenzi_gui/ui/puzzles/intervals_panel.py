"""The 95% intervals of the newest samples, stacked, with those that miss the exact mean marked."""

from collections.abc import Sequence

import numpy as np

from tenzi_gui.state.puzzles.sampling import Sampling
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel

_STACKED = 100
_FEWEST_ROWS = 20


class IntervalsPanel(Panel):
    """A line for each sample, over the range in which it claims that the exact average lies."""

    def __init__(self, context: AppContext, sampling: Sampling) -> None:
        super().__init__(context, "Each sample’s 95% interval", ["Plot", TABLE])
        self._sampling = sampling

    def draw(self, chart: Chart) -> None:
        theme, sampling = self.context.look.theme, self._sampling
        coverage, exact, drawn = sampling.coverage(), sampling.trial_odds, len(sampling.samples)
        if not (coverage and drawn):
            chart.blank("Each sample gives one" if coverage else "An interval needs two trials or more")
            return
        shown = np.arange(max(0, drawn - _STACKED), drawn)
        covers = np.ones(len(shown), bool) if coverage.covers is None else coverage.covers[shown]
        ends = [coverage.lows[shown].min(), coverage.highs[shown].max(), *([float(exact.mean)] if exact else [])]
        pad = 0.04 * (max(ends) - min(ends)) or 1.0
        low, high, first = min(ends) - pad, max(ends) + pad, int(shown[0]) + 1
        last = max(drawn, _FEWEST_ROWS)
        chart.start(
            Axis(low, high, round_ticks(low, high, chart.room[0]), sampling.plan.measure.unit),
            Axis(first - 1, last + 1, round_ticks(first, last, chart.room[1], whole=True), "The newest samples"),
        )
        width = min(3.0, max(1.0, 0.4 * chart.height() / (last - first + 1)))
        for chosen, colour, symbol in ((shown[covers], theme.accent, "o"), (shown[~covers], theme.error, "x")):
            if len(chosen):
                across = np.column_stack((coverage.lows[chosen], coverage.highs[chosen], np.full(len(chosen), np.nan)))
                chart.line(across.ravel(), np.repeat(chosen + 1, 3), colour, width)
                chart.marks(
                    sampling.samples.means[chosen], chosen + 1, colour, symbol, 9 if symbol == "x" else 2 + width
                )
        if not exact:
            chart.finish([Entry("95% interval", theme.accent, "-")])
            return
        chart.line([float(exact.mean)] * 2, [first - 1, last + 1], theme.exact, 1.5, dashed=True)
        key = [
            Entry("Catches it", theme.accent, "o"),
            Entry("Misses", theme.error, "x"),
            Entry("Exact average", theme.exact, "-"),
        ]
        chart.finish(key)

    def columns(self) -> Sequence[Column]:
        samples, coverage, show = self._sampling.samples, self._sampling.coverage(), "{:,.3f}".format
        columns = [
            Column("Sample", range(1, len(samples) + 1), "{:,}".format, "100,000"),
            Column("Average", samples.means.tolist(), show, "Average"),
        ]
        if coverage:
            columns.append(Column("From", coverage.lows.tolist(), show, "000.000"))
            columns.append(Column("To", coverage.highs.tolist(), show, "000.000"))
        if coverage and coverage.covers is not None:
            columns.append(Column("Caught", np.where(coverage.covers, "yes", "no").tolist(), sample="Caught"))
        return columns
