"""Reads the text of a goal, or refuses it with the cause."""

import functools
import re
from collections import Counter

from tenzi_gui.tenzi.goal import WIDE_FACES, Goal, Marks, Total
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count, printable

USUAL_DICE = 10
_LONGEST_TEXT = 500
_MOST_OPTIONS = 20

_OR = re.compile(r"(?<![A-Z])OR(?![A-Z])")
_TOTAL = re.compile(r"TOTAL(=|>=|<=|>|<)([0-9]+)")


@functools.lru_cache(maxsize=256)
def read_goal(text: str, sides: int, dice: int | None = None) -> Goal:
    """The goal that a text spells. Marks give the number of dice, and must agree with ``dice`` if that is given."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"A goal can be up to {_LONGEST_TEXT} characters long.")
    if not text.strip():
        raise InputError("A goal needs a mark for each die, such as AAABB, or a total, such as “total = 35”.")
    options = tuple(dict.fromkeys(_option(part, sides) for part in _OR.split(text.upper())))
    if len(options) > _MOST_OPTIONS:
        raise InputError(f"A goal can have up to {_MOST_OPTIONS} choices, not {len(options)}.")
    sizes = sorted({option.dice for option in options if isinstance(option, Marks)})
    if len(sizes) > 1:
        raise InputError(f"Each choice needs a mark for every die, but one has {sizes[0]} and another {sizes[-1]}.")
    if dice is None:
        dice = sizes[0] if sizes else USUAL_DICE
    elif sizes and sizes != [dice]:
        raise InputError(f"The goal has {count(sizes[0], 'mark')}, one for each die, but the game has {_dice(dice)}.")
    for option in options:
        if isinstance(option, Total):
            _require_reachable(option, dice, sides)
    return Goal(dice, sides, tuple(sorted(options, key=lambda option: option.spelt(sides))))


def marks_in(text: str, sides: int) -> Counter[str]:
    """How many dice have each mark, in the order that the marks first come."""
    return Counter(re.findall(r"[A-Z?]|[0-9]+" if sides >= WIDE_FACES else r"[A-Z?0-9]", text.upper()))


def _option(text: str, sides: int) -> Marks | Total:
    packed = "".join(text.split()).replace("≥", ">=").replace("≤", "<=")
    if total := _TOTAL.fullmatch(packed):
        relation, value = total[1], int(total[2])
        return {">": Total(">=", value + 1), "<": Total("<=", value - 1)}.get(relation, Total(relation, value))
    if "TOTAL" in packed or set(packed) & set("<=>"):
        raise InputError("Write a total as “total = 35”, “total >= 50” or “total <= 15”, with no marks beside it.")
    if "OR" in text:
        raise InputError("Put spaces round “or”. If O and R are marks, use other letters.")
    if strange := re.search(r"[^A-Z0-9?,]", packed):
        raise InputError(f"“{printable(strange[0])}” is not a mark. Give each die a digit, a letter or ?.")
    marks = marks_in(text, sides)
    if not marks:
        raise InputError("Something is missing: a goal needs marks or a total, on each side of any “or”.")
    named = Counter(int(mark) for mark in marks.elements() if mark.isdigit())
    for face in named:
        if not 1 <= face <= sides:
            hint = " Put spaces or commas between the faces." if face > sides >= WIDE_FACES else ""
            raise InputError(f"A die of {sides} sides has no face {face}.{hint}")
    letters = sorted((dice for mark, dice in marks.items() if mark.isalpha()), reverse=True)
    if (faces := len(named) + len(letters)) > sides:
        raise InputError(
            f"The goal needs {faces} different faces, but the dice have only {sides} sides. "
            "Each letter stands for a die, as in AAABB."
        )
    return Marks(tuple(sorted(named.items())), tuple(letters), marks["?"])


def _require_reachable(total: Total, dice: int, sides: int) -> None:
    if (total.value < dice and total.relation != ">=") or (total.value > dice * sides and total.relation != "<="):
        raise InputError(
            f"No hand has {total.in_words(sides)}: with {_dice(dice)}, totals run from {dice} to {dice * sides}."
        )


def _dice(dice: int) -> str:
    return count(dice, "die", "dice")
