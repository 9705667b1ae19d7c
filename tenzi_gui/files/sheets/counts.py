"""The counts of a tally where they are not plain: tally marks, and a column of totals."""

import dataclasses
import re
from collections.abc import Sequence

import numpy as np

from tenzi_gui.files.sheets.cells import Spellings
from tenzi_gui.files.sheets.headings import is_summary
from tenzi_gui.files.sheets.numbers import Kind
from tenzi_gui.files.sheets.table import Column

_LONGEST_IN_MARKS = 1000
_STROKES = re.compile(r"([|│Iil/\\xX*])(?: ?\1)*")


def has_marks(column: Column) -> bool:
    """Whether most of its cells are tally marks, and not just a tick in each row."""
    if len(column.cells) > _LONGEST_IN_MARKS:
        return False
    marks = [text for text in column.cells.texts() if _STROKES.fullmatch(text)]
    return 2 * len(marks) > len(column.cells) and max(map(len, marks)) > 1


def with_marks_counted(column: Column) -> Column:
    """Any other cell stays as it is. So does a bundle of four before more, which may have lost its fifth stroke."""
    cells, texts = column.cells, column.cells.texts()
    kinds, values = cells.kinds.copy(), cells.values
    for index, text in enumerate(texts):
        bundles = [len(bundle) for bundle in text.split()]
        if _STROKES.fullmatch(text) and 4 not in bundles[:-1]:
            kinds[index], values[index] = Kind.WHOLE, sum(bundles)
    codes = np.arange(len(texts), dtype=np.int32)
    counted = dataclasses.replace(cells, spellings=Spellings(texts, kinds, values), codes=codes)
    return dataclasses.replace(column, cells=counted)


def without_total(counts: Sequence[Column]) -> list[Column]:
    """Without a column that adds up the others, by its numbers or by its heading."""
    sums = [int(column.numbers.values.sum()) for column in counts]
    totals = [column for column in counts if is_summary(column.heading)]
    for column, size in zip(counts, sums, strict=True):
        others = [other for other in counts if other is not column]
        adds_up = 2 * size == sum(sums) and _is_sum_of(column, others)
        if (adds_up and len(others) > 1) or (totals == [column] and (adds_up or len(others) > 1)):
            return others
    return list(counts)


def _is_sum_of(column: Column, others: Sequence[Column]) -> bool:
    rows = np.concatenate([one.numbers.rows for one in (column, *others)])
    values = np.concatenate([-column.numbers.values, *(other.numbers.values for other in others)])
    return not np.bincount(rows, values).any()
