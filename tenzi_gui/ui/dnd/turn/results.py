"""The right side of the Turn page: headline figures, the distribution, and the averages."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from tenzi_gui.dnd.simulate.story import FightStory
from tenzi_gui.dnd.target import MAX_HP
from tenzi_gui.engine.series import View
from tenzi_gui.state.dnd.turn.runs import Counting, Story, TurnRuns
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Choice
from tenzi_gui.ui.controls.layout import column
from tenzi_gui.ui.dnd.turn.armour_panel import ArmourPanel
from tenzi_gui.ui.plots.convergence import ConvergencePanel
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import Tiles

_COUNTINGS = {Counting.DAMAGE: "Damage in a turn", Counting.ROUNDS: "Rounds to drop it"}
_AGAINST_AC, _SO_FAR = "Average against each AC", "Average so far"


class Results(QWidget):
    retargeted = Signal(object)

    def __init__(self, context: AppContext, runs: TurnRuns, page: QWidget) -> None:
        super().__init__()
        self._runs = runs
        self._counted = Counting.DAMAGE
        self._views: dict[Counting, str] = {Counting.ROUNDS: View.EXACTLY}
        self.tiles = Tiles()
        self.distribution = DistributionPanel(context, _COUNTINGS[Counting.DAMAGE], replays=True)
        self.distribution.target_name = "HP"
        self.distribution.set_view(View.AT_LEAST)
        self.counting = Choice("What is counted", _COUNTINGS, "heading")
        self.distribution.replace_heading(self.counting)
        self.armour = ArmourPanel(context, runs, page)
        self.convergence = ConvergencePanel(context)
        self.convergence.hide()
        self.averages = [
            Choice("Which average", {name: name for name in (_AGAINST_AC, _SO_FAR)}, "heading") for _ in range(2)
        ]
        for panel, heading in zip((self.armour, self.convergence), self.averages, strict=True):
            panel.replace_heading(heading)
            heading.picked.connect(self._show_average)
        self._stack = PanelStack(self.distribution, self.armour, self.convergence)
        self.setLayout(column(self.tiles, (self._stack, 1), gap=8))
        self.drawings = (self._show_tiles, self._show_distribution, self._show_averages)
        self.counting.picked.connect(lambda counting: runs.count(Counting(counting)))
        self.distribution.example_wanted.connect(runs.session.replay)
        self.distribution.target_moved.connect(self._move_hp)
        self.armour.ac_moved.connect(lambda ac: self.retargeted.emit(replace(runs.lineup.target, ac=ac)))

    def plot_data(self) -> PlotData:
        runs = self._runs
        trial, unit = ("fight", "Rounds") if runs.counting is Counting.ROUNDS else ("turn", "Damage")
        return PlotData(runs.series(), trial, unit, runs.session.playback.part, colours=runs.running)

    def fly(self, trial: Trial[Story], origin: QPoint) -> None:
        story = trial.story
        self.distribution.fly(trial.number, story.rounds if isinstance(story, FightStory) else story.total, origin)

    def _show_tiles(self) -> None:
        runs, data = self._runs, self.plot_data()
        hp, exact = runs.lineup.target.hp, data.series[data.focus].exact
        detail = ""
        if exact and runs.counting is Counting.DAMAGE and exact.at_least_one(hp) > 0:
            detail = f"drops {hp:,} HP: {percent(exact.at_least_one(hp))}"
        self.tiles.say(runs.session, runs.key(runs.on_table), data, f"Average {runs.counting}", detail=detail)

    def _show_distribution(self) -> None:
        runs = self._runs
        if runs.counting is not self._counted:
            self._views[self._counted] = self.distribution.views.choice
            self.distribution.views.choose(self._views[runs.counting])
            self._counted = runs.counting
        self.counting.choose(runs.counting)
        hp = runs.lineup.target.hp
        counting_damage = runs.counting is Counting.DAMAGE
        self.distribution.heading.setText(_COUNTINGS[runs.counting] if counting_damage else f"Rounds to drop {hp:,} HP")
        self.distribution.target = hp if counting_damage else None
        self.distribution.show_data(self.plot_data())

    def _show_averages(self) -> None:
        self.armour.follow_run()
        self.convergence.show_data(self.plot_data())

    def _show_average(self, name: str) -> None:
        shown, hidden = (self.armour, self.convergence) if name == _AGAINST_AC else (self.convergence, self.armour)
        had_focus = any(heading.hasFocus() for heading in self.averages)
        hidden.hide()
        shown.show()
        for heading in self.averages:
            heading.choose(name)
            if had_focus and heading.isVisible():
                heading.setFocus()
        self._stack.open(shown)

    def _move_hp(self, hp: int) -> None:
        self.retargeted.emit(replace(self._runs.lineup.target, hp=min(max(1, hp), MAX_HP)))
