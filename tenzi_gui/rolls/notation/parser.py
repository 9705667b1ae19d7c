"""Turns typed text into a tree, with a notice for whatever other tools read differently."""

import functools
import re

from tenzi_gui.rolls.notation.parsed import Parsed
from tenzi_gui.rolls.notation.tree import Die, Let, Node, Number, Pool, Sum
from tenzi_gui.text.errors import InputError

__all__ = ["Parsed", "parse", "parse_single"]

_PLAINEST = re.compile(r"([0-9]{0,2})d(?!66)([1-9][0-9]{0,2})(?:([+-])([0-9]{1,3}))?")


@functools.lru_cache(maxsize=256)
def parse(typed: str) -> Parsed:
    """Raises ``InputError``, with a place, for anything that cannot be rolled."""
    if plainest := _PLAINEST.fullmatch(typed):
        return Parsed(_plainest_roll(*plainest.groups()))
    from tenzi_gui.rolls.notation.whole_text import read

    return read(typed)


def _plainest_roll(count: str, sides: str, sign: str | None, bonus: str) -> Node:
    """A roll such as 2d6+3, which is within every limit, and need not wait for the grammar to load."""
    pool = Pool(Number(int(count or 1)), Die(int(sides)))
    return Sum(((1, pool), (1 if sign == "+" else -1, Number(int(bonus))))) if sign else pool


def parse_single(typed: str) -> Parsed:
    """The same, where one result is needed, as it is for an attack's damage."""
    parsed = parse(typed)
    if parsed.repeats > 1:
        message = f"This gives {parsed.repeats} separate results, and one is needed here."
        if not isinstance(parsed.node, Let):
            message += f" To add them up, write {{{parsed.repeats}x {parsed.notation}}}."
        raise InputError(message, (0, len(typed)))
    return parsed
