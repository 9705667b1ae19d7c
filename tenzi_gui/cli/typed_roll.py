"""Reads a roll from the command line, and points at the place of a mistake."""

import re

from tenzi_gui.rolls.roll import Roll, refuse_bare_bonus
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import printable


def refuse_option(word: str) -> None:
    """A word that starts with a dash is an option, unless it is a roll such as -1d4 or -dF."""
    if re.match(r"--[^\W\d]{2}", word) or re.fullmatch(r"-(?![dD][fF]$)(?:[^\W\d]+|\?)", word):
        raise InputError(f"There is no option {printable(word)}. Try --help.")


def read_roll(text: str) -> Roll:
    refuse_option(text)
    try:
        refuse_bare_bonus(text)
        return Roll(text)
    except InputError as error:
        start, end = error.place or (0, len(text))
        first = max(0, start - 60)
        marked = f"{printable(text[first : start + 60])}\n  {' ' * (start - first)}{'^' * min(60, max(1, end - start))}"
        raise InputError(f"{printable(str(error))}\n  {marked}" if text.strip() else str(error)) from None
