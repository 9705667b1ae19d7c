"""Someone's results over the exact odds and their band, and their running average in its funnel."""

import math
from collections.abc import Sequence

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins, Series, View, bins_for
from tenzi_gui.engine.stats.fit.tails import usual_counts
from tenzi_gui.engine.tally import Z95, Tally
from tenzi_gui.state.real_dice.assessment import USUAL_SIZE
from tenzi_gui.state.real_dice.fit_test import FitTest
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, decade_ticks, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel

COUNTS, AVERAGE = "Counts", "Average"

_MOST_BARS = 110
_MOST_ROWS = 400


class ResultsPanel(Panel):
    """A plot of the open set's counts, or of its average so far, against what luck allows."""

    def __init__(self, context: AppContext, fit_test: FitTest) -> None:
        super().__init__(context, "Your results", (COUNTS, AVERAGE, TABLE))
        self._result_sets = fit_test.result_sets
        self._series = Series("", Tally(), None)

    def show_results(self, series: Series) -> None:
        self._series = series
        self.refresh()

    def refresh(self) -> None:
        self.heading.setText("Your average" if self.views.choice == AVERAGE else "Your results")
        super().refresh()

    def draw(self, chart: Chart) -> None:
        expected_roll = self._result_sets.current.should_be
        if not self._series.tally.trials and (self.views.choice == AVERAGE or not self._series.exact):
            chart.start(Axis(0, 1, ()), Axis(0, 1, ()))
            chart.finish(empty=f"No {expected_roll.subject.trial}s yet")
        elif self.views.choice == AVERAGE:
            self._draw_average(chart)
        else:
            self._draw_counts(chart)

    def read(self, x: float, y: float) -> tuple[float, list[str]] | None:
        if not self._series.tally.trials:
            return None
        expected_roll = self._result_sets.current.should_be
        if self.views.choice == AVERAGE:
            size, mean = min(self._averages(), key=lambda point: abs(math.log10(point[0]) - x))
            return math.log10(size), [f"After {count(size, expected_roll.subject.trial)}", f"Average: {mean:,.3f}"]
        bins = self._bins(_MOST_BARS)
        index = int(np.abs(_centres(bins) - x).argmin())
        one = Bins(bins.low + index * bins.width, bins.width, 1)
        lines = [f"{expected_roll.measured.unit}: {self._names(one)[0]}", f"Yours: {self._counts(one)[0]:,}"]
        if fair := self._fair(one):
            expected, low, high = (float(column[0]) for column in fair)
            lines += [f"Expected: {expected:,.1f}", f"Usually {low:,.0f} to {high:,.0f}"]
        return float(_centres(one)[0]), lines

    def columns(self) -> Sequence[Column]:
        expected_roll, tally = self._result_sets.current.should_be, self._series.tally
        if not tally.trials:
            return []
        if self.views.choice == AVERAGE:
            sizes, means = zip(*self._averages(), strict=True)
            return [Column(f"{expected_roll.subject.trial.capitalize()}s", sizes), Column("Average", means)]
        return self._count_columns(_MOST_ROWS)

    def handout_columns(self, most_rows: int) -> Sequence[Column]:
        return self._count_columns(most_rows) if self._series.tally.trials else []

    def _count_columns(self, most_rows: int) -> Sequence[Column]:
        expected_roll, tally = self._result_sets.current.should_be, self._series.tally
        bins, widest = self._bins(most_rows), f"{tally.trials:,}.0"
        names = self._names(bins)
        columns = [
            Column(expected_roll.measured.unit, names, sample=max([*names, expected_roll.measured.unit], key=len)),
            Column("Yours", self._counts(bins), "{:,}".format, widest),
        ]
        if fair := self._fair(bins):
            expected, low, high = (column.tolist() for column in fair)
            columns.append(Column("Expected", expected, "{:,.1f}".format, widest))
            columns.append(Column("Usually from", low, "{:,.0f}".format, widest))
            columns.append(Column("to", high, "{:,.0f}".format, widest))
        return columns

    def _draw_counts(self, chart: Chart) -> None:
        theme, expected_roll = self.context.look.theme, self._result_sets.current.should_be
        bins = self._bins(_MOST_BARS)
        x, counts, fair = _centres(bins), np.array(self._counts(bins)), self._fair(bins)
        top = 1.08 * max(counts.max(), fair[2].max() if fair else 0)
        low, high = x[0] - 0.6 * bins.width, x[-1] + 0.6 * bins.width
        ticks = round_ticks(low, high, bins.count + 1 if bins.count <= 20 else chart.room[0], whole=True)
        ceiling = self._result_sets.current.results.ceiling
        ticks = [(value, f"{text}+" if value == ceiling else text) for value, text in ticks]
        unit = expected_roll.measured.unit
        across = Axis(low, high, ticks, f"{unit}, in groups of {bins.width:,}" if bins.width > 1 else unit)
        chart.start(across, Axis(0, top, round_ticks(0, top, chart.room[1] + 1, whole=True)))
        key = [Entry("Yours", theme.accent)]
        edges = np.column_stack((x - bins.width / 2, x + bins.width / 2)).ravel()
        if fair:
            chart.band(edges, np.repeat(fair[1], 2), np.repeat(fair[2], 2), theme.exact, 0.2)
        chart.bars(x, counts, 0.66 * bins.width, theme.accent)
        if fair:
            chart.line(edges, np.repeat(fair[0], 2), theme.exact, 1.2, dashed=bins.count <= 20)
            key.append(Entry("Expected", theme.exact, "-"))
        chart.stops = x
        note = "Shaded: the usual range with fair dice"
        if not self._series.tally.trials:
            note = f"What to expect from {count(USUAL_SIZE, expected_roll.subject.trial)}"
        chart.finish(key, note if fair else "")

    def _draw_average(self, chart: Chart) -> None:
        theme, subject = self.context.look.theme, self._result_sets.current.should_be.subject
        exact, tally = self._series.exact, self._series.tally
        sizes, means = np.array(self._averages()).T
        in_order = self._result_sets.current.results.in_order
        # A tally has only its last average, so the plot closes in on that.
        start = 0.0 if in_order else max(0.0, math.log10(tally.trials) - 1.5)
        end = max(1.0, math.log10(tally.trials)) * 1.02
        x = np.linspace(start, end, 80)
        heights = [means]
        if exact:
            mean, reach = float(exact.mean), Z95 * exact.sd / 10 ** (x / 2)
            funnel = (np.maximum(mean - reach, exact.values[0]), np.minimum(mean + reach, exact.values[-1]))
            heights += funnel
        low, high = min(map(np.min, heights)), max(map(np.max, heights))
        spare = 0.06 * (high - low) or 1.0
        low, high = float(low - spare), float(high + spare)
        across = Axis(
            start - 0.02, end, decade_ticks(start, end, with_threes=end - start < 3.5), f"{subject.trial.capitalize()}s"
        )
        chart.start(across, Axis(low, high, round_ticks(low, high, chart.room[1] + 1)))
        key = [Entry("Yours", theme.accent, "-" if in_order else "o")]
        if exact:
            chart.band(x, *funnel, theme.exact, 0.16)
            chart.line([start, end], [mean, mean], theme.exact, 1.2, dashed=True)
            key.append(Entry("Exact", theme.exact, "-"))
        chart.line(np.log10(sizes), means, theme.accent)
        chart.marks(np.log10(sizes[-1:]), means[-1:], theme.accent, "o", 8)
        chart.stops = np.log10(sizes)
        note = "Shaded: the usual range with fair dice" if exact else ""
        chart.finish(key, note if in_order else "A tally has no order, so only its last average is known")

    def _averages(self) -> list[tuple[int, float]]:
        tally = self._series.tally
        return [*(point for point in tally.curve if point[0] < tally.trials), (tally.trials, tally.mean)]

    def _bins(self, most: int) -> Bins:
        tally = self._series.tally
        bins = bins_for([self._series], most, also=(tally.low, tally.high) if tally.trials else ())
        assert bins
        return bins

    def _names(self, bins: Bins) -> list[str]:
        results = self._result_sets.current.results
        if bins.width == 1:
            return [results.name_of(value) for value in bins.firsts.tolist()]
        return [bins.name(index) for index in range(bins.count)]

    def _counts(self, bins: Bins) -> list[int]:
        counts: list[int] = self._series.simulated_counts(bins, View.EXACTLY).tolist()
        return counts

    def _fair(self, bins: Bins) -> tuple[Floats, Floats, Floats] | None:
        """For each bin: the expected count, and the two ends of the band."""
        chances, size = self._series.exact_chances(bins, View.EXACTLY), self._series.tally.trials or USUAL_SIZE
        if chances is None:
            return None
        low, high = np.array([usual_counts(size, chance) for chance in chances.tolist()], float).T
        return size * chances, low, high


def _centres(bins: Bins) -> Floats:
    return (bins.firsts + bins.lasts) / 2
