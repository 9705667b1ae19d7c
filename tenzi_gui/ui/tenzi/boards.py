"""The views beside the table in Watch. Each has a run of its own, kept while another is shown."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.experiment import Experiment
from tenzi_gui.tenzi.games import MEASURE_NAMES, Decay, Game, Measure, Strategies
from tenzi_gui.tenzi.rules import Rules, Strategy
from tenzi_gui.tenzi.sweep import Sweep
from tenzi_gui.ui.plots.convergence import ConvergencePanel
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.subject import Subject
from tenzi_gui.ui.plots.tiles import Tile, Tiles, estimate
from tenzi_gui.ui.session import Session
from tenzi_gui.ui.shared import Shared
from tenzi_gui.ui.tenzi.decay_panel import DecayPanel
from tenzi_gui.ui.tenzi.difference_panel import DifferencePanel
from tenzi_gui.ui.tenzi.sweep_panel import SweepPanel
from tenzi_gui.ui.widgets import Choice, button, column, row

_WORDS = {
    Measure.ROLLS: ("Rolls", "Average rolls", "Shortest", "Longest"),
    Measure.FIRST_ROLL: ("Dice set aside", "Average set aside", "Fewest", "Most"),
    Measure.DICE_THROWN: ("Dice thrown", "Average thrown", "Fewest", "Most"),
    Measure.LAST_DIE: ("Rolls of a single die", "Average rolls", "Fewest", "Most"),
}


class Board(QWidget):
    def __init__(
        self, shared: Shared, make: Callable[[Rules], Experiment], rules: Rules, *, solved: bool = True
    ) -> None:
        super().__init__()
        self._make = make
        self.session = Session(shared, self, make(rules), solved=solved)

    def set_rules(self, rules: Rules) -> None:
        self.session.set_up(self._make(rules), self.part_for(rules))

    def part_for(self, rules: Rules) -> int:
        return 0


class Overview(Board):
    measure_changed = Signal()

    def __init__(self, shared: Shared, rules: Rules) -> None:
        super().__init__(shared, Game, rules)
        self.tiles = Tiles()
        self.distribution = DistributionPanel(shared, "Distribution", replays=True)
        self.convergence = ConvergencePanel(shared, self.session)
        self.measure = Choice("Measure", MEASURE_NAMES, "heading")
        self.measure.picked.connect(self.set_measure)
        self.distribution.replace_heading(self.measure)
        self.distribution.example_wanted.connect(self.session.replay)
        self.lowest = button("", lambda: self._replay_record(highest=False), "flat", name="Replay the lowest game")
        self.highest = button("", lambda: self._replay_record(highest=True), "flat", name="Replay the highest game")
        self.distribution.add_to_corner(self.lowest, self.highest)
        self.setLayout(column(self.tiles, (self.distribution, 1), (self.convergence, 1)))
        self.session.draws(self._show_figures, self._show_distribution, self._show_convergence)

    def set_measure(self, measure: Measure) -> None:
        self.measure.choose(measure)
        self.session.changed.emit()
        self.measure_changed.emit()

    @property
    def _at(self) -> int:
        return list(Measure).index(self.measure.value)

    def _subject(self) -> Subject:
        measure = self.measure.value
        return Subject(self.session.series([MEASURE_NAMES[measure]], [self._at]), "game", _WORDS[measure][0])

    def _show_figures(self) -> None:
        subject, (_, caption, *records) = self._subject(), _WORDS[self.measure.value]
        tally = subject.series[0].tally
        self.tiles.say(self.session, subject, caption)
        for each, word, value in zip((self.lowest, self.highest), records, (tally.low, tally.high), strict=True):
            each.setText(f"▸ {word}: {value:,}")
            each.setVisible(bool(tally.trials))

    def _show_distribution(self) -> None:
        self.distribution.heading.setText(MEASURE_NAMES[self.measure.value])
        self.distribution.show_subject(self._subject())

    def _show_convergence(self) -> None:
        self.convergence.measure = self._at
        self.convergence.show_subject(self._subject())

    def _replay_record(self, *, highest: bool) -> None:
        tally = self.session.snapshot.tallies[self._at]
        value = tally.high if highest else tally.low
        if (trial := tally.example(value, value)) is not None:
            self.session.replay(trial)


class LooseDice(Board):
    def __init__(self, shared: Shared, rules: Rules) -> None:
        super().__init__(shared, Decay, rules)
        self.tiles, self.decay = Tiles(), DecayPanel(shared, self.session)
        self.setLayout(column(self.tiles, (self.decay, 1)))
        self.session.draws(self._show_figures, self.decay.refresh)

    def _show_figures(self) -> None:
        self.tiles.say(self.session, Subject(self.session.series(["Rolls"], [0]), "game"), "Average rolls")


class SideBySide(Board):
    def __init__(self, shared: Shared, rules: Rules) -> None:
        super().__init__(shared, Strategies.of, rules)
        self.session.part = self.part_for(rules)
        self.tiles = [Tile("simulated") for _ in Strategy]
        self.distribution = DistributionPanel(shared, "Rolls to finish")
        self.differences = DifferencePanel(shared)
        self.setLayout(column(row(*self.tiles), (self.distribution, 5), (self.differences, 4)))
        self.session.draws(
            self._show_figures,
            lambda: self.distribution.show_subject(self._subject()),
            lambda: self.differences.show_subject(self._subject()),
        )

    def part_for(self, rules: Rules) -> int:
        return list(Strategy).index(rules.strategy)

    def _subject(self) -> Subject:
        series = self.session.series([each.capitalize() for each in Strategy], range(len(Strategy)))
        return Subject(series, "game", "Rolls", self.session.part)

    def _show_figures(self) -> None:
        subject = self._subject()
        for tile, series in zip(self.tiles, subject.series, strict=True):
            exact = f": exact {series.exact.mean:.4f}" if series.exact else ""
            tile.say(series.label + exact, *estimate(series, subject))


class NumberOfDice(Board):
    def __init__(self, shared: Shared, rules: Rules) -> None:
        super().__init__(shared, Sweep.of, rules, solved=False)
        self.first_roll = SweepPanel(shared, self.session, Measure.FIRST_ROLL)
        self.rolls = SweepPanel(shared, self.session, Measure.ROLLS)
        self.setLayout(column((self.first_roll, 1), (self.rolls, 1)))
        self.session.draws(self.first_roll.refresh, self.rolls.refresh)
