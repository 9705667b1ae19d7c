"""What a person can say about a file, and the question that is put to them when it has several readings."""

from dataclasses import dataclass
from enum import StrEnum

from tenzi_gui.text.errors import InputError


class Layout(StrEnum):
    LIST = "list"
    COLUMNS = "columns"
    ROWS = "rows"
    TALLY = "tally"
    SUM = "sum"


LAYOUT_NAMES = {
    Layout.LIST: "One list of results",
    Layout.COLUMNS: "Results down the columns",
    Layout.ROWS: "A set in each row",
    Layout.TALLY: "A tally of values and counts",
    Layout.SUM: "Each row added up",
}


@dataclass(frozen=True)
class Hints:
    """Whatever is left empty is worked out. Columns go by heading or by number, and ``by`` parts the rows into sets."""

    layout: Layout | None = None
    columns: tuple[str, ...] = ()
    by: str = ""
    sheet: str = ""


class Ambiguous(InputError):
    """There are several readings. ``choices`` has the hints that select each, under a few words for it."""

    def __init__(self, question: str, choices: dict[str, Hints]) -> None:
        super().__init__(question)
        self.choices = choices
