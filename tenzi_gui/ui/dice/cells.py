"""The small tables of a wall."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tenzi_gui.ui.dice.felt import CENTRE, CHALK, Felt
from tenzi_gui.ui.dice.motion import Piece
from tenzi_gui.ui.dice.throw import die_radius, moved, throw_dice

_MOST_DICE = 12
_THROW_SECONDS = 0.6


class Cell(Protocol):
    """One trial on a small table. The wall draws its background, and tells it when to do what."""

    @property
    def rolls(self) -> int: ...

    @property
    def result(self) -> str:
        """How it ended, for a screen reader."""

    def arrange(self, box: QRectF) -> None: ...

    def show_roll(self, roll: int, seconds: float) -> None:
        """Throw a roll, counting from 1, in so many seconds. A quick wall skips some, but never the last."""

    def finish(self) -> None:
        """From now on, show the result. It is drawn once and kept, so nothing may move after this."""

    def draw(self, painter: QPainter) -> None: ...


class ResultCell:
    """A trial of one throw: its dice, up to the ``most`` that are shown, and then a figure with a caption."""

    rolls = 1

    def __init__(
        self,
        wall: Felt,
        seed: int,
        dice: Sequence[Piece],
        figure: str,
        caption: str = "",
        colour: QColor = CHALK,
        *,
        most: int = _MOST_DICE,
    ) -> None:
        self.dice, self.figure, self.caption = list(dice[:most]), figure, caption
        if len(dice) > most:
            self.caption = caption or f"{most} of {len(dice):,} dice"
        self._wall, self._seed, self._colour = wall, seed, colour
        self._area = self._words = QRectF()
        self._thrown = self._finished = False

    @property
    def result(self) -> str:
        return f"{self.figure} {self.caption}".strip()

    def arrange(self, box: QRectF) -> None:
        before = self._area
        self._area = box.adjusted(0, 0, 0, -(0.44 if self.caption else 0.34) * box.height())
        self._words = box.adjusted(0, self._area.height(), 0, 0) if self.dice else box
        if self._thrown:
            for die in self.dice:
                die.spot = moved(die.spot, before, self._area)

    def show_roll(self, roll: int, seconds: float) -> None:
        self._thrown = True
        radius = die_radius(self._area, len(self.dice), 0.42 * self._area.height(), space=1)
        toss(self._wall, self.dice, self._area, radius, self._seed, seconds)

    def finish(self) -> None:
        self._finished = True
        for die in self.dice:
            die.motion = None

    def draw(self, painter: QPainter) -> None:
        if self._thrown:
            self._wall.draw_dice(painter, self.dice)
        if self._finished:
            write_result(self._wall, painter, self._words, self.figure, self.caption, self._colour)


def toss(wall: Felt, dice: Sequence[Piece], area: QRectF, radius: float, seed: int, seconds: float) -> None:
    """Throw dice on a small table. Given too little time for a throw, it shows only the end of one."""
    whole = max(seconds, min(_THROW_SECONDS, 2 * seconds))
    for die, flight in zip(dice, throw_dice(dice, area, radius, seed, stock=True), strict=True):
        wall.set_moving(die, flight, whole, seconds - whole)


def write_result(wall: Felt, painter: QPainter, box: QRectF, figure: str, caption: str, colour: QColor) -> None:
    """A large figure over a small caption, in the middle of a box."""
    line = wall.line
    small = min(1.0, 0.36 * box.height() / line) if caption else 0.0
    large = min((box.height() / line - small) * 0.95, max(2.2, 0.36 * box.height() / line))
    top = box.center().y() - (large + small) * line / 2
    wall.write(painter, QRectF(box.left(), top, box.width(), large * line), figure, CENTRE, large, colour, bold=True)
    wall.write(painter, QRectF(box.left(), top + large * line, box.width(), small * line), caption, CENTRE, small)
