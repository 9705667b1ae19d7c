"""The table for one game."""

from PySide6.QtGui import QKeyEvent, QPainter

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.run.stage import Role, Trial
from tenzi_gui.state.tenzi.lane_words import shout
from tenzi_gui.state.tenzi.watch import WatchState
from tenzi_gui.tenzi.advice import Outlook, held_in_words, outlook, progress
from tenzi_gui.tenzi.games import GameMeasure
from tenzi_gui.tenzi.replay import PlayedGame, PlayedRoll
from tenzi_gui.tenzi.rules import Held, Rules
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice.cells import Cell
from tenzi_gui.ui.dice.felt import Felt
from tenzi_gui.ui.dice.painting import IVORY
from tenzi_gui.ui.dice.table import THROW_SECONDS, DiceTable
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.game_cell import GameCell, first_roll_cell
from tenzi_gui.ui.tenzi.lane import Lane
from tenzi_gui.ui.tenzi.trail import Trail

SLIDE_SECONDS = 0.32
FLOURISH_SECONDS = 1.3

_LOOK_SECONDS = 0.28
_SHORTEST_FLOURISH = 0.9
_CROWD = 30  # With more dice than this, no more than four tables can be made out.


class GameTable(DiceTable[PlayedGame]):
    """The table that plays the games of a run, in one lane over its trail; or their first rolls alone."""

    roll_seconds = THROW_SECONDS + _LOOK_SECONDS + SLIDE_SECONDS

    def __init__(self, context: AppContext, watch: WatchState) -> None:
        super().__init__(context.look, "Dice table")
        self.heading = self.status = self.footer = self.tag = ""
        self.flourish: Flourish | None = None
        self.trail = Trail(self)
        self.trail.picked.connect(self._look_back)
        self._context, self._watch = context, watch
        self._wall = self.add_wall(self._cell, "game", roll_by_roll=True)
        self._played = 0  # The rolls thrown so far.
        self._shown = 0  # The roll on the felt, which is an earlier one while the user looks back.
        self._held: Held = {}
        self._outlook: Query[Outlook] = context.query(self, self.describe)
        watch.measure_changed.connect(self._wall.arrange)
        watch.measure_changed.connect(self._wall.update)
        self.clear()

    @property
    def rules(self) -> Rules:
        return self.lane.rules

    def narrate(self, line: str) -> None:
        """Say this in place of the footer, here and on the wall. An empty line brings the footer back."""
        self._wall.narration = line
        self._wall.update()
        self.update()

    def begin(self, trial: Trial[PlayedGame]) -> None:
        super().begin(trial)
        self._start(trial.story.rules, trial.seed)

    def clear(self) -> None:
        super().clear()
        self._start(self._watch.session.experiment.rules, None)

    def advance(self, tempo: float) -> None:
        if self._shown != self._played:
            self._show(self._played)
        turn = self._turns[self._played]
        self._shown = self._played = self._played + 1
        self.lane.throw(turn.thrown, turn.faces, THROW_SECONDS / tempo)
        self.describe()
        self.after((THROW_SECONDS + _LOOK_SECONDS) / tempo, lambda: self._set_aside(turn, SLIDE_SECONDS / tempo))
        done = self.roll_seconds / tempo
        if self._played == len(self._turns):
            cheering = max(_SHORTEST_FLOURISH, FLOURISH_SECONDS / tempo)
            self.after(done, lambda: self._celebrate(cheering))
            done += cheering
        self.after(done, self.rested.emit)

    def conclude(self) -> None:
        self._played = len(self._turns) - 1
        if self._played:
            self._show(self._played)
        self.advance(1.5)

    def describe(self) -> None:
        title = self.trial.title(self._wall.noun) if self.trial else "Ready"
        self.heading = f"{title} · roll {self._shown}" if self._shown and self._whole_games else title
        kept = held_in_words(self._held, self.rules)
        self.status = progress(self._held, self.rules) if self._whole_games else kept
        self.footer = self._footer()
        role = self.trial.role if self.trial else Role.NEXT
        self.tag = "Replay · Esc leaves" if role is Role.REPLAY else role.value.capitalize()
        dice = f" The dice show {', '.join(map(str, self.lane.faces))}." if self.lane.dice else ""
        self.setAccessibleDescription(f"{self.heading}. {self.status}.{dice}")
        self.update()

    def arrange(self) -> None:
        inner = self.body
        height = self.trail.height_for(self.rules, 0.36 * inner.height()) if self._whole_games else 0
        self.trail.setGeometry(inner.adjusted(0, inner.height() - height, 0, 0).toRect())
        self.lane.arrange(inner.adjusted(0, 0, 0, -height - 6))

    def draw(self, painter: QPainter) -> None:
        narration = self._wall.narration
        self.draw_heading(painter, self.heading, self.status)
        self.lane.draw(painter)
        self.draw_footer(painter, narration or self.footer, self.tag, gold=bool(narration))
        if self.flourish:
            self.flourish.draw(painter, self.lane.area)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._wall.trials or not self.trail.press(event):
            super().keyPressEvent(event)

    @property
    def _turns(self) -> tuple[PlayedRoll, ...]:
        return self.trial.story.turns if self.trial else ()

    @property
    def _whole_games(self) -> bool:
        return self._watch.table_measure is not GameMeasure.FIRST_ROLL

    @property
    def _known(self) -> Outlook | None:
        return self._outlook.value

    def _cell(self, wall: Felt, trial: Trial[PlayedGame]) -> Cell:
        if self._whole_games:
            return GameCell(wall, trial, lambda: self._watch.table_measure)
        return first_roll_cell(wall, trial)

    def _start(self, rules: Rules, seed: int | None) -> None:
        self.lane, self._held, self.flourish = Lane(self, rules, IVORY, seed), rules.opening(), None
        self._played = self._shown = 0
        self._wall.most_across = 2 if rules.dice > _CROWD else 8
        self._wall.noun, self._wall.roll_by_roll = ("game", True) if self._whole_games else ("first roll", False)
        self.trail.setEnabled(self._whole_games)
        self._outlook.ask(job(outlook, rules))
        self.trail.show_turns(rules, ())
        self.arrange()
        self.describe()

    def _footer(self) -> str:
        if not self.trial:
            return "Press Space for one roll, or Run to play on."
        if not self._whole_games:
            kept = f"{len(self.lane.aside)} of {self.rules.dice} set aside. " if self.finished else ""
            return f"{kept}Only the first roll is counted."
        if len(self.lane.aside) < self.rules.dice:
            known = self._known
            return f"From here: {known.rolls_left(self._held):.1f} more rolls on average." if known else ""
        _, first, thrown, *_ = self.trial.story.measures()
        return f"{first} set aside on the first roll, {count(thrown, 'die', 'dice')} thrown in all."

    def _set_aside(self, turn: PlayedRoll, seconds: float) -> None:
        self.lane.set_aside(turn.aside, seconds)
        self._held = turn.held
        self.trail.show_turns(self.rules, self._turns[: self._played])
        if self._played == len(self._turns):
            self.finished = True
            self.landed.emit()
        self.describe()

    def _celebrate(self, seconds: float) -> None:
        self.lane.celebrate(0.8 * seconds)
        if not self._whole_games:
            return
        rolls = len(self._turns)
        detail = count(rolls, "roll") + (f", {self._known.luck(rolls)}" if self._known else "")
        self.flourish = Flourish(self, shout(self.rules), detail, seconds)

    def _show(self, roll: int) -> None:
        self._shown, self._held, self.flourish = roll, self._turns[roll - 1].held, None
        self.lane.show_roll(self._turns, roll)

    def _look_back(self, roll: int) -> None:
        self.held_up.emit()
        self.hurry()
        self._show(roll)
        if self.finished and roll == self._played:
            self._celebrate(0)
        self.trail.mark(roll)
        self.describe()
