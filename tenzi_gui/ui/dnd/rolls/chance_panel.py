"""The chance that a yes-or-no roll succeeds, simulated and exact together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.series import Series
from tenzi_gui.text.writing import chance_in_full, percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData

_TOP = 1.2  # Room for the figure over a bar of 100%.


@dataclass(frozen=True)
class Outcome:
    """One bar. A chance that is not known is None."""

    name: str
    exact: float | None
    simulated: float | None


class ChancePanel(Panel):
    """One roll has a bar for success and one for failure. Several have a bar each, for success."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Chance of success", ["Plot", TABLE])
        self.data = PlotData()

    @property
    def outcomes(self) -> list[Outcome]:
        if len(self.data.series) != 1:
            return [_success(series, series.label) for series in self.data.series]
        success = _success(self.data.series[0], "Success")
        return [success, Outcome("Failure", _opposite(success.exact), _opposite(success.simulated))]

    def show_data(self, data: PlotData) -> None:
        self.data = data
        self.refresh()

    def draw(self, chart: Chart) -> None:
        theme, outcomes = self.context.look.theme, self.outcomes
        up = Axis(-0.025, _TOP, round_ticks(0, 1, chart.room[1] + 1, percent=True))
        room = chart.label_room(len(outcomes), up)
        names = [(place, chart.shortened(outcome.name, room)) for place, outcome in enumerate(outcomes)]
        chart.start(Axis(-0.5, max(1, len(outcomes)) - 0.5, names), up)
        for place, outcome in enumerate(outcomes):
            if outcome.simulated is not None:
                chart.bars([place], [outcome.simulated], 0.5, self.data.colour(place, theme))
            if outcome.exact is not None:
                chart.line([place - 0.3, place + 0.3], [outcome.exact] * 2, theme.exact, 3)
            known = [chance for chance in (outcome.exact, outcome.simulated) if chance is not None]
            if known:
                chart.label(place, max(known), percent(known[0], 2))
        chart.stops = np.arange(len(outcomes))
        key = [] if self.data.several else [Entry("Simulated", theme.accent)]
        if any(outcome.exact is not None for outcome in outcomes):
            key.append(Entry("Exact", theme.exact, "-"))
        chart.finish(key, "Bars: simulated" if self.data.several else "")

    def columns(self) -> Sequence[Column]:
        outcomes = self.outcomes
        return [
            Column("Roll" if self.data.several else "Result", [outcome.name for outcome in outcomes]),
            Column("Exact", [outcome.exact for outcome in outcomes], _precise, "100.0000%"),
            Column("Simulated", [outcome.simulated for outcome in outcomes], _precise, "100.0000%"),
        ]

    def read(self, x: float, y: float) -> tuple[float, list[str]] | None:
        if not (outcomes := self.outcomes):
            return None
        place = min(max(round(x), 0), len(outcomes) - 1)
        outcome = outcomes[place]
        chances = {"Exact": outcome.exact, "Simulated": outcome.simulated}
        lines = [f"{source} {chance_in_full(chance)}" for source, chance in chances.items() if chance is not None]
        return place, [outcome.name, *lines]


def _success(series: Series, name: str) -> Outcome:
    exact = float(series.exact.mean) if series.exact else None
    return Outcome(name, exact, series.tally.mean if series.tally.trials else None)


def _opposite(chance: float | None) -> float | None:
    return None if chance is None else 1 - chance


def _precise(chance: float) -> str:
    return percent(chance, 4)
