"""One screen of examples of what can be typed, each of which can be clicked."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from tenzi_gui.rolls.notation.card import CARD, Topic
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_menu_text, label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row

_COLUMNS = 2
_MARGIN = 12


class NotationCard(QFrame):
    """A pop-up, which closes on Esc, on a click elsewhere, or once an example is ``picked``."""

    picked = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "banner")
        self.setAccessibleName("What you can type")
        self._page = holding(row(*map(self._column, _dealt(CARD)), gap=18, margin=4), "panel")
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(self._page)
        hint = label("Click an example to roll it. Help ▸ Dice notation has the rest.", "quiet")
        self.setLayout(
            column(row(label("What you can type", "heading"), STRETCH, hint), self._scroller, margin=_MARGIN)
        )

    def show_under(self, widget: QWidget) -> None:
        """Open below a widget, and within its window. Only a very small window makes the card scroll."""
        window = widget.window()
        top = widget.mapTo(window, QPoint(0, widget.height() + 4))
        wanted = self.sizeHint() - self._scroller.sizeHint() + self._page.sizeHint()
        width = min(max(wanted.width(), self.minimumSizeHint().width()) + 16, window.width() - 2 * _MARGIN)
        self.resize(width, min(wanted.height() + 4, window.height() - top.y() - _MARGIN))
        top.setX(min(top.x(), window.width() - width - _MARGIN))
        self.move(window.mapToGlobal(top))
        self.show()

    def _column(self, topics: Sequence[Topic]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for topic in topics:
            title = label(topic.title, "verdict")
            title.setContentsMargins(3, 8, 0, 2)
            grid.addWidget(title, grid.rowCount(), 0, 1, 2)
            for example in topic.examples:
                pick = functools.partial(self._pick, example.text)
                line = grid.rowCount()
                grid.addWidget(button(as_menu_text(example.text), pick, "example", name=example.text), line, 0)
                grid.addWidget(label(example.meaning, "quiet"), line, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        return grid

    def _pick(self, text: str) -> None:
        self.close()
        self.picked.emit(text)


def _dealt(topics: Sequence[Topic]) -> list[list[Topic]]:
    """The topics in order, in columns of about equal height."""
    heights = [1 + len(topic.examples) for topic in topics]
    columns: list[list[Topic]] = [[] for _ in range(_COLUMNS)]
    for index, topic in enumerate(topics):
        middle = sum(heights[:index]) + heights[index] / 2
        columns[int(_COLUMNS * middle / sum(heights))].append(topic)
    return columns
