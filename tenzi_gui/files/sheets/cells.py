"""The filled cells of a sheet, held as arrays so that a million of them are quick to look through."""

import dataclasses
import functools
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.stats.fit.results import MAX_RESULTS, TOO_MANY, Whole
from tenzi_gui.files.sheets.hints import Hints
from tenzi_gui.files.sheets.numbers import Kind, read_cells
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import printable

Places = NDArray[np.int32]
Mask = NDArray[np.bool_]
Place = tuple[int, int]
"""A cell's line, counting from 1, and its column, counting from 0."""

_MOST_MARKED = 200
_BATCH = 250
_REMEMBERED_ALWAYS = 2000
_REMEMBERED_AT_MOST = 20_000
_MOST_ROWS = MAX_RESULTS + 1000
_BLANKS = " \t\r\n\xa0\u200b\u202f\u3000\ufeff"
_LONGEST_QUOTED = 40


class WrongCells(InputError):
    """``places`` are the first of the ``total`` cells that were refused. Read ``instead``, they may be right."""

    def __init__(self, message: str, places: list[Place], total: int, instead: Hints | None = None) -> None:
        super().__init__(message)
        self.places, self.total, self.instead = places, total, instead


@dataclass(frozen=True, eq=False)
class Spellings:
    """The texts in a sheet, each read once however often it comes. A cell is the index of its text."""

    texts: list[str]
    kinds: NDArray[np.int8]
    values: Whole


@dataclass(frozen=True, eq=False)
class Cells:
    """Some filled cells, by row and then by column. ``lines`` are the lines of the file, counting from 1."""

    spellings: Spellings
    codes: Places
    rows: Places
    columns: Places
    lines: Places

    @classmethod
    def gather(cls, rows: Iterator[list[str]]) -> "Cells":
        """From every row of a sheet, empty ones too. They are taken a batch at a time, to keep the loops in C."""
        coder = _Coder()
        codes, widths, filled = array("i"), array("i"), 0
        while batch := list(itertools.islice(rows, _BATCH)):
            codes.fromlist(coder.codes(itertools.chain.from_iterable(batch)))
            widths.fromlist(list(map(len, batch)))
            filled += sum(map(any, batch))
            if filled > _MOST_ROWS:
                raise InputError(TOO_MANY)
        texts = coder.texts()
        row_starts = np.cumsum(widths, dtype=np.int32) - np.asarray(widths)
        columns = np.arange(len(codes), dtype=np.int32) - np.repeat(row_starts, widths)
        lines = np.repeat(np.arange(1, len(widths) + 1, dtype=np.int32), widths)
        cells = cls(Spellings(texts, *read_cells(texts)), np.asarray(codes), lines, columns, lines)
        return cells.where(cells.kinds != Kind.EMPTY)

    def __len__(self) -> int:
        return len(self.codes)

    @functools.cached_property
    def kinds(self) -> NDArray[np.int8]:
        return self.spellings.kinds.take(self.codes)

    @property
    def values(self) -> Whole:
        return self.spellings.values.take(self.codes)

    @property
    def are_numbers(self) -> Mask:
        return np.asarray(self.kinds > Kind.TEXT)

    @functools.cached_property
    def row_starts(self) -> Whole:
        """The index of the first cell of each row."""
        return np.flatnonzero(np.append(True, self.rows[1:] != self.rows[:-1])[: len(self)])

    @property
    def row_widths(self) -> Whole:
        """The number of filled cells in each row."""
        return np.diff(self.row_starts, append=len(self))

    def text(self, index: int) -> str:
        return self.spellings.texts[int(self.codes[index])]

    def texts(self) -> list[str]:
        return [self.spellings.texts[code] for code in self.codes.tolist()]

    def where(self, chosen: Mask | Whole | slice) -> "Cells":
        if not isinstance(chosen, slice) and chosen.dtype == bool:
            if chosen.all():
                return self
            chosen = np.flatnonzero(chosen)
        rows = self.rows[chosen]
        lines = rows if self.lines is self.rows else self.lines[chosen]
        return Cells(self.spellings, self.codes[chosen], rows, self.columns[chosen], lines)

    def transposed(self) -> "Cells":
        """With rows for columns. The new columns are numbered without gaps."""
        columns = np.unique(self.rows, return_inverse=True)[1].astype(np.int32)
        turned = dataclasses.replace(self, rows=self.columns, columns=columns)
        return turned.where(np.argsort(turned.rows, kind="stable"))

    def refuse(self, wrong: Mask, reason: str) -> None:
        """Raise ``InputError`` for the first wrong cell, with its line, and list where the next few are."""
        found = np.flatnonzero(wrong)
        if not len(found):
            return
        first = int(found[0])
        text = printable(self.text(first))
        quoted = text if len(text) <= _LONGEST_QUOTED else f"{text[:_LONGEST_QUOTED]}…"
        message = f"Line {self.lines[first]}: “{quoted}” {reason}."
        if len(found) > 1:
            message += f" The same goes for {len(found) - 1:,} more, on {name_lines(self.lines[found[1:]])}."
        marked = found[:_MOST_MARKED]
        columns = self.columns if self.lines is self.rows else self.rows  # The file's own, even once transposed.
        places = list(zip(self.lines[marked].tolist(), columns[marked].tolist(), strict=True))
        raise WrongCells(message, places, len(found))

    def edited(self, edits: Mapping[Place, str]) -> "Cells":
        """With other texts in some of its cells. An empty text takes the cell away."""
        old, texts = self.spellings, [text.strip() for text in edits.values()]
        kinds, values = read_cells(texts)
        spellings = Spellings(old.texts + texts, np.append(old.kinds, kinds), np.append(old.values, values))
        codes = self.codes.copy()
        for code, (line, column) in enumerate(edits, start=len(old.texts)):
            row = slice(*np.searchsorted(self.lines, (line, line + 1)))
            codes[row][self.columns[row] == column] = code
        cells = dataclasses.replace(self, spellings=spellings, codes=codes)
        return cells.where(cells.kinds != Kind.EMPTY)


class _Coder:
    """Gives each new text the next code.

    A look-up among a million row numbers is slow, so it keeps forgetting all but the first texts that it met. One
    that it has forgotten just gets a second code.
    """

    def __init__(self) -> None:
        self._code_of: defaultdict[str, int] = defaultdict(itertools.count().__next__)
        self._first: dict[str, int] = {}
        self._texts: list[str] = []

    def codes(self, texts: Iterable[str]) -> list[int]:
        codes = list(map(self._code_of.__getitem__, texts))
        if len(self._code_of) > _REMEMBERED_AT_MOST:
            self._forget()
        return codes

    def texts(self) -> list[str]:
        """The text of each code, without blanks at its ends."""
        self._forget()
        return self._texts

    def _forget(self) -> None:
        new = itertools.islice(self._code_of, len(self._first), None)
        self._texts += map(str.strip, new, itertools.repeat(_BLANKS))
        self._first = self._first or dict(itertools.islice(self._code_of.items(), _REMEMBERED_ALWAYS))
        self._code_of = defaultdict(self._code_of.default_factory, self._first)


def distinct_in(numbers: Places | Whole) -> Whole:
    """The different numbers, in order. They are places or codes, so counting them is quicker than sorting."""
    return np.flatnonzero(np.bincount(numbers))


def name_lines(lines: Places) -> str:
    """Such as "line 4", or "lines 4, 9, 12, 13, 20, …"."""
    distinct = distinct_in(lines)
    listed = ", ".join(map(str, distinct[:5].tolist()))
    if len(distinct) == 1:
        return f"line {listed}"
    return f"lines {listed}, …" if len(distinct) > 5 else f"lines {listed}"
