"""Lays out the dice of a roll: in trays that flow like words, as large as they can be."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QRectF

from tenzi_gui.rolls.notation.tree import Die
from tenzi_gui.rolls.simulate.breakdown import ShownDie, Tray
from tenzi_gui.ui.dice import solids
from tenzi_gui.ui.dice.motion import SWELL, Spot
from tenzi_gui.ui.dice.solids import Solid

ROOMY_LINES = 1.7
"""Where a die has less room than so many lines of text, captions and notes give way to the dice."""

_PERCENTILE = Die(100)
_MOST_DICE = 60
_MOST_TRAYS = 20
_LARGEST_CELL = 170.0
_SMALLEST_CELL = 9.0
_GAP = 8
_PAD = 5


@dataclass(frozen=True)
class Placed:
    """A tray, and the spots of each of its dice. A percentile die has two."""

    tray: Tray
    box: QRectF
    spots: list[list[Spot]]

    def lowered(self, distance: float) -> "Placed":
        spots = [[spot._replace(y=spot.y + distance) for spot in die_spots] for die_spots in self.spots]
        return Placed(self.tray, self.box.translated(0, distance), spots)


class _Sized(NamedTuple):
    """A tray, its width, and the columns and rows of its dice."""

    tray: Tray
    width: float
    columns: int
    rows: int


def faces_of(die: Die, face: int) -> list[tuple[Solid, int]]:
    """The solids that show a face, each with the index of its uppermost face."""
    if die.fate:
        return [(solids.fate(), face + 1)]
    if die == _PERCENTILE:
        return [(solids.percentile(tens=True), face % 100 // 10), (solids.percentile(tens=False), face % 10)]
    if not die.listed:
        return [solids.showing(die.sides, face)]
    # A coin or a three-sided die is a cube with each face several times over.
    faces = die.listed * (6 // die.sides) if die.sides in (2, 3) else die.listed
    if len(faces) in solids.REAL_DICE:
        return [(solids.labelled(tuple(map(_label, faces))), faces.index(face))]
    return [(solids.token(_label(face)), 0)]


def _label(face: int) -> str:
    return str(face).replace("-", "−")


def note_on(die: ShownDie, tray: Tray) -> str:
    """What happened to a die, in a word or two."""
    notes = []
    if die.replaced:
        notes.append(f"was {', '.join(map(str, die.replaced[-2:]))}")
    elif die.extra:
        notes.append("extra")
    if not tray.counted:
        if die.counts != die.face or die.die == _PERCENTILE:
            notes.append(f"= {die.counts}")
    elif die.counts and not die.dropped:
        notes.append(tray.marks[0] if die.counts > 0 else tray.marks[1])
    return " ".join(filter(None, notes))


def abridged(trays: Sequence[Tray]) -> tuple[list[Tray], int]:
    """As many trays and dice as can be made out, and the number of dice left off."""
    shown = list(trays[:_MOST_TRAYS])
    most = _MOST_DICE
    while sum(min(most, len(tray.dice)) for tray in shown) > _MOST_DICE:
        most -= 1
    shown = [replace(tray, dice=tray.dice[:most]) for tray in shown]
    return shown, sum(len(tray.dice) for tray in trays) - sum(len(tray.dice) for tray in shown)


def lay_out(trays: Sequence[Tray], area: QRectF, line: float, caption_width: Callable[[str], float]) -> list[Placed]:
    """Place the trays in the middle of an area. ``line`` is the height of a line of text."""
    cell = min(0.3 * area.width(), _LARGEST_CELL)
    while True:
        if cell > ROOMY_LINES * line:
            placed = _flow(trays, area, cell, line, caption_width)
        else:
            placed = _flow(trays, area, cell, 0, lambda _: 0)
        height = max((tray.box.bottom() for tray in placed), default=area.top()) - area.top()
        if height <= area.height() or cell < _SMALLEST_CELL:
            return [tray.lowered(max(0.0, area.height() - height) / 2) for tray in placed]
        cell *= 0.94


def _flow(
    trays: Sequence[Tray], area: QRectF, cell: float, line: float, caption_width: Callable[[str], float]
) -> list[Placed]:
    """Place the trays from the top of the area down, with a square ``cell`` for each die."""
    shelves: list[list[_Sized]] = []
    for tray in trays:
        sized = _sized(tray, area.width(), cell, caption_width(tray.caption))
        if not shelves or _width_of([*shelves[-1], sized]) > area.width():
            shelves.append([])
        shelves[-1].append(sized)
    placed, top = [], area.top()
    for shelf in shelves:
        noted = any(note_on(die, sized.tray) for sized in shelf for die in sized.tray.dice)
        pitch = cell + 0.8 * line if noted else cell
        height = max(sized.rows for sized in shelf) * pitch + 1.2 * line + 2 * _PAD
        left = area.center().x() - _width_of(shelf) / 2
        for sized in shelf:
            box = QRectF(left, top, sized.width, height)
            placed.append(Placed(sized.tray, box, _spots(sized, box, cell, pitch)))
            left += sized.width + _GAP
        top += height + _GAP
    return placed


def _sized(tray: Tray, widest: float, cell: float, caption_width: float) -> _Sized:
    die_width = cell * _cells_for_a_die(tray)
    most_columns = max(1, int((widest - 2 * _PAD) / die_width))
    rows = max(1, math.ceil(len(tray.dice) / most_columns))
    columns = max(1, math.ceil(len(tray.dice) / rows))
    return _Sized(tray, min(widest, max(columns * die_width, caption_width) + 2 * _PAD), columns, rows)


def _width_of(shelf: Sequence[_Sized]) -> float:
    return sum(sized.width + _GAP for sized in shelf) - _GAP


def _spots(sized: _Sized, box: QRectF, cell: float, pitch: float) -> list[list[Spot]]:
    die_width, radius = cell * _cells_for_a_die(sized.tray), cell / 2 / SWELL
    spots = []
    for index, die in enumerate(sized.tray.dice):
        row, column = divmod(index, sized.columns)
        x = box.center().x() + (column + 0.5 - sized.columns / 2) * die_width
        y = box.top() + _PAD + row * pitch + cell / 2
        offsets = (-cell / 2, cell / 2) if die.die == _PERCENTILE else (0,)
        spots.append([Spot(x + offset, y, radius) for offset in offsets])
    return spots


def _cells_for_a_die(tray: Tray) -> int:
    return 2 if any(die.die == _PERCENTILE for die in tray.dice) else 1
