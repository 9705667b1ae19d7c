"""The table of the Real dice page: a column for each value, in which the results stack up."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from tenzi_gui.engine.series import Bins, Series, View
from tenzi_gui.engine.stats.fit.fair_sets import FairSet
from tenzi_gui.engine.tally import Tally
from tenzi_gui.files.result_sets import NamedSet
from tenzi_gui.state.real_dice.fit_test import FitTest
from tenzi_gui.state.run.stage import Role
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice import solids
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, SOFT_CHALK, WELL, rounded
from tenzi_gui.ui.dice.motion import Hop, Piece, Spot
from tenzi_gui.ui.dice.pictures import flat_die
from tenzi_gui.ui.dice.table import DiceTable
from tenzi_gui.ui.real_dice.stacks import Stacks, columns_for, counted_in, expected_in_words
from tenzi_gui.ui.real_dice.tray import EntryStrip

_RED, _PURPLE = "#d4483f", "#7a5fe0"
_HOVER = QColor(255, 255, 255, 26)
_MARGIN = 14
_NARROWEST_FOR_A_DIE = 24
_LEGIBLE = 11  # The smallest die whose face can be read, in pixels.
_DROP_SECONDS = 0.3
_HOP_SECONDS = 0.45


class ResultsTable(DiceTable[FairSet]):
    """The felt on which results stack up. A click on a column adds one.

    A simulated set that is stepped through is outlined over the real one.
    """

    roll_seconds = 0.8

    def __init__(self, context: AppContext, fit_test: FitTest, paste: Callable[[], None]) -> None:
        super().__init__(context.look, "Your results")
        self._context, self._fit_test, self._result_sets = context, fit_test, fit_test.result_sets
        self.tray = EntryStrip(context, fit_test, paste)
        self.tray.setParent(self)
        self.setMouseTracking(True)
        self.setMinimumSize(400, 220)
        self.stacks: Stacks | None = None
        self._shown: NamedSet | None = None
        self._series = Series("", Tally(), None)
        self._counts: list[int] = []
        self._expected: list[float] = []
        self._fair_counts: list[int] = []
        self._sorted: list[int] = []  # The results, if they are few enough to be drawn one by one.
        self._wells = QRectF()
        self._keys: list[Piece] = []
        self._hovered: int | None = None
        self._dropped: tuple[int, float] | None = None  # The column of the latest result, and when it came.

    @property
    def fair_set(self) -> FairSet | None:
        """The simulated set on show. Those of the run that starts by itself are not, since no one asked for them."""
        if not (self.trial and self._fit_test.simulating):
            return None
        return self.trial.story if self.trial.role is Role.NEXT or self._context.pace.running else None

    @property
    def hint(self) -> str:
        """The line at the top right, which says what is happening or what to do."""
        current = self._result_sets.current
        if self.trial and (fair := self.fair_set):
            return f"Outlined: simulated {self.trial.title('set').lower()}, unevenness {fair.chi_square:,.1f}"
        if self._result_sets.is_mystery:
            return "Revealed" if self._result_sets.mystery.revealed else "Fair or loaded? Roll it, then decide"
        if current.credit:
            return current.credit
        how = "click or type" if self._clickable else "type"
        if current.should_be.game:
            return f"Play a game, and {how} its result"
        return f"Roll your {'die' if current.should_be.subject.one_die else 'dice'}, and {how} what you get"

    def show_results(self, series: Series) -> None:
        before, current = self._shown, self._result_sets.current
        self._shown, self._series = current, series
        had_focus = self.hasFocus()
        self.setFocusProxy(None if self._result_sets.is_mystery else self.tray.box)  # type: ignore[arg-type]
        self.tray.refresh()
        if had_focus:
            self.setFocus()
        self.arrange()
        one_more = before and before.id == current.id and len(current.results.rolls) == len(before.results.rolls) + 1
        if one_more and self.stacks and (column := self.stacks.column_of(current.results.rolls[-1])) is not None:
            self._dropped = (column, self.now)
            self.animate(_DROP_SECONDS)
            if self._keys:
                self.set_moving(self._keys[column], Hop(), _HOP_SECONDS)
        self.setAccessibleDescription(f"{self._title}. {self.hint}.")
        self.update()

    def advance(self, tempo: float) -> None:
        self.conclude()
        self.after(0, self.landed.emit)
        self.after(self.roll_seconds / tempo, self.rested.emit)

    def conclude(self) -> None:
        self.finished = True
        self.arrange()
        self.update()

    def clear(self) -> None:
        super().clear()
        self.arrange()

    def arrange(self) -> None:
        tray_height = self.tray.sizeHint().height()
        inside = QRectF(self.rect()).adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN)
        self.tray.setGeometry(inside.adjusted(0, inside.height() - tray_height, 0, 0).toRect())
        self._wells = inside.adjusted(0, 3.9 * self.line, 0, -tray_height - 8)
        bins = columns_for(self._series.tally, self._fit_test.exact, self._wells.width())
        if not bins or self._wells.height() < 20:
            self.stacks, self._keys = None, []
            return
        series = self._series
        chances = series.exact_chances(bins, View.EXACTLY)
        self._counts = series.simulated_counts(bins, View.EXACTLY).tolist()
        self._expected = [] if chances is None else (chances * series.tally.trials).tolist()
        radius = self._key_radius(bins)
        foot = 2.9 * radius if radius else 1.5 * self.line
        area = self._wells.adjusted(0, 1.5 * self.line, 0, -foot)
        area.setHeight(max(1.0, area.height()))
        self._fair_counts = counted_in(bins, self.fair_set.counts if self.fair_set else {})
        tallest = max(*self._counts, *self._expected, *self._fair_counts)
        self.stacks = Stacks.fitted(bins, area, tallest, series.tally.trials)
        self._sorted = sorted(self._result_sets.current.results.values.tolist()) if self.stacks.abreast else []
        self._place_keys(self.stacks, radius, self._wells.bottom() - foot / 2)

    def draw(self, painter: QPainter) -> None:
        self.draw_heading(painter, self._title, self.hint)
        rounded(painter, QRectF(self.tray.geometry()), WELL, 8)
        if not (stacks := self.stacks):
            return
        self._draw_wells(painter, stacks)
        key = self.heading_box.translated(0, 1.55 * self.line)
        if stacks.abreast:  # The line runs behind dice, which it would strike out, but in front of solid stacks.
            self._draw_expected(painter, stacks, key)
        for column in range(stacks.bins.count):
            self._draw_stack(painter, stacks, column)
        if not stacks.abreast:
            self._draw_expected(painter, stacks, key)
        self._draw_fair_set(painter, stacks)
        self._draw_counts(painter, stacks)
        self._draw_foot(painter, stacks)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._column_under(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        column = self._column_under(event.position())
        if event.button() != Qt.MouseButton.LeftButton or not self.stacks or column is None:
            return
        try:
            self._fit_test.enter(self.stacks.bins.low + column)
        except InputError as error:
            self._context.notify(str(error))

    @property
    def _title(self) -> str:
        current = self._result_sets.current
        return count(current.results.size, current.should_be.subject.trial)

    @property
    def _colour(self) -> str:
        return _PURPLE if self._result_sets.is_mystery else _RED

    @property
    def _clickable(self) -> bool:
        rolled_by_user = not (self._result_sets.is_mystery or self._result_sets.current.credit)
        return rolled_by_user and self.stacks is not None and self.stacks.bins.width == 1

    def _key_radius(self, bins: Bins) -> float:
        """The size of the dice that stand under the columns; 0 where there are numbers instead."""
        sides, pitch = self._result_sets.current.should_be.sides, self._wells.width() / bins.count
        if sides not in solids.REAL_DICE or (bins.low, bins.count) != (1, sides) or pitch < _NARROWEST_FOR_A_DIE:
            return 0
        return min(0.46 * pitch, 0.085 * self._wells.height() + 4, 2.4 * self.line)

    def _place_keys(self, stacks: Stacks, radius: float, y: float) -> None:
        sides = stacks.bins.count if radius else 0
        if len(self._keys) != sides:
            self._keys = [
                Piece(*solids.showing(sides, face + 1, pips=sides == 6), "", Spot(0, 0, 1)) for face in range(sides)
            ]
        for column, key in enumerate(self._keys):
            key.spot, key.colour = Spot(stacks.centre(column), y, radius), self._colour

    def _column_under(self, position: QPointF) -> int | None:
        inside = self.stacks and self._clickable and self._wells.contains(position)
        return self.stacks.column_at(position.x()) if self.stacks and inside else None

    def _hover(self, column: int | None) -> None:
        if column != self._hovered:
            self._hovered = column
            self.setCursor(Qt.CursorShape.ArrowCursor if column is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _draw_wells(self, painter: QPainter, stacks: Stacks) -> None:
        gap = min(3.0, 0.06 * stacks.pitch)
        for column in range(stacks.bins.count):
            left = stacks.centre(column) - stacks.pitch / 2
            well = QRectF(left + gap, self._wells.top(), stacks.pitch - 2 * gap, self._wells.height())
            rounded(painter, well, _HOVER if column == self._hovered else WELL, min(8, stacks.pitch / 4))

    def _draw_stack(self, painter: QPainter, stacks: Stacks, column: int) -> None:
        times = self._counts[column]
        if not stacks.abreast:
            rounded(painter, stacks.bar(column, times), QColor(self._colour), 3)
            return
        colour = QColor(self._colour).rgba()
        first = int(self._series.tally.count_below(stacks.bins.firsts[column]))
        for index, value in enumerate(self._sorted[first : first + times]):
            face = str(value) if stacks.size >= _LEGIBLE else ""
            picture = flat_die(face, len(self._keys) == 6, colour, int(0.92 * stacks.size), self.devicePixelRatioF())
            corner = stacks.corner(column, index) + QPointF(0.04, 0.04) * stacks.size
            if index == times - 1 and self._dropped and self._dropped[0] == column and not self.look.reduced_motion:
                fallen = min(1.0, (self.now - self._dropped[1]) / _DROP_SECONDS) ** 2
                corner.setY(self._wells.top() + (corner.y() - self._wells.top()) * fallen)
            painter.drawPixmap(corner, picture)

    def _draw_fair_set(self, painter: QPainter, stacks: Stacks) -> None:
        painter.setPen(QPen(CHALK, 1.5))
        painter.setBrush(_HOVER)
        for column, times in enumerate(self._fair_counts):
            top = stacks.level(times)
            if times:
                width = 0.84 * stacks.pitch
                outline = QRectF(stacks.centre(column) - width / 2, top, width, stacks.area.bottom() - top)
                painter.drawRoundedRect(outline, 3, 3)

    def _draw_expected(self, painter: QPainter, stacks: Stacks, key: QRectF) -> None:
        if not any(self._expected):
            return
        painter.setPen(QPen(GOLD, 1.5, Qt.PenStyle.DashLine if stacks.pitch > 20 else Qt.PenStyle.SolidLine))
        for column, expected in enumerate(self._expected):
            x, y = stacks.centre(column), stacks.level(expected)
            if expected:
                painter.drawLine(QPointF(x - stacks.pitch / 2, y), QPointF(x + stacks.pitch / 2, y))
        painter.setPen(QPen(GOLD, 1.5, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(key.left(), key.center().y()), QPointF(key.left() + 22, key.center().y()))
        words = expected_in_words(self._result_sets.current.should_be.subject.fair, self._expected)
        self.write(painter, key.adjusted(30, 0, 0, 0), words, LEFT, 0.9, GOLD)

    def _draw_counts(self, painter: QPainter, stacks: Stacks) -> None:
        """Each count stands over its stack, and clear of the expected line."""
        sign = "×" if stacks.abreast and len(self._keys) != 6 else ""  # Or it would pass for another numbered die.
        widest = f"{sign}{max(self._counts):,}"
        size = next((size for size in (1.25, 0.9, 0.75) if self.width_of(widest, size, bold=True) < stacks.pitch), 0)
        height = size * self.line
        for column, times in enumerate(self._counts):
            if not (size and times):
                continue
            bottom = stacks.top(times) - 2
            if self._expected and bottom - height < stacks.level(self._expected[column]) < bottom:
                bottom = stacks.level(self._expected[column]) - 1
            box = QRectF(stacks.centre(column) - stacks.pitch, bottom - height, 2 * stacks.pitch, height)
            self.write(painter, box, f"{sign}{times:,}", CENTRE, size, CHALK, bold=True)

    def _draw_foot(self, painter: QPainter, stacks: Stacks) -> None:
        if self._keys:
            self.draw_dice(painter, self._keys)
            return
        bins, results = stacks.bins, self._result_sets.current.results
        names = {column: bins.name(column) for column in range(bins.count)}
        if bins.width == 1 and results.ceiling is not None and (last := stacks.column_of(results.ceiling)) is not None:
            names[last] += "+"
        longest = max(names.values(), key=len)
        size = 1.15 if self.width_of(longest, 1.15, bold=True) + 8 < stacks.pitch else 0.9
        width = self.width_of(longest, size) + 2
        if width > stacks.pitch:
            every = math.ceil(width / stacks.pitch)
            names = {column: name for column, name in names.items() if column % every == 0}
        if self._hovered is not None and self._hovered < bins.count:
            clear = math.ceil(width / stacks.pitch)
            names = {column: name for column, name in names.items() if abs(column - self._hovered) >= clear}
            names[self._hovered] = bins.name(self._hovered)
        for column, name in names.items():
            box = QRectF(stacks.centre(column) - width, stacks.area.bottom(), 2 * width, 1.5 * self.line)
            hovered = column == self._hovered
            self.write(painter, box, name, CENTRE, size, GOLD if hovered else SOFT_CHALK, bold=hovered)
