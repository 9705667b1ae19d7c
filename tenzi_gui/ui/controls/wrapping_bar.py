"""A row of controls that takes a second line when the window is too narrow for one."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from tenzi_gui.ui.controls.layout import GAP


class Bar(QFrame):
    """A row of three parts. ``middle`` takes the spare width, and is the part that moves down."""

    def __init__(self, left: QWidget, middle: QWidget, right: QWidget) -> None:
        super().__init__()
        self._parts = (left, middle, right)
        self._wrapped = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(GAP + 4)
        self._grid.setColumnStretch(1, 1)
        for index, part in enumerate(self._parts):
            self._grid.addWidget(part, 0, index)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        left, middle, right = (part.minimumSizeHint().width() for part in self._parts)
        return QSize(max(left + right + 3 * GAP, middle), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._wrap()
        return super().event(event)

    def _wrap(self) -> None:
        left, middle, right = self._parts
        needed = left.sizeHint().width() + middle.minimumSizeHint().width() + right.sizeHint().width()
        wrapped = needed + 2 * self._grid.horizontalSpacing() > self.width()
        if wrapped != self._wrapped:
            self._wrapped = wrapped
            self._grid.removeWidget(middle)
            self._grid.addWidget(middle, *((1, 0, 1, 3) if wrapped else (0, 1, 1, 1)))
