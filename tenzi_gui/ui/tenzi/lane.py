"""One player's dice: a tray for those set aside, and room to throw the rest."""

import functools
import random
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.dice import solids
from tenzi_gui.ui.dice.felt import GOLD, WELL, Felt, rounded
from tenzi_gui.ui.dice.motion import Fade, Hop, Piece, Slide, Spot, Tumble, askew, grid, scatter
from tenzi_gui.ui.theme import faded

_SLOT = QColor(255, 255, 255, 16)
_SWEEP = 0.15  # The share of a throw's time in which the old dice are swept away.


class Lane:
    def __init__(self, felt: Felt, rules: Rules, colour: str) -> None:
        self.rules = rules
        self.dice: list[Piece] = []
        self.aside: Sequence[int] = ()
        self.won = False
        self.tray = self.area = QRectF(0, 0, 1, 1)
        self._felt, self._colour = felt, colour
        self._slots: list[Spot] = []
        self._swept: list[Piece] = []
        self._on_felt: list[int] = []  # The dice that have a spot there: those last thrown, and any taken back.
        self._spots: dict[int, Spot] = {}
        self._chance = random.Random()  # For looks alone: faces come from the engine.
        self._seed = 0

    @property
    def faces(self) -> list[int]:
        """What the dice show, read from the solids as they lie."""
        return [int(die.solid.labels[die.solid.uppermost(die.resting())].rstrip(".")) for die in self.dice]

    def arrange(self, box: QRectF) -> None:
        dice, pad = self.rules.dice, min(8.0, box.height() / 40)
        cell, columns, rows = grid(box.width() - 2 * pad, 0.3 * box.height(), dice)
        if dice <= 12 and (box.width() - 2 * pad) / dice > 0.55 * cell:
            cell, columns, rows = min(cell, (box.width() - 2 * pad) / dice), dice, 1
        cell = min(cell, 0.19 * box.height()) if box.height() > 250 else cell
        self.tray = QRectF(box.left(), box.top(), box.width(), rows * cell + 2 * pad)
        self.area = box.adjusted(0, self.tray.height() + pad, 0, 0)
        left, radius = (box.center().x() - columns * cell / 2, cell * (0.585 if self.rules.sides == 6 else 0.48))
        places = (divmod(at, columns) for at in range(dice))
        self._slots = [Spot(left + (c + 0.5) * cell, box.top() + pad + (r + 0.5) * cell, radius) for r, c in places]
        self._scatter()
        for at, die in enumerate(self.dice):
            die.spot = self._place(at)

    def throw(self, thrown: Sequence[int], faces: Sequence[int], seconds: float) -> None:
        self.aside = [at for at in self.aside if at not in thrown]
        self._swept = [self.dice[at] for at in thrown if self.dice]
        sweep = _SWEEP * seconds * bool(self._swept)
        for die in self._swept:
            die.opacity = 0
            self._felt.set_moving(die, Fade(), sweep)
        self._on_felt, self._seed = list(thrown), self._chance.getrandbits(32)
        tumbles = self._scatter()
        dice = dict(enumerate(self.dice))
        for at in thrown:
            solid, face = solids.showing(self.rules.sides, faces[at], pips=self.rules.sides == 6)
            degrees = askew(solid, self._chance) if self._spots[at].radius > 10 else 0  # Fewer pictures for a crowd.
            dice[at] = Piece(solid, face, self._colour, self._spots[at], degrees)
            self._felt.set_moving(dice[at], tumbles[at], seconds - sweep, sweep)
        self.dice = [dice[at] for at in range(self.rules.dice)]

    def lay(self, faces: Sequence[int], aside: Sequence[int]) -> None:
        """Put the dice down without throwing them."""
        self.throw(range(len(faces)), faces, 0)
        self.set_aside(aside, 0)

    def set_aside(self, aside: Sequence[int], seconds: float) -> None:
        """Slide dice to the tray, and any others there back to the felt."""
        arriving = sorted(set(aside) - set(self.aside), key=lambda at: self.dice[at].spot.x)  # So that none cross.
        self.aside = [*(at for at in self.aside if at in aside), *arriving]
        if returning := [at for at in range(len(self.dice)) if at not in aside and at not in self._on_felt]:
            self._on_felt += returning
            self._scatter()
        for at, die in enumerate(self.dice):
            if (spot := self._place(at)) != die.spot:
                slide = Slide(die, self._felt.now)
                die.spot, die.degrees = (spot, 0 if at in aside else die.degrees or askew(die.solid, self._chance))
                self._felt.set_moving(die, slide, seconds)

    def celebrate(self, seconds: float) -> None:
        self.won = True
        for at, die in enumerate(sorted(self.dice, key=lambda die: die.spot.x)):
            self._felt.set_moving(die, Hop(), 0.55 * seconds, 0.45 * seconds * at / len(self.dice))

    def draw(self, painter: QPainter) -> None:
        rounded(painter, self.tray, faded(GOLD, 0.22) if self.won else WELL)
        taken = {self._place(at) for at in self.aside if self.dice[at].end <= self._felt.now}
        for x, y, radius in set(self._slots) - taken:
            half = round(radius * (0.66 if self.rules.sides == 6 else 0.8))
            painter.drawPixmap(round(x) - half, round(y) - half, _empty_slot(half, self._felt.devicePixelRatioF()))
        self._felt.draw_dice(painter, [*self._swept, *self.dice])

    def _scatter(self) -> dict[int, Tumble]:
        # A small area gives fewer dice more room. A large one keeps them one size.
        room_for = (
            self.rules.dice
            if self.area.height() > 200 and self.rules.dice <= 20
            else max(len(self._on_felt), -(-self.rules.dice // 2))
        )
        largest = max(0.2 * min(self.area.width(), self.area.height()), min(34.0, self.area.height() / 2.3))
        throws = dict(
            zip(self._on_felt, scatter(self.area, room_for, len(self._on_felt), largest, self._seed), strict=True)
        )
        self._spots = {at: spot for at, (spot, _) in throws.items()}
        return {at: tumble for at, (_, tumble) in throws.items()}

    def _place(self, at: int) -> Spot:
        if at not in self.aside:
            return self._spots[at]
        if not self.rules.splitzi:
            return self._slots[self.aside.index(at)]
        kinds = [(self.dice[die].solid, self.dice[die].face) for die in self.aside]
        own = self.aside.index(at)
        return self._slots[(kinds[own] != kinds[0]) * self.rules.quota + kinds[:own].count(kinds[own])]


@functools.lru_cache(maxsize=16)
def _empty_slot(half: int, ratio: float) -> QPixmap:
    picture = QPixmap(max(1, round(2 * half * ratio)), max(1, round(2 * half * ratio)))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, QRectF(0, 0, 2 * half, 2 * half), _SLOT, 0.3 * half)
    return picture
