"""The lanes of a race, simulated or played: for each player, a name and figures over their dice."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tenzi_gui.state.tenzi.contestant import Contestant
from tenzi_gui.state.tenzi.heat import Heat
from tenzi_gui.state.tenzi.lane_words import LaneWords
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.ui.dice.felt import CHALK, GOLD, LEFT, RIGHT, WELL, Felt, rounded
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.lane import Lane
from tenzi_gui.ui.theme import DICE_COLOURS, faded

_SHADE = QColor(0, 14, 8, 40)
_SLIDE_SHARE = 0.33  # Of the time that a throw takes.
_HOP_SECONDS = 1.0
_MOST_PIPS = 7
_GAP = 8
_MOST_IN_ONE_LINE = 3
_FLATTEST = 5.2  # A lane's width to its height.


class Track:
    """A lane for each contestant of a heat. A second of the race takes ``stretch`` seconds on screen."""

    def __init__(self, felt: Felt, heat: Heat, colours: Sequence[int], seed: int) -> None:
        self.felt, self.heat = felt, heat
        self.stretch = 1.0
        self.flourish: Flourish | None = None
        self.lanes = [
            PlayerLane(self, contestant, colour, hash((seed, place)))
            for place, (contestant, colour) in enumerate(zip(heat.contestants, colours, strict=True))
        ]

    def arrange(self, whole: QRectF) -> None:
        """All the lanes are the same size, so that no one's dice are larger."""
        players = len(self.lanes)
        too_flat = whole.width() * players > _FLATTEST * whole.height()
        in_one_line = players if too_flat else 1
        columns = 2 if players > _MOST_IN_ONE_LINE else in_one_line
        width, height = (whole.width() + _GAP) / columns, (whole.height() + _GAP) / math.ceil(players / columns)
        for place, lane in enumerate(self.lanes):
            row, column = divmod(place, columns)
            centring = 0.5 if place == players - 1 and players % columns else 0
            left, top = whole.left() + (column + centring) * width, whole.top() + row * height
            lane.arrange_headed(QRectF(left, top, width - _GAP, height - _GAP))

    def draw(self, painter: QPainter, words: Sequence[LaneWords]) -> None:
        """Any flourish goes on the lane of whoever finished the winning side's race."""
        for lane, lane_words in zip(self.lanes, words, strict=True):
            lane.draw_headed(painter, lane_words)
        if self.flourish:
            winner = self.lanes[self.heat.contestants.index(self.heat.last_in(self.heat.winners[0]))]
            if not winner.looking_back:
                self.flourish.draw(painter, winner.area)


class PlayerLane(Lane):
    """A lane that follows a contestant, under a heading. It is ``looking_back`` while it shows an earlier roll."""

    def __init__(self, track: Track, contestant: Contestant, colour: int, seed: int) -> None:
        super().__init__(track.felt, contestant.rules, DICE_COLOURS[colour], seed)
        self.contestant = contestant
        self.box = QRectF()
        self.looking_back = False
        self._track, self._scale = track, 1.0
        contestant.threw.connect(self._follow_throw)
        contestant.moved.connect(self._follow_move)

    def arrange_headed(self, box: QRectF) -> None:
        line, rules = self._felt.line, self.rules
        self.box = box
        self._scale = min(1.15, max(0.8, box.height() / line / 10), max(0.8, box.width() / line / 19))
        self.arrange(box.adjusted(5, self._heading.height() + 14, -5, -3))
        if not self.dice and self.contestant.turns:
            self.look_at(self.contestant.rolls)
        elif not self.dice:
            self.throw(range(rules.dice), [1 + die % rules.sides for die in range(rules.dice)], 0)  # Waiting.

    def look_at(self, roll: int) -> None:
        self.show_roll(self.contestant.turns, roll)
        self.looking_back = roll < self.contestant.rolls
        self.won = self.contestant.finished and not self.looking_back

    def draw_headed(self, painter: QPainter, words: LaneWords) -> None:
        rounded(painter, self.box, _SHADE)
        heading = self._heading
        half = heading.height() / 2
        self._draw_name(painter, heading.adjusted(0, 0, 0, -half), words)
        self._draw_status(painter, heading.adjusted(0, half, 0, 0), words)
        if words.race_chance is not None:
            bar = QRectF(self._heading.left(), heading.bottom() + 3, self._heading.width(), 3)
            draw_share_bar(painter, bar, words.race_chance, self.colour)
        self.draw(painter)

    @property
    def _flight_seconds(self) -> float:
        return self._track.stretch * self.contestant.flight_ms / 1000

    def _follow_throw(self, turn: PlayedRoll) -> None:
        if self.looking_back:
            self.look_at(self.contestant.rolls)
        self.throw(turn.thrown, turn.faces, self._flight_seconds)

    def _follow_move(self) -> None:
        if self.looking_back:
            self.look_at(self.contestant.rolls)
        seconds = _SLIDE_SHARE * self._flight_seconds
        self.set_aside(self.contestant.turns[-1].aside, seconds)
        if self.contestant.finished:
            self._felt.after(seconds, lambda: self.celebrate(_HOP_SECONDS))

    @property
    def _heading(self) -> QRectF:
        return QRectF(
            self.box.left() + 8, self.box.top() + 5, self.box.width() - 16, 2.2 * self._scale * self._felt.line
        )

    def _draw_name(self, painter: QPainter, box: QRectF, words: LaneWords) -> None:
        box.setRight(box.right() - self._draw_wins(painter, box, words) - 6)
        colour = QColor(self.colour).lighter(120)
        self._felt.write(painter, box, words.name, LEFT, 1.1 * self._scale, colour, bold=True)

    def _draw_wins(self, painter: QPainter, box: QRectF, words: LaneWords) -> float:
        """A row of pips at the right of a box, or figures where there would be too many. Returns their width."""
        felt, size = self._felt, 0.9 * self._scale
        if words.first_to > _MOST_PIPS:
            felt.write(painter, box, f"{words.wins} of {words.first_to}", RIGHT, size, GOLD, bold=True)
            return felt.width_of(f"{words.first_to} of {words.first_to}", size, bold=True)
        pitch = size * felt.line
        for pip in range(words.first_to):
            won = pip < words.wins
            painter.setPen(Qt.PenStyle.NoPen if won else QPen(faded(CHALK, 0.45), 1.2))
            painter.setBrush(GOLD if won else WELL)
            centre = QPointF(box.right() - (words.first_to - pip - 0.5) * pitch, box.center().y())
            painter.drawEllipse(centre, 0.36 * pitch, 0.36 * pitch)
        return words.first_to * pitch

    def _draw_status(self, painter: QPainter, box: QRectF, words: LaneWords) -> None:
        felt, size = self._felt, 0.92 * self._scale
        room = min(felt.width_of(words.figures, size), 0.7 * box.width()) if words.figures else 0
        felt.write(painter, box.adjusted(box.width() - room, 0, 0, 0), words.figures, RIGHT, size)
        felt.write(painter, box.adjusted(0, 0, -room - 4, 0), words.status, LEFT, size)


def draw_share_bar(painter: QPainter, bar: QRectF, share: float, colour: str) -> None:
    painter.fillRect(bar, WELL)
    painter.fillRect(QRectF(bar.left(), bar.top(), share * bar.width(), bar.height()), QColor(colour))
