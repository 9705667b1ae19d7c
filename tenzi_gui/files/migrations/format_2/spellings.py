"""Spells out what a roll, a bonus or a damage meant in format 2.

Text stays as it is if today's reading is the same, or if it had no reading then.
"""

import contextlib
import re

from tenzi_gui.dnd.fields import bare_bonus, damage_pieces, keep_second_d20, read_bonus, read_damage
from tenzi_gui.files.migrations.format_2.names import read_with_names
from tenzi_gui.rolls.notation.parsed import labelled
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.notation.pasted import MAX_LENGTH
from tenzi_gui.text.errors import InputError


def explicit_roll(text: str) -> str:
    try:
        then = read_with_names(text)
    except InputError:
        return text
    with contextlib.suppress(InputError):
        now = parse(text)
        if (now.node, now.repeats) == (then.node, then.repeats):
            return text
    repeat = f"{then.repeats}x " if then.repeats > 1 else ""
    return _named(repeat + then.notation, then.label or text)


def explicit_bonus(text: str) -> str:
    try:
        then = read_with_names(bare_bonus(text))
    except InputError:
        return text
    with contextlib.suppress(InputError):
        if read_bonus(text, "").roll == then.node:
            return text
    return _named(keep_second_d20(then.notation), then.label or text)


def explicit_damage(text: str) -> str:
    try:
        pieces = damage_pieces(re.sub(r"\s(?:#|//)\D*$", "", text), "")
        then = [(read_with_names(roll.strip()), damage_type) for roll, damage_type in pieces]
    except InputError:
        return text
    with contextlib.suppress(InputError):
        now = [(part.roll, part.damage_type) for part in read_damage(text, "").parts]
        if now == [(parsed.node, damage_type) for parsed, damage_type in then]:
            return text
    parts = " plus ".join(f"{parsed.notation} {damage_type}".strip() for parsed, damage_type in then)
    return _named(parts, (len(then) == 1 and then[0][0].label) or text)


def _named(notation: str, name: str) -> str:
    return labelled(notation, " ".join(name.split()))[:MAX_LENGTH]
