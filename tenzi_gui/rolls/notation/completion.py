"""Ways to finish the word that is being typed in a roll."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_FEWEST_LETTERS = 2
_MOST_OFFERED = 8
_WORD_START = re.compile(r"(?<!\w)[^\W\d_]")
_LABEL_START = re.compile(r"(?<!\d)#|\s#|//")


class Completion(NamedTuple):
    """A way to finish typing: ``word`` takes the place of what was typed from ``start`` on."""

    word: str
    start: int


def completions(typed: str, words: Sequence[str], names: Iterable[str]) -> list[Completion]:
    """Names of rolls that begin with the whole text, and then words that begin with the end of it.

    The longest ending that fits is used, so that ``4d6 drop lo`` finds ``drop lowest``.
    """
    found = [Completion(name, 0) for name in names if _continues(name, typed.lstrip())]
    if not _LABEL_START.search(typed):
        for letter in _WORD_START.finditer(typed):
            ending = typed[letter.start() :]
            if fitting := [Completion(word, letter.start()) for word in words if _continues(word, ending)]:
                found += fitting
                break
    return found[:_MOST_OFFERED]


def _continues(word: str, typed: str) -> bool:
    return _FEWEST_LETTERS <= len(typed) < len(word) and word.casefold().startswith(typed.casefold())
