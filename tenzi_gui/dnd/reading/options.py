"""Reads the options in a line of a turn, such as "advantage", "crit 19" and "save for half"."""

import re
from collections.abc import Callable
from dataclasses import replace

from tenzi_gui.dnd.rows import Row, RowKind

_Change = Callable[[Row, re.Match[str]], Row]

_ON_SUCCESS = r" (?:on (?:a )?(?:success(?:ful save)?|save)|if (?:it|they) saves?)"
UP_TO_20 = r"\+| ?(?:[-–]|to) ?20| or (?:higher|more|better|above)|(?:(?<=19)|(?<=18), 19),? ?(?:or|and|/) ?20"
_ADVANTAGE: dict[str, _Change] = {
    r"(?:no|neither) advantage n?or disadvantage": lambda row, _: row,
    r"adv(?:antage)?": lambda row, _: replace(row, advantage=True),
    r"dis(?:-?adv(?:antage)?)?": lambda row, _: replace(row, disadvantage=True),
}
_OPTIONS: dict[RowKind, dict[str, _Change]] = {
    RowKind.ATTACK: {
        **_ADVANTAGE,
        r"elven(?: accuracy)? on vex": lambda row, _: replace(row, elven=True),
        r"elven(?: accuracy)?": lambda row, _: replace(row, elven=True, advantage=True),
        r"lucky|(?:halfling )?luck": lambda row, _: replace(row, lucky=True),
        r"vex": lambda row, _: replace(row, vex=True),
        r"savage(?: attacker)?": lambda row, _: replace(row, savage=True),
        r"after (?:a )?crit(?:ical)?": lambda row, _: replace(row, after_crit=True),
        rf"crit(?:ical)?s?(?: hits?| range)?(?: on(?: an?)?)? ?(\d{{1,9}})(?:{UP_TO_20})?": lambda row, found: replace(
            row, crit=int(found[1])
        ),
        r"graze ?(\d{1,9})": lambda row, found: replace(row, graze=int(found[1])),
    },
    RowKind.SAVE: {
        **_ADVANTAGE,
        rf"(?:(?:saves? )?for |or )?half(?: as much)?(?: damage)?(?:{_ON_SUCCESS})?|save halves|halved{_ON_SUCCESS}": (
            lambda row, _: replace(row, half=True)
        ),
        rf"(?:no damage|none|nothing){_ON_SUCCESS}|save negates": lambda row, _: row,
    },
}
_OPTION_NAMES = {
    RowKind.ATTACK: "An attack’s options are advantage, disadvantage, elven, elven on vex, crit 19, lucky, "
    "graze 4, vex, savage and after crit. Bless goes in the bonus, as in +7+1d4 to hit.",
    RowKind.SAVE: "A save’s options are half, advantage and disadvantage.",
}
LIKE_AN_OPTION = re.compile(r"\b(?:(?:dis)?advantage|elven|lucky|vex|savage|graze|crit(?:ical)?)\b", re.I)


def take_options(row: Row, clause: str) -> tuple[Row, str]:
    """Take options off the end of a clause, one after another. Returns the row with them, and what is left.

    An option after "no" or "without" is taken off, and changes nothing.
    """
    for pattern, change in _OPTIONS.get(row.kind, {}).items():
        found = re.search(rf"(?:^|\s)(?:with |and )?\(?(?:with |(?:no|without) )?(?:{pattern})\)?$", clause, re.I)
        if found and not re.search(r"\b(?:no|not|never|without)$", clause[: found.start()], re.I):
            negated = re.search(r"\b(?:no|without) ", found[0], re.I)
            return take_options(row if negated else change(row, found), clause[: found.start()].strip())
    return row, clause


def take_options_from_name(row: Row) -> Row:
    """Takes those of "Advantage", "Bow (advantage)" and "Bow with advantage", but not of "Mister Lucky"."""
    changed, left = take_options(row, row.name)
    set_apart = not left or row.name[len(left) :].lower().startswith((" (", " with"))
    return changed if set_apart else row


def options_of(kind: RowKind) -> str:
    """A sentence that lists them."""
    return _OPTION_NAMES.get(kind, "A once-a-turn extra has no options.")
