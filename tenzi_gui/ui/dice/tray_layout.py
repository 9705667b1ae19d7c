"""Lays out the dice of a roll: in trays that flow like words, as large as they can be."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from tenzi_gui.rolls.simulate.breakdown import Tray
from tenzi_gui.ui.dice.motion import SWELL, Spot
from tenzi_gui.ui.dice.pieces import PERCENTILE, note_on

_MOST_TRAYS = 20
_SMALLEST_CELL = 6.0
_ROOMY_CELL = 1.55  # In lines of text. With less room for a die, first the notes and then the captions give way.
_CAPTION = 1.2
_NOTE = 0.8
_GAP = 8


@dataclass(frozen=True)
class TrayStyle:
    """How trays lie. A die takes no more than ``largest`` lines of text, and its tray has ``pad`` points round it.

    Trays are in the middle of their area, each in a well of its own, unless they are ``flush`` with its left.
    """

    largest: float = 10
    pad: float = 5
    flush: bool = False


@dataclass(frozen=True)
class Placed:
    """A tray in its box, with the spots of each of its dice, and whether there is room for words under them."""

    tray: Tray
    box: QRectF
    spots: list[list[Spot]]
    captioned: bool
    noted: bool


class _Sized(NamedTuple):
    """A tray, its width, and the columns and rows of its dice."""

    tray: Tray
    width: float
    columns: int
    rows: int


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
    noted = any(note_on(die, tray) for tray in trays for die in tray.dice)
    flow = _Flow(trays, area, line, [width_of(tray.caption) + 0.4 * line for tray in trays], style, noted)
    for worded in (flow, replace(flow, noted=False)) if noted else (flow,):
        if (cell := worded.largest_cell(_ROOMY_CELL * line)) >= _ROOMY_CELL * line:
            return worded.placed(cell)
    bare = replace(flow, captioned=False, noted=False)
    return bare.placed(bare.largest_cell(_SMALLEST_CELL))


@dataclass(frozen=True)
class _Flow:
    """Trays on shelves, from the top down, with a square ``cell`` for each die."""

    trays: Sequence[Tray]
    area: QRectF
    line: float
    caption_widths: Sequence[float]
    style: TrayStyle
    noted: bool
    captioned: bool = True

    def largest_cell(self, least: float) -> float:
        """The largest at which the trays fit, or else one that is just below the ``least``."""
        widest_die = max(map(_cells_for_a_die, self.trays), default=1)
        room = self.area.adjusted(0, 0, -2 * self.style.pad, -self._margins)
        dice = max(1, sum(len(tray.dice) for tray in self.trays))
        packed = math.sqrt(abs(room.width() * room.height()) / dice)
        cell = max(1.0, min(self.style.largest * self.line, room.width() / widest_die, room.height(), packed))
        while cell >= least and self._height(self._shelves(cell), cell) > self.area.height() + 0.01:
            cell *= 0.94
        return cell

    def placed(self, cell: float) -> list[Placed]:
        shelves, placed = self._shelves(cell), []
        top = self.area.top() + max(0.0, self.area.height() - self._height(shelves, cell)) / 2
        for shelf in shelves:
            left = self.area.left() if self.style.flush else self.area.center().x() - _width_of(shelf) / 2
            height, pitch = self._height([shelf], cell), self._pitch(shelf, cell)
            for sized in shelf:
                box = QRectF(left, top, sized.width, height)
                placed.append(Placed(sized.tray, box, self._spots(sized, box, cell, pitch), self.captioned, self.noted))
                left += sized.width + _GAP
            top += height + _GAP
        return placed

    @property
    def _margins(self) -> float:
        """The height of a tray without its dice."""
        return 2 * self.style.pad + (_CAPTION * self.line if self.captioned else 0)

    def _shelves(self, cell: float) -> list[list[_Sized]]:
        shelves: list[list[_Sized]] = []
        for tray, caption_width in zip(self.trays, self.caption_widths, strict=True):
            sized = self._sized(tray, cell, caption_width if self.captioned else 0)
            if not shelves or _width_of([*shelves[-1], sized]) > self.area.width():
                shelves.append([])
            shelves[-1].append(sized)
        return shelves

    def _sized(self, tray: Tray, cell: float, caption_width: float) -> _Sized:
        widest, pads, die_width = self.area.width(), 2 * self.style.pad, cell * _cells_for_a_die(tray)
        rows = max(1, math.ceil(len(tray.dice) / max(1, int((widest - pads) / die_width))))
        columns = max(1, math.ceil(len(tray.dice) / rows))
        return _Sized(tray, min(widest, max(columns * die_width, caption_width) + pads), columns, rows)

    def _pitch(self, shelf: Sequence[_Sized], cell: float) -> float:
        noted = self.noted and any(note_on(die, sized.tray) for sized in shelf for die in sized.tray.dice)
        return cell + _NOTE * self.line if noted else cell

    def _height(self, shelves: Sequence[Sequence[_Sized]], cell: float) -> float:
        dice = sum(max(sized.rows for sized in shelf) * self._pitch(shelf, cell) for shelf in shelves)
        return dice + len(shelves) * (self._margins + _GAP) - _GAP

    def _spots(self, sized: _Sized, box: QRectF, cell: float, pitch: float) -> list[list[Spot]]:
        die_width, spots = cell * _cells_for_a_die(sized.tray), []
        left = box.left() + self.style.pad if self.style.flush else box.center().x() - sized.columns * die_width / 2
        for index, die in enumerate(sized.tray.dice):
            row, column = divmod(index, sized.columns)
            x, y = left + (column + 0.5) * die_width, box.top() + self.style.pad + row * pitch + cell / 2
            offsets = (-cell / 2, cell / 2) if die.die == PERCENTILE else (0,)
            spots.append([Spot(x + offset, y, cell / 2 / SWELL) for offset in offsets])
        return spots


def _width_of(shelf: Sequence[_Sized]) -> float:
    return sum(sized.width + _GAP for sized in shelf) - _GAP


def _cells_for_a_die(tray: Tray) -> int:
    return 2 if any(die.die == PERCENTILE for die in tray.dice) else 1
