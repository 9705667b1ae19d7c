"""The table for a turn, thrown attack by attack; and for a fight, round by round."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.simulate.story import FightStory, SwingOutcome, TurnStory
from tenzi_gui.state.dnd.turn.runs import Story
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.writing import count
from tenzi_gui.ui.dice.cells import Cell, ResultCell
from tenzi_gui.ui.dice.felt import CHALK, GOLD, LEFT, WELL, Felt, rounded
from tenzi_gui.ui.dice.pieces import Paints
from tenzi_gui.ui.dice.table import DiceTable
from tenzi_gui.ui.dnd.turn.swings import Swings, boxes_for
from tenzi_gui.ui.theme import DICE_COLOURS, Look

_APART_SECONDS = 1.1
_ALL_STARTED_SECONDS = 4.0
_READING_SECONDS = 1.0
_HIT_POINTS = QColor("#ff8a7e")
_LANDED = (SwingOutcome.HIT, SwingOutcome.CRITICAL)


class TurnTable(DiceTable[Story]):
    """The table for turns and fights. Each roll of it is one whole turn, which in a fight is one round."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, "Dice table")
        self.title, self.noun, self.colour = "", "turn", DICE_COLOURS[0]
        self.rows: Sequence[Row] = ()
        self.swings: Swings | None = None
        self.round = 0
        self._paints = Paints(self.colour)
        self._many = self.add_wall(self._cell, self.noun)

    def introduce(self, title: str, rows: Sequence[Row], noun: str, colour: str) -> None:
        if (rows, colour) != (self.rows, self.colour):  # A build's dice keep their colours from turn to turn.
            self._paints = Paints(colour)
        self.title, self.rows, self.noun, self.colour = title, rows, noun, colour
        self._many.noun, self._many.subject = noun, title
        self._describe()

    @property
    def headline(self) -> str:
        """The damage so far; or in a fight, how the target stands."""
        if not self.trial:
            return ""
        story = self.trial.story
        if isinstance(story, FightStory):
            return (
                f"Dropped in {count(story.rounds, 'round')}" if self.finished else f"{self._hp_left(story):,} HP left"
            )
        done = self.swings.done if self.swings else []
        unsure = any(swing.outcome is SwingOutcome.UNKNOWN for swing in done)
        return f"{'up to ' if unsure else ''}{sum(swing.dealt for swing in done):,} damage" if done else ""

    def begin(self, trial: Trial[Story]) -> None:
        super().begin(trial)
        self.round, self.swings = 0, None
        self._describe()

    def clear(self) -> None:
        super().clear()
        self.round, self.swings = 0, None
        self._describe()

    def advance(self, tempo: float) -> None:
        swings = self._next_round()
        apart = min(_APART_SECONDS, _ALL_STARTED_SECONDS / max(1, len(swings.wells)))
        seconds = swings.throw(tempo, apart)
        self.after(seconds, self._end_round)
        self.after(seconds + _READING_SECONDS / tempo, self.rested.emit)

    def conclude(self) -> None:
        self.round = len(self._turns) - 1
        self.advance(2.0)

    def arrange(self) -> None:
        if self.swings:
            self.swings.arrange(boxes_for(len(self.swings.wells), self._area, self.line))

    def chip_origin(self) -> QPointF:
        return QPointF(self.width() + self.line, 1.2 * self.line)

    def draw(self, painter: QPainter) -> None:
        self.draw_heading(painter, self._heading, self.headline, result=GOLD)
        self.draw_footer(painter, self._prompt, self.role_tag)
        if self.trial and isinstance(story := self.trial.story, FightStory):
            bar = QRectF(self.body.left(), self.body.top(), self.body.width(), 5)
            rounded(painter, bar, WELL, 2.5)
            bar.setWidth(bar.width() * self._hp_left(story) / story.hp)
            rounded(painter, bar, _HIT_POINTS, 2.5)
        if self.swings:
            for well in self.swings.wells:
                well.draw(painter)
        else:
            self._draw_rows(painter)

    @property
    def _turns(self) -> Sequence[TurnStory]:
        if not self.trial:
            return ()
        story = self.trial.story
        return story.turns if isinstance(story, FightStory) else (story,)

    @property
    def _area(self) -> QRectF:
        under_bar = 9 if self.trial and isinstance(self.trial.story, FightStory) else 0
        return self.body.adjusted(0, under_bar, 0, 0)

    @property
    def _heading(self) -> str:
        if not self.trial:
            return self.title
        in_round = f", round {self.round}" if isinstance(self.trial.story, FightStory) and self.round else ""
        return f"{self.title} · {self.trial.title(self.noun).lower()}{in_round}"

    @property
    def _prompt(self) -> str:
        story = self.trial.story if self.trial else None
        if isinstance(story, FightStory) and not self.finished:
            return "Press Space for the next round."
        if isinstance(story, FightStory) and story.rounds > self.round:
            return f"The rounds after {self.round} are not shown."
        return f"Press Space to roll a {self.noun}."

    def _next_round(self) -> Swings:
        assert self.trial
        told = self._turns[self.round].swings
        self.round += 1
        figures = [f"{swing.dealt:,}" for swing in told]
        self.swings = Swings(self, told, figures, self._paints, self.trial.seed + 100 * self.round)
        self.arrange()
        return self.swings

    def _end_round(self) -> None:
        self.finished = self.round == len(self._turns)
        self._describe()
        if self.finished:
            self.landed.emit()

    def _hp_left(self, fight: FightStory) -> int:
        if self.finished:
            return 0
        before = sum(turn.total for turn in fight.turns[: max(0, self.round - 1)])
        return max(0, fight.hp - before - sum(swing.dealt for swing in (self.swings.done if self.swings else ())))

    def _draw_rows(self, painter: QPainter) -> None:
        """Before any dice are thrown, the wells read the turn back."""
        for row, box in zip(self.rows, boxes_for(len(self.rows), self._area, self.line), strict=True):
            rounded(painter, box, WELL, 8)
            line = min(1.7 * self.line, box.height() / 2)
            words = QRectF(box.left() + 10, box.center().y() - line, box.width() - 20, line)
            size = min(1.2, 0.9 * line / self.line)
            self.write(painter, words, row.title, LEFT, size, CHALK, bold=True)
            self.write(painter, words.translated(0, line), row.as_line(), LEFT, size)

    def _describe(self) -> None:
        told = [swing.in_words() for swing in self.swings.done] if self.swings else []
        self.setAccessibleDescription(" ".join((f"{self.title}.", *told, self.headline)).strip())
        self.update()

    def _cell(self, wall: Felt, trial: Trial[Story]) -> Cell:
        """A turn shows the d20 that counted for each attack, and a fight those of its last round told."""
        story = trial.story
        turn = story.turns[-1] if isinstance(story, FightStory) else story
        dice = []
        for swing in turn.swings:
            dice += self._paints.pieces_of(
                swing.d20.dropped_if(swing.outcome in (SwingOutcome.MISS, SwingOutcome.SAVED))
            )
        if isinstance(story, FightStory):
            return ResultCell(wall, trial.seed, dice, f"{story.rounds:,}", "round" if story.rounds == 1 else "rounds")
        critical = any(swing.outcome is SwingOutcome.CRITICAL for swing in turn.swings)
        return ResultCell(wall, trial.seed, dice, f"{turn.total:,}", _summary(turn), GOLD if critical else CHALK)


def _summary(turn: TurnStory) -> str:
    outcomes = [swing.outcome for swing in turn.swings]
    if SwingOutcome.CRITICAL in outcomes:
        return count(outcomes.count(SwingOutcome.CRITICAL), "critical")
    if outcomes and all(outcome in (*_LANDED, SwingOutcome.MISS) for outcome in outcomes):
        hits = outcomes.count(SwingOutcome.HIT)
        return count(hits, "hit") if hits else "missed"
    return "saved" if outcomes == [SwingOutcome.SAVED] else "damage"
