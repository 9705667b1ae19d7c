"""The dice of one roll on a felt: thrown across it, and then gathered into their trays to be read."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from tenzi_gui.rolls.simulate.breakdown import ShownDie, Tray
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, SOFT_CHALK, WELL, Felt, rounded
from tenzi_gui.ui.dice.motion import SWELL, Piece, Slide, Spin, Spot, askew
from tenzi_gui.ui.dice.table import THROW_SECONDS
from tenzi_gui.ui.dice.throw import die_radius, moved, throw_dice
from tenzi_gui.ui.dnd.trays import ROOMY_LINES, Placed, abridged, faces_of, lay_out, note_on
from tenzi_gui.ui.theme import faded

_DROPPED = "#6b7a75"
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


def pieces_of(die: ShownDie, face: int, colour: str) -> list[Piece]:
    """The pieces that show a face of a die, not yet given a place."""
    return [Piece(solid, uppermost, colour, Spot(0, 0, 1)) for solid, uppermost in faces_of(die.die, face)]


class TrayDice:
    """The same ``seed`` throws the same way. ``left_off`` is how many dice there were too many to show."""

    def __init__(self, felt: Felt, trays: Sequence[Tray], colour: str, seed: int = 0) -> None:
        self._trays, self.left_off = abridged(trays)
        self.dice = [
            LaidDie(die, tray, pieces_of(die, _first_face(die), colour)) for tray in self._trays for die in tray.dice
        ]
        self.placed: list[Placed] = []
        self._felt, self._seed = felt, seed
        self._chance = random.Random(seed)  # For looks alone: faces come from the engine.
        self._open_felt = QRectF()
        self._on_felt: list[LaidDie] = []
        self._gathered = self._read = False

    def arrange(self, tray_area: QRectF, open_felt: QRectF) -> None:
        """Give the trays their room, and the throw its own."""
        self.placed = lay_out(self._trays, tray_area, self._felt.line, self._felt.width_of)
        for piece, home in self._homes():
            piece.spot = home if self._gathered else moved(piece.spot, self._open_felt, open_felt)
        self._open_felt = open_felt

    def set_down(self) -> None:
        """Put the dice straight in their places, as dice that are waiting to be thrown."""
        self._on_felt, self._gathered = self.dice, True
        for piece, home in self._homes():
            piece.spot, piece.degrees = home, askew(piece.solid, self._chance)
            self._felt.set_moving(piece, Spin(self._chance, fade_in=True), _SET_DOWN_SECONDS, 0.1)

    def throw(self, tempo: float, then: Callable[[], None]) -> None:
        """Throw the dice, then any rerolls and extra dice, then gather them. ``then`` is called once they rest."""
        felt = self._felt
        self._throw_wave([laid for laid in self.dice if not laid.die.extra], self._seed, THROW_SECONDS / tempo)
        elapsed = THROW_SECONDS + _PAUSE_SECONDS
        if any(laid.die.extra or laid.die.replaced for laid in self.dice):
            felt.after((elapsed + _PAUSE_SECONDS) / tempo, lambda: self._throw_again(_AGAIN_SECONDS / tempo))
            elapsed += _AGAIN_SECONDS + 2 * _PAUSE_SECONDS
        felt.after(elapsed / tempo, lambda: self._gather(_GATHER_SECONDS / tempo))

        def finish() -> None:
            self._mark_dropped()
            then()

        felt.after((elapsed + _GATHER_SECONDS) / tempo, finish)

    def draw(self, painter: QPainter) -> None:
        if self._read:
            for placed in self.placed:
                rounded(painter, placed.box, WELL)
                self._annotate(painter, placed)
        self._felt.draw_dice(painter, (piece for laid in self._on_felt for piece in laid.pieces))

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
        lying = [piece.spot for laid in self._on_felt for piece in laid.pieces]
        flights = throw_dice(pieces, self._open_felt, radius, seed, lying)
        # The leftmost to stop is the die whose tray is leftmost, so that few cross as they are gathered.
        stops = sorted(zip([piece.spot for piece in pieces], flights, strict=True), key=lambda stop: stop[0].x)
        for piece, (spot, flight) in zip(pieces, stops, strict=True):
            piece.spot = spot
            self._felt.set_moving(piece, flight, seconds)
        self._on_felt = self._on_felt + wave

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

    def _mark_dropped(self) -> None:
        self._read = True
        for laid in self.dice:
            for piece in laid.pieces:
                piece.motion = None
                if laid.die.dropped:
                    piece.colour, piece.opacity = _DROPPED, 0.75
                elif laid.tray.dropped or (laid.tray.counted and not laid.die.counts):
                    piece.opacity = 0.6

    def _annotate(self, painter: QPainter, placed: Placed) -> None:
        felt, tray = self._felt, placed.tray
        roomy = not placed.spots or 2 * SWELL * placed.spots[0][0].radius > ROOMY_LINES * felt.line
        for die, spots in zip(tray.dice, placed.spots, strict=True):
            centre = spots[0]._replace(x=sum(spot.x for spot in spots) / len(spots))
            if die.natural and not tray.dropped:
                _draw_glow(painter, centre, GOLD if die.natural == 20 else _FUMBLE)
            if roomy:
                half = SWELL * centre.radius * len(spots)
                below = QRectF(centre.x - half, centre.y + centre.radius, 2 * half, felt.line)
                felt.write(painter, below, note_on(die, tray), CENTRE, 0.9, GOLD)
        if roomy:
            box = QRectF(placed.box.left(), placed.box.bottom() - 1.5 * felt.line, placed.box.width(), 1.3 * felt.line)
            felt.write(painter, box, tray.caption, CENTRE, 1, SOFT_CHALK if tray.dropped else CHALK)


def _first_face(die: ShownDie) -> int:
    """The face that a die showed before any reroll."""
    return die.replaced[0] if die.replaced and die.replaced[0] in die.die.faces else die.face


def _draw_glow(painter: QPainter, spot: Spot, colour: QColor) -> None:
    reach = 1.4 * spot.radius
    glow = QRadialGradient(spot.x, spot.y, reach)
    glow.setColorAt(0.62, colour)
    glow.setColorAt(1, faded(colour, 0))
    painter.fillRect(QRectF(spot.x - reach, spot.y - reach, 2 * reach, 2 * reach), glow)
