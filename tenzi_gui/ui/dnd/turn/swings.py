"""Throws and draws the attacks of one turn on a felt, one after another."""

import functools
import random
from collections.abc import Sequence
from enum import IntEnum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tenzi_gui.dnd.simulate.story import Outcome, Swing
from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.simulate.breakdown import ShownDie, Tray
from tenzi_gui.ui.dice.felt import CHALK, GOLD, LEFT, RIGHT, SOFT_CHALK, WELL, Felt, rounded
from tenzi_gui.ui.dice.motion import Piece, Slide, Spin, Spot, askew
from tenzi_gui.ui.dnd.trays import faces_of
from tenzi_gui.ui.dnd.turn.wells import Group, Room, Well, lay_out

THROW_SECONDS = 0.55
SLIDE_SECONDS = 0.2

_MOST_DICE = 72
_MOST_IN_A_TRAY = 24
_EXTRA = "#f4ecdc"
_DROPPED = "#6b7a75"
_MISSED = QColor("#ffa79e")


class _Stage(IntEnum):
    WAITING = 0
    CHECK_THROWN = 1
    JUDGED = 2
    DAMAGE_THROWN = 3
    DONE = 4


def pieces_for(die: ShownDie, colour: str, face: int | None = None) -> list[Piece]:
    """The solids that show a die: two for a percentile die, and otherwise one."""
    shown = faces_of(die.die, die.face if face is None else face)
    return [Piece(solid, up, colour, Spot(0, 0, 1), askew(solid, random.Random(up))) for solid, up in shown]


class _Thrown:
    """One attack's dice, tray by tray with the d20s first, and how far it has got."""

    def __init__(self, swing: Swing, colour: str, most_dice: int) -> None:
        self.swing = swing
        self.stage = _Stage.WAITING
        self.trays: list[Tray] = [swing.check, *swing.damage]
        self.dice: list[list[tuple[ShownDie, Piece]]] = []
        self.captions: list[str] = []
        for index, tray in enumerate(self.trays):
            tint = _EXTRA if index > 1 else colour
            shown = tray.dice[: most_dice if index else _MOST_IN_A_TRAY]
            self.dice.append([(die, piece) for die in shown for piece in pieces_for(die, tint)])
            hidden = len(tray.dice) - len(shown)
            self.captions.append(
                f"{tray.caption} ({len(shown)} of {len(tray.dice):,} dice)" if hidden else tray.caption
            )

    def pieces(self, trays: slice) -> list[Piece]:
        return [piece for tray in self.dice[trays] for _, piece in tray]


_CHECK, _DAMAGE = slice(0, 1), slice(1, None)


class Swings:
    """``figures`` are the large words at the right of each well, such as its damage.

    If it ``keeps_secret`` how many there will be, a well appears only as its dice are thrown.
    """

    def __init__(
        self,
        felt: Felt,
        swings: Sequence[Swing],
        figures: Sequence[str],
        colour: str,
        seed: int,
        *,
        keeps_secret: bool = False,
    ) -> None:
        most = _MOST_IN_A_TRAY
        while most > 2 and sum(min(most, len(tray.dice)) for swing in swings for tray in swing.damage) > _MOST_DICE:
            most -= 1
        self.wells: list[Well] = []
        self._thrown = [_Thrown(swing, colour, most) for swing in swings]
        self._felt, self._figures, self._seed = felt, figures, seed
        self._keeps_secret = keeps_secret
        self._chance = random.Random(seed)

    def __len__(self) -> int:
        return len(self._thrown)

    @property
    def done(self) -> list[Swing]:
        return [thrown.swing for thrown in self._thrown if thrown.stage is _Stage.DONE]

    @property
    def pieces(self) -> list[Piece]:
        """The dice that have been thrown so far."""
        checks = [thrown.pieces(_CHECK) for thrown in self._thrown if thrown.stage >= _Stage.CHECK_THROWN]
        damage = [thrown.pieces(_DAMAGE) for thrown in self._thrown if thrown.stage >= _Stage.DAMAGE_THROWN]
        return [piece for pieces in (*checks, *damage) for piece in pieces]

    def arrange(self, boxes: Sequence[QRectF]) -> None:
        """Put each attack in a box. Dice in flight come to rest."""
        felt = self._felt
        groups = [
            [Group(len(dice), felt.width_of(text) + 6) for dice, text in zip(thrown.dice, thrown.captions, strict=True)]
            for thrown in self._thrown
        ]
        figure_width = max(felt.width_of(figure, 2, bold=True) for figure in ("00", *self._figures)) + 4
        name_width = max((felt.width_of(thrown.swing.name) + 4 for thrown in self._thrown), default=0)
        self.wells = lay_out(groups, boxes, felt.line, figure_width, name_width)
        for index, thrown in enumerate(self._thrown):
            for piece in thrown.pieces(slice(None)):
                piece.motion = None
            self._line_up(index, slice(None), 0)

    def throw(self, tempo: float, apart: float) -> float:
        """Start an attack every ``apart`` seconds, all ``tempo`` times faster. Returns how long that will take."""
        throw, slide, end = THROW_SECONDS / tempo, SLIDE_SECONDS / tempo, 0.0
        for index, thrown in enumerate(self._thrown):
            steps = [(self._throw_check, throw)]
            if any(map(_was_a_natural_one, thrown.swing.check.dice)):
                steps.append((self._reroll, throw))
            steps.append((self._judge, slide))
            if thrown.pieces(_DAMAGE):
                steps += [(self._throw_damage, throw), (self._finish, slide)]
            else:
                steps.append((self._finish, 0))
            time = index * apart / tempo
            for step, seconds in steps:
                self._felt.after(time, functools.partial(step, index, seconds))
                time += seconds
            end = max(end, time)
        return end

    def draw(self, painter: QPainter) -> None:
        for thrown, well, figure in zip(self._thrown, self.wells, self._figures, strict=True):
            if thrown.stage is _Stage.WAITING and self._keeps_secret:
                continue
            rounded(painter, well.box, WELL, 8)
            if thrown.stage >= _Stage.JUDGED and thrown.swing.outcome is Outcome.CRITICAL:
                painter.setPen(QPen(GOLD, 1.5))
                painter.setBrush(QColor(255, 212, 94, 22))
                painter.drawRoundedRect(well.box, 8, 8)
            self._write(painter, thrown, well, figure)
        self._felt.draw_dice(painter, self.pieces)

    def _throw_check(self, index: int, seconds: float) -> None:
        thrown, well = self._thrown[index], self.wells[index]
        thrown.stage = _Stage.CHECK_THROWN
        for die, piece in thrown.dice[0]:
            if _was_a_natural_one(die):
                piece.face = pieces_for(die, piece.colour, 1)[0].face
        self._throw(thrown.pieces(_CHECK), well.check_area | well.damage_area, 2 * index, seconds)

    def _reroll(self, index: int, seconds: float) -> None:
        for die, piece in self._thrown[index].dice[0]:
            if _was_a_natural_one(die):
                piece.face = pieces_for(die, piece.colour)[0].face
                self._felt.set_moving(piece, Spin(self._chance), seconds)

    def _judge(self, index: int, seconds: float) -> None:
        self._thrown[index].stage = _Stage.JUDGED
        self._grey_dropped(index, _CHECK)
        self._line_up(index, _CHECK, seconds)

    def _throw_damage(self, index: int, seconds: float) -> None:
        thrown = self._thrown[index]
        thrown.stage = _Stage.DAMAGE_THROWN
        self._throw(thrown.pieces(_DAMAGE), self.wells[index].damage_area, 2 * index + 1, seconds)

    def _finish(self, index: int, seconds: float) -> None:
        self._thrown[index].stage = _Stage.DONE
        self._grey_dropped(index, _DAMAGE)
        self._line_up(index, _DAMAGE, seconds)

    def _throw(self, pieces: Sequence[Piece], area: QRectF, number: int, seconds: float) -> None:
        self._felt.throw(pieces, area, min(piece.spot.radius for piece in pieces), self._seed + number, seconds)

    def _grey_dropped(self, index: int, trays: slice) -> None:
        for tray in self._thrown[index].dice[trays]:
            for piece in (piece for die, piece in tray if die.dropped):
                piece.colour, piece.opacity = _DROPPED, 0.75

    def _line_up(self, index: int, trays: slice, seconds: float) -> None:
        """Slide dice from where they stopped to their places above their captions."""
        spots = [spot for tray in self.wells[index].spots[trays] for spot in tray]
        for piece, spot in zip(self._thrown[index].pieces(trays), spots, strict=True):
            slide = Slide(piece, self._felt.now)
            piece.spot = spot
            if seconds:
                self._felt.set_moving(piece, slide, seconds)

    def _write(self, painter: QPainter, thrown: _Thrown, well: Well, figure: str) -> None:
        felt, swing = self._felt, thrown.swing
        judged, done = thrown.stage >= _Stage.JUDGED, thrown.stage is _Stage.DONE
        colours = {Outcome.CRITICAL: GOLD, Outcome.MISS: _MISSED}
        verdict_colour = colours.get(swing.outcome, SOFT_CHALK)
        roomy = well.room is Room.ROOMY
        size = 1.0 if roomy else min(0.88, well.title.height() / felt.line)
        aside, aside_colour = "", SOFT_CHALK
        if roomy and done:
            aside = swing.note
        elif well.room is Room.COMPACT and judged:
            aside, aside_colour = swing.verdict, verdict_colour
        aside_width = min(felt.width_of(aside, size), 0.55 * well.title.width()) if aside else 0
        title_box = well.title.adjusted(0, 0, -aside_width - 4, 0)
        fits = felt.width_of(swing.title, size, bold=roomy) < title_box.width()
        title = swing.title if fits and thrown.stage is not _Stage.WAITING else swing.name
        felt.write(painter, title_box, title, LEFT, size, CHALK, bold=roomy)
        felt.write(painter, well.title.adjusted(title_box.width(), 0, 0, 0), aside, RIGHT, size, aside_colour)
        if roomy and judged:
            fits = felt.width_of(thrown.captions[0]) <= well.captions[0].width()
            felt.write(
                painter, well.captions[0], thrown.captions[0] if fits else swing.verdict, LEFT, 1, verdict_colour
            )
        if roomy and done:
            for box, caption in zip(well.captions[1:], thrown.captions[1:], strict=True):
                felt.write(painter, box, caption)
        if done:
            large = min(2.0 if roomy else 1.4, well.figure.height() / felt.line)
            felt.write(painter, well.figure, figure, RIGHT, large, SOFT_CHALK if figure == "0" else CHALK, bold=True)


def _was_a_natural_one(die: ShownDie) -> bool:
    """Whether this is a d20 that showed 1, and was rerolled."""
    return die.die == tree.D20.die and die.replaced == (1,)
