"""The box where a roll is typed. It offers completions, and underlines the place of an error."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QModelIndex, QPointF, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QStyledItemDelegate

from tenzi_gui.rolls.notation.card import WORDS
from tenzi_gui.rolls.notation.completion import Completion, completions
from tenzi_gui.ui.controls.boxes import claims_undo
from tenzi_gui.ui.controls.labels import restyle
from tenzi_gui.ui.theme import Look

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class ExpressionBox(QLineEdit):
    """The box for a roll. ``names`` gives the names of the rolls that can be typed. A completion counts as typing."""

    naming_asked = Signal()

    def __init__(self, look: Look, names: Callable[[], Iterable[str]] = tuple) -> None:
        super().__init__(placeholderText="Try “d20+5” or “4d6 drop lowest”")
        self.setAccessibleName("Dice expression")
        self.setProperty("role", "expression")
        self.setMinimumWidth(170)
        self.place: tuple[int, int] | None = None
        self._offered: list[Completion] = []
        self.choices = QListView()
        self.choices.setProperty("role", "completions")
        self.choices.setAccessibleName("Completions")
        self._look, self._names = look, names
        self._words = QStringListModel(self)
        self._completer = QCompleter(self._words, self)
        self._completer.setPopup(self.choices)
        self._completer.setWidget(self)
        self.choices.setItemDelegate(QStyledItemDelegate(self.choices))  # The completer's own ignores the style sheet.
        self.choices.setStyleSheet("QListView::item { padding: 5px; }")
        self._completer.activated[QModelIndex].connect(lambda index: self._complete(index.row()))  # type: ignore[index]

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.choices.hide()
            self.setText(text)

    def completions(self) -> list[Completion]:
        """The ways to finish what stands before the cursor."""
        return completions(self.text()[: self.cursorPosition()], WORDS, self._names())

    def mark(self, place: tuple[int, int] | None) -> None:
        self.place = place
        restyle(self, "invalid", place is not None)
        self.update()

    def forget_typing(self) -> None:
        """Let Undo go to whatever was done since, and no longer to the text."""
        cursor = self.cursorPosition()
        self.setText(self.text())
        self.setCursorPosition(cursor)

    def event(self, event: QEvent) -> bool:
        if claims_undo(event) and not self.isUndoAvailable():
            event.ignore()
            return True
        pressed = event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None
        if pressed == Qt.Key.Key_Tab and self.choices.isVisible():
            self._complete(max(0, self.choices.currentIndex().row()))
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter takes a completion only if the arrow keys have picked one. Otherwise it rolls."""
        if event.key() in _ENTER and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.choices.hide()
            self.naming_asked.emit()
            return
        if event.key() in _ENTER and self.choices.isVisible() and self.choices.currentIndex().isValid():
            self._complete(self.choices.currentIndex().row())
            return
        if event.key() in _ENTER:
            self.choices.hide()
        before = self.text()
        super().keyPressEvent(event)
        if self.text() != before and event.text().isprintable():
            self._offer_completions()
        elif event.text() or event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End):
            self.choices.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.place:
            return
        text, width_of = self.text(), QFontMetricsF(self.font()).horizontalAdvance
        origin = self.cursorRect().center().x() - width_of(text[: self.cursorPosition()])
        left, right = (round(origin + width_of(text[:end])) for end in self.place)
        left, right = max(left, 6), min(max(right, left + 8), self.width() - 6)
        wave = [QPointF(x, self.height() - 6 + 2 * (step % 2)) for step, x in enumerate(range(left, right + 2, 2))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(self._look.theme.error), 1.5))
            painter.drawPolyline(wave)

    def _offer_completions(self) -> None:
        self._offered = self.completions()
        self._words.setStringList([completion.word for completion in self._offered])
        if self._offered:
            self._completer.complete()
        else:
            self.choices.hide()

    def _complete(self, index: int) -> None:
        word, start = self._offered[index]
        self.choices.hide()
        self.setSelection(start, self.cursorPosition() - start)
        self.insert(word)
