"""Format 2 to format 3, for the text of rolls. Any that is now refused, or read otherwise, is spelled out."""

from collections.abc import Callable

from tenzi_gui.files.schema import Fields


def upgraded(kind: str, fields: Fields) -> Fields:
    return {name: _respelled(value) for name, value in fields.items()}


def _respelled(stored: object) -> object:
    """Set-ups stand at many depths in many files, and their fields of dice have the same names in all."""
    if isinstance(stored, list):
        return list(map(_respelled, stored))
    if not isinstance(stored, dict):
        return stored
    is_row = "times" in stored  # The damage of a row has types, and that of a lone attack or save is one roll.
    return {
        name: _explicit(name, value, is_row) if isinstance(value, str) else _respelled(value)
        for name, value in stored.items()
    }


def _explicit(name: str, text: str, is_row: bool) -> str:
    if name not in ("text", "roll", "extra", "damage", "bonus", "save") or not text.strip():
        return text
    from tenzi_gui.files.migrations.format_2 import spellings

    respell: Callable[[str], str] = spellings.explicit_roll
    if name in ("bonus", "save"):
        respell = spellings.explicit_bonus
    elif name == "damage" and is_row:
        respell = spellings.explicit_damage
    return respell(text)
