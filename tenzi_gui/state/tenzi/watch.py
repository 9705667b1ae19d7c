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
from tenzi_gui.tenzi.replay import PlayedGame, PlayedRoll, set_aside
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
    one before it, and catches up with its number of games. Where the ``wanted`` board makes no sense for the goal,
    ``refusal`` says why, and the overview's run goes on in its place.
    """

    def __init__(self, state: AppState, chosen: ChosenRules) -> None:
        self.board_changed: Event[[]] = Event()
        self.measure_changed: Event[[]] = Event()
        self.run_changed: Event[[]] = Event()
        self.board = self.wanted = Board.OVERVIEW
        self.refusal = ""
        measure = state.settings.get("measure", "")
        self.measure = GameMeasure(measure) if measure in game_measures(chosen.rules) else main_measure(chosen.rules)
        self._main_measure = main_measure(chosen.rules)
        self._state, self._chosen = state, chosen
        self._sessions: dict[Board, Session[Any, PlayedGame]] = {}
        self._in_the_run = {self.board}  # The others hold an earlier run, if any.
        self._table: Stage[PlayedGame] | None = None
        chosen.changed.connect(self._follow_rules)
        chosen.picked.connect(lambda: self.set_measure(self._main_measure))

    @property
    def session(self) -> Session[Any, PlayedGame]:
        return self.session_of(self.board)

    @property
    def table_measure(self) -> GameMeasure:
        """The plotted figure that the table gives for each trial. For the first roll, it throws that alone."""
        plotted = self.board is Board.OVERVIEW or (self.board is Board.SWEEP and self.measure is GameMeasure.FIRST_ROLL)
        return self.measure if plotted else self._main_measure

    def session_of(self, board: Board) -> Session[Any, PlayedGame]:
        if board not in self._sessions:
            experiment = _EXPERIMENTS[board](self._chosen.rules)
            session = self._sessions[board] = Session(self._state, experiment, solved=board is not Board.SWEEP)
            session.playback.retell = self._as_shown
            session.changed.connect(self.run_changed.emit)
            session.opened.connect(functools.partial(self._start_run, board))
        return self._sessions[board]

    def enter(self, table: Stage[PlayedGame]) -> None:
        self._follow_goal()
        self._table = table
        self._set_up()
        self.session.enter(table)
        self.session.run.catch_up(max(self._sessions[board].snapshot.trials for board in self._in_the_run))

    def leave(self) -> None:
        self._table = None
        self.session.leave()

    def show(self, board: Board) -> None:
        self.wanted = board
        if self._follow_goal() and self._table:
            self.enter(self._table)

    def set_measure(self, measure: GameMeasure) -> None:
        before, self.measure = self.table_measure, measure
        if (before is GameMeasure.FIRST_ROLL) != (self.table_measure is GameMeasure.FIRST_ROLL):
            self.session.playback.part = self._part(self.session.experiment)
            self.session.playback.restart()
        self.measure_changed.emit()
        self.session.changed.emit()

    def open_run(self, snapshot: Snapshot) -> None:
        experiment = snapshot.experiment
        assert isinstance(experiment, Game | Strategies | Sweep)
        self._chosen.set(experiment.rules)
        self.show(next(board for board, kind in _EXPERIMENTS.items() if kind is type(experiment)))
        self.session.open(snapshot, self._part(experiment))

    def keepsake(self) -> Callable[[], None]:
        """A function that brings back the board, the measure and every board's run."""
        shown, measure = self.session.snapshot, self.measure
        others = {board: self._sessions[board].snapshot for board in self._in_the_run - {self.board}}

        def restore() -> None:
            self.open_run(shown)
            self.set_measure(measure)
            for board, snapshot in others.items():
                self._sessions[board].open(snapshot)
            self._in_the_run.update(others)

        return restore

    def settings(self) -> Fields:
        return {"measure": str(self.measure)}

    def _start_run(self, board: Board) -> None:
        if board is self.board:
            self._in_the_run = {board}

    def _follow_rules(self) -> None:
        """Out of sight, the run is kept, in case the rules are changed back."""
        if self._table and self._follow_goal():
            self.enter(self._table)
        elif self._table:
            self._set_up()

    def _follow_goal(self) -> bool:
        """Change to the board and the measure that suit the rules. Returns whether the board has changed."""
        rules, before, board = self._chosen.rules, self.board, self.wanted
        try:
            experiment, self.refusal = _EXPERIMENTS[board](rules), ""
        except InputError as error:
            experiment, self.refusal, board = Game(rules), f"{error} Choose another goal.", Board.OVERVIEW
        if main_measure(rules) is not self._main_measure:
            self.measure = self._main_measure = main_measure(rules)
        if board is not before:
            self.session.leave()
            if board not in self._in_the_run:
                self.session_of(board).open(Snapshot.empty(experiment, self.session.snapshot.seed))
                self._in_the_run.add(board)
        self.board = board
        self.board_changed.emit()
        return board is not before

    def _set_up(self) -> None:
        experiment = _EXPERIMENTS[self.board](self._chosen.rules)
        self.session.set_up(experiment, self._part(experiment))
        self.measure_changed.emit()

    def _part(self, experiment: Game | Strategies | Sweep) -> int:
        """Which of several experiments the table plays: the chosen strategy, or the nearest plotted first roll."""
        if isinstance(experiment, Strategies):
            return experiment.rules.strategies.index(experiment.rules.strategy)
        if isinstance(experiment, Sweep) and self.table_measure is GameMeasure.FIRST_ROLL:
            keys = experiment.keys_by_dice(GameMeasure.FIRST_ROLL)
            nearest = keys[max(dice for dice in keys if dice <= experiment.rules.dice)]
            return [experiment.key_of(part, self.measure) for part in range(len(experiment.parts))].index(nearest)
        return 0

    def _as_shown(self, story: PlayedGame | list[int]) -> PlayedGame:
        if isinstance(story, list):
            return _first_roll(self._chosen.rules.changed(dice=len(story), face=None), tuple(story))
        return PlayedGame(story.rules, story.turns[:1]) if self.table_measure is GameMeasure.FIRST_ROLL else story


def _first_roll(rules: Rules, faces: tuple[int, ...]) -> PlayedGame:
    """A game that stops after one roll of these faces."""
    assert rules.quick
    held = rules.quick.choose(rules.opening(), faces)
    return PlayedGame(rules, (PlayedRoll(tuple(range(len(faces))), faces, set_aside(held, faces, ()), held),))
