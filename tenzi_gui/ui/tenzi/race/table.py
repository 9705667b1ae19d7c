"""The table for a simulated race: a lane for each player."""

import functools
import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.tenzi.advice import Outlook, outlook
from tenzi_gui.tenzi.live_race import ROLL_SECONDS, LiveRace
from tenzi_gui.tenzi.race import Race
from tenzi_gui.tenzi.replay import Story
from tenzi_gui.text.writing import clock, count, listing, percent, sentence_case
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice.felt import CHALK, LEFT, RIGHT, rounded
from tenzi_gui.ui.dice.table import DiceTable
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.lane import Lane
from tenzi_gui.ui.tenzi.lane_boxes import LANE_SHADE, draw_share_bar, lane_boxes
from tenzi_gui.ui.tenzi.race.cell import RaceCell
from tenzi_gui.ui.theme import DICE_COLOURS

_FLOURISH_SECONDS = 1.3


class RaceTable(DiceTable[tuple[Story, ...]]):
    """Plays the races of a run. At speed it gives way to a wall of the newest results."""

    roll_seconds = ROLL_SECONDS

    def __init__(self, context: AppContext, race: Race) -> None:
        super().__init__(context.look, "Race table")
        self.context = context
        self.race = race
        self.live = LiveRace(race)
        self.lanes: list[Lane] = []
        self.chances: list[float] = []
        self._boxes: list[QRectF] = []
        self._flourish: Flourish | None = None
        self._outlooks: Query[Outlook] = context.query(self, self._weigh)
        context.shown_changed.connect(self._weigh)
        self.add_wall(lambda wall, trial: RaceCell(wall, self.race, trial.story), "race", roll_by_roll=True)
        self._line_up(())

    def set_race(self, race: Race) -> None:
        """The same race under other names carries on."""
        same, self.race = race == self.race, race
        self.update()
        if not same:
            self.clear()

    def begin(self, trial: Trial[tuple[Story, ...]]) -> None:
        super().begin(trial)
        self._line_up(trial.story, trial.seed)

    def clear(self) -> None:
        super().clear()
        self._line_up(())

    def advance(self, tempo: float) -> None:
        """Go on to the next moment at which a roll lands."""
        stretch = self.live.plan(tempo)
        for throw in stretch.throws:
            lane, turn = self.lanes[throw.player], throw.turn
            self.after(throw.delay, functools.partial(lane.throw, turn.thrown, turn.faces, throw.seconds))
        self.after(stretch.seconds + 1e-3, functools.partial(self._land, stretch.until_ms, stretch.slide_seconds))

    def conclude(self) -> None:
        self._land(math.inf, 0)

    def arrange(self) -> None:
        line = self.line
        self._boxes = lane_boxes(QRectF(self.rect()).adjusted(12, 3 * line, -12, -2.8 * line), len(self.lanes))
        for lane, box in zip(self.lanes, self._boxes, strict=True):
            lane.arrange(box.adjusted(5, 1.6 * line + 5, -5, -3))

    def draw(self, painter: QPainter) -> None:
        line, live = self.line, self.live
        top = QRectF(20, 0.6 * line, self.width() - 40, 2 * line)
        title = self.trial.title("race") if self.trial else "Ready"
        tie = f"tie {percent(self.chances[0])}" if self.chances else ""
        self.write(painter, top, tie, RIGHT)
        top.setRight(top.right() - self.width_of(tie) - 8)
        self.write(painter, top, f"{title} · {clock(live.now_ms / 1000)}", LEFT, 1.4, CHALK, bold=True)
        for player, (lane, box) in enumerate(zip(self.lanes, self._boxes, strict=True)):
            rounded(painter, box, LANE_SHADE)
            self._draw_heading(painter, player, QRectF(box.left() + 9, box.top() + 2, box.width() - 18, 1.4 * line))
            lane.draw(painter)
        if self._flourish:
            self._flourish.draw(painter, self.lanes[live.winners[0]].area)
        bottom = QRectF(20, self.height() - 2.6 * line, self.width() - 40, 2.2 * line)
        self.write(painter, bottom, self._footer(), LEFT, 0.95, lines=2)

    def _draw_heading(self, painter: QPainter, player: int, box: QRectF) -> None:
        figures = f"roll {self.live.rolls[player]}"
        chance = self.chances[player + 1] if self.chances else 0.0
        if self.chances:
            figures += f" · {percent(chance, 0)} to win"
        room = min(self.width_of(figures), 0.68 * box.width())
        self.write(painter, box.adjusted(0, 0, -room - 6, 0), self.race.names[player], LEFT, 1.05, CHALK, bold=True)
        self.write(painter, box.adjusted(box.width() - room, 0, 0, 0), figures, RIGHT)
        draw_share_bar(painter, QRectF(box.left(), box.bottom(), box.width(), 3), chance, DICE_COLOURS[player])

    def _footer(self) -> str:
        if winners := self.live.winners:
            return f"{listing(self.race.names[player] for player in winners)} {'tied' if len(winners) > 1 else 'won'}."
        return sentence_case(self.trial.role.value) if self.trial else "Press Run to watch, or take a seat."

    def _line_up(self, stories: Sequence[Story], seed: int = 0) -> None:
        self._flourish, self.live = None, LiveRace(self.race, stories)
        self.lanes = [
            Lane(self, player.rules, DICE_COLOURS[index], hash((seed, index)))
            for index, player in enumerate(self.race.players)
        ]
        self._outlooks.ask(*(job(outlook, player.rules) for player in self.race.players))
        self.arrange()
        self._weigh()

    def _weigh(self) -> None:
        outlooks = [known for known in self._outlooks.values if known]
        shown = len(outlooks) == len(self.lanes) and not self.context.concealed
        self.chances = self.live.chances(outlooks) if shown else []
        progress = (
            f"{name} has set aside {sum(held.values())}"
            for name, held in zip(self.race.names, self.live.held, strict=True)
        )
        self.setAccessibleDescription(f"{listing(progress)}. {self._footer()}")
        self.update()

    def _land(self, until_ms: float, slide_seconds: float) -> None:
        live, before = self.live, list(self.live.rolls)
        live.advance(until_ms)
        for player, story in enumerate(live.stories):
            rolls = live.rolls[player]
            if rolls > live.thrown[player]:
                self.lanes[player].show_roll(story.turns, rolls)
            elif rolls > before[player]:
                self.lanes[player].set_aside(story.turns[rolls - 1].aside, slide_seconds)
        self._weigh()
        if live.winners:
            self._finish(slide_seconds)
        else:
            self.rested.emit()

    def _finish(self, after_seconds: float) -> None:
        self.finished = True
        self.landed.emit()
        self.after(after_seconds, self._celebrate)
        self.after(after_seconds + _FLOURISH_SECONDS, self.rested.emit)

    def _celebrate(self) -> None:
        winners = self.live.winners
        for player in winners:
            self.lanes[player].celebrate(0.8 * _FLOURISH_SECONDS)
        shout = "A tie!" if len(winners) > 1 else "Tenzi!"
        self._flourish = Flourish(self, shout, count(self.live.rolls[winners[0]], "roll"), _FLOURISH_SECONDS)
