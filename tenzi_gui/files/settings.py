"""How the window was left."""

from collections.abc import Callable
from typing import Any, TypeVar

from tenzi_gui.files.saver import Saver
from tenzi_gui.files.schema import Fields, checked
from tenzi_gui.files.store import Store
from tenzi_gui.text.errors import InputError

Value = TypeVar("Value")


class Settings:
    """The named values in ``settings.json``, each of which has a default."""

    def __init__(self, saver: Saver) -> None:
        self._store = Store("settings", saver)
        self._saver = saver
        self.first_launch = not self._store.fields

    def get(self, name: str, default: Value) -> Value:
        """A setting whose schema is the type of its default: a plain value or a dataclass."""
        return self.read(name, lambda stored: checked(stored, type(default)), default)

    def read(self, name: str, reader: Callable[[Any], Value], default: Value) -> Value:
        """A setting that needs decoding. One that cannot be used is reported, and kept under another name."""
        fields = self._store.fields
        try:
            return reader(fields[name]) if name in fields else default
        except InputError as error:
            self._saver.warn(f"The stored setting “{name}” could not be used. {error}")
            self.update({f"unreadable_{name}": fields[name]})
            return default

    def update(self, values: Fields) -> None:
        fields = self._store.fields
        if changed := {name: value for name, value in values.items() if fields.get(name) != value}:
            self._store.update(changed)
