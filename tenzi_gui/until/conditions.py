"""What can be waited for. Each condition is a value, which is spelt by ``str`` and read back by ``read_condition``.

Its plain rule is ``after``: from what it remembers and the next result, what it remembers then, or None once met.
"""

import re
from dataclasses import dataclass

from tenzi_gui.rolls.notation.limits import MAX_NUMBER
from tenzi_gui.rolls.notation.tree import COMPARISONS
from tenzi_gui.text.errors import InputError, require_range
from tenzi_gui.text.reading import read_whole
from tenzi_gui.text.writing import count

MAX_CONDITIONS = 4
MAX_ROLLS = 100_000
MAX_RUNNING = 20

_COMPARED = {"=": "{}", ">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}"}


@dataclass(frozen=True)
class Hits:
    """A result that compares so with a number, so many ``times`` in all. It remembers how many there have been."""

    number: int
    comparison: str = "="
    times: int = 1
    start = 0

    def __post_init__(self) -> None:
        require_range("The number of times", self.times, 1, MAX_ROLLS)

    def __str__(self) -> str:
        return f"{f'{self.times}x ' if self.times > 1 else ''}{self.comparison.lstrip('=')}{self.number}"

    def in_words(self) -> str:
        return f"{self.wanted} comes up" + (f" {self.times:,} times" if self.times > 1 else "")

    @property
    def wanted(self) -> str:
        return _COMPARED[self.comparison].format(self.number)

    def matches(self, result: int) -> bool:
        return bool(COMPARISONS[self.comparison](result, self.number))

    def after(self, hits: int, result: int) -> int | None:
        hits += self.matches(result)
        return hits if hits < self.times else None


@dataclass(frozen=True)
class InOrder:
    """These results, one after another. It remembers the latest results, as far back as they begin it."""

    results: tuple[int, ...]
    start = ()

    def __post_init__(self) -> None:
        require_range("The number of results in order", len(self.results), 2, MAX_RUNNING)

    def __str__(self) -> str:
        return ",".join(map(str, self.results))

    def in_words(self) -> str:
        return f"{', '.join(map(str, self.results))} come in order"

    def after(self, begun: tuple[int, ...], result: int) -> tuple[int, ...] | None:
        begun += (result,)
        while begun != self.results[: len(begun)]:
            begun = begun[1:]
        return begun if begun != self.results else None


@dataclass(frozen=True)
class InARow:
    """Any one result, so many times running. It remembers the run so far."""

    length: int
    start = ()

    def __post_init__(self) -> None:
        require_range("The number in a row", self.length, 2, MAX_RUNNING)

    def __str__(self) -> str:
        return f"{self.length} in a row"

    def in_words(self) -> str:
        return f"{self.length} in a row are alike"

    def after(self, run: tuple[int, ...], result: int) -> tuple[int, ...] | None:
        run = (*run, result) if result in run else (result,)
        return run if len(run) < self.length else None


@dataclass(frozen=True)
class EveryResult:
    """Each of a roll's ``possible`` results, which are filled in once the roll is known. It remembers those seen."""

    possible: tuple[int, ...] = ()
    start = frozenset[int]()

    def __str__(self) -> str:
        return "all"

    def in_words(self) -> str:
        return "every result has come up"

    def after(self, seen: frozenset[int], result: int) -> frozenset[int] | None:
        seen = seen if result in seen else seen | {result}
        return seen if len(seen) < len(self.possible) else None


@dataclass(frozen=True)
class Repeat:
    """A result that has come up before. It remembers those seen."""

    start = frozenset[int]()

    def __str__(self) -> str:
        return "repeat"

    def in_words(self) -> str:
        return "a result repeats"

    def after(self, seen: frozenset[int], result: int) -> frozenset[int] | None:
        return None if result in seen else seen | {result}


@dataclass(frozen=True)
class RunningTotal:
    """A running total that reaches a number, or ``passes`` it. It remembers the total."""

    number: int
    passes: bool = False
    start = 0

    def __str__(self) -> str:
        return f"total {'>' if self.passes else '>='} {self.number}"

    def in_words(self) -> str:
        return f"the total {'passes' if self.passes else 'reaches'} {self.number:,}"

    @property
    def enough(self) -> int:
        return self.number + self.passes

    def after(self, total: int, result: int) -> int | None:
        return total + result if total + result < self.enough else None


@dataclass(frozen=True)
class RollLimit:
    """So many rolls. It remembers how many have been made."""

    rolls: int
    start = 0

    def __post_init__(self) -> None:
        require_range("The number of rolls", self.rolls, 1, MAX_ROLLS)

    def __str__(self) -> str:
        return f"{self.rolls} {'roll' if self.rolls == 1 else 'rolls'}"

    def in_words(self) -> str:
        return f"{count(self.rolls, 'roll is', 'rolls are')} made"

    def after(self, rolls: int, result: int) -> int | None:
        return rolls + 1 if rolls + 1 < self.rolls else None


Condition = Hits | InOrder | InARow | EveryResult | Repeat | RunningTotal | RollLimit

_WHOLE = r"-?(?:0|[1-9][0-9]*)"
_GROUPED = r"-?[0-9]+(?:,[0-9]{3})*"
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "×": "x", "−": "-"})


def read_condition(typed: str) -> Condition:
    """Raises ``InputError`` for anything but one whole condition."""
    text = " ".join(typed.lower().translate(_SIGNS).split())
    if text in ("all", "repeat"):
        return EveryResult() if text == "all" else Repeat()
    if found := re.fullmatch(rf"(?:([0-9]+) ?x ?)?(>=|<=|>|<|=)? ?({_WHOLE})", text):
        return Hits(read_number(found[3]), found[2] or "=", read_number(found[1] or "1"))
    if re.fullmatch(rf"{_WHOLE}( ?, ?{_WHOLE})+", text):
        return InOrder(tuple(map(read_number, text.split(","))))
    if found := re.fullmatch(r"([0-9]+) ?in a row", text):
        return InARow(read_number(found[1]))
    if found := re.fullmatch(rf"total ?(>=|>) ?({_GROUPED})", text):
        return RunningTotal(read_number(found[2]), passes=found[1] == ">")
    if found := re.fullmatch(rf"({_GROUPED}) ?rolls?", text):
        return RollLimit(read_number(found[1]))
    examples = "“6”, “>=15”, “3x 6”, “5,6”, “3 in a row”, “all”, “repeat”, “total >= 20” or “24 rolls”"
    raise InputError(f"“{text[:40]}” is not a condition. Write one such as {examples}.")


def read_number(text: str) -> int:
    return read_whole(text, "A number in a condition", -MAX_NUMBER, MAX_NUMBER)
