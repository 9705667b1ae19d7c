"""The dice of one roll on a felt: thrown across it, and then gathered into their trays to be read."""

import functools
import random
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from tenzi_gui.rolls.simulate.breakdown import ShownDie, Tray
from tenzi_gui.text.writing import count
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, SOFT_CHALK, WELL, Felt, rounded
from tenzi_gui.ui.dice.motion import SWELL, Piece, Slide, Spin, Spot, askew
from tenzi_gui.ui.dice.pieces import DROPPED, Paints, faces_of, note_on, pieces_for
from tenzi_gui.ui.dice.table import THROW_SECONDS
from tenzi_gui.ui.dice.throw import die_radius, moved, throw_dice
from tenzi_gui.ui.dice.tray_layout import Placed, TrayStyle, abridged, lay_out
from tenzi_gui.ui.theme import faded

_CENTRED = TrayStyle()
_FUMBLE = QColor("#ff7468")
_AGAIN_SECONDS = 0.6
_PAUSE_SECONDS = 0.12
_GATHER_SECONDS = 0.28
_SET_DOWN_SECONDS = 0.4
_LARGEST_IN_FLIGHT = 52


@dataclass
class LaidDie:
    """A die of the roll, and the one or two pieces that show it."""

    die: ShownDie
    tray: Tray
    pieces: list[Piece]


class TrayDice:
    """The dice of one roll, on any felt: ``arrange`` them, ``throw`` them or ``set_down``, and ``draw`` them.

    The same ``seed`` throws the same way. ``left_off`` says so in words, if there are too many dice to show.
    """

    def __init__(
        self,
        felt: Felt,
        trays: Sequence[Tray],
        paints: Paints,
        seed: int = 0,
        style: TrayStyle = _CENTRED,
        most_dice: int = 60,
    ) -> None:
        self._trays, hidden = abridged(trays, most_dice)
        self.left_off = f"{count(hidden, 'more die', 'more dice')} not shown" if hidden else ""
        self.dice = [
            LaidDie(die, tray, pieces_for(die.die, _first_face(die), paints.colour_of(die.die, tray.damage_type)))
            for tray in self._trays
            for die in tray.dice
        ]
        self.placed: list[Placed] = []
        self.pieces: list[Piece] = []
        """Those that are on the felt so far."""
        self.landed = False
        self._felt, self._seed, self._style = felt, seed, style
        self._chance = random.Random(seed)  # For looks alone: faces come from the engine.
        self._open_felt = QRectF()
        self._gathered = False

    def arrange(self, area: QRectF, open_felt: QRectF | None = None) -> None:
        """Give the trays their room. The throw has the same, unless it is given the ``open_felt``."""
        before, self._open_felt = self._open_felt, area if open_felt is None else open_felt
        self.placed = lay_out(self._trays, area, self._felt.line, self._felt.width_of, self._style)
        for piece, home in self._homes():
            piece.spot = home if self._gathered else moved(piece.spot, before, self._open_felt)

    def set_down(self) -> None:
        """Put the dice straight in their places, as dice that are waiting to be thrown."""
        self.pieces, self._gathered = [piece for piece, _ in self._homes()], True
        for piece, home in self._homes():
            piece.spot, piece.degrees = home, askew(piece.solid, self._chance)
            self._felt.set_moving(piece, Spin(self._chance, fade_in=True), _SET_DOWN_SECONDS, 0.1)

    def throw(self, tempo: float, delay: float = 0) -> float:
        """Throw the dice, then any rerolls and extra dice, then gather them. Returns the seconds until they land."""
        steps = []
        if self.dice:
            steps.append((self._throw_first, THROW_SECONDS, _PAUSE_SECONDS))
            if any(laid.die.extra or laid.die.replaced for laid in self.dice):
                steps.append((self._throw_again, _AGAIN_SECONDS, 2 * _PAUSE_SECONDS))
            steps.append((self._gather, _GATHER_SECONDS, 0))
        for step, seconds, pause in steps:
            if delay:
                self._felt.after(delay, functools.partial(step, seconds / tempo))
            else:
                step(seconds / tempo)
            delay += (seconds + pause) / tempo
        self._felt.after(delay, self._land)
        return delay

    def draw(self, painter: QPainter, ink: QColor = CHALK) -> None:
        """``ink`` is the colour of the captions."""
        for placed in self.placed if self.landed else ():
            if not self._style.flush:
                rounded(painter, placed.box, WELL)
            self._annotate(painter, placed, ink)
        self._felt.draw_dice(painter, self.pieces)

    def _homes(self) -> list[tuple[Piece, Spot]]:
        """Each piece, and its spot in its tray."""
        pieces = (piece for laid in self.dice for piece in laid.pieces)
        spots = (spot for placed in self.placed for die_spots in placed.spots for spot in die_spots)
        return list(zip(pieces, spots, strict=True))

    def _throw_wave(self, wave: list[LaidDie], seed: int, seconds: float) -> None:
        homes = dict(self._homes())
        pieces = sorted((piece for laid in wave for piece in laid.pieces), key=lambda piece: homes[piece].x)
        if not pieces:
            return
        radius = die_radius(self._open_felt, len(homes), min(homes[pieces[0]].radius, _LARGEST_IN_FLIGHT))
        flights = throw_dice(pieces, self._open_felt, radius, seed, [piece.spot for piece in self.pieces])
        # The leftmost to stop is the die whose tray is leftmost, so that few cross as they are gathered.
        stops = sorted(zip([piece.spot for piece in pieces], flights, strict=True), key=lambda stop: stop[0].x)
        for piece, (spot, flight) in zip(pieces, stops, strict=True):
            piece.spot = spot
            self._felt.set_moving(piece, flight, seconds)
        self.pieces += pieces

    def _throw_first(self, seconds: float) -> None:
        self._throw_wave([laid for laid in self.dice if not laid.die.extra], self._seed, seconds)

    def _throw_again(self, seconds: float) -> None:
        for laid in self.dice:
            if not laid.die.replaced:
                continue
            for piece, (solid, face) in zip(laid.pieces, faces_of(laid.die.die, laid.die.face), strict=True):
                piece.solid, piece.face = solid, face
                self._felt.set_moving(piece, Spin(self._chance), seconds)
        self._throw_wave([laid for laid in self.dice if laid.die.extra], self._seed + 1, seconds)

    def _gather(self, seconds: float) -> None:
        self._gathered = True
        for piece, home in self._homes():
            slide = Slide(piece, max(self._felt.now, piece.end))
            piece.spot = home
            self._felt.set_moving(piece, slide, seconds)

    def _land(self) -> None:
        self.landed = True
        for laid in self.dice:
            for piece in laid.pieces:
                piece.motion = None
                if laid.die.dropped:
                    piece.colour = DROPPED
                elif laid.tray.dropped or (laid.tray.counted and not laid.die.counts):
                    piece.opacity = 0.6

    def _annotate(self, painter: QPainter, placed: Placed, ink: QColor) -> None:
        felt, tray = self._felt, placed.tray
        for die, spots in zip(tray.dice, placed.spots, strict=True):
            centre = Spot((spots[0].x + spots[-1].x) / 2, spots[0].y, spots[0].radius)
            if die.natural and not tray.dropped:
                _draw_glow(painter, centre, GOLD if die.natural == 20 else _FUMBLE)
            if placed.noted and (note := note_on(die, tray)):
                half = max(SWELL * centre.radius * len(spots), 1.2 * felt.line)
                below = QRectF(centre.x - half, centre.y + centre.radius, 2 * half, felt.line)
                felt.write(painter, below, note, CENTRE, 0.9, GOLD)
        if placed.captioned:
            box = placed.box.adjusted(0, 0, 0, -self._style.pad)
            box.setTop(box.bottom() - 1.2 * felt.line)
            align = LEFT if self._style.flush else CENTRE
            felt.write(painter, box, tray.caption, align, 1, SOFT_CHALK if tray.dropped else ink)


def _first_face(die: ShownDie) -> int:
    """The face that a die showed before any reroll."""
    return die.replaced[0] if die.replaced and die.replaced[0] in die.die.faces else die.face


def _draw_glow(painter: QPainter, spot: Spot, colour: QColor) -> None:
    reach = 1.4 * spot.radius
    glow = QRadialGradient(spot.x, spot.y, reach)
    glow.setColorAt(0.62, colour)
    glow.setColorAt(1, faded(colour, 0))
    painter.fillRect(QRectF(spot.x - reach, spot.y - reach, 2 * reach, 2 * reach), glow)
