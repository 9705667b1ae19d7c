"""The cells of a sheet, held as arrays so that a million of them are quick to look through."""

import dataclasses
import functools
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY, Whole
from tenzi_gui.files.sheets.cells import Holds, read_cells
from tenzi_gui.files.sheets.hints import Place, WrongCells
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import printable

Mask = NDArray[np.bool_]

MAX_CELLS = 10_000_000
_MOST_MARKED = 200
_BLANKS = " \t\r\n\xa0\u200b\u202f\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    """A sheet, or some of its rows. Each cell is a code, which is its index in ``texts``, ``contents`` and ``values``.

    ``down`` and ``across`` number the rows and columns as the file does, from 1. A cell's *index* is its place in
    reading order. A ``spaced`` grid is of text that had only spaces between its cells.
    """

    name: str
    texts: list[str]
    contents: NDArray[np.int8]
    values: Floats
    codes: NDArray[np.int32]
    down: Whole
    across: Whole
    spaced: bool = False
    turned: bool = False

    @classmethod
    def gather(cls, name: str, rows: Iterator[list[str]], spaced: bool = False) -> "Grid":
        """From every row of a sheet. They are taken a batch at a time, to keep the loops in C."""
        code_of: defaultdict[str, int] = defaultdict(itertools.count(1).__next__, {"": 0})
        flat, widths, filled = array("i"), array("i"), 0
        texts: list[str] = []
        while batch := list(itertools.islice(rows, 250)):
            flat.fromlist(list(map(code_of.__getitem__, itertools.chain.from_iterable(batch))))
            widths.fromlist(list(map(len, batch)))
            filled += sum(map(any, batch))
            if filled > MAX_RESULTS + 1000:
                raise InputError(TOO_MANY)
            if len(code_of) > 20_000:  # A look-up among a million row numbers is slow, and a second code does no harm.
                texts += code_of
                code_of.clear()
        lines, width = np.flatnonzero(widths), max(widths, default=0)
        require_span(len(lines), width)
        codes = np.zeros((len(lines), width), np.int32)
        codes[np.arange(width) < np.asarray(widths)[lines, None]] = flat
        texts = list(map(str.strip, itertools.chain(texts, code_of), itertools.repeat(_BLANKS)))
        return cls(name, texts, *read_cells(texts), codes, lines + 1, np.arange(width) + 1, spaced)

    def __len__(self) -> int:
        return len(self.codes)

    @functools.cached_property
    def held(self) -> NDArray[np.int8]:
        """The ``Holds`` of each cell."""
        return self.contents[self.codes]

    @functools.cached_property
    def filled(self) -> Mask:
        return np.asarray(self.held != Holds.EMPTY)

    @functools.cached_property
    def numbers(self) -> Mask:
        return np.asarray(self.held >= Holds.ERROR)

    def rows(self, chosen: slice | Mask) -> "Grid":
        down = self.down[chosen]
        return self if len(down) == len(self) else dataclasses.replace(self, codes=self.codes[chosen], down=down)

    def row(self, index: int) -> list[str]:
        return [self.texts[code] for code in self.codes[index].tolist()]

    def turn(self) -> "Grid":
        """The same cells with rows for columns."""
        codes = np.ascontiguousarray(self.codes.T)
        return dataclasses.replace(self, codes=codes, down=self.across, across=self.down, turned=not self.turned)

    def trimmed(self) -> "Grid":
        """The same without its empty rows and columns."""
        rows, columns = self.filled.any(axis=1), self.filled.any(axis=0)
        if rows.all() and columns.all():
            return self
        return dataclasses.replace(
            self, codes=self.codes[np.ix_(rows, columns)], down=self.down[rows], across=self.across[columns]
        )

    def edited(self, edits: Mapping[Place, str]) -> "Grid":
        """The same with other texts in some cells."""
        codes, texts = self.codes.copy(), self.texts + [text.strip() for text in edits.values()]
        for code, (line, column) in enumerate(edits, len(self.texts)):
            codes[self.down == line, column] = code
        return Grid(self.name, texts, *read_cells(texts), codes, self.down, self.across, self.spaced)

    def places(self, indices: Whole) -> tuple[Whole, Whole]:
        """The lines and columns, in the file, of the cells with these indices."""
        rows, columns = np.divmod(indices, len(self.across))
        down, across = self.down[rows], self.across[columns]
        return (across, down - 1) if self.turned else (down, across - 1)

    def refuse(self, indices: Whole, reason: str) -> None:
        """Raise ``WrongCells`` if there are any indices, quoting the first cell and saying where the next few are."""
        if not len(indices):
            return
        lines, columns = self.places(indices)
        message = f"Line {lines[0]}: {quoted(self.texts[self.codes.flat[indices[0]]])} {reason}."
        if len(indices) > 1:
            message += f" The same goes for {len(indices) - 1:,} more, on {name_lines(lines[1:])}."
        places = zip(lines[:_MOST_MARKED].tolist(), columns[:_MOST_MARKED].tolist(), strict=True)
        raise WrongCells(message, list(places), len(indices))


def require_span(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The sheet reaches row {rows:,} and column {columns:,}, and can span at most {MAX_CELLS:,} cells. "
            "Look for a stray cell far from the results."
        )


def quoted(text: str) -> str:
    return f"“{printable(text[:50])}{'…' if len(text) > 50 else ''}”"


def name_lines(lines: Whole, noun: str = "line") -> str:
    """Such as "line 4", or "lines 4, 9, 12, 13, 20, …"."""
    distinct = np.unique(lines).tolist()
    listed = ", ".join(map(str, distinct[:5])) + (", …" if len(distinct) > 5 else "")
    return f"{noun}{'s' if len(distinct) > 1 else ''} {listed}"
