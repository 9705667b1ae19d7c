"""The table for death saves, thrown one after another."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tenzi_gui.dnd.death_saves import FATE_NAMES, DeathSaves, DeathStory
from tenzi_gui.dnd.plan import Fate
from tenzi_gui.dnd.simulate.story import Check, Outcome, Swing
from tenzi_gui.rolls.simulate.breakdown import Tray
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.writing import count
from tenzi_gui.ui.dice.cells import Cell, ResultCell
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, RIGHT, Felt
from tenzi_gui.ui.dice.table import DiceTable
from tenzi_gui.ui.dnd.turn.swings import Swings, pieces_for
from tenzi_gui.ui.dnd.turn.wells import boxes_for
from tenzi_gui.ui.theme import DICE_COLOURS, Look

_COLOURS = {Fate.DIES: QColor("#ffa79e"), Fate.STABLE: CHALK, Fate.REVIVES: GOLD}
_MOST_SAVES = 5
_APART_SECONDS = 0.9
_READING_SECONDS = 1.0


class DeathTable(DiceTable[DeathStory]):
    def __init__(self, look: Look) -> None:
        super().__init__(look, "Dice table")
        self.setup = DeathSaves()
        self.swings: Swings | None = None
        self._marks: Sequence[str] = ()
        self.add_wall(_cell, "character")

    def clear(self) -> None:
        super().clear()
        self.swings = None

    def advance(self, tempo: float) -> None:
        assert self.trial
        told = [_told(number, check) for number, check in enumerate(self.trial.story.saves, 1)]
        swings, self._marks = zip(*told, strict=True)
        self.swings = Swings(self, swings, self._marks, DICE_COLOURS[0], self.trial.seed, keeps_secret=True)
        self.arrange()
        seconds = self.swings.throw(tempo, _APART_SECONDS)
        self.after(seconds, self._land)
        self.after(seconds + _READING_SECONDS / tempo, self.rested.emit)

    def arrange(self) -> None:
        if self.swings:
            area = QRectF(self.rect()).adjusted(10, 3.8 * self.line, -10, -10)
            self.swings.arrange(boxes_for(_MOST_SAVES, area, self.line, shape=1.5)[: len(self.swings)])

    def draw(self, painter: QPainter) -> None:
        heading = QRectF(16, 0.35 * self.line, self.width() - 32, 1.7 * self.line)
        self.write(painter, heading, "Death saves", LEFT, 1.35, CHALK, bold=True)
        self.write(painter, QRectF(16, heading.bottom(), heading.width(), 1.4 * self.line), self._score(), LEFT, 1.15)
        if not (self.swings and self.trial):
            self.write(painter, QRectF(self.rect()), "Press Space to roll them, or Run to play on.", CENTRE, 1.2)
            return
        self.swings.draw(painter)
        if self.finished:
            fate = self.trial.story.fate
            self.write(painter, heading, FATE_NAMES[fate], RIGHT, 1.35, _COLOURS[fate], bold=True)

    def _score(self) -> str:
        """The boxes of a character sheet, as they stand after the saves thrown so far."""
        marks = "".join(self._marks[: len(self.swings.done)]) if self.swings else ""
        counts = {
            "Successes": self.setup.successes + marks.count("✓"),
            "Failures": self.setup.failures + marks.count("✗"),
        }
        return "     ".join(f"{name} {('●' * min(3, number)).ljust(3, '○')}" for name, number in counts.items())

    def _land(self) -> None:
        assert self.trial
        self.finished = True
        saves = ", ".join(check.working for check in self.trial.story.saves)
        self.setAccessibleDescription(f"{saves}: {FATE_NAMES[self.trial.story.fate]}")
        self.landed.emit()


def _told(number: int, check: Check) -> tuple[Swing, str]:
    """One save as the table shows it, and its mark."""
    if check.natural == 20:
        outcome, caption, mark = Outcome.CRITICAL, "natural 20 revives", "★"
    elif check.natural == 1:
        outcome, caption, mark = Outcome.FAILED, "natural 1 fails twice", "✗✗"
    elif check.total >= 10:
        outcome, caption, mark = Outcome.SAVED, f"{check.working} succeeds", "✓"
    else:
        outcome, caption, mark = Outcome.FAILED, f"{check.working} fails", "✗"
    return Swing(f"Save {number}", Tray(check.dice, caption), check.total, outcome), mark


def _cell(wall: Felt, trial: Trial[DeathStory]) -> Cell:
    story = trial.story
    counted = [next(die for die in check.dice if not die.dropped) for check in story.saves]
    dice = [piece for die in counted for piece in pieces_for(die, DICE_COLOURS[0])]
    return ResultCell(wall, trial.seed, dice, FATE_NAMES[story.fate], count(len(counted), "save"), _COLOURS[story.fate])
