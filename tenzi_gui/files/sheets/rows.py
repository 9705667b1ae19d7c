"""Single rows of a sheet, for the few that need a close look: the first, the last, and any that stand out."""

import itertools
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.stats.fit.results import Whole
from tenzi_gui.files.sheets.cells import Cells

MAX_COLUMNS = 300


@dataclass(frozen=True)
class Row:
    """``start`` is the index of its first cell, and ``numbers`` are the columns that hold one.

    ``place`` counts empty rows too. It is ``set_off`` if the row above it is empty.
    """

    start: int
    place: int
    set_off: bool
    texts: dict[int, str]
    numbers: frozenset[int]

    @property
    def opens_with_text(self) -> bool:
        return min(self.texts) not in self.numbers

    @property
    def only_numbers(self) -> bool:
        return len(self.numbers) == len(self.texts)

    @property
    def opening(self) -> str:
        return self.texts[min(self.texts)]

    @property
    def label(self) -> str:
        """The words before its first number, or else its first cell."""
        words = itertools.takewhile(lambda column: column not in self.numbers, self.texts)
        return " ".join(self.texts[column] for column in words) or self.opening

    @property
    def text(self) -> str:
        return " ".join(self.texts.values())


def rows_of(cells: Cells, chosen: slice | Whole) -> list[Row]:
    """Some of the rows that have cells, chosen by their order."""
    rows = []
    for start in cells.row_starts[chosen].tolist():
        place = int(cells.rows[start])
        width = int(np.count_nonzero(cells.rows[start : start + MAX_COLUMNS] == place))
        row = cells.where(slice(start, start + width))
        texts = dict(zip(row.columns.tolist(), row.texts(), strict=True))
        set_off = start > 0 and bool(cells.rows[start - 1] < place - 1)
        rows.append(Row(start, place, set_off, texts, frozenset(row.columns[row.are_numbers].tolist())))
    return rows
