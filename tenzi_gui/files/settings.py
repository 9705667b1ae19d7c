"""How the window was left."""

from collections.abc import Callable
from typing import Any, TypeVar

from tenzi_gui.files.document import expect
from tenzi_gui.files.store import Fields, Store
from tenzi_gui.text.errors import InputError

Value = TypeVar("Value")

_KINDS: dict[str, type] = {
    "geometry": str,
    "theme": str,
    "large_type": bool,
    "reduced_motion": bool,
    "mode": str,
    "speed": int,
    "stop_at": int,
    "rules": dict,
    "measure": str,
    "coach": bool,
    "race": dict,
    "rolls": dict,
    "attacks": dict,
}


class Settings:
    """Only what changed is written, so two copies of the app keep each other's other changes."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._store = Store("settings", _check, report)
        self._known = dict(self._store.fields)
        self._report = report

    def get(self, name: str, default: Value) -> Value:
        value: Value = self._known.get(name, default)
        return value

    def read(self, name: str, reader: Callable[[Any], Value], default: Value) -> Value:
        """A setting that needs decoding. One that cannot be used is reported, and kept under another name."""
        try:
            return reader(self._known[name]) if name in self._known else default
        except InputError as error:
            self._report(f"The stored setting “{name}” could not be used. {error}")
            self.update({f"unreadable_{name}": self._known[name]})
            return default

    def update(self, values: Fields) -> None:
        if changed := {name: value for name, value in values.items() if self._known.get(name) != value}:
            self._known |= changed
            self._store.change(lambda fields: fields.update(changed))
        else:
            self._store.flush()


def _check(fields: Fields) -> None:
    for name, kind in _KINDS.items():
        if name in fields:
            expect(fields[name], kind, f"“{name}”")
