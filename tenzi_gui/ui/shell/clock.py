"""The state's clock, on Qt's event loop."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal


class QtClock(QObject):
    """The window's clock. Whatever is still waiting when its parent is destroyed is never called."""

    _asked = Signal(float, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._start, Qt.ConnectionType.QueuedConnection)

    def now(self) -> float:
        return time.perf_counter()

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self._asked.emit(seconds, action)

    def _start(self, seconds: float, action: Callable[[], object]) -> None:
        # With no delay at all, Qt 6.8 and 6.9 would lose an exception that the action raised.
        QTimer.singleShot(max(1, round(1000 * seconds)), self, action)
