"""Small controls used on every page. All of them show text as it is, never as markup."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from tenzi_gui.text.errors import InputError
from tenzi_gui.text.reading import read_whole

GAP = 10
STRETCH = None

_SMALLEST_TYPE = 8.0

# A click leaves the focus where it was, so that Space goes on rolling the dice.
_BY_TAB = Qt.FocusPolicy.TabFocus

Item = QWidget | QLayout | None | tuple[QWidget | QLayout, int]


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    """An item may come with its stretch, as a pair."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margin)


def _box(direction: QBoxLayout.Direction, items: Sequence[Item], gap: int, margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def restyle(widget: QWidget, name: str, value: object) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def as_tip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def as_menu_text(text: str) -> str:
    return " ".join(text[:70].replace("&", "&&").split())


def decimal_mark() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:
        widget.setMinimumWidth(1)
    return widget


def button(
    text: str, action: Callable[[], object] | None = None, role: str = "", *, name: str = "", tip: str = ""
) -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(True)  # Which lets Enter press it.
    widget.setFocusPolicy(_BY_TAB)
    widget.setProperty("role", role)
    widget.setAccessibleName(name or text)
    widget.setToolTip(as_tip(tip or name))
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def check_box(text: str, action: Callable[[], object]) -> QCheckBox:
    widget = QCheckBox(text)
    widget.setFocusPolicy(_BY_TAB)
    widget.setAccessibleName(text)
    widget.clicked.connect(lambda: action())
    return widget


def fitted(font: QFont, text: str, width: float) -> tuple[QFont, str]:
    """Text that is too long shrinks to fit. If even the smallest type is too wide, it stays readable and is cut."""
    font, size = QFont(font), font.pointSizeF()
    while (wanted := QFontMetricsF(font).horizontalAdvance(text)) > width - 1:
        if font.pointSizeF() <= _SMALLEST_TYPE:
            font.setPointSizeF(max(font.pointSizeF(), 0.8 * size))
            return font, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width)
        font.setPointSizeF(max(_SMALLEST_TYPE, font.pointSizeF() * min(0.97, width / max(1.0, wanted))))
    return font, text


class Line(QLabel):
    """One line that takes the room it is given, and is fitted to it."""

    def __init__(self, role: str = "", text: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(20, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text = fitted(self.font(), self.text(), self.width())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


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
        for at, each in enumerate(self.buttons.values()):
            each.setCheckable(True)
            each.setChecked(at == 0)
            self._group.addButton(each, at)
        self._group.idClicked.connect(self._clicked)
        self.setLayout(row(*self.buttons.values(), gap=0, margin=1))

    @property
    def choice(self) -> str:
        return list(self.buttons)[self._group.checkedId()]

    def choose(self, choice: str) -> None:
        self.buttons[choice].setChecked(True)

    def _clicked(self) -> None:
        self.picked.emit(self.choice)


class Choice(QComboBox):
    """A drop-down list of values, which may be squeezed. ``picked`` is for the user's picks alone."""

    picked = Signal(object)

    def __init__(self, name: str, choices: Mapping[Any, str], role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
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
        """As a heading, it hugs its text."""
        size = super().sizeHint()
        if self.property("role") == "heading":
            size.setWidth(self.fontMetrics().horizontalAdvance(self.currentText()) + 32)
        return size

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return QSize(min(size.width(), 13 * self.fontMetrics().averageCharWidth()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        font, option.currentText = fitted(self.font(), self.currentText(), self.width() - 28)
        painter = QStylePainter(self)
        with painter:
            painter.setFont(font)
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(super().sizeHint().width())
        super().showPopup()

    def _activated(self) -> None:
        self.picked.emit(self.value)


class Box(QLineEdit):
    """A short text box whose text is handed to ``accept`` on Enter or on leaving it.

    If that raises ``InputError``, the text stays, marked, and ``refuse`` is told why. Once mended, it is told "".
    """

    def __init__(self, name: str, sample: str, accept: Callable[[str], object], refuse: Callable[[str], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._sample, self._accept, self._refuse = sample, accept, refuse
        self.editingFinished.connect(self.commit)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._sample) + 22, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0 if not self.hasFocus() else len(text))
        self.setModified(False)
        restyle(self, "invalid", False)

    def commit(self) -> None:
        was_refused = self.property("invalid")
        if not (self.isModified() or was_refused):
            return
        self.setModified(False)
        try:
            self._accept(self.text())
        except InputError as error:
            restyle(self, "invalid", True)
            self._refuse(str(error))
        else:
            restyle(self, "invalid", False)
            if was_refused:
                self._refuse("")

    def event(self, event: QEvent) -> bool:
        # Once a value is entered, Space goes back to rolling the dice.
        space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if space and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            event.ignore()
            return True
        return super().event(event)


class NumberBox(Box):
    """A whole number, which the Up and Down keys step."""

    def __init__(
        self, what: str, limits: tuple[int, int], accept: Callable[[int], object], refuse: Callable[[str], None]
    ) -> None:
        super().__init__(what.removeprefix("The ").capitalize(), "000", lambda _: accept(self.read()), refuse)
        self.step = 1
        self._what, self._limits = what, limits

    def read(self) -> int:
        return read_whole(self.text(), self._what, *self._limits, decimal_mark())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if direction and self.text().isdecimal() and len(self.text()) < 10:
            self.setText(str(min(max(int(self.text()) + direction * self.step, self._limits[0]), self._limits[1])))
            self.setModified(True)
            self.commit()
        else:
            super().keyPressEvent(event)
