"""One seat on the felt: its key, name, score and chances, over its dice."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tenzi_gui.state.tenzi.play.contestants import Contestant
from tenzi_gui.state.tenzi.play.words import LaneWords
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, RIGHT, SOFT_CHALK, WELL, Felt, rounded
from tenzi_gui.ui.tenzi.lane import Lane
from tenzi_gui.ui.tenzi.lane_boxes import LANE_SHADE, draw_share_bar
from tenzi_gui.ui.theme import DICE_COLOURS, faded

INK = QColor("#14201a")

_SLIDE_SECONDS = 0.18
_HOP_SECONDS = 1.0
_MOST_PIPS = 7


@dataclass(frozen=True)
class Score:
    """Wins towards a match: a row of pips, or figures where there would be too many."""

    felt: Felt
    wins: int
    first_to: int
    size: float = 1.0

    @property
    def width(self) -> float:
        if self.first_to > _MOST_PIPS:
            return self.felt.width_of(f"{self.first_to} of {self.first_to}", self.size, bold=True)
        return self.first_to * self.size * self.felt.line

    def draw(self, painter: QPainter, box: QRectF) -> None:
        """At the right of a box."""
        if self.first_to > _MOST_PIPS:
            self.felt.write(painter, box, f"{self.wins} of {self.first_to}", RIGHT, self.size, GOLD, bold=True)
            return
        pitch = self.size * self.felt.line
        for pip in range(self.first_to):
            won = pip < self.wins
            painter.setPen(Qt.PenStyle.NoPen if won else QPen(faded(CHALK, 0.45), 1.2))
            painter.setBrush(GOLD if won else WELL)
            centre = QPointF(box.right() - self.width + (pip + 0.5) * pitch, box.center().y())
            painter.drawEllipse(centre, 0.36 * pitch, 0.36 * pitch)


class SeatLane:
    """Its dice follow a contestant. ``looking_back`` is true while they show an earlier roll."""

    def __init__(self, felt: Felt, contestant: Contestant, colour: int) -> None:
        self.contestant = contestant
        self.colour = colour
        self.lane = Lane(felt, contestant.game.rules, DICE_COLOURS[colour])
        self.box = QRectF()
        self.looking_back = False
        self._felt = felt
        self._scale = 1.0

    def arrange(self, box: QRectF) -> None:
        line = self._felt.line
        self.box = box
        self._scale = min(1.15, max(0.8, box.height() / line / 10), max(0.8, box.width() / line / 19))
        self.lane.arrange(box.adjusted(5, self._heading.height() + 14, -5, -3))
        if not self.lane.dice:
            rules = self.lane.rules
            self.lane.lay([1 + die % rules.sides for die in range(rules.dice)], ())  # Waiting to be thrown.

    def throw(self, turn: PlayedRoll, seconds: float) -> None:
        self.come_back()
        self.lane.throw(turn.thrown, turn.faces, seconds)

    def set_aside(self) -> None:
        self.come_back()
        self.lane.set_aside(self.contestant.turns[-1].aside, _SLIDE_SECONDS)
        if self.contestant.finished:
            self._felt.after(_SLIDE_SECONDS, lambda: self.lane.celebrate(_HOP_SECONDS))

    def show_roll(self, roll: int) -> None:
        self.lane.show_roll(self.contestant.turns, roll)
        self.looking_back = roll < self.contestant.rolls
        self.lane.won = self.contestant.finished and not self.looking_back

    def catch_up(self) -> None:
        """Lay the dice as they are in a game that is already under way."""
        game = self.contestant.game
        if game.faces:
            self.lane.lay(game.faces, game.aside)
            self.lane.won = self.contestant.finished

    def come_back(self) -> None:
        if self.looking_back:
            self.show_roll(self.contestant.rolls)

    def draw(self, painter: QPainter, words: LaneWords) -> None:
        rounded(painter, self.box, LANE_SHADE)
        heading, colour = self._heading, DICE_COLOURS[self.colour]
        if words.key:
            heading.setLeft(self._draw_key(painter, words).right() + 8)
        half = heading.height() / 2
        self._draw_name(painter, heading.adjusted(0, 0, 0, -half), words)
        self._draw_status(painter, heading.adjusted(0, half, 0, 0), words)
        if words.race_chance is not None:
            bar = QRectF(self._heading.left(), heading.bottom() + 3, self._heading.width(), 3)
            draw_share_bar(painter, bar, words.race_chance, colour)
        self.lane.draw(painter)

    @property
    def _heading(self) -> QRectF:
        return QRectF(
            self.box.left() + 8, self.box.top() + 5, self.box.width() - 16, 2.2 * self._scale * self._felt.line
        )

    def _draw_key(self, painter: QPainter, words: LaneWords) -> QRectF:
        """A key cap in the seat's colour. It looks held down while a press waits for the dice to land."""
        heading, colour = self._heading, QColor(DICE_COLOURS[self.colour])
        size = self._scale * (1.35 if len(words.key) == 1 else 0.95)
        width = max(heading.height(), self._felt.width_of(words.key, size, bold=True) + 12)
        cap = QRectF(heading.left(), heading.top(), width, heading.height() - 4)
        rounded(painter, cap.translated(0, 4), colour.darker(170), 6)
        face = cap.translated(0, 3) if words.key_waiting else cap
        rounded(painter, face, colour.lighter(125) if words.key_waiting else colour, 6)
        self._felt.write(painter, face, words.key, CENTRE, size, INK, bold=True)
        return cap

    def _draw_name(self, painter: QPainter, box: QRectF, words: LaneWords) -> None:
        if words.first_to:
            score = Score(self._felt, words.wins, words.first_to, 0.9 * self._scale)
            score.draw(painter, box)
            box = box.adjusted(0, 0, -score.width - 6, 0)
        colour = CHALK if words.key else QColor(DICE_COLOURS[self.colour]).lighter(120)
        self._felt.write(painter, box, words.name, LEFT, 1.1 * self._scale, colour, bold=True)

    def _draw_status(self, painter: QPainter, box: QRectF, words: LaneWords) -> None:
        felt, size = self._felt, 0.92 * self._scale
        room = min(felt.width_of(words.figures, size), 0.7 * box.width()) if words.figures else 0
        felt.write(painter, box.adjusted(box.width() - room, 0, 0, 0), words.figures, RIGHT, size)
        colour = GOLD if words.to_move else SOFT_CHALK
        felt.write(painter, box.adjusted(0, 0, -room - 4, 0), words.status, LEFT, size, colour, bold=words.to_move)
