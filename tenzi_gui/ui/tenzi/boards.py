"""The tabs of plots beside the table in Watch."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.state.tenzi.watch import Board, WatchState
from tenzi_gui.tenzi.differences import switching_verdict
from tenzi_gui.tenzi.games import MEASURE_NAMES, MEASURES, GameMeasure, game_measures
from tenzi_gui.tenzi.replay import PlayedGame
from tenzi_gui.tenzi.rules import Strategy
from tenzi_gui.text.writing import exact_value
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_tip, label
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.run_plots import RunPlots
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import Tile, Tiles, estimate
from tenzi_gui.ui.tenzi.decay_panel import DecayPanel
from tenzi_gui.ui.tenzi.difference_panel import DifferencePanel
from tenzi_gui.ui.tenzi.sweep_panel import SweepPanel


class _Words(NamedTuple):
    """What a measure's average and its two records are called."""

    average: str
    lowest: str = "Fewest"
    highest: str = "Most"


_WORDS = {
    GameMeasure.ROLLS: _Words("Average rolls", "Shortest", "Longest"),
    GameMeasure.FIRST_ROLL: _Words("Average set aside"),
    GameMeasure.DICE_THROWN: _Words("Average thrown"),
    GameMeasure.LAST_DIE: _Words("Average rolls"),
}


class BoardView(QWidget):
    """The plots of the board that is shown when it is built."""

    def __init__(self, watch: WatchState) -> None:
        super().__init__()
        self.session = watch.session

    def fly(self, trial: Trial[PlayedGame], origin: QPoint) -> None:
        """A game has ended at this point of the screen. A board that has a bar for it sends a chip there."""


class Overview(BoardView):
    """The chances and the running average of the chosen measure."""

    def __init__(self, context: AppContext, watch: WatchState) -> None:
        super().__init__(watch)
        self.plots = RunPlots(context, self.session, self._plot_data, MEASURE_NAMES)
        self.measure, self.distribution = self.plots.measure, self.plots.distribution
        self.measure.choose(watch.measure)
        self.plots.measure_picked.connect(watch.set_measure)
        watch.measure_changed.connect(lambda: self.measure.choose(watch.measure))
        self.session.changed.connect(self._show_records)
        self.lowest = button("", lambda: self._replay_record(highest=False), "flat", name="Replay the lowest game")
        self.highest = button("", lambda: self._replay_record(highest=True), "flat", name="Replay the highest game")
        self.distribution.add_to_corner(self.lowest, self.highest)
        self.distribution.drawn.connect(self._show_records)
        self.setLayout(column(self.plots))

    def fly(self, trial: Trial[PlayedGame], origin: QPoint) -> None:
        values = dict(zip(game_measures(trial.story.rules), trial.story.measures(), strict=True))
        self.distribution.fly(trial.number, values[self.measure.value], origin)

    def _plot_data(self) -> PlotData:
        measure = self.measure.value
        title, caption = MEASURE_NAMES[measure], _WORDS[measure].average
        series = self.session.series(measure, title)
        return PlotData([series], "game", MEASURES[measure].unit, measure=measure, title=title, caption=caption)

    def _show_records(self) -> None:
        """While each game is a chip, the records are there to be clicked, and need no buttons."""
        tally, words = self.session.snapshot.tally(self.measure.value), _WORDS[self.measure.value]
        for record, word, value in ((self.lowest, words.lowest, tally.low), (self.highest, words.highest, tally.high)):
            record.setText(f"▸ {word}: {value:,}")
            record.setVisible(tally.trials > 0 and not self.distribution.shows_chips)

    def _replay_record(self, *, highest: bool) -> None:
        tally = self.session.snapshot.tally(self.measure.value)
        value = tally.high if highest else tally.low
        if (trial := tally.example(value, value)) is not None:
            self.session.replay(trial)


class LooseDice(BoardView):
    """How many dice are still loose after each roll."""

    def __init__(self, context: AppContext, watch: WatchState) -> None:
        super().__init__(watch)
        self.tiles, self.decay = Tiles(), DecayPanel(context, self.session)
        self.setLayout(column(self.tiles, (self.decay, 1), gap=8))
        self.session.draws(self._show_figures, self.decay.refresh)

    def _show_figures(self) -> None:
        series = self.session.series("down-to-0", "Rolls")
        self.tiles.say(self.session, PlotData([series], "game", measure="down-to-0", caption="Average rolls"))


class SideBySide(BoardView):
    """The same game under each strategy."""

    def __init__(self, context: AppContext, watch: WatchState) -> None:
        super().__init__(watch)
        self.tiles = [Tile("simulated") for _ in Strategy]
        self.distribution = DistributionPanel(context, "Rolls to finish")
        self.differences = DifferencePanel(context)
        self.verdict = label(role="verdict", wrap=True)
        self.verdict.setProperty("stays", True)
        self.verdict.setContentsMargins(12, 0, 8, 0)
        panels = PanelStack(self.distribution, self.differences)
        self.setLayout(column(row(*self.tiles, gap=8), (panels, 1), self.verdict, gap=8))
        self.session.draws(
            self._show_figures,
            lambda: self.distribution.show_data(self._plot_data()),
            lambda: self.differences.show_data(self._plot_data()),
        )

    def fly(self, trial: Trial[PlayedGame], origin: QPoint) -> None:
        self.distribution.fly(trial.number, len(trial.story.turns), origin)

    @property
    def _strategies(self) -> list[Strategy]:
        return [part.rules.strategy for part in self.session.experiment.parts]

    def _plot_data(self) -> PlotData:
        series = [self.session.series(f"{strategy}/rolls", strategy.capitalize()) for strategy in self._strategies]
        return PlotData(series, "game", "Rolls", self.session.playback.part)

    def _show_figures(self) -> None:
        data = self._plot_data()
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(data.series))
        for tile, series in zip(self.tiles, data.series, strict=False):
            exact = series.exact
            figure, margin = estimate(series, data)
            rounded = f"exact {Estimate.of(series).beside(exact.mean).removeprefix('≈ ')}" if exact else margin
            tile.say(series.label, figure, rounded)
            tile.setToolTip(as_tip(f"Simulated: {figure} {margin}. Exact: {exact_value(exact.mean)}" if exact else ""))
        by_strategy = dict(zip(self._strategies, data.series, strict=True))
        self.verdict.setText(switching_verdict(by_strategy[Strategy.STICK], by_strategy[Strategy.SWITCH]))


class NumberOfDice(BoardView):
    """The first roll and the length of a game, against the number of dice."""

    def __init__(self, context: AppContext, watch: WatchState) -> None:
        super().__init__(watch)
        self.first_roll = SweepPanel(context, self.session, GameMeasure.FIRST_ROLL)
        self.rolls = SweepPanel(context, self.session, GameMeasure.ROLLS)
        self.setLayout(column(PanelStack(self.first_roll, self.rolls)))
        self.session.draws(self.first_roll.refresh, self.rolls.refresh)


BOARD_VIEWS: dict[Board, Callable[[AppContext, WatchState], BoardView]] = {
    Board.OVERVIEW: Overview,
    Board.LOOSE_DICE: LooseDice,
    Board.STRATEGIES: SideBySide,
    Board.SWEEP: NumberOfDice,
}
