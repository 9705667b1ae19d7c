"""Rolls: type, build or click any roll, and see it thrown. Its odds, and comparisons, are one step away."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton

from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import View
from tenzi_gui.files.schema import Fields
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.state.run.session import Session
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.dnd.rolls.compared_panel import ComparedPanel
from tenzi_gui.ui.dnd.rolls.dice_bar import DiceBar
from tenzi_gui.ui.dnd.rolls.history_panel import HistoryPanel
from tenzi_gui.ui.dnd.rolls.message_strip import MessageStrip
from tenzi_gui.ui.dnd.rolls.roll_bar import RollBar
from tenzi_gui.ui.dnd.rolls.roll_table import RollTable
from tenzi_gui.ui.dnd.rolls.saved_bar import SavedBar
from tenzi_gui.ui.dnd.rolls.switch_bar import SwitchBar
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.filling import Filler
from tenzi_gui.ui.plots.plot_data import Outcome, PlotData
from tenzi_gui.ui.plots.run_plots import RunPlots
from tenzi_gui.ui.sound.throws import hear_steps

_TITLES = {
    View.EXACTLY: "Chance of each result",
    View.AT_LEAST: "Chance of N or better",
    View.AT_MOST: "Chance of N or less",
}


class RollsMode(Mode):
    """The Rolls page. By hand, History stands in for the plots, and the saved rolls for the run bar."""

    session: Session[Together[Roll], RollBreakdown]
    table: RollTable
    toolbar: RollBar

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.state = state = Rolls(context)
        self.session = state.session
        self.toolbar = RollBar(context.look, state)
        context.undo.offered.connect(lambda _: self.box.setModified(False))
        self.box = self.toolbar.box
        self.dice_bar = DiceBar(state, context.open_page)
        self.switch_bar = SwitchBar(state)
        self.saved_bar = SavedBar(state)
        self.message = MessageStrip(state, self._open_elsewhere)
        self.table = RollTable(context.look, state)
        hear_steps(context.speaker, self.table)
        self.compared = ComparedPanel(context, state)
        self.compared.keep.clicked.connect(self.start_typing)
        self.editors = (self.dice_bar, self.switch_bar, self.compared.tools)
        self.plots = RunPlots(context, self.session, self._plot_data)
        self.plots.distribution.titles = _TITLES
        self.plots.distribution.target_moved.connect(state.set_target)
        self.history = HistoryPanel(context, state)
        left = column(self.dice_bar, self.message, (self.table, 1), self.switch_bar, self.compared, gap=6)
        self.setLayout(row(Divider(context, left, column(self.history, self.plots), share=0.53)))
        self.plots.take_chips(self.table, lambda thrown: thrown.total)
        for part in (*self.editors, self.toolbar, self.saved_bar):
            for key in part.findChildren(QPushButton):
                key.pressed.connect(self.box.commit)
        self.session.draws(self.compared.refresh)
        context.look.changed.connect(self._fit)
        state.changed.connect(self._suggest_plot)
        state.changed.connect(self._show_view)
        self._view: tuple[bool, bool] | None = None
        self._show_view()

    def enter(self) -> None:
        self.context.pace.running &= self.state.showing_odds
        self.session.enter(self.table)
        if not self.table.trial:
            self.state.show_odds(self.state.showing_odds)

    def step(self) -> None:
        self.toolbar.throw()

    def start_typing(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def show_part(self, part: int) -> None:
        self.state.choose(self.session.experiment.parts[part])

    def open_run(self, snapshot: Snapshot) -> None:
        self.state.open_run(snapshot)

    def keepsake(self) -> Callable[[], None]:
        return self.state.keepsake()

    def settings(self) -> Fields:
        return self.state.settings()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show_view(self) -> None:
        """The figures of the last roll are left out while they could be taken for those of a refused one."""
        odds, figures = self.state.showing_odds, self.state.showing_odds and not self.state.in_doubt
        if (odds, figures) == self._view:
            return
        self._view = (odds, figures)
        for filler in self.findChildren(Filler):
            filler.restore()
        self.history.setHidden(odds)
        self.plots.setVisible(figures)
        self.compared.setVisible(figures)
        self.bottom_bar = None if odds else self.saved_bar
        self.saved_bar.setVisible(self.entered and not odds)
        self.session_changed.emit()

    def _suggest_plot(self) -> None:
        """At first, one roll shows its bars, and several their chances of a target."""
        self.plots.distribution.views.suggest(View.AT_LEAST if len(self.state.alike) > 1 else View.EXACTLY)
        self.plots.distribution.refresh()

    def _plot_data(self) -> PlotData:
        state, rolls = self.state, self.state.alike
        series = [state.series(roll) for roll in rolls]
        data = PlotData(
            series,
            "roll",
            "Result",
            focus=rolls.index(state.current),
            colours=[state.part(roll) for roll in rolls],
            measure=state.key(state.current),
            target=state.target,
        )
        if not is_check(state.current.parsed.node):
            return data
        if data.several:
            outcomes = [Outcome.of(one, 1) for one in series]
        else:
            outcomes = [Outcome.of(series[0], 1, "Success"), Outcome.of(series[0], 0, "Failure")]
        return replace(data, outcomes=outcomes, title="Chance of success", caption="Successes")

    def _fit(self) -> None:
        self.compared.fit_page(self.height(), 12 if self.dice_bar.isHidden() else 23)

    def _open_elsewhere(self) -> None:
        """Hand the refused text to the mode that can take it. The box goes back to its last roll."""
        text, name = self.state.text, self.state.better_mode
        self.state.type(self.state.chosen.text)
        mode: Any = self.context.open_page(name)
        (mode.paste if name == "Turn" else mode.open_typed)(text)
