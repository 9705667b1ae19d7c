"""Rolls: type, build or click any roll, see it thrown, and compare its odds with others."""

from collections.abc import Callable
from typing import Protocol, cast

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import View
from tenzi_gui.files.schema import Fields
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.state.run.session import Session
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.dnd.rolls.compared_panel import ComparedPanel
from tenzi_gui.ui.dnd.rolls.dice_bar import DiceBar
from tenzi_gui.ui.dnd.rolls.message_strip import MessageStrip
from tenzi_gui.ui.dnd.rolls.roll_bar import RollBar
from tenzi_gui.ui.dnd.rolls.roll_plots import RollPlots
from tenzi_gui.ui.dnd.rolls.roll_table import RollTable
from tenzi_gui.ui.dnd.rolls.saved_bar import SavedBar
from tenzi_gui.ui.dnd.rolls.seed_notice import SeedNotice
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.theme import DICE_COLOURS


class _TakesActions(Protocol):
    """A page that a whole action can be pasted into."""

    def paste(self, text: str) -> None: ...


class RollsMode(Mode):
    """The Rolls page."""

    session: Session[Together[Roll], RollBreakdown]
    table: RollTable
    toolbar: RollBar

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.state = state = Rolls(context)
        self.session = state.session
        self.toolbar = RollBar(context.look, state)
        context.undo.offered.connect(lambda _: self.toolbar.box.forget_typing())
        self.box = self.toolbar.box
        self.dice_bar = DiceBar(state, self.toolbar.commit)
        self.saved_bar = SavedBar(context, state, self.toolbar.commit)
        self.message = MessageStrip(state, self._open_as_turn)
        self.table = RollTable(context.look, state.current)
        self.seed_notice = SeedNotice(context, self.session)
        self.table.hold_at_foot(self.seed_notice)
        self.compared = ComparedPanel(context, state)
        self.plots = RollPlots(context, state)
        self.distribution = self.plots.distribution
        left = column(self.dice_bar, self.message, (self.table, 1), self.compared, gap=8)
        self.setLayout(row(Divider(context, left, column(self.saved_bar, (self.plots, 1), gap=8), share=0.48)))
        self.table.trial_ended.connect(self._fly_chip)
        self.session.changed.connect(self._introduce)
        self.session.draws(self.compared.refresh)
        context.look.changed.connect(self._fit)
        state.changed.connect(lambda: self.table.invite(not state.refusal))
        state.changed.connect(self.set_up_changed.emit)
        self._hide_while_in_doubt(self.plots)
        self._hide_while_in_doubt(self.compared)

    def enter(self) -> None:
        self.session.enter(self.table)
        self.state.enter()

    def leave(self) -> None:
        self.state.compared.leave()
        super().leave()

    def step(self) -> None:
        self.toolbar.throw()

    def choose(self, roll: Roll) -> None:
        self.state.choose_as_it_is(roll)

    def show_puzzle(self, target: int, view: View) -> None:
        self.state.show_puzzle()
        self.state.set_target(target)
        self.plots.show_view(view)

    def open_run(self, snapshot: Snapshot) -> None:
        self.state.open_run(snapshot)

    def keepsake(self) -> Callable[[], None]:
        return self.state.keepsake()

    def settings(self) -> Fields:
        return self.state.settings()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _hide_while_in_doubt(self, figures: QWidget) -> None:
        policy = figures.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        figures.setSizePolicy(policy)
        self.state.changed.connect(lambda: figures.setHidden(self.state.in_doubt))

    def _fit(self) -> None:
        self.compared.fit_page(self.height())

    def _introduce(self) -> None:
        compared, roll = self.state.compared, self.state.current
        colour = DICE_COLOURS[compared.part(roll)]
        self.table.introduce(roll, colour, self.state.remark, compared.series(roll).exact)

    def _fly_chip(self, trial: Trial[RollBreakdown], origin: QPoint) -> None:
        if not self.state.in_doubt:
            self.plots.fly(trial.number, trial.story.total, origin)

    def _open_as_turn(self) -> None:
        text = self.state.text
        self.state.choose(self.state.chosen)
        cast(_TakesActions, self.context.open_page("Turn")).paste(text)
