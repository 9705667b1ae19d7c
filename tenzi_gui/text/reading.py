"""Reads numbers as people type them. Text with two readings is queried, never guessed.

``decimal_mark`` is the user's own, "." or ",". It settles only what the text leaves open.
"""

import re
from decimal import Decimal

from tenzi_gui.text.errors import InputError, require_range

_SCALED = re.compile(r"([+-]?\d+(?:[.,]\d+)?) ?(e\+?\d{1,2}|k|m|million|billion)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'’_])\d{3}(?:\1\d{3})*")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)")
_POWERS = {None: 0, "k": 3, "m": 6, "million": 6, "billion": 9}
_LONGEST = 60


def read_whole(text: str, what: str, low: int, high: int, decimal_mark: str = ".") -> int:
    """Read ``1,000,000``, ``1 000 000``, ``1.000.000``, ``1e6`` or ``1 M``."""
    typed = _tidy(text, what)
    if GROUPED.fullmatch(typed):
        digits = re.sub(r"[^\d-]", "", typed)
        # The app itself writes 1,000, so a lone comma groups in every locale.
        if decimal_mark == "." and typed.count(".") == 1:
            raise _ambiguous(typed, what)
        value = int(digits)
    else:
        number = _decimal(typed, what)
        if number != number.to_integral_value():
            raise InputError(f"{what} must be a whole number, not {typed}.")
        value = int(number)
    require_range(what, value, low, high)
    return value


def read_milliseconds(text: str, what: str, decimal_mark: str = ".") -> int:
    """Read seconds, such as ``1.5``, ``1,5`` or ``2 s``, as whole milliseconds."""
    typed = re.sub(r" ?(s|secs?|seconds?)$", "", _tidy(text, what))
    grouped = GROUPED.fullmatch(typed)
    if grouped and grouped[1] in ".," and grouped[1] != decimal_mark:
        raise _ambiguous(typed, what)
    milliseconds = _decimal(typed, what) * 1000
    if milliseconds != milliseconds.to_integral_value():
        raise InputError(f"{what} is timed to a thousandth of a second, so {typed} has too many decimals.")
    return int(milliseconds)


def read_decimal(text: str, what: str) -> float:
    """Read a small number, such as a guess: ``1.5``, ``1,5``, ``3/2`` or ``1 1/2``."""
    typed = _tidy(text, what).rstrip("% ")
    if not (fraction := _FRACTION.fullmatch(typed)):
        return float(_decimal(typed, what))
    whole, above, below = (int(part or 0) for part in fraction.groups())
    if not below:
        raise InputError(f"{what} cannot divide by zero.")
    return whole + above / below


def _tidy(text: str, what: str) -> str:
    typed = " ".join(text.lower().replace("−", "-").split())
    if not typed:
        raise InputError(f"{what} needs a number.")
    if len(typed) > _LONGEST:
        raise InputError(f"{what} is too long to be a number.")
    return typed


def _decimal(typed: str, what: str) -> Decimal:
    match = _SCALED.fullmatch(re.sub(r"^[.,]", "0.", typed))
    if not match:
        raise InputError(f"{what} must be a number, not “{typed}”.")
    power = _POWERS[match[2]] if match[2] in _POWERS else int(match[2][1:])
    return Decimal(f"{match[1].replace(',', '.')}e{power}")


def _ambiguous(typed: str, what: str) -> InputError:
    small = typed.replace(",", ".").rstrip("0").rstrip(".")
    large = re.sub(r"[.,]", "", typed)
    return InputError(f"{what}: does {typed} mean {small} or {large}? Type the one you mean.")
