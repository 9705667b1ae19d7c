"""Lays out the dice of a roll: in trays that flow like words, as large as they can be."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from tenzi_gui.rolls.simulate.breakdown import Tray
from tenzi_gui.ui.dice.motion import SWELL, Spot
from tenzi_gui.ui.dice.pieces import PERCENTILE, note_on

_MOST_TRAYS = 20
_SMALLEST_CELL = 6.0
_CAPTION = 1.2
_NOTE = 0.8
_GAP = 8


@dataclass(frozen=True)
class TrayStyle:
    """How trays lie. A die takes no more than ``largest`` lines of text, and its tray has ``pad`` points round it.

    If a die would have fewer than ``roomy`` lines, first the notes and then the captions give way.
    Trays are in the middle of their area, each in a well of its own, unless they are ``flush`` with its left.
    """

    largest: float = 10
    roomy: float = 1.55
    pad: float = 5
    flush: bool = False


@dataclass(frozen=True)
class Placed:
    """A tray in its box, and whether there is room for words under it and under its dice.

    ``first`` is the room of its first die, from the box's corner. The rest follow in rows of so many ``columns``.
    """

    tray: Tray
    box: QRectF
    first: QRectF
    columns: int
    cell: float
    captioned: bool
    noted: bool

    @property
    def spots(self) -> list[list[Spot]]:
        """Those of each die's pieces."""
        first, spots = self.first.translated(self.box.topLeft()), []
        for index, die in enumerate(self.tray.dice):
            row, column = divmod(index, self.columns)
            x, y = first.center().x() + column * first.width(), first.top() + row * first.height() + self.cell / 2
            offsets = (-self.cell / 2, self.cell / 2) if die.die == PERCENTILE else (0,)
            spots.append([Spot(x + offset, y, self.cell / 2 / SWELL) for offset in offsets])
        return spots


def abridged(trays: Sequence[Tray], most_dice: int) -> tuple[list[Tray], int]:
    """As many trays and dice as can be made out, and the number of dice left off."""
    shown = list(trays[:_MOST_TRAYS])
    most = most_dice
    while most > 1 and sum(min(most, len(tray.dice)) for tray in shown) > most_dice:
        most -= 1
    shown = [replace(tray, dice=tray.dice[:most]) for tray in shown]
    return shown, sum(len(tray.dice) for tray in trays) - sum(len(tray.dice) for tray in shown)


def lay_out(
    trays: Sequence[Tray], area: QRectF, line: float, width_of: Callable[[str], float], style: TrayStyle
) -> list[Placed]:
    """Place the trays in an area. ``line`` is the height of a line of text, and ``width_of`` measures a caption."""

    def sized(tray: Tray, cell: float, captioned: bool, noted: bool) -> Placed:
        across, pads = cell * _cells_for_a_die(tray), 2 * style.pad
        down = cell + (_NOTE * line if noted and any(note_on(die, tray) for die in tray.dice) else 0)
        rows = max(1, math.ceil(len(tray.dice) / max(1, int((area.width() - pads) / across))))
        columns = max(1, math.ceil(len(tray.dice) / rows))
        width = min(area.width(), max(columns * across, width_of(tray.caption) + 0.4 * line if captioned else 0) + pads)
        box = QRectF(0, 0, width, rows * down + pads + (_CAPTION * line if captioned else 0))
        first = QRectF(style.pad if style.flush else (width - columns * across) / 2, style.pad, across, down)
        return Placed(tray, box, first, columns, cell, captioned, noted)

    widest = (area.width() - 2 * style.pad) / max(map(_cells_for_a_die, trays), default=1)
    packed = math.sqrt(abs(area.width() * area.height()) / max(1, sum(len(tray.dice) for tray in trays)))
    for captioned, noted in ((True, True), (True, False), (False, False)):
        tallest = area.height() - 2 * style.pad - (_CAPTION * line if captioned else 0)
        least = style.roomy * line if captioned else _SMALLEST_CELL
        cell = max(1.0, min(style.largest * line, widest, tallest, packed))
        while not _shelve(placed := [sized(tray, cell, captioned, noted) for tray in trays], area, style.flush):
            if (cell := 0.94 * cell) < least:
                break
        if cell >= least:
            break
    return placed


def _shelve(trays: Sequence[Placed], area: QRectF, flush: bool) -> bool:
    """Move the trays' boxes on to shelves in the middle of an area. Returns whether they fit."""
    shelves: list[list[QRectF]] = []
    for tray in trays:
        if not shelves or _width_of([*shelves[-1], tray.box]) > area.width():
            shelves.append([])
        shelves[-1].append(tray.box)
    heights = [max(box.height() for box in shelf) for shelf in shelves]
    spare = area.height() + _GAP - sum(height + _GAP for height in heights)
    top = area.top() + max(0.0, spare) / 2
    for shelf, height in zip(shelves, heights, strict=True):
        left = area.left() if flush else area.center().x() - _width_of(shelf) / 2
        for box in shelf:
            box.setRect(left, top, box.width(), height)
            left += box.width() + _GAP
        top += height + _GAP
    return spare > -0.01


def _width_of(shelf: Sequence[QRectF]) -> float:
    return sum(box.width() + _GAP for box in shelf) - _GAP


def _cells_for_a_die(tray: Tray) -> int:
    return 2 if any(die.die == PERCENTILE for die in tray.dice) else 1
