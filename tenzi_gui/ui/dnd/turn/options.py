"""The button that sums up a row's options, and the card that sets them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QPushButton, QStyle, QStyleOptionButton, QStylePainter, QWidget

from tenzi_gui.dnd.rows import CRIT_HELP, GRAZE_HELP, MAX_GRAZE, Row, RowKind, switches_for
from tenzi_gui.ui.controls.boxes import NumberBox
from tenzi_gui.ui.controls.buttons import button, check_box
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import as_tip, label
from tenzi_gui.ui.controls.layout import STRETCH, holding, row


def summary(options: Row) -> str:
    words = [switch.title for switch in options.switches_on]
    if options.kind is RowKind.ATTACK and options.crit < 20:
        words.append(f"Critical on {options.crit}–20")
    if options.kind is RowKind.ATTACK and options.graze:
        words.append(f"Graze {options.graze}")
    return ", ".join(words)


class SummaryButton(QPushButton):
    """A button whose words are cut to whatever room it is given. Its tip has them all."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet("SummaryButton { text-align: left; padding: 3px 6px; }")  # Its card must not inherit it.

    def say(self, words: str) -> None:
        self.setText(words)
        self.setToolTip(as_tip(words))
        self.setAccessibleDescription(words)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(f"{self.text()} ▾") + 26, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("none ▾") + 26, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        room = self.width() - 20 - self.fontMetrics().horizontalAdvance(" ▾")
        option.text = f"{self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)} ▾"
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButton, option)


class OptionsCard(Card):
    """The card of a row's options. Each has its plain name, and a line of help beside it."""

    edited = Signal(object)
    moved = Signal(int)

    def __init__(self, anchor: QWidget, options: Row, notify: Callable[[str], None]) -> None:
        super().__init__(anchor, "Options")
        self._options = options
        self._switches = {}
        for switch in switches_for(options.kind):
            self._switches[switch.field] = box = check_box(switch.title, self._read_switches)
            box.setChecked(getattr(options, switch.field))
            self._add(box, box, switch.help)
        if options.kind is RowKind.ATTACK:
            crit = NumberBox("The lowest critical roll", (2, 20), self._set_crit, notify)
            graze = NumberBox("The damage of a graze", (0, MAX_GRAZE), self._set_graze, notify)
            for box_title, number, value, help_line in (
                ("Critical from", crit, options.crit, CRIT_HELP),
                ("Graze", graze, options.graze, GRAZE_HELP),
            ):
                number.show_text(str(value))
                self._add(holding(row(label(box_title), STRETCH, number, gap=6, margin=2)), number, help_line)
        earlier = button("Move up", lambda: self._move(-1), "small")
        later = button("Move down", lambda: self._move(1), "small")
        self.grid.addLayout(
            row(earlier, later, STRETCH, button("Done", self.close, "small"), gap=6, margin=2), 99, 0, 1, 2
        )
        self.pop_up(next(iter(self._switches.values())))

    def hideEvent(self, event: QHideEvent) -> None:
        for box in self.findChildren(NumberBox):
            box.commit()

    def _add(self, cell: QWidget, control: QWidget, help_line: str) -> None:
        line = self.grid.rowCount()
        control.setAccessibleDescription(help_line)
        self.grid.addWidget(cell, line, 0)
        self.grid.addWidget(label(help_line, "quiet"), line, 1)

    def _read_switches(self) -> None:
        checked: dict[str, Any] = {field: box.isChecked() for field, box in self._switches.items()}
        self._change(replace(self._options, **checked))

    def _set_crit(self, crit: int) -> None:
        self._change(replace(self._options, crit=crit))

    def _set_graze(self, graze: int) -> None:
        self._change(replace(self._options, graze=graze))

    def _change(self, options: Row) -> None:
        self._options = options
        self.edited.emit(options)

    def _move(self, places: int) -> None:
        self.close()
        self.moved.emit(places)
