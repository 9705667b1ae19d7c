"""How far apart the strategies are, with an interval on each difference."""

import math
from collections.abc import Sequence

from tenzi_gui.tenzi.differences import Difference
from tenzi_gui.text.writing import count, decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, SteadyRange, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.pointing import Readout

_LEAST_REACH = 0.1  # Of the axis, either side of no difference.


class DifferencePanel(Panel):
    """A plot of the difference in average rolls, or in the share that finish, between each strategy and the first."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Differences in average rolls", ["Plot", TABLE])
        self.data = PlotData()
        self._range = SteadyRange()

    def show_data(self, data: PlotData) -> None:
        self.data = data
        self.heading.setText(f"Differences in {'the share that finish' if data.shares else 'average rolls'}")
        self.refresh()

    def differences(self) -> list[Difference]:
        return [Difference.between(self.data.series[0], other) for other in self.data.series[1:]]

    def draw(self, chart: Chart) -> None:
        theme, differences = self.context.look.theme, self.differences()
        shown = [-_LEAST_REACH, _LEAST_REACH]
        for difference in differences:
            shown += [
                figure for figure in (difference.exact, difference.simulated, *_ends(difference)) if _known(figure)
            ]
        spare = 0.1 * (max(shown) - min(shown))
        low, high = self._range.fit(min(shown) - spare, max(shown) + spare)
        names = [(-index, difference.name) for index, difference in enumerate(differences)]
        chart.start(Axis(low, high, round_ticks(low, high, chart.room[0])), Axis(0.6 - len(differences), 0.8, names))
        chart.flag(0, "")
        for index, difference in enumerate(differences):
            if _known(difference.margin):
                chart.line(_ends(difference), [-index] * 2, theme.accent, 3)
            if _known(difference.simulated):
                chart.marks([difference.simulated], [-index], theme.accent, "s", 11)
                chart.label(difference.simulated, -index, difference.words())
            if _known(difference.exact):
                chart.marks([difference.exact], [-index], theme.exact, "o", 7)
        chart.stops, chart.levels = [0], [level for level, _ in reversed(names)]
        key = [Entry("Simulated, with 95% interval", theme.accent)]
        if any(_known(difference.exact) for difference in differences):
            key.append(Entry("Exact", theme.exact, "o"))
        chart.finish(key, f"{count(self.data.trials, 'game')} each")

    def columns(self) -> Sequence[Column]:
        differences = self.differences()
        return [
            Column("Strategies", [difference.name for difference in differences]),
            Column("Simulated", [difference.simulated for difference in differences], "{:+.4f}".format, "Simulated"),
            Column(
                "Margin (95%)", [difference.margin for difference in differences], "± {:.4f}".format, "Margin (95%)"
            ),
            Column("Exact", [difference.exact for difference in differences], "{:+.4f}".format, "+00.0000"),
        ]

    def read(self, x: float, y: float) -> Readout | None:
        differences, index = self.differences(), round(-y)
        if not 0 <= index < len(differences):
            return None
        difference = differences[index]
        lines, place = [difference.name], 0.0
        if _known(difference.simulated):
            lines.append(f"Simulated {difference.words()}")
            place = difference.simulated
        if _known(difference.exact):
            lines.append(f"Exact {decimal(difference.exact, 8)}")
            place = difference.exact
        return place, lines


def _ends(difference: Difference) -> tuple[float, float]:
    return difference.simulated - difference.margin, difference.simulated + difference.margin


def _known(figure: float) -> bool:
    return not math.isnan(figure)
