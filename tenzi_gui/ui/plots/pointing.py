"""Pointing at a plot, with the mouse or the arrow keys."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QWheelEvent

from tenzi_gui.ui.controls.speech import Valued, announce, joined

Readout = tuple[float, list[str]]
"""The words for a point, after the x that they belong to."""

_ACROSS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_UP = {Qt.Key.Key_Down: -1, Qt.Key.Key_Up: 1}


class _AxisItem(pg.AxisItem):  # type: ignore[misc]
    """An axis that keeps the labels at its ends."""

    def boundingRect(self) -> QRectF:
        """pyqtgraph leaves out any label that overhangs this, as those at the ends do."""
        return QRectF(super().boundingRect()).adjusted(-80, -24, 80, 24)


class PointedPlot(pg.PlotWidget, Valued):  # type: ignore[misc]
    """A plot that cannot be panned or zoomed, but can be pointed at and pressed.

    ``read`` gives the words for a point. ``stops`` are where Left and Right go, and ``levels`` where Up and Down do.
    ``summary`` gives the whole plot in a sentence, for screen readers.
    """

    pressed = Signal(float)
    dragged = Signal(float)
    spoken_role = QAccessible.Role.Chart

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False, axisItems={side: _AxisItem(side) for side in ("left", "bottom")})
        self.read: Callable[[float, float], Readout | None] = lambda x, y: None
        self.summary: Callable[[], str] = str
        self.stops: ArrayLike = ()
        self.levels: ArrayLike = ()
        self._pointer: QPointF | None = None
        self._plot = self.getPlotItem()
        self._view = self._plot.getViewBox()
        self._plot.hideButtons()
        self._plot.setMouseEnabled(False, False)
        self._plot.disableAutoRange()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    @property
    def area(self) -> QRectF:
        """The part within the axes, in pixels."""
        return QRectF(self._view.sceneBoundingRect())

    @property
    def pointed_at(self) -> QPointF | None:
        """The point under the mouse or the keyboard's cursor, in the plot's own units."""
        return None if self._pointer is None else QPointF(self._view.mapSceneToView(self._pointer))

    @property
    def readout(self) -> Readout | None:
        point = self.pointed_at
        return None if point is None else self.read(point.x(), point.y())

    def spoken_value(self) -> str:
        return self.summary()

    def position_of(self, x: float, y: float = 0) -> QPointF:
        """Where a point is, in pixels."""
        return QPointF(self._view.mapViewToScene(QPointF(x, y)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(self._view.mapSceneToView(event.position()).x())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton:
            self._press()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing, in place of what pyqtgraph would."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Does nothing, in place of what pyqtgraph would."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if np.size(self.stops) and (key in _ACROSS or (key in _UP and np.size(self.levels))):
            self._step(_ACROSS.get(key, 0), _UP.get(key, 0))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._pointer is not None:
            self._press()
        else:
            event.ignore()

    def _step(self, across: int, up: int) -> None:
        point = self.pointed_at
        x = _next(self.stops, None if point is None else point.x(), across)
        if np.size(self.levels):
            self._pointer = self.position_of(x, _next(self.levels, point.y() if point is not None and up else None, up))
        else:
            self._pointer = QPointF(self.position_of(x).x(), self.area.center().y())
        if readout := self.readout:
            announce(self, joined(*readout[1]))
        self.viewport().update()

    def _press(self) -> None:
        if (point := self.pointed_at) is not None:
            self.pressed.emit(point.x())

    def _point_at(self, position: QPointF | None) -> None:
        inside = position is not None and self.area.contains(position)
        self._pointer = position if inside else None
        self.viewport().update()


def _next(places: ArrayLike, current: float | None, step: int) -> float:
    """The place that is ``step`` on from the one nearest to ``current``; with no current place, the first."""
    values = np.asarray(places, float)
    index = 0 if current is None else int(np.abs(values - current).argmin()) + step
    return float(values[min(max(index, 0), len(values) - 1)])
