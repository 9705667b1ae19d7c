"""The card on which a roll, or an attack, is given a button."""

from PySide6.QtWidgets import QLineEdit, QWidget

from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import label, restyle

_HINT = "For an attack, give its d20 as the roll, and its damage below. One click then throws both."


class SaveCard(Card):
    """A card of a name, a roll and any damage, which start as those on the table. It stays open if they are refused."""

    def __init__(self, anchor: QWidget, rolls: Rolls) -> None:
        super().__init__(anchor, "Save a roll", kept=True)
        self._rolls = rolls
        self._filled_from: tuple[str, str, str] | None = None
        self.name, self.roll = QLineEdit(), QLineEdit()
        self.damage = QLineEdit(placeholderText="Only for an attack, such as 1d8+4")
        self.words = label(_HINT, "quiet", wrap=True)
        self.words.setMinimumSize(50 * self.fontMetrics().averageCharWidth(), 3 * self.fontMetrics().height())
        for line, (title, box) in enumerate({"Name": self.name, "Roll": self.roll, "Damage": self.damage}.items()):
            box.setAccessibleName(title)
            box.returnPressed.connect(self._save)
            self.grid.addWidget(label(title), line, 0)
            self.grid.addWidget(box, line, 1, 1, 2)
        self.grid.setColumnStretch(1, 1)
        self.grid.addWidget(self.words, 3, 0, 1, 2)
        self.grid.addWidget(button("Save", self._save, "primary"), 3, 2)

    def open(self) -> None:
        """Typing that was left unsaved is still there, unless the table has another roll by now."""
        chosen = self._rolls.chosen
        texts = (chosen.name or chosen.parsed.label, chosen.text, self._rolls.damage)
        if texts != self._filled_from:
            self._filled_from = texts
            for box, text in zip((self.name, self.roll, self.damage), texts, strict=True):
                box.setText(text)
        self.words.setText(_HINT)
        restyle(self.words, "role", "quiet")
        self.pop_up(self.name)

    def _save(self) -> None:
        try:
            self._rolls.save(self.name.text(), self.roll.text(), self.damage.text().strip())
        except InputError as error:
            self.words.setText(str(error))
            restyle(self.words, "role", "error")
        else:
            self._filled_from = None
            self.close()
