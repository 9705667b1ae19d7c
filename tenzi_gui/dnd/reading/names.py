"""Finds how many attacks a row's name asks for, as in "2x Longsword" and "Claw (two attacks)"."""

import re

from tenzi_gui.rolls.notation.vocabulary import NUMBERS

NUMBER = rf"(?a:\d{{1,9}}|{'|'.join(NUMBERS)})"

_COUNT = re.compile(
    rf"(?<![\w+-])(?:(?P<before>{NUMBER}) ?(?:[x×*](?!(?-i:[a-z\d]))|times\b|attacks?\b)"
    rf"|(?P<described>{NUMBER})(?= [a-z]+ attacks\b)|(?P<twice>twice\b))"
    rf"|(?:(?<![a-z])x|[×*]) ?(?P<after>\d{{1,9}})\b",
    re.I,
)
MAYBE_A_COUNT = re.compile(rf"(?:^|\(){NUMBER}(?:\)|$| (?!hand))", re.I)  # "2 claws", but not "Dagger 2".


def number_in(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBERS[word.lower()]


def split_count(name: str) -> tuple[str, int | None]:
    """The name without its count, and the count if it has one."""
    found = _COUNT.search(name)
    if not found:
        return name, None
    times = 2 if found["twice"] else number_in(found["before"] or found["described"] or found["after"])
    rest = re.sub(r"\(\s*\)", "", name[: found.start()] + name[found.end() :])
    return " ".join(rest.split()).replace("( ", "(").strip(" -"), times
