"""The key, flags and read-out of a plot. They are painted directly, so a label is never read as markup."""

from collections.abc import Sequence
from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QTransform

from tenzi_gui.ui.theme import Theme, faded

_MOST_ROWS = 2


class Entry(NamedTuple):
    """One item of a plot's key. ``symbol`` is one of pyqtgraph's, or "-" for a line."""

    text: str
    colour: str
    symbol: str = "s"
    opacity: float = 1.0


class Flag(NamedTuple):
    """A labelled upright line on a plot."""

    x: float
    text: str
    colour: str


KeyRow = list[tuple[Entry, float]]
"""Entries, each with its width."""


def key_rows(entries: Sequence[Entry], metrics: QFontMetricsF, width: float, taken: float = 0) -> list[KeyRow]:
    """The entries in rows, shortened as need be to fit in two. The first row has ``taken`` pixels less."""
    symbol_width = 2 * metrics.height()
    for widest_entry in (width, width / 2, width / 3, width / 4, width / 5):
        rows: list[KeyRow] = [[]]
        room = width - taken
        for entry in entries:
            text = metrics.elidedText(entry.text, Qt.TextElideMode.ElideRight, widest_entry - symbol_width - 1)
            entry_width = metrics.horizontalAdvance(text) + symbol_width
            if entry_width > room:
                rows.append([])
                room = width
            rows[-1].append((entry._replace(text=text), entry_width))
            room -= entry_width
        if len(rows) <= _MOST_ROWS:
            break
    return rows


def draw_key(painter: QPainter, rows: Sequence[KeyRow], note: str, box: QRectF, theme: Theme) -> None:
    """The key stands at the right of ``box``, which is one row high. The note stands left of a row with room."""
    metrics, line = QFontMetricsF(painter.font()), box.height()
    painter.setPen(QColor(theme.quiet))
    for index, entries in enumerate(rows):
        x, top = box.right() - sum(width for _, width in entries), box.top() + index * line
        if note and metrics.horizontalAdvance(note) < x - box.left():
            painter.drawText(box.translated(0, index * line), Qt.AlignmentFlag.AlignVCenter, note)
            note = ""
        for entry, width in entries:
            centre, colour = QPointF(x + 1.2 * line, top + line / 2), faded(entry.colour, entry.opacity)
            if entry.symbol == "-":
                painter.fillRect(QRectF(centre.x() - 0.45 * line, centre.y() - 1, 0.9 * line, 2), colour)
            else:
                place = QTransform.fromTranslate(centre.x(), centre.y()).scale(0.6 * line, 0.6 * line)
                painter.fillPath(place.map(Symbols[entry.symbol]), colour)
            painter.drawText(QRectF(x + 1.9 * line, top, width, line), Qt.AlignmentFlag.AlignVCenter, entry.text)
            x += width


def draw_flags(painter: QPainter, flags: Sequence[Flag], area: QRectF, theme: Theme) -> None:
    """Each flag's ``x`` is in pixels. Words that would overlap go one below another."""
    metrics = QFontMetricsF(painter.font())
    placed: list[tuple[QRectF, str, str]] = []
    for x, text, colour in flags:
        if x < area.left():
            x, text = area.left() - 4, f"◂ {text}"
        elif x > area.right():
            x, text = area.right() + 4, f"{text} ▸"
        else:
            painter.setPen(QPen(QColor(colour), 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        if text:
            box = QRectF(x + 4, area.top() + 2, metrics.horizontalAdvance(text) + 4, metrics.height())
            if box.right() > area.right() + metrics.height():
                box.moveRight(x - 4)
            while any(box.intersects(other) for other, *_ in placed):
                box.translate(0, metrics.height() + 1)
            placed.append((box, text, colour))
    for box, text, colour in placed:
        painter.fillRect(box, faded(theme.panel, 0.85))
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def draw_readout(painter: QPainter, x: float, lines: Sequence[str], area: QRectF, whole: QRectF, theme: Theme) -> None:
    """An upright line at ``x``, and a box of words on its roomier side."""
    metrics = QFontMetricsF(painter.font())
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, 0.8 * whole.width()) for line in lines]
    box = QRectF(0, 0, max(map(metrics.horizontalAdvance, lines)) + 16, metrics.height() * len(lines) + 10)
    left = x + 12 if x < area.center().x() else x - 12 - box.width()
    box.moveLeft(max(1.0, min(left, whole.right() - box.width() - 1)))
    box.moveTop(max(1.0, min(area.top(), whole.bottom() - box.height())))
    painter.setPen(QPen(faded(theme.text, 0.45), 1))
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
    painter.setBrush(faded(theme.window, 0.94))
    painter.drawRoundedRect(box, 6, 6)
    painter.setPen(QColor(theme.text))
    for index, line in enumerate(lines):
        painter.drawText(QPointF(box.left() + 8, box.top() + 5 + index * metrics.height() + metrics.ascent()), line)
