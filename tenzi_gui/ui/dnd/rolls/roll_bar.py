"""The top bar of Rolls: the box, the card of examples, the three switches, and Roll."""

import functools

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from tenzi_gui.rolls.roll import named
from tenzi_gui.rolls.switches import Edge
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.layout import row
from tenzi_gui.ui.dnd.rolls.expression_box import ExpressionBox
from tenzi_gui.ui.dnd.rolls.notation_card import NotationCard
from tenzi_gui.ui.theme import Look

_TYPING_MS = 120
_MID_WORD_MS = 1200  # Half a word would be refused, so the page waits longer for the rest.
_EDGE_TIPS = {
    Edge.ADVANTAGE: "Roll the d20 twice, and keep the higher. It stays on until you switch it off.",
    Edge.DISADVANTAGE: "Roll the d20 twice, and keep the lower. It stays on until you switch it off.",
}
_CRITICAL_TIP = "Roll the damage dice twice, and add the bonus once. It stays on until you switch it off."


class RollBar(QWidget):
    """The bar in which a roll is typed and thrown."""

    def __init__(self, look: Look, rolls: Rolls) -> None:
        super().__init__()
        self._rolls = rolls
        self.box = ExpressionBox(look, lambda: rolls.named_rolls)
        self.card: NotationCard | None = None
        self.examples = button("?", self._show_card, name="What you can type")
        self.edges = {edge: self._switch(edge.value, tip) for edge, tip in _EDGE_TIPS.items()}
        for edge, switch in self.edges.items():
            switch.clicked.connect(functools.partial(self._toggle_edge, edge))
        self.critical = self._switch("Critical", _CRITICAL_TIP)
        self.critical.clicked.connect(self._toggle_critical)
        self.roll = button("Roll", self.throw, "primary", tip="Roll once (Space)")
        switches = row(*self.edges.values(), self.critical, gap=3)
        self.setLayout(row((row((self.box, 1), self.examples, gap=3), 1), switches, self.roll, gap=10))
        self._typing = QTimer(self, singleShot=True)
        self._typing.timeout.connect(self._read_box)
        self.box.textEdited.connect(self._wait_for_more)
        self.box.returnPressed.connect(self.throw)
        self.box.naming_asked.connect(self.commit)
        self.box.naming_asked.connect(rolls.take_words_as_name)
        rolls.changed.connect(self._refresh)
        self._refresh()

    def commit(self) -> None:
        """Read at once any typing that is waiting to be read."""
        if self._typing.isActive():
            self._read_box()

    def throw(self) -> None:
        self.commit()
        self._rolls.throw()

    def _switch(self, text: str, tip: str) -> QPushButton:
        switch = button(text, role="switch", tip=tip)
        switch.setCheckable(True)
        return switch

    def _toggle_edge(self, edge: Edge) -> None:
        self.commit()
        self._rolls.toggle_edge(edge)

    def _toggle_critical(self) -> None:
        self.commit()
        self._rolls.toggle_critical()

    def _wait_for_more(self) -> None:
        self._typing.start(_MID_WORD_MS if self.box.completions() else _TYPING_MS)

    def _read_box(self) -> None:
        self._rolls.type(self.box.text())

    def _show_card(self) -> None:
        self.card = NotationCard(self.box)
        self.card.picked.connect(self._roll_example)
        self.card.pop_up()

    def _roll_example(self, text: str) -> None:
        self._rolls.choose_as_it_is(named(text))
        self._rolls.throw()

    def _refresh(self) -> None:
        rolls = self._rolls
        self._typing.stop()
        self.box.show_text(rolls.text)
        mistaken = rolls.refusal and rolls.text.strip() and not rolls.holds_action
        self.box.mark(rolls.refusal.place if rolls.refusal and mistaken else None)
        for edge, switch in self.edges.items():
            switch.setChecked(rolls.switches.edge is edge)
        self.critical.setChecked(rolls.switches.critical)
