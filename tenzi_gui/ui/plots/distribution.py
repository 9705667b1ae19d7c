"""The chance of each result, simulated and exact together."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QActionGroup, QHideEvent
from PySide6.QtWidgets import QMenu

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins, Series, View, listed_bins, plotted_bins
from tenzi_gui.text.writing import chance_in_full, count, decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.plots import distribution_table
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.chips import Chip, Chips, Flight
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.distribution_plot import BAR_WIDTH, DistributionPlot, Drawing, Heights
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.pointing import Readout

_MOST_BARS = 110
_MOST_MARKS = 60
_MOST_ROWS = 400
_MOST_FLIGHTS_TO_BARS = 2  # Once trials are too many to tell apart, a few flights make the point.


class DistributionPanel(Panel):
    """The chance of each result, as chips, bars, lines or a table.

    The mouse moves the data's target. With ``replays``, a click on a chip or a bar asks for its trial.
    ``mark`` is a value to point out, and its label. ``counted`` names the trials in the key. A set of trials that
    is complete is not ``growing``, and is not shown what more trials would bring.
    """

    target_moved = Signal(object)
    example_wanted = Signal(object)
    drawn = Signal()

    def __init__(self, context: AppContext, title: str, *, replays: bool = False, growing: bool = True) -> None:
        super().__init__(context, title, [*View, TABLE])
        self.data = PlotData()
        self.target_name = "Target"
        self.mark: tuple[int, str] | None = None
        self.counted = "Simulated"
        self.titles: dict[View, str] = {}
        self.scale = Heights.AUTOMATIC
        self._redraw = QTimer(self, singleShot=True)  # Many chips may leave or land in one frame.
        self._redraw.timeout.connect(self.refresh)
        self.chips = Chips(self._redraw.start)
        self._plot = DistributionPlot(self.chips)
        self.growing = growing
        self._replays = replays
        self._bins: Bins | None = None
        self._content_drawn: Drawing | None = None
        self._pressed_a_chip = False
        self._footnote = Line("quiet")
        self.body.addWidget(self._footnote)
        assert self.chart
        self.chart.pressed.connect(self._press)
        self.chart.dragged.connect(self._drag)
        self.data_table.chosen.connect(self._choose)

    @property
    def target(self) -> int | None:
        return self.data.target

    @property
    def shows_chips(self) -> bool:
        return self._plot.as_chips

    def show_data(self, data: PlotData) -> None:
        if (data.unit, len(data.series)) != (self.data.unit, len(self.data.series)):
            self.chips.ground()
        if data.series:
            self.chips.follow(data.series[data.focus].tally)
        self.data = data
        self.refresh()

    def fly(self, number: int, value: int, origin: QPoint) -> None:
        """Trial ``number`` has ended with ``value`` at a point of the screen: send its chip to its place."""
        chart = self.chart
        if not (chart and chart.isVisible() and self.data.series):
            return
        self.chips.expect(number, value)
        pace = self.context.pace
        flat_out = pace.running and pace.rate == math.inf
        wanted = self.shows_chips or (self.chips.flying < _MOST_FLIGHTS_TO_BARS and not flat_out)
        if wanted and not self.context.look.reduced_motion:
            place = functools.partial(self._place, chart, number, value)
            colour = self.data.colour(self.data.focus, self.context.look.theme)
            self.chips.fly(number, functools.partial(Flight, chart, origin, place, f"{value:,}", colour))
        if self.shows_chips or not self.data.trials:
            self._redraw.start()

    def set_view(self, view: View) -> None:
        self.views.choose(view)
        self.refresh()

    def set_scale(self, scale: Heights) -> None:
        self.scale = scale
        self.refresh()

    def refresh(self) -> None:
        if self.titles:
            self.heading.setText(self.titles[self._view])
        self._footnote.setVisible(not self.plotting and self.data.several)
        best = " Bold: the best; = marks a tie." if self._view is View.AT_LEAST else ""
        self._footnote.setText(f"{self._view.heading}: exact (simulated).{best}")
        super().refresh()

    def add_to_menu(self, menu: QMenu) -> None:
        if not self.plotting:
            return
        scales = QActionGroup(menu)
        for scale in Heights:
            action = scales.addAction(menu.addAction(scale.value, functools.partial(self.set_scale, scale)))
            action.setCheckable(True)
            action.setChecked(scale is self.scale)

    def usual_range(self, bins: Bins) -> Floats | None:
        """The least and the most trials that each bin usually has, for a subclass that wants them shaded."""
        return None

    def draw(self, chart: Chart) -> None:
        data = self.data
        also = [*self.chips.awaited, *([self.mark[0]] if self.mark else [])]
        if not any(series.exact or series.tally.trials for series in data.series):  # A class sees its guesses pile up.
            also += [round(guess) for guess in self.context.guesses.get(data.measure, ())]
        most = _MOST_MARKS if data.several else _MOST_BARS
        bins = self._bins = plotted_bins(data.series, most, also)
        if not bins or not data.series:
            self._content_drawn = None
            chart.blank(f"No {data.trial}s yet")
            return
        usual = self.usual_range(bins) if self._view is View.EXACTLY else None
        content = Drawing(data, bins, self._view, self.scale, self.counted, self.growing, usual)
        self._content_drawn = content
        key = self._plot.draw(chart, content)
        self._draw_flags(chart, bins)
        key += self._draw_guesses(chart)
        chart.stops = content.x
        if not chart.exporting:
            self.drawn.emit()
        chart.finish(key, self._note(chart, content))

    def in_words(self) -> str:
        said = []
        for series in self.data.series:
            tally, exact, parts = series.tally, series.exact, []
            if tally.trials:
                seen = f"{tally.low:,} to {tally.high:,}, averaging {decimal(tally.mean, 4)}"
                parts.append(f"{count(tally.trials, self.data.trial)} gave {seen}")
            if exact:
                parts.append(
                    f"by the exact odds at least 90% give {exact.quantile(0.05):,} to {exact.quantile(0.95):,}"
                )
            said += [self.data.prefix(series) + ", and ".join(parts)] if parts else []
        return "; ".join(said)

    def shaded_row(self) -> int | None:
        return None if self.target is None or not self._bins else self._bins.index_of(self.target)

    def columns(self) -> Sequence[Column]:
        self._bins = listed_bins(self.data.series, _MOST_ROWS)
        return distribution_table.screen_columns(self.data, self._bins, self._view) if self._bins else []

    def exported_columns(self) -> Sequence[Column]:
        return distribution_table.spreadsheet_columns(self.data)

    def handout_columns(self, most_rows: int) -> Sequence[Column]:
        return distribution_table.handout_columns(self.data, self._view, most_rows)

    def read(self, x: float, y: float) -> Readout | None:
        if not (content := self._content_drawn) or not self.plotting:
            return None
        data, index = content.data, _bin_at(content, x)
        single = content.bins.single(index)
        names = {
            View.EXACTLY: single.name(0),
            View.AT_LEAST: f"{single.low:,} or more",
            View.AT_MOST: f"{single.lasts[0]:,} or less",
        }
        lines = [f"{data.unit}: {names[self._view]}"]
        for series in data.series:
            parts = _chances_in_words(series, single, self._view, self.counted.lower())
            lines += [f"{series.label}: {', '.join(parts)}"] if data.several else [part.capitalize() for part in parts]
        if content.usual is not None:
            lines.append(f"Usually {content.usual[0, index]:,.0f} to {content.usual[1, index]:,.0f}")
        if (chip := self.chips.find(index, y)) and chip.trial is not None:
            lines[0] = f"{data.trial.capitalize()} {chip.trial + 1:,} · {data.unit}: {chip.value:,}"
            lines += ["Click to watch it again"] if self._replays else []
        elif self._replays and self.target is None:
            seen = int(data.series[0].simulated_counts(single, View.EXACTLY)[0])
            if seen:
                lines.append(f"Click to watch one of {count(seen, data.trial)}" if seen > 1 else "Click to watch it")
        return float(content.x[index]), lines

    def hideEvent(self, event: QHideEvent) -> None:
        self.chips.ground()

    @property
    def _view(self) -> View:
        return View(self.views.plotted)

    def _note(self, chart: Chart, content: Drawing) -> str:
        if content.grouping and not chart.titled:
            return content.grouping.capitalize()
        if self.data.several:
            lines = "Lines: exact · " if any(series.exact for series in self.data.series) else ""
            return f"{lines}Marks: simulated"
        if content.usual is not None:
            return "Shaded: the usual range with fair dice"
        if self.shows_chips:
            hint = ": click to replay" if self._replays and not chart.exporting else ""
            return f"Each chip is one {self.data.trial}{hint}"
        return ""

    def _draw_flags(self, chart: Chart, bins: Bins) -> None:
        if self.target is not None:
            chart.flag(self.target, f"{self.target_name} {self.target:,}{'' if chart.exporting else ' (drag)'}")
        if self.mark:
            chart.flag(*self.mark)
        if self._view is View.EXACTLY:  # The other views count such trials in with the rest.
            below, above = map(sum, zip(*(series.outside(bins) for series in self.data.series), strict=True))
            if below:
                chart.flag(bins.low - 2 * bins.width, f"{count(below, self.data.trial)} under {bins.low:,}")
            if above:
                chart.flag(bins.high + 2 * bins.width, f"{count(above, self.data.trial)} over {bins.high:,}")

    def _draw_guesses(self, chart: Chart) -> list[Entry]:
        """One guess is a flag. Several are dots, piled up from the foot of the plot. Returns their key."""
        guesses, colour = self.context.guesses.get(self.data.measure, ()), self.context.look.theme.text
        if len(guesses) < 2:
            for guess in guesses:
                chart.flag(guess, f"Your guess: {decimal(guess, 4)}", colour)
            return []
        view, x = chart.in_view, np.sort(guesses)
        for beyond in (x[x < view.left()], x[x > view.right()]):
            if len(beyond):
                chart.flag(beyond[0], count(len(beyond), "guess", "guesses"), colour)
        levels = np.arange(len(x)) - np.searchsorted(x, x) + 1
        rise = view.height() * min(7 * chart.magnification / max(1.0, chart.plot_height), 0.8 / levels.max())
        chart.marks(x, levels * rise, colour, "d", 7)
        return [Entry(count(len(x), "guess", "guesses"), colour, "d")]

    def _place(self, chart: Chart, number: int, value: int) -> QRectF:
        """Where a flying chip is to land, in the chart's pixels: in its stack, or on top of its bar."""
        if not (content := self._content_drawn):
            return QRectF(chart.area.center(), chart.area.center())
        index, half = _bin_at(content, value), BAR_WIDTH * content.bins.width / 2
        x = float(content.x[index])
        if chip := next((chip for chip in self.chips.stacked if chip.trial == number), None):
            return QRectF(chart.position_of(x - half, chip.level + 1), chart.position_of(x + half, chip.level))
        shares = content.data.series[content.data.focus].simulated_chances(content.bins.single(index), content.view)
        top = 0 if shares is None else float(shares[0]) * self._plot.certainty
        return QRectF(chart.position_of(x - half, top), chart.position_of(x + half, top) + QPointF(0, 4))

    def _chip_pointed_at(self) -> Chip | None:
        point = self.chart.pointed_at if self.chart else None
        if point is None or not self._content_drawn:
            return None
        return self.chips.find(_bin_at(self._content_drawn, point.x()), point.y())

    def _press(self, x: float) -> None:
        chip = self._chip_pointed_at() if self._replays else None
        self._pressed_a_chip = chip is not None and chip.trial is not None
        if chip and self._pressed_a_chip:
            self.example_wanted.emit(chip.trial)
        elif self.target is not None:
            self._drag(x)
        elif self._content_drawn:
            self._choose(_bin_at(self._content_drawn, x))

    def _drag(self, x: float) -> None:
        if self.target is not None and self._bins and not self._pressed_a_chip:
            self.target_moved.emit(min(max(round(x), self._bins.low), self._bins.high))

    def _choose(self, index: int) -> None:
        if not self._bins:
            return
        single = self._bins.single(index)
        if self.target is not None:
            self.target_moved.emit(single.low)
        elif self._replays:
            example = self.data.series[0].tally.example(single.low, single.high)
            if example is None:
                self.context.notify(f"No {self.data.trial} of this run has ended there yet.")
            else:
                self.example_wanted.emit(example)


def _bin_at(content: Drawing, x: float) -> int:
    return int(abs(content.x - x).argmin())


def _chances_in_words(series: Series, single: Bins, view: View, counted: str) -> list[str]:
    parts = []
    if (exact := series.exact_chances(single, view)) is not None:
        parts.append(f"exact {chance_in_full(float(exact[0]))}")
    if trials := series.tally.trials:
        seen = int(series.simulated_counts(single, view)[0])
        parts.append(f"{counted} {chance_in_full(seen / trials)} ({seen:,} of {trials:,})")
    return parts
