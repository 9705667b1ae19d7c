"""Reads a stat block's Multiattack, which says how often each other action is made."""

import re
from collections import Counter
from collections.abc import Sequence

from tenzi_gui.dnd.reading.action import SENTENCE_END
from tenzi_gui.dnd.reading.names import NUMBER, number_in

_MAKES = re.compile(
    rf"(?:the )?(?:[\w'-]+ ){{1,3}}makes (?:(?P<total>{NUMBER}) (?:melee )?attacks[:,] )?(.+?)\.?", re.I
)
_PART = re.compile(
    rf"(?:({NUMBER}) (?:(?:melee |ranged )?attacks? )?with (?:its|his|her|their)|({NUMBER})|(?:it )?uses(?: its)?)"
    r" (?P<name>.+?)(?: attacks?)?",
    re.I,
)


def read_multiattack(text: str, names: Sequence[str]) -> tuple[Counter[str], list[str]]:
    """How often each named action is made, and the unused sentences. Both are empty unless one sentence settles it."""
    sentences = SENTENCE_END.split(text)
    others = [sentence.rstrip(".") for sentence in sentences if not re.search(r"\bmakes\b", sentence)]
    makes = next(filter(None, map(_MAKES.fullmatch, sentences)), None)
    if not makes or len(others) != len(sentences) - 1:
        return Counter(), []
    times: Counter[str] = Counter()
    for part in map(_PART.fullmatch, re.split(r",? and |, ", makes[2])):
        meant = [name for name in names if part and _singular(name) == _singular(part["name"])]
        if not part or len(meant) != 1:
            return Counter(), []
        times[meant[0]] += number_in(part[1] or part[2] or "1")
    return (Counter(), []) if makes["total"] and number_in(makes["total"]) != times.total() else (times, others)


def _singular(name: str) -> str:
    return name.lower().replace("hooves", "hoof").removesuffix("s")
