"""The ways to see one panel's figures."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QPushButton


class ViewMenu(QPushButton):
    """A button that names the view on show, and lists the rest. ``picked`` is for the user's picks alone."""

    picked = Signal(str)

    def __init__(self, views: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName("View")
        self.setToolTip("Other ways to see these figures")
        self.setProperty("role", "small")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.list = QMenu(self)
        self.setMenu(self.list)
        self.entries = {str(view): self.list.addAction(view, functools.partial(self._pick, view)) for view in views}
        group = QActionGroup(self)
        for entry in self.entries.values():
            group.addAction(entry).setCheckable(True)
        self.choose(views[0])

    def choose(self, view: str) -> None:
        self.choice = str(view)
        self.entries[view].setChecked(True)
        self.setText(f"{view} ▾")

    def _pick(self, view: str) -> None:
        self.choose(view)
        self.picked.emit(self.choice)
