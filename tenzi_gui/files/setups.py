"""Set-ups as they are stored: the name of a kind, and the fields of its dataclass."""

from typing import Annotated

import msgspec

from tenzi_gui.engine.experiment import AnyExperiment, Together
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.kinds import kind_named, kind_of
from tenzi_gui.text.errors import InputError

_COMPARISON = "comparison"
_MOST_PARTS = 9  # The most that the window keeps, and the one being typed.


class _Tagged(msgspec.Struct):
    """Any stored set-up, as far as its kind."""

    kind: str


class _StoredParts(msgspec.Struct):
    """Stored set-ups that run side by side."""

    parts: Annotated[list[Fields], msgspec.Meta(min_length=1, max_length=_MOST_PARTS)]


def encode(setup: AnyExperiment) -> Fields:
    if isinstance(setup, Together):
        return {"kind": _COMPARISON, "parts": [encode(part) for part in setup.parts]}
    return {"kind": kind_of(setup).name, **plain(setup)}


def decode(stored: object) -> AnyExperiment:
    """Raises ``InputError`` for anything but a set-up that the app could have made."""
    if checked(stored, _Tagged).kind != _COMPARISON:
        return _decode_single(stored)
    parts = tuple(map(_decode_single, checked(stored, _StoredParts).parts))
    families = {kind_of(part).family for part in parts}
    if len(families) > 1 or "" in families:
        raise InputError("A comparison holds set-ups of one kind only.")
    return Together(parts)


def decode_runnable(stored: object) -> AnyExperiment:
    """A set-up as the window runs it."""
    setup = decode(stored)
    if kind_of(setup).family and not isinstance(setup, Together):
        raise InputError("A run holds rolls and turns inside a comparison.")
    return setup


def _decode_single(stored: object) -> AnyExperiment:
    setup = checked(stored, kind_named(checked(stored, _Tagged).kind).experiment)
    _require_every_field(stored, plain(setup))
    return setup


def _require_every_field(stored: object, whole: object) -> None:
    """A default is no stand-in for a field that was lost: the counts may belong to another value."""
    if isinstance(stored, dict) and isinstance(whole, dict):
        for name, value in whole.items():
            if name not in stored:
                raise InputError(f"“{name}” is missing.")
            _require_every_field(stored[name], value)
    elif isinstance(stored, list) and isinstance(whole, list):
        for stored_entry, entry in zip(stored, whole, strict=False):
            _require_every_field(stored_entry, entry)
