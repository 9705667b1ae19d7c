"""The saved rolls, as buttons that throw them."""

import functools
import itertools
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.rolls.roll import READY_MADE, Roll
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.controls.layout import STRETCH, column, row
from tenzi_gui.ui.dnd.menu_button import menu_button
from tenzi_gui.ui.dnd.rolls.saved_button import SavedButton
from tenzi_gui.ui.dnd.saved_menus import SavedMenus

_GAP = 3
_MOST_ROWS = 3
_LINES_FOR_A_ROW = 18  # The window must be so many lines of text high for each row of buttons.


class SavedBar(QWidget):
    """A button for each saved roll. They flow like words, over a few rows, and any that do not fit are in the menu.

    ``commit`` is called before a roll is saved, so that it takes in any typing.
    """

    def __init__(self, context: AppContext, rolls: Rolls, commit: Callable[[], None]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Saved rolls")
        self._context, self._rolls, self._saved, self._commit = context, rolls, rolls.saved, commit
        self.buttons: list[SavedButton] = []
        self.hint = Line("quiet")
        self.save = button("+ Save", self._ask_to_save, name="Save this roll", tip="Give this roll a button of its own")
        self.more = menu_button("More", "Saved and ready-made rolls", self._fill_menu, role="")
        self._menus = SavedMenus(context, self._saved, self, keys=True)
        self.entry_menu = QMenu(self)
        self.setLayout(column(row((self.hint, 1), self.save, self.more, gap=_GAP), STRETCH, gap=0))
        self._places: list[QRect] = []
        self._saved.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._flow()
        if event.type() == QEvent.Type.Show:  # The page then orders what is in layouts, which these buttons are not.
            QTimer.singleShot(0, self, self._order_tabs)
        return super().event(event)

    def _refresh(self) -> None:
        entries = self._saved.entries
        while len(self.buttons) > len(entries):
            spare = self.buttons.pop()
            spare.hide()
            spare.deleteLater()
        for saved_button, entry in zip(self.buttons, entries, strict=False):
            saved_button.show_entry(entry)
        self.buttons += [self._new_button(entry) for entry in entries[len(self.buttons) :]]
        self.hint.setText("" if entries else "Save a roll, and one click here throws it.")
        self._order_tabs()
        self._flow()

    def _new_button(self, entry: SavedSetup) -> SavedButton:
        new = SavedButton(self, entry)
        new.clicked.connect(lambda: self._rolls.throw_saved(new.entry))
        new.menu_wanted.connect(lambda point: self._show_entry_menu(new.entry, point))
        new.rename_wanted.connect(lambda: self._menus.ask_to_rename(new.entry))
        new.removal_wanted.connect(lambda: self._saved.remove(new.entry))
        new.nudged.connect(lambda step: self._nudge(new, step))
        new.dropped.connect(lambda: self._drop(new))
        return new

    def _flow(self) -> None:
        """Place the buttons. Save and the menu stand at the end of the first row."""
        height = self.save.sizeHint().height()
        first_room = self.width() - self.save.sizeHint().width() - self.more.sizeHint().width() - 3 * _GAP
        rows = min(_MOST_ROWS, max(1, self.window().height() // (_LINES_FOR_A_ROW * self.fontMetrics().height())))
        self._places, left, row_index = [], 0, 0
        for saved_button in self.buttons:
            width = min(saved_button.sizeHint().width(), self.width())
            if left + width > (self.width() if row_index else first_room):
                left, row_index = 0, row_index + 1
            saved_button.setVisible(row_index < rows)
            if row_index < rows:
                self._places.append(QRect(left, row_index * (height + _GAP), width, height))
                saved_button.setGeometry(self._places[-1])
            left += width + _GAP
        self.setFixedHeight(self._places[-1].bottom() + 1 if self._places else height)

    def _order_tabs(self) -> None:
        for before, after in itertools.pairwise([self.more, *self.buttons]):
            QWidget.setTabOrder(before, after)

    def _nudge(self, saved_button: SavedButton, step: int) -> None:
        entry = saved_button.entry
        self._saved.move(entry, self.buttons.index(saved_button) + step)
        self.buttons[self._saved.entries.index(entry)].setFocus()

    def _drop(self, saved_button: SavedButton) -> None:
        centre = saved_button.geometry().center()
        distances = [(place.center() - centre).manhattanLength() for place in self._places]
        self._saved.move(saved_button.entry, distances.index(min(distances)))
        self._flow()

    def _fill_menu(self, menu: QMenu) -> None:
        for saved_button in self.buttons[len(self._places) :]:
            menu.addAction(saved_button.text(), functools.partial(self._rolls.throw_saved, saved_button.entry))
        self._menus.add_changes(menu)
        menu.addSeparator()
        for name, text in READY_MADE.items():
            menu.addAction(f"{name}\t{text}", functools.partial(self._rolls.throw_new, Roll(text, name)))

    def _show_entry_menu(self, entry: SavedSetup, point: QPoint) -> None:
        self.entry_menu.clear()
        self._menus.fill(self.entry_menu, entry)
        self.entry_menu.popup(point)

    def _ask_to_save(self) -> None:
        self._commit()
        if self._rolls.refusal:
            self._context.notify("There is no roll in the box to save.")
        else:
            label = self._rolls.current.label
            dialogs.ask_text(self.window(), "Save this roll", "Name:", label, self._rolls.save_current)
