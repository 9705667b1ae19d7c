"""The plots of a class's runs: a dot for each, and their average as one after another is pooled."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.text.writing import decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import Panel
from tenzi_gui.ui.plots.pointing import Readout

_LARGEST_DOT = 20  # In pixels.


class NamedValuesPanel(Panel):
    """A panel of one value for each named run, beside the ``exact`` one if that is known."""

    def __init__(self, context: AppContext, title: str, heading: str) -> None:
        super().__init__(context, title, ["Plot"])
        self._heading = heading
        self.show_values([], [], None, "")

    def show_values(self, names: Sequence[str], values: Sequence[float], exact: float | None, unit: str) -> None:
        self.names, self.values, self.exact, self.unit = names, np.array(values, float), exact, unit
        self.refresh()

    def columns(self) -> Sequence[Column]:
        return [Column("Run", self.names), Column(self._heading, self.values.tolist(), "{:,.3f}".format, self._heading)]

    def _axis(self, room: int) -> Axis:
        """One that holds every value, and the exact one."""
        ends = [*self.values, *([] if self.exact is None else [self.exact])] or [0]
        margin = 0.1 * (max(ends) - min(ends)) or 1
        low, high = min(ends) - margin, max(ends) + margin
        return Axis(low, high, round_ticks(low, high, room) if self.names else (), self.unit)


class DotsPanel(NamedValuesPanel):
    """A dot for each run, stacked where they would touch. Pointing at one names it.

    Where there are ``choices``, each value is the place of one.
    """

    choices: Sequence[str] = ()

    def draw(self, chart: Chart) -> None:
        theme, across = self.context.look.theme, self._axis(chart.room[0])
        if self.choices:
            room = chart.width() / len(self.choices) - 30
            ticks = [(place, chart.shortened(choice, room)) for place, choice in enumerate(self.choices)]
            across = Axis(-0.5, len(ticks) - 0.5, ticks)
        for size in range(_LARGEST_DOT, 2, -1):
            pitch = (size + 1) * chart.magnification
            step = (across.high - across.low) * pitch / (0.85 * chart.width())
            stacks = _stacked(self.values, step)
            if (max(Counter(stacks).values(), default=0) + 1) * pitch <= chart.plot_height:
                break
        levels: dict[float, Iterator[float]] = defaultdict(lambda: itertools.count(0.5))
        x, y = stacks, np.array([next(levels[stack]) for stack in stacks])
        top = max(chart.plot_height / pitch, y.max(initial=0) + 1)
        chart.start(across, Axis(0, top, ()))
        chart.marks(x, y, theme.accent, size=size)
        if self.exact is not None:
            chart.flag(self.exact, f"Exact: {self._written(self.exact)}", theme.exact)
        if not chart.exporting:
            self._dots, chart.stops, chart.levels = (x, y), np.unique(x), np.unique(y)
        chart.finish(note="" if chart.exporting else "Point at a dot for its name", empty="" if len(x) else "No runs")

    def read(self, x: float, y: float) -> Readout | None:
        if not self.names:
            return None
        across, up = self._dots
        index = int(np.lexsort((abs(up - y), abs(across - x)))[0])
        return float(across[index]), [self.names[index], f"{self._heading}: {self._written(self.values[index])}"]

    def _written(self, value: float) -> str:
        return self.choices[int(value)] if self.choices else decimal(value, 5)


class ClosingPanel(NamedValuesPanel):
    """The average of the first run, of the first two, and so on."""

    def draw(self, chart: Chart) -> None:
        theme, pooled = self.context.look.theme, np.arange(1, len(self.values) + 1)
        end = len(pooled) + 0.5
        ticks = round_ticks(0.5, end, chart.room[0], whole=True) if len(pooled) else ()
        chart.start(Axis(0.4, end, ticks, "Runs pooled"), self._axis(chart.room[1]))
        chart.line(pooled, self.values, theme.accent)
        chart.marks(pooled[-1:], self.values[-1:], theme.accent, size=9)
        key = [Entry("Together", theme.accent, "-")]
        if self.exact is not None:
            chart.line([0.4, end], [self.exact] * 2, theme.exact, 1.5, dashed=True)
            key.append(Entry("Exact", theme.exact, "-"))
        chart.stops = pooled
        chart.finish(key)


def _stacked(values: Floats, step: float) -> Floats:
    """Where each value's dot goes: in the middle of a stack of those less than a ``step`` apart."""
    places, low = values.copy(), -np.inf
    for value in np.unique(values):
        low = low if value < low + step else value
        places[(low <= values) & (values <= value)] = (low + value) / 2
    return places
