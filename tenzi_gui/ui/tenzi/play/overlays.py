"""What lies over the felt: the clock, the countdown, the pause and the scoreboard."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.match_state import WINNERS_SECONDS, MatchPhase, MatchState
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, RIGHT, Felt, rounded
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.track import Score
from tenzi_gui.ui.theme import DICE_COLOURS

_VEIL = QColor(4, 20, 13, 150)
_CARD = QColor(10, 36, 25, 250)


class ClockFace(QWidget):
    """The race's time. It is a widget of its own, so that its ticking does not repaint the dice."""

    def __init__(self, felt: Felt) -> None:
        super().__init__(felt)
        self.text = ""
        self._felt = felt
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_time(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._felt.write(painter, QRectF(self.rect()), self.text, RIGHT, 1.4, CHALK, bold=True)


class Overlay(QWidget):
    """A sheet over the lanes for the countdown, the pause and the scoreboard. At other times it is hidden."""

    def __init__(self, felt: Felt, play: MatchState) -> None:
        super().__init__(felt)
        self.confetti: Flourish | None = None
        self._felt, self._play = felt, play
        self._shown: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def showing_scores(self) -> bool:
        return self._play.phase is MatchPhase.SCORES and self._play.seating.is_match

    def refresh(self) -> None:
        """Confetti falls for the winner of a race, and again for the winner of the match."""
        play = self._play
        won_race = play.phase is MatchPhase.WON and play.seating.is_match and len(play.heat.winners) == 1
        won_match = self.showing_scores and play.champion is not None
        shown = (words.call(play), self.showing_scores, won_race)
        if shown != self._shown:
            self._shown = shown
            self.confetti = Flourish(self._felt, "", "", WINNERS_SECONDS) if won_race or won_match else None
            self.setVisible(any(shown))
            self.raise_()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._play.phase in (MatchPhase.PAUSED, MatchPhase.SCORES):
                rounded(painter, whole, _CARD if self.showing_scores else _VEIL)
            if self.showing_scores:
                self._draw_scores(painter, whole)
            elif call := words.call(self._play):
                self._draw_call(painter, whole, call)
            if self.confetti:
                self.confetti.draw(painter, whole)

    def _draw_call(self, painter: QPainter, whole: QRectF, call: str) -> None:
        felt = self._felt
        size = min(6.0 if call.isdecimal() else 3.0, whole.height() / felt.line / 2.5)
        height = 1.5 * size * felt.line
        badge = QRectF(0, 0, max(height, felt.width_of(call, size, bold=True) + 0.5 * height), height)
        badge.moveCenter(whole.center())
        rounded(painter, badge, _CARD, height / 2)
        felt.write(painter, badge, call, CENTRE, size, GOLD, bold=True)

    def _draw_scores(self, painter: QPainter, whole: QRectF) -> None:
        felt, lines = self._felt, words.scoreboard(self._play)
        title_lines, row_lines = 4.2, 2.9
        wanted = title_lines + row_lines * len(lines) + 0.6
        scale = min(1.2, (whole.height() - 8) / felt.line / wanted, whole.width() / felt.line / 27)
        unit = scale * felt.line
        card = QRectF(0, 0, min(whole.width() - 16, 34 * unit), wanted * unit)
        card.moveCenter(whole.center())
        inner = card.adjusted(unit, 0, -unit, 0)
        title = QRectF(inner.left(), inner.top() + 0.5 * unit, inner.width(), 2.4 * unit)
        felt.write(painter, title, words.verdict(self._play), CENTRE, 1.8 * scale, GOLD, bold=True)
        if any(line.chance for line in lines):
            caption = QRectF(inner.left(), title.bottom(), inner.width(), 1.2 * unit)
            felt.write(painter, caption, "chance of the match", RIGHT, 0.85 * scale)
        for place, line in enumerate(lines):
            top = inner.top() + (title_lines + place * row_lines) * unit
            self._draw_score_line(painter, QRectF(inner.left(), top, inner.width(), 2.4 * unit), line, scale)

    def _draw_score_line(self, painter: QPainter, box: QRectF, line: words.ScoreLine, scale: float) -> None:
        felt, unit = self._felt, scale * self._felt.line
        height = box.height() / len(line.colours)
        for place, colour in enumerate(line.colours):
            stripe = QRectF(box.left(), box.top() + place * height, 0.4 * unit, height)
            rounded(painter, stripe, QColor(DICE_COLOURS[colour]), 2)
        upper = box.adjusted(0.9 * unit, 0, 0, -1.1 * unit)
        lower = box.adjusted(0.9 * unit, 1.3 * unit, 0, 0)
        if line.chance:
            felt.write(painter, upper, line.chance, RIGHT, 1.2 * scale, CHALK)
            upper.setRight(upper.right() - felt.width_of(">99% ", 1.2 * scale) - 0.5 * unit)
        score = Score(felt, line.wins, self._play.seating.first_to, 1.2 * scale)
        score.draw(painter, upper)
        felt.write(painter, upper.adjusted(0, 0, -score.width - 6, 0), line.name, LEFT, 1.25 * scale, CHALK, bold=True)
        used = min(felt.width_of(line.result, 0.95 * scale), 0.5 * lower.width() if line.honour else lower.width())
        felt.write(painter, lower.adjusted(0, 0, used - lower.width(), 0), line.result, LEFT, 0.95 * scale)
        felt.write(
            painter, lower.adjusted(used + 0.6 * unit, 0, 0, 0), line.honour, LEFT, 0.95 * scale, GOLD, bold=True
        )
