"""The list that conditions are chosen from, in plain words, and the numbers that each entry takes."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from tenzi_gui.until.conditions import Condition, EveryResult, Hits, InARow, InOrder, Repeat, RollLimit, RunningTotal


class Form(NamedTuple):
    """An entry of the list. It makes a condition from the numbers in its box, which start as its ``usual`` ones.

    One that is ``counted`` has a second box, for how many times.
    """

    words: str
    make: Callable[..., Condition]
    usual: tuple[int, ...] = ()
    counted: bool = False


FORMS = {
    "=": Form("the result is", lambda number, times=1: Hits(number, "=", times), (6,), counted=True),
    ">=": Form("the result is at least", lambda number, times=1: Hits(number, ">=", times), (5,), counted=True),
    "<=": Form("the result is at most", lambda number, times=1: Hits(number, "<=", times), (2,), counted=True),
    "pattern": Form("these come in order:", lambda *results: InOrder(results), (6, 6)),
    "in a row": Form("this many in a row match:", InARow, (3,)),
    "all": Form("every result has come up", EveryResult),
    "repeat": Form("a result repeats", Repeat),
    "reaches": Form("the total reaches", RunningTotal, (20,)),
    "passes": Form("the total passes", lambda number: RunningTotal(number, passes=True), (100,)),
    "rolls": Form("the number of rolls is", RollLimit, (10,)),
}


def filled_in(condition: Condition) -> tuple[str, tuple[int, ...]]:
    """The key of a condition's form, and the numbers for its box."""
    match condition:
        case Hits(number, comparison):
            key, step = {">": (">=", 1), "<": ("<=", -1)}.get(comparison, (comparison, 0))
            return key, (number + step,)
        case InOrder(results):
            return "pattern", results
        case InARow(length):
            return "in a row", (length,)
        case EveryResult() | Repeat():
            return str(condition), ()
        case RunningTotal(number, passes):
            return "passes" if passes else "reaches", (number,)
        case RollLimit(rolls):
            return "rolls", (rolls,)
        case _:
            assert_never(condition)
