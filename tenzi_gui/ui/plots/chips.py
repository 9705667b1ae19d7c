"""The chips of a distribution plot: those in their stacks, and those still flying to them."""

import functools
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins
from tenzi_gui.engine.tally import Tally
from tenzi_gui.ui.plots.chart import Chart

_MOST_FLIGHTS = 16
_MILLISECONDS = 850
_ARC = 0.16  # How high it rises, as a share of the distance.
_SHRINKS_FROM = 0.6  # The share of the way at which it starts to take the size of its place.


class Chip(NamedTuple):
    """One trial in a stack, on ``level`` others. ``trial`` is its number in the run, if that is known."""

    bin: int
    level: int
    value: int
    trial: int | None
    counted: bool = True


def stack_chips(tally: Tally, bins: Bins, uncounted: Mapping[int, int]) -> list[Chip]:
    """A chip for each trial within the bins, in the order of the run. The tally must be of few trials.

    ``uncounted`` gives the values of trials that have ended on the table before the count has reached them.
    """
    trials: list[tuple[int | None, int, bool]]
    if len(tally.opening) == tally.trials:
        trials = [(number, value, True) for number, value in enumerate(tally.opening, tally.start)]
    else:  # A saved run that does not say in what order they came.
        values = np.repeat(np.arange(tally.low, tally.high + 1), tally.counts)
        trials = [(None, value, True) for value in values.tolist()]
    trials += [(number, value, False) for number, value in sorted(uncounted.items()) if number >= tally.end]
    heights: Counter[int] = Counter()
    chips = []
    for number, value, counted in trials:
        index = bins.index_of(value)
        if 0 <= index < bins.count:
            chips.append(Chip(index, heights[index], value, number, counted))
            heights[index] += 1
    return chips


class Flight(QWidget):
    """A small widget that crosses the window, bearing the trial's result, and deletes itself on landing.

    ``origin`` is a point of the screen. ``place`` gives where it lands in the chart, which may move meanwhile.
    """

    landed = Signal()

    def __init__(self, chart: Chart, origin: QPoint, place: Callable[[], QRectF], text: str, colour: str) -> None:
        super().__init__(chart.window())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._chart, self._place, self._text, self._colour = chart, place, text, colour
        self._font = chart.look.font(1.3, bold=True)
        metrics = QFontMetricsF(self._font)
        height = 1.6 * metrics.height()
        self._start = QRectF(0, 0, max(height, metrics.horizontalAdvance(text) + 14), height)
        self._start.moveCenter(QPointF(self.window().mapFromGlobal(origin)))
        self._shrunk = 0.0
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_MILLISECONDS)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._animation.valueChanged.connect(self._move)
        self._animation.finished.connect(self._land)
        self._animation.start()
        self._move(0.0)
        self.show()

    def cancel(self) -> None:
        """Vanish without landing."""
        self._animation.stop()
        self.hide()
        self.deleteLater()

    def _land(self) -> None:
        self.cancel()
        self.landed.emit()

    def _move(self, progress: float) -> None:
        start, end = self._start, self._place().translated(self._chart.mapTo(self.window(), QPointF()))
        way = end.center() - start.center()
        rise = 4 * progress * (1 - progress) * _ARC * way.manhattanLength()
        self._shrunk = max(0.0, (progress - _SHRINKS_FROM) / (1 - _SHRINKS_FROM))
        box = QRectF(QPointF(), start.size() * (1 - self._shrunk) + end.size() * self._shrunk)
        box.moveCenter(start.center() + way * progress - QPointF(0, rise))
        box.moveTop(max(0.0, box.top()))
        self.setGeometry(box.toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._chart.look.theme, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        radius = 0.25 * min(box.width(), box.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.panel), 1))
            painter.setBrush(QColor(self._colour))
            painter.drawRoundedRect(box, radius, radius)
            painter.setOpacity(max(0.0, 1 - 2.5 * self._shrunk))
            painter.setFont(self._font)
            painter.setPen(QColor(theme.on_accent))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._text)


class Chips:
    """The chips of one plot. ``stacked`` is empty while it shows bars. ``changed`` is called when a chip lands.

    A chip is left out of its stack while it flies there. One that lands before its trial is counted is faint.
    """

    def __init__(self, changed: Callable[[], None]) -> None:
        self.stacked: list[Chip] = []
        self._changed = changed
        self._ended: dict[int, int] = {}
        self._flights: dict[int, Flight] = {}
        self._arriving: set[int] = set()
        self._counted = 0

    @property
    def awaited(self) -> list[int]:
        """The values of trials that have ended but are not counted yet."""
        return list(self._ended.values())

    def follow(self, tally: Tally) -> None:
        """Forget the trials that have now been counted, and all of a run that has been replaced."""
        if tally.end < self._counted:
            self.ground()
        elif not tally.trials:
            self._ended = {number: value for number, value in self._ended.items() if number in self._flights}
        self._counted = tally.end
        self._ended = {number: value for number, value in self._ended.items() if number >= tally.end}

    def ground(self) -> None:
        """Drop every chip that is in the air or waiting."""
        flights, self._flights, self._ended, self._arriving = self._flights, {}, {}, set()
        for flight in flights.values():
            flight.cancel()

    def expect(self, number: int, value: int) -> None:
        """Keep a place for a trial that has ended on the table, if it is yet to be counted."""
        if number >= self._counted:
            self._ended[number] = value

    def fly(self, number: int, take_off: Callable[[], Flight]) -> None:
        if number in self._flights or len(self._flights) >= _MOST_FLIGHTS:
            return
        flight = self._flights[number] = take_off()
        flight.landed.connect(functools.partial(self._land, number))
        if number >= self._counted - 1:  # An older chip has been on the plot for a while, and stays there.
            self._arriving.add(number)

    @property
    def flying(self) -> int:
        return len(self._flights)

    def stack(self, tally: Tally, bins: Bins) -> int:
        """Stack a chip for each trial. Returns the height of the tallest stack."""
        self.stacked = stack_chips(tally, bins, self._ended)
        return max((chip.level + 1 for chip in self.stacked), default=0)

    def find(self, index: int, y: float) -> Chip | None:
        """The chip at this height in a bin."""
        return next((chip for chip in self.stacked if chip.bin == index and 0 <= y - chip.level < 1), None)

    def draw(self, chart: Chart, x: Floats, width: float) -> None:
        """The newest stands out, which says where the last game went even if nothing flies."""
        accent = chart.look.theme.accent
        landed = [chip for chip in self.stacked if chip.trial not in self._arriving or chart.exporting]
        counted = [chip for chip in landed if chip.counted]
        waiting = [chip for chip in landed if not chip.counted and not chart.exporting]
        newest = [chip for chip in counted[-1:] if chip.trial is not None and not chart.exporting]
        for chips, colour, opacity in ((counted, accent, 0.85), (waiting, accent, 0.4), (newest, "#ffffff", 0.45)):
            chart.chips([x[chip.bin] for chip in chips], [chip.level for chip in chips], width, colour, opacity)

    def _land(self, number: int) -> None:
        del self._flights[number]
        if number in self._arriving:
            self._arriving.remove(number)
            self._changed()
