"""The button of one saved roll."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.ui.controls.labels import as_menu_text, as_tip, restyle

_LONGEST_NAME = 22
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class SavedButton(QPushButton):
    """The button of one saved roll. It can also be dragged, and has keys for all that its menu offers."""

    menu_wanted = Signal(QPoint)
    rename_wanted = Signal()
    removal_wanted = Signal()
    nudged = Signal(int)
    """It should move one place: −1 for earlier, or 1 for later."""
    dropped = Signal()
    """It has been dragged to where it now is."""

    def __init__(self, parent: QWidget, entry: SavedSetup) -> None:
        super().__init__(parent)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._grip = QPoint()
        self._dragging = False
        self.show_entry(entry)

    def show_entry(self, entry: SavedSetup) -> None:
        self.entry = entry
        name = entry.name if len(entry.name) <= _LONGEST_NAME else entry.name[: _LONGEST_NAME - 1] + "…"
        if isinstance(entry.setup, Roll):
            text, about = name, f"{entry.setup.text}. {entry.note or 'Click to roll it, or right-click to change it.'}"
        else:
            text, about = f"⚠ {name}", f"This cannot be rolled. {entry.problem}"
        self.setText(as_menu_text(f"{text} •" if entry.note else text))
        self.setAccessibleName(f"Roll {entry.name}")
        self.setAccessibleDescription(about)
        self.setToolTip(as_tip(f"{entry.name}: {about}"))
        restyle(self, "refused", entry.setup is None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_F2:
            self.rename_wanted.emit()
        elif key == Qt.Key.Key_Delete:
            self.removal_wanted.emit()
        elif key in _STEPS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.nudged.emit(_STEPS[key])
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pull = event.position().toPoint() - self._grip
        held = bool(event.buttons() & Qt.MouseButton.LeftButton)
        # Twice the usual distance, so that a hasty click still rolls.
        if held and (self._dragging or pull.manhattanLength() > 2 * QApplication.startDragDistance()):
            self._dragging = True
            self.setDown(False)
            self.raise_()
            self.move(self.pos() + pull)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._dragging:
            self._dragging = False
            self.dropped.emit()
