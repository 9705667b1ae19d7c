"""The key above a plot and the read-out on it. They are painted directly, so a label is never read as markup."""

from collections.abc import Sequence
from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QTransform

from tenzi_gui.ui.theme import Theme, faded

_MOST_ROWS = 2


class Entry(NamedTuple):
    """``symbol`` is one of pyqtgraph's, or "-" for a line."""

    text: str
    colour: str
    symbol: str = "s"


def key_rows(entries: Sequence[Entry], metrics: QFontMetricsF, width: float) -> list[list[tuple[Entry, float]]]:
    """The entries, shortened as need be, each with its width, in at most two rows."""
    mark = 2 * metrics.height()
    for longest in (width / 2, width / 3, width / 4, width / 5 - 1):
        rows: list[list[tuple[Entry, float]]] = [[]]
        for entry in entries:
            text = metrics.elidedText(
                entry.text, Qt.TextElideMode.ElideRight, longest - mark + metrics.height() * (longest > width / 3)
            )
            own = metrics.horizontalAdvance(text) + mark
            if rows[-1] and sum(used for _, used in rows[-1]) + own > width:
                rows.append([])
            rows[-1].append((entry._replace(text=text), own))
        if len(rows) <= _MOST_ROWS:
            break
    return rows


def draw_key(painter: QPainter, entries: Sequence[Entry], note: str, box: QRectF, theme: Theme) -> None:
    """The key stands at the right of ``box``, and the note at its left if there is room."""
    metrics, line = QFontMetricsF(painter.font()), box.height()
    for at, own in enumerate(key_rows(entries, metrics, box.width())):
        x, top = box.right() - sum(width for _, width in own), box.top() + at * line
        painter.setPen(QColor(theme.quiet))
        if not at and metrics.horizontalAdvance(note) < x - box.left():
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, note)
        for entry, width in own:
            centre = QPointF(x + 1.2 * line, top + line / 2)
            if entry.symbol == "-":
                painter.fillRect(QRectF(centre.x() - 0.45 * line, centre.y() - 1, 0.9 * line, 2), QColor(entry.colour))
            else:
                place = QTransform.fromTranslate(centre.x(), centre.y()).scale(0.6 * line, 0.6 * line)
                painter.fillPath(place.map(Symbols[entry.symbol]), QColor(entry.colour))
            painter.drawText(QRectF(x + 1.9 * line, top, width, line), Qt.AlignmentFlag.AlignVCenter, entry.text)
            x += width


def draw_readout(painter: QPainter, x: float, lines: Sequence[str], area: QRectF, whole: QRectF, theme: Theme) -> None:
    metrics = QFontMetricsF(painter.font())
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, 0.8 * whole.width()) for line in lines]
    box = QRectF(0, 0, max(map(metrics.horizontalAdvance, lines)) + 16, metrics.height() * len(lines) + 10)
    left = x + 12 if x < area.center().x() else x - 12 - box.width()
    box.moveTo(
        max(1.0, min(left, whole.right() - box.width() - 1)), max(1.0, min(area.top(), whole.bottom() - box.height()))
    )
    painter.setPen(QPen(faded(theme.text, 0.45), 1))
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
    painter.setBrush(faded(theme.window, 0.94))
    painter.drawRoundedRect(box, 6, 6)
    painter.setPen(QColor(theme.text))
    for at, line in enumerate(lines):
        painter.drawText(QPointF(box.left() + 8, box.top() + 5 + at * metrics.height() + metrics.ascent()), line)
