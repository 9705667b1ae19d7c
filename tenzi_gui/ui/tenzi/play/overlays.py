"""What lies over the felt: the clock, the countdown and the pause."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, RIGHT, Felt, rounded

_VEIL = QColor(4, 20, 13, 150)
_CARD = QColor(10, 36, 25, 250)


class ClockFace(QWidget):
    """The race's time. It is a widget of its own, so that its ticking does not repaint the dice."""

    def __init__(self, felt: Felt) -> None:
        super().__init__(felt)
        self.text = ""
        self._felt = felt
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_time(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._felt.write(painter, QRectF(self.rect()), self.text, RIGHT, 1.4, CHALK, bold=True)


class CallSheet(QWidget):
    """A sheet over the lanes for 3, 2, 1, Go! and Paused. At other times it is hidden."""

    def __init__(self, felt: Felt) -> None:
        super().__init__(felt)
        self._felt, self._call, self._veiled = felt, "", False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_call(self, call: str, *, veiled: bool) -> None:
        if call != self._call:
            self._call, self._veiled = call, veiled
            self.setVisible(bool(call))
            self.raise_()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        felt, whole, call = self._felt, QRectF(self.rect()), self._call
        size = min(6.0 if call.isdecimal() else 3.0, whole.height() / felt.line / 2.5)
        height = 1.5 * size * felt.line
        badge = QRectF(0, 0, max(height, felt.width_of(call, size, bold=True) + 0.5 * height), height)
        badge.moveCenter(whole.center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._veiled:
                rounded(painter, whole, _VEIL)
            rounded(painter, badge, _CARD, height / 2)
            felt.write(painter, badge, call, CENTRE, size, GOLD, bold=True)
