"""One row of a turn, as boxes to fill in."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from tenzi_gui.dnd.planning import RowError
from tenzi_gui.dnd.reading.lines import is_action
from tenzi_gui.dnd.rows import EXTRA_HELP, MAX_ATTACKS, Row, RowKind
from tenzi_gui.dnd.target import MAX_AC
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.reading import read_whole
from tenzi_gui.text.writing import count
from tenzi_gui.ui.controls.boxes import Box
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import as_tip, restyle
from tenzi_gui.ui.controls.layout import holding, row
from tenzi_gui.ui.dnd.turn.options import OptionsCard, SummaryButton, summary

_GAP = 5
_TRIGGERS = {RowKind.FIRST_HIT: "First hit", RowKind.FIRST_CRIT: "First critical"}


def in_columns(name: QWidget, how: QWidget, damage: QWidget, options: QWidget, end: QWidget) -> QBoxLayout:
    """The layout that every row and the headings share, so that their columns line up."""
    for widget in (name, how, damage, options):
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    end.setFixedWidth(24)
    return row((name, 21), (how, 22), (damage, 27), (options, 31), end, gap=_GAP)


def in_halves(times: QWidget, check: QWidget) -> QWidget:
    for widget in (times, check):
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return holding(row((times, 3), (check, 4), gap=_GAP))


class Field(Box):
    """A box that is read together with the rest of its turn. A whole action pasted into it is passed on."""

    action_pasted = Signal(str)

    def __init__(self, name: str, hint: str = "", *, centred: bool = False) -> None:
        super().__init__(name, "0", lambda _: None, lambda _: None)
        self.setPlaceholderText(hint)
        self._length = 0
        self.textChanged.connect(self._notice_paste)
        if not centred:
            self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and is_action(text := QGuiApplication.clipboard().text()):
            self.action_pasted.emit(text)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and is_action(self.text()):
            self.action_pasted.emit(self.text())
        else:
            super().keyPressEvent(event)

    def _notice_paste(self, text: str) -> None:
        """Text that grows by more than a key's worth was pasted with the mouse, or dropped."""
        grown, self._length = len(text) - self._length, len(text)
        if grown > 1 and self.isModified() and is_action(text):
            self.action_pasted.emit(text)


class RowEditor(QWidget):
    """The boxes of one row."""

    typed = Signal()
    """A key has changed a box, and more may follow."""
    edited = Signal()
    entered = Signal()
    removed = Signal()
    moved = Signal(int)
    action_pasted = Signal(str)

    def __init__(self, shown: Row, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._row, self._notify = shown, notify
        is_save = shown.kind is RowKind.SAVE
        self.name = Field("Name", "Extra" if shown.is_extra else shown.kind.capitalize())
        self.times = Field("Times", centred=True)
        self.check = Field("Save DC" if is_save else "To hit", centred=True)
        self.damage = Field("Damage", "1d8+4 slashing")
        self.trigger = Choice("When it is added", _TRIGGERS)
        self.options = SummaryButton("Options")
        self.remove = button("×", self.removed.emit, "flat", name="Remove this row")
        self.check.setToolTip("The DC of the save" if is_save else "The attack bonus, such as +7 or +7+1d4")
        self.damage.setToolTip("Any roll, with its types: 1d8+4 slashing plus 1d6 fire")
        counted = in_halves(self.times, self.check)
        unused = (counted, self.options) if shown.is_extra else (self.trigger,)
        for widget in unused:
            widget.setParent(self)
            widget.hide()
        if shown.is_extra:
            self.setLayout(in_columns(self.name, self.trigger, self.damage, QWidget(), self.remove))
        else:
            self.setLayout(in_columns(self.name, counted, self.damage, self.options, self.remove))
        self.fields = {"name": self.name, "times": self.times, "damage": self.damage}
        self.fields["dc" if is_save else "bonus"] = self.check
        for field in self.fields.values():
            field.textEdited.connect(self.typed)
            field.editingFinished.connect(self.edited)
            field.returnPressed.connect(self.entered)
            field.action_pasted.connect(self.action_pasted)
        self.trigger.picked.connect(self._set_trigger)
        self.options.clicked.connect(self._open_options)
        self.show_row(shown)

    def suits(self, other: Row) -> bool:
        return other.kind is self._row.kind or (other.is_extra and self._row.is_extra)

    def show_row(self, shown: Row) -> None:
        self._row = shown
        self.name.show_text(shown.name)
        self.times.show_text(str(shown.times))
        self.check.show_text(f"DC {shown.dc}" if shown.kind is RowKind.SAVE else shown.bonus)
        self.damage.show_text(shown.damage)
        self._show_choices()

    def read(self, index: int) -> Row:
        """The row as it is filled in. Raises a ``RowError`` for a number that cannot be read."""
        filled = replace(self._row, name=self.name.text().strip(), damage=self.damage.text())
        if filled.is_extra:
            return filled
        field = "times"
        try:
            times = read_whole(self.times.text().rstrip("x× "), "The number of attacks", 1, MAX_ATTACKS)
            if filled.kind is RowKind.ATTACK:
                return replace(filled, times=times, bonus=self.check.text())
            field = "dc"
            dc = read_whole(re.sub(r"(?i)^\s*DC", "", self.check.text()), "The DC", 0, MAX_AC)
            return replace(filled, times=times, dc=dc)
        except InputError as error:
            raise RowError(str(error), index, field) from None

    def mark(self, refused_field: str) -> None:
        for name, field in self.fields.items():
            restyle(field, "invalid", name == refused_field)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_choices()

    def _show_choices(self) -> None:
        if self._row.is_extra:
            self.trigger.choose(self._row.kind)
            self.trigger.setToolTip(as_tip(EXTRA_HELP[self._row.kind]))
        words = summary(self._row)
        self.options.say(words or "none")
        if self.options.sizeHint().width() > self.options.width() and words:  # The tip keeps the words.
            self.options.setText(count(len(words.split(", ")), "option"))

    def _set_trigger(self, kind: RowKind) -> None:
        self._set_options(replace(self._row, kind=RowKind(kind)))

    def _set_options(self, options: Row) -> None:
        self._row = options
        self._show_choices()
        self.edited.emit()

    def _open_options(self) -> None:
        card = OptionsCard(self.options, self._row, self._notify)
        card.edited.connect(self._set_options)
        card.moved.connect(self.moved)
