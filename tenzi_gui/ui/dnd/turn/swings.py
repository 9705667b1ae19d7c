"""Throws and draws the attacks of one turn on a felt, one after another, each in a well of its own."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tenzi_gui.dnd.simulate.story import Swing, SwingOutcome
from tenzi_gui.rolls.simulate.breakdown import Tray
from tenzi_gui.ui.dice.felt import CHALK, GOLD, LEFT, RIGHT, SOFT_CHALK, WELL, Felt, rounded
from tenzi_gui.ui.dice.pieces import Paints
from tenzi_gui.ui.dice.table import DiceTable, Story
from tenzi_gui.ui.dice.tray_dice import TrayDice
from tenzi_gui.ui.dice.tray_layout import TrayStyle
from tenzi_gui.ui.theme import Look, faded

BAD_NEWS = QColor("#ffa79e")

_VERDICT_COLOURS = {SwingOutcome.CRITICAL: GOLD, SwingOutcome.REVIVED: GOLD, SwingOutcome.MISS: BAD_NEWS}
_STYLE = TrayStyle(largest=5.6, roomy=2.2, pad=0, flush=True)
_BRISK = 1.6  # How much quicker than a roll by itself each throw is.
_APART_SECONDS = 1.1
_ALL_STARTED_SECONDS = 4.0
_READING_SECONDS = 1.0
_GAP = 6
_TALLEST = 11  # In lines of text.


def boxes_for(count: int, area: QRectF, line: float, shape: float = 5) -> list[QRectF]:
    """Equal boxes that are read row by row. They are at best ``shape`` times as wide as they are high."""

    def size(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        height = min(_TALLEST * line * (1.4 if count == 1 else 1), (area.height() + _GAP) / rows - _GAP)
        return (area.width() + _GAP) / columns - _GAP, height

    columns = max(range(1, 5), key=lambda columns: (min(size(columns)[0] / shape, size(columns)[1]), -columns))
    (width, height), rows = size(columns), math.ceil(count / columns)
    top = area.top() + (area.height() + _GAP - rows * (height + _GAP)) / 2
    return [
        QRectF(area.left() + index % columns * (width + _GAP), top + index // columns * (height + _GAP), width, height)
        for index in range(count)
    ]


class Well:
    """One swing on the felt: a title and a large figure, round the dice of its check and of its damage."""

    def __init__(self, felt: Felt, swing: Swing, paints: Paints, seed: int, most_dice: int) -> None:
        self.swing, self.box = swing, QRectF()
        self.check = TrayDice(felt, [Tray(swing.check.dice, swing.caption)], paints, seed, _STYLE)
        self.damage = TrayDice(felt, swing.damage, paints, seed + 2, _STYLE, most_dice)
        self._felt = felt
        self._title = self._band = self._figure_box = QRectF()

    def arrange_check(self, box: QRectF, figure_width: float, share: float) -> float:
        """Lay out all but the damage, and return the width that the check takes, which is at most this ``share``."""
        self.box, inner = box, box.adjusted(9, 2, -9, -2)
        self._title = QRectF(inner.left(), inner.top(), inner.width(), min(1.2 * self._felt.line, 0.4 * inner.height()))
        self._band = inner.adjusted(0, self._title.height(), -min(figure_width, 0.22 * inner.width()), 0)
        self._figure_box = QRectF(self._band.topRight(), inner.bottomRight())
        self.check.arrange(self._band.adjusted(0, 0, (share - 1) * self._band.width(), 0), self._band)
        return self.check.placed[0].box.width()

    def arrange_damage(self, check_width: float) -> None:
        self.damage.arrange(self._band.adjusted(check_width + 0.04 * self._band.width(), 0, 0, 0))

    def draw(self, painter: QPainter) -> None:
        felt, colour = self._felt, _VERDICT_COLOURS.get(self.swing.outcome, SOFT_CHALK)
        rounded(painter, self.box, WELL, 8)
        if self.check.landed and colour is GOLD:
            painter.setPen(QPen(GOLD, 1.5))
            painter.setBrush(faded(GOLD, 0.09))
            painter.drawRoundedRect(self.box, 8, 8)
        self._draw_title(painter)
        self.check.draw(painter, colour)
        self.damage.draw(painter, SOFT_CHALK)
        if self.damage.landed:
            size = min(2.0, self._figure_box.height() / felt.line)
            ink = SOFT_CHALK if self.swing.figure == "0" else CHALK
            felt.write(painter, self._figure_box, self.swing.figure, RIGHT, size, ink, bold=True)

    def _draw_title(self, painter: QPainter) -> None:
        """At its right goes the verdict, if that has no room under the dice, or else any note on the damage."""
        felt, swing, box = self._felt, self.swing, self._title
        size = min(1.0, box.height() / felt.line)
        aside, colour = "", SOFT_CHALK
        if self.check.landed and not self.check.placed[0].captioned:
            aside, colour = swing.verdict, _VERDICT_COLOURS.get(swing.outcome, SOFT_CHALK)
        elif self.damage.landed:
            aside = ", ".join(filter(None, (swing.note, self.damage.left_off)))
        left = box.adjusted(0, 0, -min(felt.width_of(aside, size), 0.55 * box.width()) - 2, 0)
        whole = self.check.pieces and felt.width_of(swing.title, size, bold=True) < left.width()
        felt.write(painter, left, swing.title if whole else swing.name, LEFT, size, CHALK, bold=True)
        felt.write(painter, box.adjusted(left.width(), 0, 0, 0), aside, RIGHT, size, colour)


class SwingTable(DiceTable[Story]):
    """A table whose every roll is some swings, thrown one after another, each in one of its ``wells``."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, "Dice table")
        self.wells: list[Well] = []

    @property
    def done(self) -> list[Swing]:
        """The swings whose dice have all landed."""
        return [well.swing for well in self.wells if well.damage.landed]

    def start_over(self) -> None:
        self.wells = []

    def throw(self, swings: Sequence[Swing], paints: Paints, seed: int, tempo: float, *, last: bool = True) -> None:
        """Throw them, ``tempo`` times faster than life. The ``last`` roll ends the trial."""
        most_dice = min(36, max(6, 96 // max(1, len(swings))))
        self.wells = [Well(self, swing, paints, seed + 4 * index, most_dice) for index, swing in enumerate(swings)]
        self.arrange()
        apart, end = min(_APART_SECONDS, _ALL_STARTED_SECONDS / max(1, len(swings))), 0.0
        for index, well in enumerate(self.wells):
            judged = well.check.throw(_BRISK * tempo, index * apart / tempo)
            end = max(end, well.damage.throw(_BRISK * tempo, judged))
        self.end_roll(end, _READING_SECONDS / tempo, last=last)

    def fill(self, boxes: Sequence[QRectF]) -> None:
        """Put each well in a box, with the damage of all of them in line. Any further boxes stay empty."""
        figures = ("00", *(well.swing.figure for well in self.wells))
        figure_width = max(self.width_of(figure, 2, bold=True) for figure in figures) + 4
        share = 0.42 if any(well.swing.damage for well in self.wells) else 1.0
        widths = [well.arrange_check(box, figure_width, share) for well, box in zip(self.wells, boxes, strict=False)]
        for well in self.wells:
            well.arrange_damage(max(widths))
