"""Brings a stored file up to today's format, one version at a time.

A step leaves whatever it does not recognise as it is, for the schemas to refuse with a message.
"""

from collections.abc import Callable

from tenzi_gui.files.migrations import format_1, format_2
from tenzi_gui.files.schema import Fields

_STEPS: dict[int, Callable[[str, Fields], Fields]] = {1: format_1.to_format_2, 2: format_2.to_format_3}

VERSION = len(_STEPS) + 1


def upgraded(kind: str, fields: Fields, version: int) -> Fields:
    """The fields of a run, library or settings file of this version, as today's format has them."""
    for old in range(version, VERSION):
        fields = _STEPS[old](kind, fields)
    return fields
