"""The rows of the build that is being edited, and the buttons that add more."""

import functools
import itertools
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QScrollArea, QWidget

from tenzi_gui.dnd.planning import RowError
from tenzi_gui.dnd.rows import MAX_ROWS, Row, RowKind
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.dnd.turn.row_editor import RowEditor, in_columns, in_halves

_TYPING_MS = 350
_ROW_GAP = 4
_NEW_ROWS = {
    "Attack": (Row(damage="1d8+4 slashing"), "An attack roll against the target’s AC"),
    "Saving throw": (Row(RowKind.SAVE, "8d6 fire", half=True), "Damage that the target saves against"),
    "Once a turn": (Row(RowKind.FIRST_HIT, "3d6"), "Extra damage on the first hit or critical, such as Sneak Attack"),
}


class RowsForm(QWidget):
    """It holds whatever is typed, even if that is refused. Its owner reads the ``rows`` when told of an edit."""

    edited = Signal()
    entered = Signal()
    added = Signal(object)
    removed = Signal(int)
    moved = Signal(int, int)
    pasted = Signal(str, object)
    """Text, and the index of the row that it is to replace, or None."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        super().__init__()
        self.setProperty("compact", True)
        self.editors: list[RowEditor] = []
        self._notify = notify
        self._most_height = 200
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.edited)
        self._list = column(gap=_ROW_GAP)
        holder = holding(column(self._list, STRETCH, gap=0), "panel")
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(holder)
        name, times, check, damage, options = (
            Line("quiet", f" {title}") for title in ("Name", "Times", "To hit", "Damage", "Options")
        )
        self._headings = in_columns(name, in_halves(times, check), damage, options, QWidget())
        self._adders = [
            button(f"+ {title}", functools.partial(self.added.emit, new), "small", name=f"Add: {title}", tip=tip)
            for title, (new, tip) in _NEW_ROWS.items()
        ]
        self._paste = button("Paste", self._paste_clipboard, "small", tip="Add the actions on the clipboard (Ctrl+V)")
        buttons = row(*self._adders, self._paste, (Line("quiet", "from a stat block"), 1), gap=5)
        self.setLayout(column(self._headings, self._scroll, buttons, gap=3))

    def rows(self) -> list[Row]:
        self._typing.stop()
        return [editor.read(index) for index, editor in enumerate(self.editors)]

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._typing.stop()
        if len(rows) != len(self.editors) or not all(map(RowEditor.suits, self.editors, rows)):
            self._rebuild(rows)
        for editor, shown in zip(self.editors, rows, strict=True):
            editor.show_row(shown)
        for adder in self._adders:
            adder.setEnabled(len(rows) < MAX_ROWS)
        self.limit_height(self._most_height)

    def mark(self, error: InputError | None) -> None:
        for index, editor in enumerate(self.editors):
            editor.mark(error.field if isinstance(error, RowError) and error.index == index else "")

    def edit_last(self) -> None:
        last = self.editors[-1]
        last.name.setFocus()
        QTimer.singleShot(0, last, lambda: self._scroll.ensureWidgetVisible(last, 0, 0))

    def limit_height(self, most: int) -> None:
        """Show as many rows as fit in so many pixels, and half of the next as a sign that there are more."""
        self._most_height = most
        if not self.editors:
            return
        pitch = self.editors[0].sizeHint().height() + _ROW_GAP
        fitting = max(2, most // pitch)
        scrolls = len(self.editors) > fitting + 1
        self._scroll.setFixedHeight(round(pitch * (fitting + 0.5 if scrolls else len(self.editors))))
        self._headings.setContentsMargins(
            1, 0, 1 + (self._scroll.verticalScrollBar().sizeHint().width() if scrolls else 0), 0
        )

    def _rebuild(self, rows: Sequence[Row]) -> None:
        for editor in self.editors:
            editor.blockSignals(True)
            if (focused := self.window().focusWidget()) and editor.isAncestorOf(focused):
                focused.clearFocus()  # Or the focus would jump to another box, and select its text.
            self._list.removeWidget(editor)
            editor.hide()
            editor.deleteLater()
        self.editors = [RowEditor(shown, self._notify) for shown in rows]
        for index, editor in enumerate(self.editors):
            self._list.addWidget(editor)
            editor.show()
            editor.typed.connect(self._typing.start)
            editor.edited.connect(self.edited)
            editor.entered.connect(self.entered)
            editor.removed.connect(functools.partial(self.removed.emit, index))
            editor.moved.connect(functools.partial(self.moved.emit, index))
            editor.action_pasted.connect(functools.partial(self._paste_over, index))
        self._put_in_tab_order()

    def _put_in_tab_order(self) -> None:
        """New boxes join the end of the window's order. Bring them in after the first button, then move that on."""
        controls = [control for editor in self.editors for control in editor.controls]
        for earlier, later in itertools.pairwise((self._adders[0], *controls)):
            QWidget.setTabOrder(earlier, later)
        QWidget.setTabOrder(controls[-1], self._adders[0])

    def _paste_over(self, index: int, text: str) -> None:
        self.pasted.emit(text, index)

    def _paste_clipboard(self) -> None:
        self.pasted.emit(QGuiApplication.clipboard().text(), None)
