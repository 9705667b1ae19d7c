"""The felt on which every roll is laid out, and then sorted into its kind."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from tenzi_gui.state.puzzles.why import Faces, Listing, WhyStep
from tenzi_gui.text.writing import count
from tenzi_gui.ui.dice import solids
from tenzi_gui.ui.dice.felt import CENTRE, GOLD, LEFT, RIGHT, Felt, rounded
from tenzi_gui.ui.dice.painting import IVORY
from tenzi_gui.ui.dice.pictures import resting_picture
from tenzi_gui.ui.theme import Look

SORTING_SECONDS = 3.0

_FLIGHT = 0.25  # The share of the sorting that each roll is on the move.
_LOW, _HIGH = QColor("#cfe6f5"), QColor("#f5b72e")
_INK = QColor("#181c26")

Places = dict[Faces, QRectF]


class SortingTable(Felt):
    """The felt of every roll: d6s as dice, with those set aside in gold, or d20s as squares that show the higher."""

    def __init__(self, look: Look, listing: Listing) -> None:
        super().__init__(look, "Every roll")
        self.listing, self.step = listing, WhyStep.LISTED
        self.listed: Places = {}
        self.sorted: Places = {}
        self._captions: dict[bool, list[tuple[QRectF, str, Qt.AlignmentFlag]]] = {}
        self._pictures: dict[tuple[Faces, bool], QPixmap] = {}
        self._sorted_at = 0.0

    def show_step(self, listing: Listing, step: WhyStep) -> None:
        if listing is not self.listing:
            self.listing = listing
            self.arrange()
        self.step = step
        self._sorted_at = self.now if step is WhyStep.SORTED else -math.inf
        self.setAccessibleDescription(f"{listing.title}. {self._footer()}")
        self.animate(SORTING_SECONDS if step is WhyStep.SORTED else 0)

    def arrange(self) -> None:
        self._arrange_in(self.body)

    def print_rolls(self, painter: QPainter, area: QRectF) -> None:
        """Paint every roll, unsorted, on paper."""
        self._arrange_in(area)
        for box, text, align in self._captions[False]:
            self.write(painter, box, text, align, 0.7, _INK)
        for roll, box in self.listed.items():
            picture = self._picture(roll, once_sorted=False)
            painter.drawPixmap(box, picture, QRectF(picture.rect()))
        self.arrange()

    def _arrange_in(self, area: QRectF) -> None:
        self.listed, self.sorted, self._pictures, self._captions = {}, {}, {}, {False: [], True: []}
        (self._arrange_dice if self.listing.sides == 6 else self._arrange_pairs)(area)

    def draw(self, painter: QPainter) -> None:
        line, progress = self.line, self._progress
        self.draw_heading(painter, self.listing.title)
        for box, text, align in self._captions[progress == 1] if progress in (0, 1) else ():
            self.write(painter, box, text, align, min(1.0, 1.1 * box.height() / line))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for index, roll in enumerate(self.listing.rolls):
            gone = min(1.0, max(0.0, (progress - (1 - _FLIGHT) * index / len(self.listing.rolls)) / _FLIGHT))
            picture = self._picture(roll, once_sorted=gone > 0.5)
            painter.drawPixmap(_between(self.listed[roll], self.sorted[roll], gone), picture, QRectF(picture.rect()))
        self.draw_footer(painter, self._footer(), gold=self.step is WhyStep.ADDED)

    @property
    def _progress(self) -> float:
        if self.step is WhyStep.LISTED:
            return 0.0
        return 1.0 if self.look.reduced_motion else min(1.0, (self.now - self._sorted_at) / SORTING_SECONDS)

    def _footer(self) -> str:
        if self.step is WhyStep.LISTED:
            return "Each is as likely as any other. Press Space to sort them."
        if self.step is WhyStep.SORTED:
            return f"They fall into {len(self.listing.groups)} kinds. Press Space to add them up."
        return self.listing.working()

    def _arrange_dice(self, area: QRectF) -> None:
        """In rows of one width; once sorted, in a band for each kind, under its caption."""
        groups, caption = self.listing.groups, 1.3 * self.line

        def row_height(across: int) -> float:
            rows = sum(math.ceil(len(group.rolls) / across) for group in groups)
            return max(1.0, min(area.width() / across / 3.3, (area.height() - len(groups) * caption) / rows))

        across = max((6, 8, 9, 10, 12, 15, 18, 24), key=row_height)
        height = row_height(across)
        pitch = area.width() / across

        def place(index: int, top: float) -> QRectF:
            left = area.left() + index % across * pitch + (pitch - 2.76 * height) / 2
            return QRectF(left, top + index // across * height, 2.76 * height, 0.92 * height)

        top = area.center().y() - math.ceil(len(self.listing.rolls) / across) * height / 2
        self.listed = {roll: place(index, top) for index, roll in enumerate(self.listing.rolls)}
        top = area.top()
        for group in groups:
            words = f"{group.name}: {count(len(group.rolls), 'roll')}, which set aside {group.value} each"
            self._captions[True].append((QRectF(area.left() + 4, top, area.width(), caption), words, LEFT))
            self.sorted |= {roll: place(index, top + caption) for index, roll in enumerate(group.rolls)}
            top += caption + math.ceil(len(group.rolls) / across) * height

    def _arrange_pairs(self, area: QRectF) -> None:
        """In a square, one die across and the other down; once sorted, in a row for each result."""
        sides, margin = self.listing.sides, 1.6 * self.line
        height = max(1.0, area.height() / (sides + 1))
        width = min(1.6 * height, (area.width() - 2 * margin) / sides)
        left, top = area.center().x() - sides * width / 2, area.top() + height
        for first, second in self.listing.rolls:
            self.listed[first, second] = QRectF(
                left + (second - 1) * width, top + (first - 1) * height, width - 1, height - 1
            )
        for face in range(1, sides + 1):
            self._captions[False].append(
                (QRectF(left + (face - 1) * width, area.top(), width, height), str(face), CENTRE)
            )
            self._captions[False].append(
                (QRectF(left - margin - 4, top + (face - 1) * height, margin, height), str(face), RIGHT)
            )
        width = min(width, (area.width() - 2.4 * margin) / (2 * sides - 1))
        for group in self.listing.groups:
            y = top + (group.value - 1.5) * height
            for index, roll in enumerate(group.rolls):
                self.sorted[roll] = QRectF(area.left() + index * width, y, width - 1, height - 1)
            box = QRectF(area.left() + len(group.rolls) * width + 4, y, 2.4 * margin, height)
            self._captions[True].append((box, count(len(group.rolls), "pair"), LEFT))

    def _picture(self, roll: Faces, *, once_sorted: bool) -> QPixmap:
        if (roll, once_sorted) not in self._pictures:
            box, ratio = (self.sorted if once_sorted else self.listed)[roll], 2 * self.devicePixelRatioF()
            picture = self._pictures[roll, once_sorted] = QPixmap(
                max(1, round(box.width() * ratio)), max(1, round(box.height() * ratio))
            )
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                if self.listing.sides == 6:
                    _paint_dice(painter, QRectF(picture.rect()), roll)
                else:
                    self._paint_pair(painter, QRectF(picture.rect()), roll)
        return self._pictures[roll, once_sorted]

    def _paint_pair(self, painter: QPainter, box: QRectF, roll: Faces) -> None:
        share = (max(roll) - 1) / (self.listing.sides - 1)
        shade = [low + (high - low) * share for low, high in zip(_rgb(_LOW), _rgb(_HIGH), strict=True)]
        rounded(painter, box, QColor.fromRgbF(*shade), 0.15 * box.width())
        font = self.look.font(bold=True)
        font.setPixelSize(max(1, round(min(0.7 * box.height(), 0.64 * box.width()))))
        painter.setFont(font)
        painter.setPen(_INK)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(max(roll)))


def _paint_dice(painter: QPainter, box: QRectF, roll: Faces) -> None:
    matched = max(roll, key=lambda face: (roll.count(face), face))
    for index, face in enumerate(roll):
        colour = GOLD.name() if face == matched else IVORY
        picture = resting_picture(
            solids.die(6, pips=True), face - 1, 0, colour, max(1, round(0.66 * box.height())), 1.0
        )
        centre = QPointF((index + 0.5) * box.width() / len(roll), box.height() / 2)
        painter.drawPixmap(centre - QPointF(picture.width(), picture.height()) / 2, picture)


def _rgb(colour: QColor) -> tuple[float, float, float]:
    return colour.redF(), colour.greenF(), colour.blueF()


def _between(start: QRectF, end: QRectF, share: float) -> QRectF:
    eased = share * share * (3 - 2 * share)
    corner = start.topLeft() + (end.topLeft() - start.topLeft()) * eased
    return QRectF(corner, start.size() + (end.size() - start.size()) * eased)
