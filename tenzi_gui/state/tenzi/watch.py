"""Watch's boards, their runs, and the dice that its table shows for them."""

import functools
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.files.schema import Fields
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.state.run.session import Session
from tenzi_gui.state.run.stage import Stage
from tenzi_gui.state.tenzi.chosen_rules import ChosenRules
from tenzi_gui.tenzi.games import Decay, Game, GameMeasure, Strategies, game_measures, main_measure
from tenzi_gui.tenzi.replay import PlayedGame
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.tenzi.sweep import Sweep
from tenzi_gui.text.errors import InputError


class Board(StrEnum):
    """A tab of plots beside the table."""

    OVERVIEW = "Overview"
    LOOSE_DICE = "Loose dice"
    STRATEGIES = "Strategies"
    SWEEP = "Number of dice"


_EXPERIMENTS: dict[Board, type[Game | Strategies | Sweep]] = {
    Board.OVERVIEW: Game,
    Board.LOOSE_DICE: Decay,
    Board.STRATEGIES: Strategies,
    Board.SWEEP: Sweep,
}


class WatchState:
    """The board that is shown and the measure that is chosen.

    Each board counts its own experiment, but they act as one run: a board that is shown has the seed of the
    one before it, and catches up with its number of games.
    """

    def __init__(self, state: AppState, chosen: ChosenRules) -> None:
        self.changed: Event[[]] = Event()
        """The board, its game or the measure has changed."""
        self.run_changed: Event[[]] = Event()
        self.board = Board.OVERVIEW
        self._state, self._chosen = state, chosen
        self._other_measure = state.settings.get("measure", "")  # Empty while it is the game's main one.
        self._sessions: dict[Board, Session[Any, PlayedGame]] = {}
        self._in_the_run = {self.board}  # The others hold an earlier run, if any.
        self._table: Stage[PlayedGame] | None = None
        chosen.changed.connect(self._follow_rules)
        chosen.picked.connect(lambda: self.set_measure(main_measure(self.session.experiment.rules)))

    @property
    def session(self) -> Session[Any, PlayedGame]:
        return self.session_of(self.board)

    @property
    def table_measure(self) -> GameMeasure:
        """The plotted figure that the table gives for each trial. For the first roll, it throws that alone."""
        rules = self.session.experiment.rules
        measure = self.measure_of(rules)
        plotted = self.board is Board.OVERVIEW or (self.board is Board.SWEEP and measure is GameMeasure.FIRST_ROLL)
        return measure if plotted else main_measure(rules)

    def measure_of(self, rules: Rules) -> GameMeasure:
        """The measure that is chosen, if this game has it, and otherwise its main one."""
        return next((key for key in game_measures(rules) if key == self._other_measure), main_measure(rules))

    def session_of(self, board: Board) -> Session[Any, PlayedGame]:
        if board not in self._sessions:
            experiment = _EXPERIMENTS[board](self._chosen.rules)
            session = self._sessions[board] = Session(self._state, experiment, solved=board is not Board.SWEEP)
            session.changed.connect(self.run_changed.emit)
            session.opened.connect(functools.partial(self._start_run, board))
        return self._sessions[board]

    def enter(self, table: Stage[PlayedGame]) -> None:
        self._table = table
        self.show(self.board)

    def leave(self) -> None:
        self._table = None
        self.session.leave(keep_table=True)

    def show(self, board: Board) -> None:
        """Go to a board, with the rules that are chosen. One that does not suit them says so, and gives way."""
        try:
            experiment = _EXPERIMENTS[board](self._chosen.rules)
        except InputError as error:
            self._state.notify(str(error))
            board, experiment = Board.OVERVIEW, Game(self._chosen.rules)
        if board is not self.board:
            self.session.leave()
            if board not in self._in_the_run:
                self.session_of(board).open(Snapshot.empty(experiment, self.session.snapshot.seed))
                self._in_the_run.add(board)
        self.board = board
        self.session.set_up(experiment, self._part(experiment))
        self.changed.emit()
        if self._table and not self.session.run.active:
            self.session.enter(self._table)
            self.session.run.catch_up(max(self._sessions[each].snapshot.trials for each in self._in_the_run))

    def set_measure(self, measure: GameMeasure) -> None:
        before = self.table_measure
        self._other_measure = "" if measure is main_measure(self.session.experiment.rules) else str(measure)
        if (before is GameMeasure.FIRST_ROLL) != (self.table_measure is GameMeasure.FIRST_ROLL):
            self.session.playback.part = self._part(self.session.experiment)
            self.session.playback.restart()
        self.changed.emit()
        self.session.changed.emit()

    def open_run(self, snapshot: Snapshot) -> None:
        experiment = snapshot.experiment
        assert isinstance(experiment, Game | Strategies | Sweep)
        self.show(Board.OVERVIEW)  # Which suits any rules.
        self._chosen.set(experiment.rules)
        self.show(next(board for board, kind in _EXPERIMENTS.items() if kind is type(experiment)))
        self.session.open(snapshot, self._part(experiment))

    def keepsake(self) -> Callable[[], None]:
        """A function that brings back the board, the measure and every board's run."""
        shown, measure = self.session.snapshot, self.measure_of(self.session.experiment.rules)
        others = {board: self._sessions[board].snapshot for board in self._in_the_run - {self.board}}

        def restore() -> None:
            self.open_run(shown)
            self.set_measure(measure)
            for board, snapshot in others.items():
                self._sessions[board].open(snapshot)
            self._in_the_run.update(others)

        return restore

    def settings(self) -> Fields:
        return {"measure": self._other_measure}

    def _start_run(self, board: Board) -> None:
        if board is self.board:
            self._in_the_run = {board}

    def _follow_rules(self) -> None:
        """Out of sight, the run is kept, in case the rules are changed back."""
        if self._table:
            self.show(self.board)

    def _part(self, experiment: Game | Strategies | Sweep) -> int:
        """Which of several experiments the table plays: the chosen strategy, or the nearest plotted first roll."""
        if isinstance(experiment, Strategies):
            return experiment.rules.strategies.index(experiment.rules.strategy)
        if isinstance(experiment, Sweep) and self.table_measure is GameMeasure.FIRST_ROLL:
            return experiment.nearest_first_roll
        return 0
