"""Buttons, check boxes and choices."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
)

from tenzi_gui.ui.controls.boxes import commit_typing
from tenzi_gui.ui.controls.labels import as_menu_text, as_tip, fitted
from tenzi_gui.ui.controls.layout import row

# A click leaves the focus where it was, so that Space goes on rolling the dice.
_BY_TAB = Qt.FocusPolicy.TabFocus


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", *, name: str = "", tip: str = ""
) -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(True)  # Which lets Enter press it.
    widget.setFocusPolicy(_BY_TAB)
    widget.setProperty("role", role)
    widget.setAccessibleName(name or text)
    widget.setToolTip(as_tip(tip or name))
    widget.pressed.connect(commit_typing)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def check_box(text: str, action: Callable[[], object]) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setFocusPolicy(_BY_TAB)
    widget.setAccessibleName(text)
    widget.pressed.connect(commit_typing)
    widget.clicked.connect(lambda: action())
    return widget


class Segmented(QFrame):
    """A row of choices. ``picked`` is for the user's picks alone."""

    picked = Signal(str)

    def __init__(self, name: str, choices: Sequence[str], *, roomy: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "segmented")
        self.setProperty("roomy", roomy)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons = {str(choice): button(as_menu_text(choice), name=str(choice), tip=name) for choice in choices}
        self._group = QButtonGroup(self)
        for index, segment in enumerate(self.buttons.values()):
            segment.setCheckable(True)
            segment.setChecked(index == 0)
            self._group.addButton(segment, index)
        self._chosen = self.choice
        self._group.idClicked.connect(self._clicked)
        self._group.idToggled.connect(self._toggled, Qt.ConnectionType.QueuedConnection)
        self.setLayout(row(*self.buttons.values(), gap=0, margin=1))

    @property
    def choice(self) -> str:
        return list(self.buttons)[self._group.checkedId()]

    def choose(self, choice: str) -> None:
        self._chosen = choice
        self.buttons[choice].setChecked(True)

    def _clicked(self) -> None:
        self._chosen = self.choice
        self.picked.emit(self.choice)

    def _toggled(self) -> None:
        """A screen reader can check a button without clicking it."""
        if self.choice != self._chosen:
            self._clicked()


class Choice(QComboBox):
    """A drop-down list of values, which may be squeezed. ``picked`` is for the user's picks alone."""

    picked = Signal(object)

    def __init__(self, name: str, choices: Mapping[Any, str], role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(name)  # On Linux, Qt gives the choice in place of the name.
        self.setProperty("role", role)
        self.setFocusPolicy(_BY_TAB)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(self._activated)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.offer(choices)

    def offer(self, choices: Mapping[Any, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def choose(self, value: Any, text: str = "") -> None:
        """A value that is not listed is added, under ``text``."""
        if value not in self._values:
            self._values.append(value)
            self.addItem(text)
        self.setCurrentIndex(self._values.index(value))

    def sizeHint(self) -> QSize:
        """With the role "heading" or "snug", it hugs its text."""
        size = super().sizeHint()
        if self.property("role") in ("heading", "snug"):
            size.setWidth(self.fontMetrics().horizontalAdvance(self.currentText()) + 38)
        return size

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return QSize(min(size.width(), 13 * self.fontMetrics().averageCharWidth()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        font, option.currentText = fitted(self.font(), self.currentText(), field.width() + 2)
        painter = QStylePainter(self)
        with painter:
            painter.setFont(font)
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        commit_typing()
        self.view().setMinimumWidth(super().sizeHint().width())
        super().showPopup()

    def _activated(self) -> None:
        self.picked.emit(self.value)
