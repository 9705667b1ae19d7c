"""Watch: simulated games on the table, and their statistics beside it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QStackedLayout

from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.state.run.session import Session
from tenzi_gui.tenzi.games import Decay, Game, GameMeasure, Strategies
from tenzi_gui.tenzi.replay import Story
from tenzi_gui.tenzi.rules import PRESETS, Rules
from tenzi_gui.tenzi.sweep import Sweep
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Segmented
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.tenzi.boards import Board, LooseDice, NumberOfDice, Overview, SideBySide
from tenzi_gui.ui.tenzi.game_table import GameTable
from tenzi_gui.ui.tenzi.setup_bar import SetupBar

OVERVIEW, LOOSE_DICE, STRATEGIES, SWEEP = "Overview", "Loose dice", "Strategies", "Number of dice"

_BOARDS: dict[str, Callable[[AppContext, Rules], Board[Any]]] = {
    OVERVIEW: Overview,
    LOOSE_DICE: LooseDice,
    STRATEGIES: SideBySide,
    SWEEP: NumberOfDice,
}
_VIEW_OF: dict[type, str] = {Game: OVERVIEW, Decay: LOOSE_DICE, Strategies: STRATEGIES, Sweep: SWEEP}


class WatchMode(Mode):
    session: Session[Any, Story]
    table: GameTable

    def __init__(self, context: AppContext, setup: SetupBar) -> None:
        super().__init__(context)
        self.toolbar = self.setup = setup
        self.table = GameTable(context, setup.rules)
        self.views = Segmented("Statistics", list(_BOARDS))
        self.overview = Overview(context, setup.rules)
        self.board: Board[Any] = self.overview
        self.session = self.board.session
        self._boards: dict[str, Board[Any]] = {OVERVIEW: self.overview}
        self._stack = QStackedLayout()
        self._stack.addWidget(self.overview)
        self.setLayout(row(Divider(context, self.table, column(self.views, (self._stack, 1), gap=8))))
        if (measure := context.settings.get("measure", "")) in list(GameMeasure):
            self.overview.measure.choose(GameMeasure(measure))
        self.overview.measure_changed.connect(self.set_up_changed)
        self.overview.measure_changed.connect(self._follow_measure)
        self.table.trial_ended.connect(lambda trial, origin: self.board.fly(trial, origin))
        self.views.picked.connect(self.show_view)
        setup.chosen.changed.connect(self._follow_rules)
        setup.chosen.preset_picked.connect(self._suit_measure)

    def enter(self) -> None:
        self._follow_rules()
        self._follow_measure()
        self.session.enter(self.table)

    def show_view(self, view: str) -> None:
        self.views.choose(view)
        if view not in self._boards:
            self._boards[view] = _BOARDS[view](self.context, self.setup.rules)
            self._stack.addWidget(self._boards[view])
        if self._boards[view] is not self.board:
            self.leave()
            self.board = self._boards[view]
            self.session = self.board.session
            self._stack.setCurrentWidget(self.board)
            self.enter()
            self.session_changed.emit()

    def open_run(self, snapshot: Snapshot) -> None:
        experiment = snapshot.experiment
        assert isinstance(experiment, Game | Decay | Strategies | Sweep)
        self.show_view(_VIEW_OF[type(experiment)])
        self.setup.chosen.set(experiment.rules)
        self.session.open(snapshot, self.board.part_for(experiment.rules))

    def keepsake(self) -> Callable[[], None]:
        view, rules = _VIEW_OF[type(self.session.experiment)], self.setup.rules
        measure = self.overview.measure.value
        runs = [(board, board.session.snapshot) for board in self._boards.values()]

        def restore() -> None:
            self.show_view(view)
            self.setup.chosen.set(rules)
            self.overview.set_measure(measure)
            for board, snapshot in runs:
                board.session.open(snapshot, board.part_for(rules))

        return restore

    def settings(self) -> dict[str, Any]:
        return {"measure": str(self.overview.measure.value)}

    def _follow_rules(self) -> None:
        if self.entered:
            self.table.set_rules(self.setup.rules)
            self.board.set_rules(self.setup.rules)

    def _follow_measure(self) -> None:
        self.table.show_measure(self.overview.measure.value if self.board is self.overview else GameMeasure.ROLLS)

    def _suit_measure(self) -> None:
        self.overview.set_measure(
            GameMeasure.FIRST_ROLL if self.setup.rules == PRESETS["Threezi"] else GameMeasure.ROLLS
        )
