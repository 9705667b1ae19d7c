"""Reads one cell of a file as a number, however a person or a spreadsheet wrote it."""

import itertools
import re
import unicodedata
from decimal import Decimal
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.stats.fit.results import Whole


class Kind(IntEnum):
    """What a cell holds. Every kind after ``TEXT`` is a number."""

    EMPTY = 0
    TEXT = 1
    WHOLE = 2
    THOUSANDS = 3
    """Such as 3,000, which is 3 or 3000. Its value is the smaller."""
    OR_MORE = 4
    OR_LESS = 5
    UNUSABLE = 6
    """A fraction, a percentage, or a number too large for any roll."""


_LARGEST = 10**15
_LONGEST = 40
_DECIMAL = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"([+-]?[1-9]\d{0,2})[.,]000")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*")
_OPEN_ENDS = (
    (re.compile(r"(\d+) ?(?:\+|or (?:more|over|above|higher)|and (?:up|over|above))"), Kind.OR_MORE, 0),
    (re.compile(r"(?:>=|≥) ?(-?\d+)"), Kind.OR_MORE, 0),
    (re.compile(r"(?:>|over|more than) ?(-?\d+)"), Kind.OR_MORE, 1),
    (re.compile(r"(-?\d+) (?:or (?:less|fewer|under|below|lower)|and (?:under|below))"), Kind.OR_LESS, 0),
    (re.compile(r"(?:<=|≤) ?(-?\d+)"), Kind.OR_LESS, 0),
    (re.compile(r"(?:<|under|less than|fewer than) ?(-?\d+)"), Kind.OR_LESS, -1),
)
_WITH_A_SHARE = re.compile(r"(\d{1,9}) ?\([\d.,]+ ?%")
_FIRST_TEXTS = 2000
_FACE_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FACES = {name: face for face, name in enumerate(_FACE_NAMES, start=1)}
_PLURAL_DIGITS = re.compile(r"(1?\d|20)['’]?s")
DATE_OR_TIME = re.compile(r"\d+[-/:]\d")


def read_cells(texts: list[str]) -> tuple[NDArray[np.int8], Whole]:
    """What ``read_cell`` gives for each text. Plain digits go a quicker way, as a million row numbers may be here."""
    kinds, values = np.full(len(texts), Kind.WHOLE, np.int8), np.zeros(len(texts), np.int64)
    digits = np.fromiter(map(str.isdecimal, texts), bool) & (np.fromiter(map(len, texts), np.int32) < 15)
    values[digits] = np.fromiter(map(int, itertools.compress(texts, digits.tolist())), np.int64)
    others = map(read_cell, itertools.compress(texts, (~digits).tolist()))
    read = np.fromiter(others, np.dtype([("kind", np.int8), ("value", np.int64)]))
    kinds[~digits], values[~digits] = read["kind"], read["value"]
    faces = {code: face for code, text in enumerate(texts[:_FIRST_TEXTS]) if (face := face_in_words(text))}
    if len(set(faces.values())) >= 3:  # One such word alone is more likely part of a title.
        kinds[list(faces)], values[list(faces)] = Kind.WHOLE, list(faces.values())
    return kinds, values


def face_in_words(text: str) -> int | None:
    """The face that a tally calls "Six", "Sixes" or "6s"."""
    word = text.lower().removeprefix("number of ").removeprefix("no. of ").rstrip(":")
    if match := _PLURAL_DIGITS.fullmatch(word):
        return int(match[1])
    return _FACES.get(word) or _FACES.get(word.removesuffix("s")) or _FACES.get(word.removesuffix("es"))


def read_cell(text: str) -> tuple[Kind, int]:
    """The kind of a cell that has been stripped of spaces, and its value where it has one."""
    if not text:
        return Kind.EMPTY, 0
    if len(text) > _LONGEST or DATE_OR_TIME.match(text):
        return Kind.TEXT, 0
    # A list may be typed as "1. 4", "1) 4" or "[3, 4]", and a spreadsheet marks a number kept as text with '.
    typed = unicodedata.normalize("NFKC", text).lower().replace("−", "-").lstrip("'[").rstrip(".,;:)]")
    if match := _THOUSANDS.fullmatch(typed):
        return Kind.THOUSANDS, int(match[1])
    if _GROUPED.fullmatch(typed):
        return _whole(Decimal(re.sub(r"[^\d-]", "", typed)))
    if _DECIMAL.fullmatch(typed):
        return _whole(Decimal(typed.replace(",", ".")))
    if match := _WITH_A_SHARE.fullmatch(typed):
        return Kind.WHOLE, int(match[1])
    if _DECIMAL.fullmatch(typed.rstrip("% ")):
        return Kind.UNUSABLE, 0
    for pattern, kind, step in _OPEN_ENDS:
        if (match := pattern.fullmatch(typed)) and len(match[1]) < 15:
            return kind, int(match[1]) + step
    return Kind.TEXT, 0


def _whole(number: Decimal) -> tuple[Kind, int]:
    if abs(number) >= _LARGEST or number != number.to_integral_value():
        return Kind.UNUSABLE, 0
    return Kind.WHOLE, int(number)
