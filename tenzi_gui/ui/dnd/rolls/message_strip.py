"""What Rolls has to say about the text in its box, with a button where something can be done about it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import label, restyle
from tenzi_gui.ui.controls.layout import row


class MessageStrip(QWidget):
    """It shows itself only while there is something to say."""

    def __init__(self, rolls: Rolls, open_as_turn: Callable[[], None]) -> None:
        super().__init__()
        self._rolls = rolls
        self.setProperty("stays", True)
        self.words = label(role="notice", wrap=True)
        self.open_as_turn = button("Open as a turn", open_as_turn, "primary")
        self.remove = button("Remove it", rolls.remove_refused_entry, name="Remove this saved roll")
        self.setLayout(row((self.words, 1), self.open_as_turn, self.remove, gap=6))
        self.hide()
        rolls.changed.connect(self._refresh)
        rolls.session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        rolls = self._rolls
        if entry := rolls.refused_entry:
            text, role = f"“{entry.name[:60]}” cannot be rolled. {entry.problem}", "error"
        elif rolls.holds_action:
            text, role = "This is a whole attack or saving throw, which Turn can play out.", "notice"
        elif rolls.refusal:
            text, role = str(rolls.refusal), "error" if rolls.text.strip() else "notice"
        else:
            text, role = " ".join(rolls.notices), "notice"
        self.words.setText(text)
        restyle(self.words, "role", role)
        self.open_as_turn.setVisible(rolls.holds_action and not entry)
        self.remove.setVisible(entry is not None)
        self.setVisible(bool(text))
