"""A roll or a turn that someone saved under a name."""

import functools
from dataclasses import dataclass
from typing import Any, cast

from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.files import setups
from tenzi_gui.files.schema import Fields
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import printable


@dataclass(frozen=True)
class SavedSetup:
    """A saved roll or turn, as it is ``stored``. One that is refused has no ``setup``, and is kept all the same."""

    stored: Any

    @classmethod
    def of(cls, setup: AnyExperiment, damage: str = "") -> "SavedSetup":
        return cls(setups.encode(setup))._with("damage", damage)

    @property
    def setup(self) -> AnyExperiment | None:
        return self._reading[0]

    @property
    def problem(self) -> str:
        """Why it is refused; nothing if it is not."""
        return self._reading[1]

    @property
    def kind(self) -> str:
        return self._text("kind")

    @property
    def name(self) -> str:
        """What to call it, even if it is refused."""
        return self._text("name") or self._text("text") or self._text("damage") or "Unnamed"

    @property
    def note(self) -> str:
        """How its reading has changed since it was saved, until ``without_note`` takes its place."""
        return self._text("note")

    @property
    def damage(self) -> str:
        """The damage that is thrown with a roll that is an attack."""
        return self._text("damage")

    @property
    def character(self) -> str:
        return self._text("character")

    def without_note(self) -> "SavedSetup":
        return self._with("note", "")

    def belonging_to(self, character: str) -> "SavedSetup":
        return self._with("character", character)

    def _with(self, field: str, text: str) -> "SavedSetup":
        """With a field that is no part of the set-up. It is left out if it is blank."""
        if not self._fields or self._text(field) == text:
            return self
        others = {name: value for name, value in self._fields.items() if name != field}
        return SavedSetup(others | {field: text} if text else others)

    @property
    def _fields(self) -> Fields:
        return self.stored if isinstance(self.stored, dict) else {}

    def _text(self, name: str) -> str:
        return printable(str(self._fields.get(name, "")))

    @functools.cached_property
    def _reading(self) -> tuple[AnyExperiment | None, str]:
        try:
            setup = setups.decode(self.stored)
            if self.damage and self.kind == "roll":
                from tenzi_gui.rolls.attack import require_attack

                require_attack(cast(Any, setup), self.damage)
            return setup, ""
        except InputError as error:
            return None, str(error)
