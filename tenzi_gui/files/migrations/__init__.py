"""Brings a stored file up to today's format, one version at a time.

A step leaves whatever it does not recognise as it is, for the schemas to refuse with a message.
"""

import pkgutil

from tenzi_gui.files.schema import Fields

# Imported on use: a step loads the rules of the games, and most launches need none.
_STEPS = {1: "format_1:to_format_2", 2: "format_2:to_format_3"}

VERSION = len(_STEPS) + 1


def upgraded(kind: str, fields: Fields, version: int) -> Fields:
    """The fields of a run, library or settings file of this version, as today's format has them."""
    for old in range(version, VERSION):
        fields = pkgutil.resolve_name(f"{__name__}.{_STEPS[old]}")(kind, fields)
    return fields
