"""Each player's share of the races, and the ties."""

from collections.abc import Sequence

from tenzi_gui.engine.stats.intervals import wilson
from tenzi_gui.text.writing import count, percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, Steady, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.convergence import AVERAGE, ERROR, FOLLOW, ConvergencePanel
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE

SHARES = "Shares"


class SharesPanel(ConvergencePanel):
    """Its data has one series of ones and zeros for each outcome."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, views=[SHARES, FOLLOW, AVERAGE, ERROR, TABLE])
        self._top = Steady()

    def refresh(self) -> None:
        self.heading.setText(f"Wins in {count(self.data.trials, 'race')}" if self.data.trials else "Who wins")
        super().refresh()

    def draw(self, chart: Chart) -> None:
        if self.views.choice != SHARES:
            super().draw(chart)
            return
        data, theme = self.data, self.context.look.theme
        series = data.series
        shares = [outcome.tally.mean if data.trials else 0.0 for outcome in series]
        exact = [float(outcome.exact.mean) for outcome in series if outcome.exact]
        top = self._top.fit(1.15 * max([0.1, *shares, *exact]))
        up = Axis(0, top, round_ticks(0, min(1, top), chart.room[1] + 1, percent=True))
        room = chart.label_room(len(series), up)
        names = [
            (index, chart.shortened(outcome.label.replace("Player ", "P" if room < 60 else "Player "), room))
            for index, outcome in enumerate(series)
        ]
        chart.start(Axis(-0.5, len(series) - 0.5, names), up)
        for index, share in enumerate(shares if data.trials else ()):
            chart.bars([index], [share], 0.6, data.colour(index, theme))
            chart.label(index, max([share, *exact[index : index + 1]]), percent(share, 2 if room > 56 else 0))
        for index, share in enumerate(exact):
            chart.line([index - 0.38, index + 0.38], [share] * 2, theme.text)
            if not data.trials:
                chart.label(index, share, percent(share, 1 if room > 56 else 0))
        chart.stops = range(len(series))
        key = [Entry("Simulated", theme.series[0])]
        if exact:
            key.append(Entry("Exact", theme.text, "-"))
        chart.finish(key, "The figures are simulated" if data.trials else "")

    def columns(self) -> Sequence[Column]:
        series, show = self.data.series, "{:.4%}".format
        intervals = [wilson(outcome.tally.total, outcome.tally.trials) for outcome in series]
        return [
            Column("Winner", [outcome.label for outcome in series]),
            Column("Races", [outcome.tally.total for outcome in series], "{:,}".format, "000,000,000"),
            Column("Simulated", [outcome.tally.mean for outcome in series], show, "Simulated"),
            Column("From (95%)", [interval and interval.low for interval in intervals], show, "From (95%)"),
            Column("To (95%)", [interval and interval.high for interval in intervals], show, "00.0000%"),
            Column("Exact", [outcome.exact and float(outcome.exact.mean) for outcome in series], show, "00.0000%"),
        ]

    def exported_columns(self) -> Sequence[Column]:
        return self.columns() if self.views.choice in (SHARES, TABLE) else super().columns()

    def read(self, x: float, y: float) -> tuple[float, list[str]] | None:
        if self.views.choice != SHARES:
            return super().read(x, y)
        if not 0 <= (index := round(x)) < len(self.data.series):
            return None
        outcome = self.data.series[index]
        lines = [outcome.label]
        if outcome.tally.trials:
            lines.append(f"Simulated {percent(outcome.tally.mean, 4)}")
        if outcome.exact:
            lines.append(f"Exact {percent(float(outcome.exact.mean), 4)}")
        return index, lines
