"""The chances of a few named outcomes, simulated and exact together."""

import functools
from collections.abc import Sequence

from tenzi_gui.engine.stats.intervals import wilson
from tenzi_gui.text.writing import chance_in_full, percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, Steady, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData

_ROOM_FOR_DECIMALS = 56  # In pixels.


class OutcomesPanel(Panel):
    """A plot with a bar for each of its data's ``outcomes``. Guesses are percentages, drawn on the one in focus."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Outcomes", ["Plot", TABLE])
        self.data = PlotData()
        self._top = Steady()

    def show_data(self, data: PlotData) -> None:
        self.data = data
        self.refresh()

    def draw(self, chart: Chart) -> None:
        theme, outcomes = self.context.look.theme, self.data.outcomes
        guessed = [min(max(guess / 100, 0.0), 1.0) for guess in self.context.guesses.get(self.data.measure, ())]
        top = self._top.fit(1.2 * max([0.1, *guessed, *(chance for one in outcomes for chance in one.known)]))
        up = Axis(0, top, round_ticks(0, min(1, top), chart.room[1] + 1, percent=True))
        room = chart.label_room(len(outcomes), up)
        names = [(place, chart.shortened(outcome.name, room)) for place, outcome in enumerate(outcomes)]
        chart.start(Axis(-0.5, max(1, len(outcomes)) - 0.5, names), up)
        exact_colour = theme.text if self.data.several else theme.exact
        for place, outcome in enumerate(outcomes):
            if outcome.simulated is not None:
                chart.bars([place], [outcome.simulated], 0.6, self.data.colour(place, theme))
            if outcome.exact is not None:
                chart.line([place - 0.38, place + 0.38], [outcome.exact] * 2, exact_colour)
            if known := outcome.known:
                chart.label(place, max(known), percent(known[0], 2 if room > _ROOM_FOR_DECIMALS else 0))
        key = [Entry("Simulated", self.data.colour(0, theme))]
        if solved := any(outcome.exact is not None for outcome in outcomes):
            key.append(Entry("Exact", exact_colour, "-"))
        if guessed:
            chart.marks([self.data.focus] * len(guessed), guessed, theme.text, "x", 14)
            words = f"{len(guessed)} guesses" if len(guessed) > 1 else f"Your guess: {percent(guessed[0], 0)}"
            key.append(Entry(words, theme.text, "x"))
        chart.stops = range(len(outcomes))
        chart.finish(key, f"The figures are {'exact' if solved else 'simulated'}" if self.data.trials else "")

    def in_words(self) -> str:
        known = [one for one in self.data.outcomes if one.known]
        return ", ".join(f"{one.name} {percent(one.known[0])}{' so far' * (one.exact is None)}" for one in known)

    def columns(self) -> Sequence[Column]:
        outcomes, show = self.data.outcomes, functools.partial(chance_in_full, places=4)
        intervals = [wilson(outcome.hits, outcome.trials) for outcome in outcomes]
        return [
            Column("Outcome", [outcome.name for outcome in outcomes]),
            Column(f"{self.data.trial.capitalize()}s", [one.hits for one in outcomes], "{:,}".format, "000,000,000"),
            Column("Simulated", [outcome.simulated for outcome in outcomes], show, "100.0000%"),
            Column("From (95%)", [interval and interval.low for interval in intervals], show, "From (95%)"),
            Column("To (95%)", [interval and interval.high for interval in intervals], show, "100.0000%"),
            Column("Exact", [outcome.exact for outcome in outcomes], show, "100.0000%"),
        ]
