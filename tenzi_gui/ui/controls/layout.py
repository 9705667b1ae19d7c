"""Rows and columns of widgets."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QWidget

GAP = 10
STRETCH = None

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
