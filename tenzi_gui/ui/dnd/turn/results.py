"""The right side of the Turn page: headline figures, the distribution, and the averages."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Signal

from tenzi_gui.dnd.simulate.story import FightStory
from tenzi_gui.dnd.target import MAX_HP
from tenzi_gui.engine.series import View
from tenzi_gui.state.dnd.turn.runs import Counting, Story, TurnRuns
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dnd.turn.armour_panel import ArmourPanel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.run_plots import RunPlots

_COUNTINGS = {Counting.DAMAGE: "Damage in a turn", Counting.ROUNDS: "Rounds to drop it"}


class TurnPlots(RunPlots):
    """The plots of the builds being compared. Damage and rounds each keep a view of their own."""

    retargeted = Signal(object)

    def __init__(self, context: AppContext, runs: TurnRuns) -> None:
        armour = ArmourPanel(context, runs)
        super().__init__(context, runs.session, self._plot_data, _COUNTINGS, armour)
        self._runs, self.armour = runs, armour
        self._counted = Counting.DAMAGE
        self._views: dict[Counting, str] = {Counting.ROUNDS: View.EXACTLY}
        self.distribution.target_name = "HP"
        self.distribution.set_view(View.AT_LEAST)
        self.measure_picked.connect(lambda counting: runs.count(Counting(counting)))
        self.distribution.target_moved.connect(self._move_hp)
        armour.ac_moved.connect(lambda ac: self.retargeted.emit(replace(runs.lineup.target, ac=ac)))
        runs.changed.connect(self._follow_counting)

    def fly_trial(self, trial: Trial[Story], origin: QPoint) -> None:
        story = trial.story
        self.fly(trial.number, story.rounds if isinstance(story, FightStory) else story.total, origin)

    def _plot_data(self) -> PlotData:
        runs, hp = self._runs, self._runs.lineup.target.hp
        data = PlotData(
            runs.series(),
            focus=runs.running.index(runs.on_table),
            colours=runs.running,
            measure=runs.key(runs.on_table),
            caption=f"Average {runs.counting}",
        )
        if runs.counting is Counting.ROUNDS:
            return replace(data, trial="fight", unit="Rounds", title=f"Rounds to drop {hp:,} HP")
        exact = data.series[data.focus].exact
        detail = f"drops {hp:,} HP: {percent(exact.at_least_one(hp))}" if exact and exact.at_least_one(hp) else ""
        return replace(data, trial="turn", unit="Damage", title=_COUNTINGS[runs.counting], detail=detail, target=hp)

    def _follow_counting(self) -> None:
        counting = self._runs.counting
        self.measure.choose(counting)
        if counting is not self._counted:
            self._views[self._counted] = self.distribution.views.choice
            self._counted = counting
            self.distribution.views.choose(self._views[counting])
            self._show_odds()

    def _move_hp(self, hp: int) -> None:
        self.retargeted.emit(replace(self._runs.lineup.target, hp=min(max(1, hp), MAX_HP)))
