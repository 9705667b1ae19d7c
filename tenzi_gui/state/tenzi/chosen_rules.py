"""The game that is chosen for the Tenzi page."""

from typing import Any

from tenzi_gui.files.schema import Fields, plain
from tenzi_gui.files.settings import Settings
from tenzi_gui.state.events import Event
from tenzi_gui.tenzi.rules import Rules


class ChosenRules:
    """The rules that Watch, Play and Race odds share."""

    def __init__(self, settings: Settings) -> None:
        self.changed: Event[[]] = Event()
        self.picked: Event[[]] = Event()
        self.rules = settings.get("rules", Rules())

    def set(self, rules: Rules) -> None:
        if rules != self.rules:
            self.rules = rules
            self.changed.emit()

    def change(self, **changes: Any) -> None:
        """Raises ``InputError``, and keeps the rules as they are, if no such game can be played."""
        self.set(self.rules.changed(**changes))

    def pick(self, rules: Rules) -> None:
        """Take on a whole game from the deck."""
        self.set(rules)
        self.picked.emit()

    def settings(self) -> Fields:
        return {"rules": plain(self.rules)}
