"""Lines and tables for people, in a terminal of any width."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tenzi_gui.text.writing import printable

Cells = Sequence[str]
"""A column of a table, with its heading first."""

_LONGEST_BAR = 16


def say(*lines: str, bold: bool = False) -> None:
    console = Console(highlight=False)
    for line in lines:
        console.print(Text(printable(line), style="bold" if bold else ""), soft_wrap=True)


def print_table(names: Cells, groups: Sequence[Sequence[Cells]], shape: Sequence[float] = ()) -> None:
    """The ``names`` of the rows, then groups of columns. Those that do not fit across go in another table below.

    Where there is room, bars draw the ``shape``.
    """
    console = Console(highlight=False)
    tables: list[list[Cells]] = []
    for group in filter(None, groups):
        if not tables or _width([*tables[-1], *group]) > console.width:
            tables.append([names])
        tables[-1] += group
    for columns in tables:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
        for heading, *_ in columns:
            table.add_column(Text(heading), justify="right", overflow="fold")
        longest = min(_LONGEST_BAR, console.width - _width(columns) - 3)
        if shape and len(tables) == 1 and longest >= _LONGEST_BAR / 2:
            columns.append(["", *("#" * round(longest * height / max(shape)) for height in shape)])
        for cells in list(zip(*columns, strict=True))[1:]:
            table.add_row(*map(Text, cells))
        console.print(table)


def _width(columns: Sequence[Cells]) -> int:
    return sum(3 + max(cell_len(line) for cell in cells for line in cell.split("\n")) for cells in columns) - 1
