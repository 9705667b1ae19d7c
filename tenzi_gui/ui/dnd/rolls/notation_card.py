"""One screen of examples of what can be typed, each of which can be clicked."""

import functools
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from tenzi_gui.rolls.notation.card import EXAMPLES
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import as_menu_text, label
from tenzi_gui.ui.controls.layout import STRETCH, row


class NotationCard(Card):
    """The card of examples, which closes once one is picked, and gives it to ``use``."""

    def __init__(self, anchor: QWidget, use: Callable[[str], None]) -> None:
        super().__init__(anchor, "What you can type")
        self._use = use
        hint = label("Click an example to roll it. Help ▸ Dice notation has the rest.", "quiet")
        self.grid.addLayout(row(label("What you can type", "heading"), STRETCH, hint, margin=3), 0, 0)
        topics, half = list(EXAMPLES), len(EXAMPLES) // 2
        self.grid.addLayout(row(self._column(topics[:half]), self._column(topics[half:]), gap=18), 1, 0)

    def _column(self, topics: Sequence[str]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        for topic in topics:
            title = label(topic, "verdict")
            title.setContentsMargins(3, 8, 0, 2)
            grid.addWidget(title, grid.rowCount(), 0, 1, 2)
            for text, meaning in EXAMPLES[topic].items():
                pick, line = functools.partial(self._pick, text), grid.rowCount()
                grid.addWidget(button(as_menu_text(text), pick, "example", name=text), line, 0)
                grid.addWidget(label(meaning, "quiet"), line, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        return grid

    def _pick(self, text: str) -> None:
        self.close()
        self._use(text)
