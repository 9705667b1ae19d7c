"""What Rolls has to say about the text in its box, with a button where something can be done about it."""

import functools
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_menu_text, as_tip, label, restyle
from tenzi_gui.ui.controls.layout import STRETCH, column, row

_MOST_READINGS = 2
_LONGEST_SPELLING = 24


class MessageStrip(QWidget):
    """The strip of notices under the dice buttons. It shows itself only while there is something to say."""

    def __init__(self, rolls: Rolls, open_elsewhere: Callable[[], None]) -> None:
        super().__init__()
        self._rolls = rolls
        self.setProperty("stays", True)
        self.words = label(role="notice", wrap=True)
        self.elsewhere = button("", open_elsewhere, "primary")
        self.use_as_name = button("Use as the name", rolls.take_words_as_name, "small", tip="Ctrl+Enter")
        self.readings = [button("", functools.partial(self._use, index), "small") for index in range(_MOST_READINGS)]
        offers = row(self.use_as_name, *self.readings, STRETCH, gap=6)
        self.setLayout(column(row((self.words, 1), self.elsewhere, gap=6), offers, gap=4))
        self.hide()
        rolls.changed.connect(self._refresh)
        rolls.session.changed.connect(self._refresh)

    def _use(self, index: int) -> None:
        self._rolls.type(self._rolls.other_readings[index])

    def _refresh(self) -> None:
        rolls = self._rolls
        if rolls.holds_until:
            text, role = "Rolling until something happens is a puzzle, and has a page of its own.", "notice"
        elif rolls.holds_action:
            text, role = "This is a whole attack or saving throw, which Turn can play out.", "notice"
        elif rolls.refusal:
            text, role = str(rolls.refusal), "error" if rolls.text.strip() else "notice"
        else:
            text, role = " ".join(rolls.notices), "notice"
        self.words.setText(text)
        restyle(self.words, "role", role)
        self.elsewhere.setText("Open in Roll until" if rolls.holds_until else "Open as a turn")
        self.elsewhere.setAccessibleName(self.elsewhere.text())
        self.elsewhere.setVisible(rolls.holds_action or rolls.holds_until)
        self.use_as_name.setVisible(bool(rolls.as_named) and not rolls.holds_until)
        spellings = rolls.other_readings
        for offer, spelling in zip(self.readings, spellings, strict=False):
            short = spelling if len(spelling) <= _LONGEST_SPELLING else spelling[: _LONGEST_SPELLING - 1] + "…"
            offer.setText(as_menu_text(f"Use {short}"))
            offer.setAccessibleName(f"Use {spelling}")
            offer.setToolTip(as_tip(spelling))
        for index, offer in enumerate(self.readings):
            offer.setVisible(index < len(spellings))
        self.setVisible(bool(text))
