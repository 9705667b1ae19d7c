"""Format 2 to format 3, for attacks, saves and turns."""

from tenzi_gui.files.schema import Fields


def upgraded(kind: str, fields: Fields) -> Fields:
    return fields
