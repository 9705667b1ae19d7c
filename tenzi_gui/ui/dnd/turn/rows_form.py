"""The rows of the build that is being edited, and the menus that add more, name it and save it."""

import functools
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from tenzi_gui.dnd.planning import RowError
from tenzi_gui.dnd.rows import Row, RowKind
from tenzi_gui.state.dnd.turn.editor import BuildEditor
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.dnd.menu_button import menu_button
from tenzi_gui.ui.dnd.turn.row_editor import RowEditor, in_columns, in_halves

_TYPING_MS = 350
_ROW_GAP = 4
_NEW_ROWS = {
    "An attack": Row(damage="1d8+4 slashing"),
    "A saving throw, such as Fireball": Row(RowKind.SAVE, "8d6 fire", half=True),
    "Damage once a turn, such as Sneak Attack": Row(RowKind.FIRST_HIT, "3d6"),
}


class RowsForm(QFrame):
    """The current build, as boxes to fill in. They hold whatever is typed, even if that is refused."""

    entered = Signal()
    pasted = Signal(str, object)
    """Text, and the index of the row that it was pasted into, or None."""

    def __init__(self, builds: BuildEditor, notify: Callable[[str], None]) -> None:
        super().__init__()
        self.setProperty("compact", True)
        self.setProperty("role", "panel")
        self.editors: list[RowEditor] = []
        self._builds, self._notify = builds, notify
        self._most_height = 200
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.commit)
        self._list = column(gap=_ROW_GAP)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(holding(column(self._list, STRETCH, gap=0), "panel"))
        name, times, check, damage, options = (
            Line("quiet", f" {title}") for title in ("Name", "Times", "To hit", "Damage", "Options")
        )
        self._headings = in_columns(name, in_halves(times, check), damage, options, QWidget())
        self.heading = Line("heading")
        self.add = menu_button("+ Row", "Add a row to this turn", self._fill_add_menu)
        self.more = menu_button("This build", "Save, rename or copy this build", self._fill_build_menu)
        layout = column(row((self.heading, 1), self.add, self.more, gap=5), self._headings, self._scroll, gap=2)
        layout.setContentsMargins(10, 6, 8, 4)
        self.setLayout(layout)
        builds.rows_replaced.connect(self._show_rows)
        builds.said.connect(self._show_words)
        self._show_rows()

    def commit(self) -> None:
        """Pass on what is typed."""
        self._typing.stop()
        self._builds.type_rows(lambda: [editor.read(index) for index, editor in enumerate(self.editors)])

    def take_words_as_name(self) -> None:
        """Mend the box that is refused for its loose words."""
        error = self._builds.refusal
        if isinstance(error, RowError) and error.named:
            self.editors[error.index].fields[error.field].show_text(error.named)
            self.commit()

    def limit_height(self, most: int) -> None:
        """Show as many rows as fit in so many pixels, and half of the next as a sign that there are more."""
        self._most_height = most
        pitch = self.editors[0].sizeHint().height() + _ROW_GAP
        fitting = max(2, most // pitch)
        scrolls = len(self.editors) > fitting + 1
        self._scroll.setFixedHeight(round(pitch * (fitting + 0.5 if scrolls else len(self.editors))))
        self._headings.setContentsMargins(
            1, 0, 1 + (self._scroll.verticalScrollBar().sizeHint().width() if scrolls else 0), 0
        )

    def _show_rows(self) -> None:
        self._typing.stop()
        rows = self._builds.rows
        if len(rows) != len(self.editors) or not all(map(RowEditor.suits, self.editors, rows)):
            self._rebuild(rows)
        for editor, shown in zip(self.editors, rows, strict=True):
            editor.show_row(shown)
        self.limit_height(self._most_height)

    def _show_words(self) -> None:
        self.heading.setText(self._builds.lineup.current.label)
        error = self._builds.refusal
        for index, editor in enumerate(self.editors):
            editor.mark(error.field if isinstance(error, RowError) and error.index == index else "")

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
            for signal in (editor.edited, editor.removed, editor.moved):
                signal.connect(self.commit)
            editor.entered.connect(self.entered)
            editor.removed.connect(functools.partial(self._builds.remove_row, index))
            editor.moved.connect(functools.partial(self._builds.move_row, index))
            editor.action_pasted.connect(functools.partial(self._paste_over, index))

    def _paste_over(self, index: int, text: str) -> None:
        self.pasted.emit(text, index)

    def _add(self, new: Row) -> None:
        self.commit()
        if self._builds.add_row(new):
            last = self.editors[-1]
            last.name.setFocus()
            QTimer.singleShot(0, last, lambda: self._scroll.ensureWidgetVisible(last, 0, 0))

    def _fill_add_menu(self, menu: QMenu) -> None:
        for title, new in _NEW_ROWS.items():
            menu.addAction(title, functools.partial(self._add, new))
        menu.addAction("What is on the clipboard", lambda: self.pasted.emit(QGuiApplication.clipboard().text(), None))

    def _fill_build_menu(self, menu: QMenu) -> None:
        builds, lineup = self._builds, self._builds.lineup
        for title, then in (("Save", builds.save_current), ("Rename", builds.rename)):
            ask = functools.partial(dialogs.ask_text, self.window(), title, "Name:", lineup.current.label, then)
            menu.addAction(f"{title}…", ask)
        menu.addAction("Copy as text", lambda: QGuiApplication.clipboard().setText(builds.as_text()))
        if len(lineup.kept) > 1:
            menu.addSeparator()
            menu.addAction("Remove this build", lambda: builds.remove_build(lineup.focus))
            menu.addAction("Remove the others", builds.keep_only_current)
