"""Draws a distribution: as chips while the trials are few, then as bars; and several as lines."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins, View
from tenzi_gui.engine.tally import OPENING
from tenzi_gui.text.writing import count
from tenzi_gui.ui.plots.axis import Axis, Steady, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.chips import Chips
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.theme import SYMBOLS

BAR_WIDTH = 0.84  # Of a bin.

_FEWEST_LEVELS = 8
_THINNEST_CHIP = 3.0  # In pixels.
_OUTLINE_OPACITY = 0.17
_ROUND_NUMBERS = [size * 10**power for power in range(1, 5) for size in (1, 2, 3, 5)]


class Heights(StrEnum):
    """What the heights of bars measure."""

    AUTOMATIC = "Counts at first, then shares"
    COUNTS = "Counts"
    SHARES = "Shares"


@dataclass(frozen=True)
class Drawing:
    """What is to be drawn. ``counted`` names the trials in the key.

    Only a run that is ``growing`` has the shape that it will grow into behind its first chips.
    ``usual`` has the two ends of a band of counts.
    """

    data: PlotData
    bins: Bins
    view: View
    scale: Heights
    counted: str
    growing: bool
    usual: Floats | None

    @property
    def x(self) -> Floats:
        """Where each bin stands on the axis."""
        firsts, lasts = self.bins.firsts.astype(float), self.bins.lasts.astype(float)
        places: dict[View, Floats] = {View.EXACTLY: (firsts + lasts) / 2, View.AT_LEAST: firsts, View.AT_MOST: lasts}
        return places[self.view]

    @property
    def grouping(self) -> str:
        return f"in groups of {self.bins.width:,}" if self.bins.width > 1 and self.view is View.EXACTLY else ""


class DistributionPlot:
    """The drawing of a distribution, whose axis holds steady from one frame to the next.

    ``certainty`` is the height of a chance of 1: the number of trials in chips or counts, and 1 in shares.
    """

    def __init__(self, chips: Chips) -> None:
        self.certainty = 1
        self.as_chips = False
        self._chips = chips
        self._top = Steady()
        self._top_chip = Steady()

    def draw(self, chart: Chart, content: Drawing) -> list[Entry]:
        """Starts the chart and draws on it, but leaves it to be finished. Returns the key."""
        data, theme = content.data, chart.look.theme
        exact = [series.exact_chances(content.bins, content.view) for series in data.series]
        simulated = [series.simulated_chances(content.bins, content.view) for series in data.series]
        highest = max((float(chances.max()) for chances in (*exact, *simulated) if chances is not None), default=1)
        usual = None if content.usual is None else content.usual / data.trials
        chart.start(
            _across(chart, content), self._up(chart, content, max(highest, 0 if usual is None else usual.max()))
        )
        if usual is not None:
            edges = np.add.outer(content.x, [-content.bins.width / 2, content.bins.width / 2]).ravel()
            low, high = np.repeat(usual * self.certainty, 2, axis=1)
            chart.band(edges, low, high, theme.exact, 0.2)
        if data.several:
            return self._draw_several(chart, content, exact, simulated)
        return self._draw_one(chart, content, exact[0], simulated[0])

    def _up(self, chart: Chart, content: Drawing, highest: float) -> Axis:
        """Chooses between chips, counts and shares. The axis holds the ``highest`` chance, however it is shown."""
        trials, labels = content.data.trials, chart.room[1] + 1
        levels = self._stack_chips(chart, content, highest)
        self.as_chips = levels is not None
        chart.levels = np.arange(math.floor(levels or 0)) + 0.5
        if levels is not None:
            self.certainty = trials
            return Axis(-0.025 * levels, levels, round_ticks(0, levels, labels, whole=True))
        self._chips.stacked = []
        top = min(1.04, self._top.fit(max(highest, 1e-6))) if content.view is View.EXACTLY else 1.04
        counted_alike = all(series.tally.trials == trials > 0 for series in content.data.series)
        in_counts = content.scale is Heights.COUNTS and counted_alike
        self.certainty = trials if in_counts else 1
        top *= self.certainty
        return Axis(-0.025 * top, top, round_ticks(0, top, labels, whole=in_counts, percent=not in_counts))

    def _stack_chips(self, chart: Chart, content: Drawing, highest: float) -> float | None:
        """The height of the axis in chips; None if this is no plot for chips, or they would be too thin to see."""
        data = content.data
        suits = not data.several and content.view is View.EXACTLY and content.scale is not Heights.SHARES
        if not suits or data.trials > OPENING or not (data.trials or self._chips.awaited):
            return None
        tallest = max(self._chips.stack(data.series[0].tally, content.bins), highest * data.trials)
        levels = _FEWEST_LEVELS + 0.3 if tallest <= _FEWEST_LEVELS else self._top_chip.fit(tallest)
        return levels if chart.plot_height / levels >= _THINNEST_CHIP else None

    def _draw_one(self, chart: Chart, content: Drawing, exact: Floats | None, simulated: Floats | None) -> list[Entry]:
        theme, data, x, width = chart.look.theme, content.data, content.x, BAR_WIDTH * content.bins.width
        outlined = (
            _outlined_trials(exact, data.trials) if self.as_chips and content.growing and exact is not None else 0
        )
        if outlined and exact is not None:
            chart.bars(x, exact * outlined, width, theme.exact, _OUTLINE_OPACITY)
        if self.as_chips:
            self._chips.draw(chart, x, width)
        elif simulated is not None:
            chart.bars(x, simulated * self.certainty, width, theme.accent)
        key = [Entry(content.counted, theme.accent)]
        dotted = exact is not None and not outlined
        if dotted and exact is not None:
            possible = exact > 0
            chart.marks(x[possible], exact[possible] * self.certainty, theme.exact, "o", _mark_size(chart, content))
            key.append(Entry("Expected" if self.as_chips or self.certainty > 1 else "Exact", theme.exact, "o"))
        if outlined:
            name = f"Expected in {count(outlined, data.trial)}"
            key.append(Entry(name, theme.exact, "s", 2 * _OUTLINE_OPACITY))
        return key

    def _draw_several(
        self, chart: Chart, content: Drawing, exact: list[Floats | None], simulated: list[Floats | None]
    ) -> list[Entry]:
        data, theme = content.data, chart.look.theme
        for index, series in enumerate(data.series):
            colour = data.colour(index, theme)
            if (chances := exact[index]) is not None:
                _draw_curve(chart, content, chances * self.certainty, colour, 2.2 if index == data.focus else 1.4)
            if (shares := simulated[index]) is not None:
                seen = series.simulated_counts(content.bins, View.EXACTLY) > 0
                size = _mark_size(chart, content)
                chart.marks(content.x[seen], shares[seen] * self.certainty, colour, SYMBOLS[index], size)
        return data.key(theme)


def broken_at_gaps(x: Floats, heights: Floats, dash: float) -> tuple[Floats, Floats]:
    """A line through the heights that are not zero, which NaNs break elsewhere. A lone point becomes a dash."""
    points: list[tuple[float, float]] = []
    possible = np.concatenate(([False], heights > 0, [False]))
    for first, end in np.flatnonzero(np.diff(possible)).reshape(-1, 2):
        if end - first == 1:
            points += [(x[first] - dash / 2, heights[first]), (x[first] + dash / 2, heights[first])]
        else:
            points += zip(x[first:end], heights[first:end], strict=True)
        points.append((math.nan, math.nan))
    line = np.array(points).reshape(-1, 2)
    return line[:, 0], line[:, 1]


def _outlined_trials(exact: Floats, trials: int) -> int:
    """The round number of trials whose expected counts fill the first axis of chips; 0 once a whole chip is expected.

    The counts expected so far lie along the floor at first, so the shape that they will grow into stands behind.
    """
    fitting = max((number for number in _ROUND_NUMBERS if number * exact.max() <= _FEWEST_LEVELS), default=0)
    return fitting if trials * exact.max() < 1 else 0


def _draw_curve(chart: Chart, content: Drawing, heights: Floats, colour: str, width: float) -> None:
    if content.view is View.EXACTLY:
        chart.line(*broken_at_gaps(content.x, heights, BAR_WIDTH * content.bins.width), colour, width)
    else:  # The chance of so much or more is as real where that very result cannot occur.
        chart.line(content.x, heights, colour, width)


def _across(chart: Chart, content: Drawing) -> Axis:
    bins, x = content.bins, content.x
    low, high = x[0] - 0.7 * bins.width, x[-1] + 0.7 * bins.width
    label_width = max(chart.text_width(f"{end:,.0f}") for end in (low, high)) + 9
    if bins.count <= 24:  # Each bar has its own label, if they fit.
        labels = int((chart.width() - 70) / label_width)
    else:
        labels = min(chart.room[0], int(chart.width() / label_width / 1.3))
    title = ", ".join(filter(None, (content.data.unit, content.grouping)))
    return Axis(low, high, round_ticks(low, high, labels + 1, whole=True), title)


def _mark_size(chart: Chart, content: Drawing) -> int:
    return round(min(7, max(3.5, 0.5 * chart.width() / chart.magnification / content.bins.count)))
