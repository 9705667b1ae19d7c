"""Format 2 to format 3, for the rules of Tenzi games: a goal and a limit of rolls take the place of ``splitzi``."""

from typing import Any

from tenzi_gui.files.schema import Fields

_MOST_DICE = 100


def upgraded(kind: str, fields: Fields) -> Fields:
    return {name: _with_goals(value) for name, value in fields.items()}


def _with_goals(stored: Any) -> Any:
    """Rules are found wherever they are: in runs, races, settings, seats, records and sets of results."""
    match stored:
        case {"splitzi": bool(splitzi), **rules} if type(dice := rules.get("dice", 10)) is int and dice <= _MOST_DICE:
            goal = "A" * (dice // 2) + "B" * (dice // 2) if splitzi else "A" * dice
            return rules | {"goal": goal, "within": None}
        case dict():
            return {name: _with_goals(value) for name, value in stored.items()}
        case list():
            return [_with_goals(value) for value in stored]
    return stored
