"""Death saves: set how the character stands, watch the saves thrown, and see how they end."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tenzi_gui.dnd.death_saves import FATE_NAMES, DeathSaves, DeathStory
from tenzi_gui.dnd.plan import Fate
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import Series
from tenzi_gui.state.run.session import Session
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import Box
from tenzi_gui.ui.controls.buttons import Segmented, check_box
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.dnd.turn.death_table import DeathTable
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import Tile


class FatePanel(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "How it ends", ["Plot", TABLE])
        self.exact: list[float] | None = None
        self.shares: list[float] | None = None

    def show_fates(self, series: Series) -> None:
        odds, tally = series.exact, series.tally
        self.exact = [float(odds.chance(fate)) for fate in Fate] if odds else None
        self.shares = [tally.count(fate) / tally.trials for fate in Fate] if tally.trials else None
        self.refresh()

    def draw(self, chart: Chart) -> None:
        theme, places = self.context.look.theme, np.arange(len(Fate))
        guessed = [] if self.context.guess is None else [min(max(self.context.guess / 100, 0.0), 1.0)]
        top = min(1.04, 0.1 + round(max([0.5, *guessed, *(self.exact or ()), *(self.shares or ())]), 1))
        across = Axis(-0.6, len(Fate) - 0.4, [(float(fate), name) for fate, name in FATE_NAMES.items()])
        chart.start(across, Axis(0, top, round_ticks(0, top, chart.room[1] + 1, percent=True)))
        key = [Entry("Simulated", theme.accent)]
        if self.shares:
            chart.bars(places, self.shares, 0.6, theme.accent)
        if self.exact:
            chart.marks(places, self.exact, theme.exact, "o", 10)
            key.append(Entry("Exact", theme.exact, "o"))
        if guessed:
            chart.marks([float(Fate.DIES)], guessed, theme.text, "x", 14)
            key.append(Entry(f"Your guess: {percent(guessed[0], 0)}", theme.text, "x"))
        chart.stops = places
        chart.finish(key)

    def columns(self) -> Sequence[Column]:
        sources = {"Exact": self.exact, "Simulated": self.shares}
        return [
            Column("End", list(FATE_NAMES.values())),
            *(
                Column(name, chances or [None] * len(Fate), lambda chance: percent(chance, 4), "00.0000%")
                for name, chances in sources.items()
            ),
        ]

    def read(self, x: float, y: float) -> tuple[float, list[str]] | None:
        fate = Fate(min(max(round(x), 0), len(Fate) - 1))
        sources = {"Exact": self.exact, "Simulated": self.shares}
        chances = [f"{name} {percent(chances[fate], 2)}" for name, chances in sources.items() if chances]
        return float(fate), [FATE_NAMES[fate], *chances]


class DeathSavesMode(Mode):
    session: Session[DeathSaves, DeathStory]
    table: DeathTable

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.session = Session(context, DeathSaves())
        self.table = DeathTable(context.look)
        self.successes, self.failures = (Segmented(name, "012", roomy=True) for name in ("Successes", "Failures"))
        self.bonus = Box("The bonus", "+3+1d4", self._set_bonus, context.notify)
        self.bonus.setToolTip("Any bonus or roll, such as +3, or +1d4 for Bless")
        self.advantage = check_box("Advantage", self._read_state)
        controls = {"Successes": self.successes, "Failures": self.failures, "Bonus": self.bonus}
        captioned = [widget for caption, control in controls.items() for widget in (label(caption, "quiet"), control)]
        self.toolbar = holding(row(*captioned, self.advantage, STRETCH, gap=8))
        self.tiles = {fate: Tile("exact") for fate in Fate}
        self.fates = FatePanel(context)
        self.lengths = DistributionPanel(context, "How many saves it takes", replays=True)
        self.lengths.shows_guess = False
        plots = column(row(*self.tiles.values()), (PanelStack(self.fates, self.lengths), 1), gap=8)
        self.setLayout(row(Divider(context, self.table, plots)))
        self.successes.picked.connect(self._read_state)
        self.failures.picked.connect(self._read_state)
        self.lengths.example_wanted.connect(self.session.replay)
        self.table.trial_ended.connect(
            lambda trial, origin: self.lengths.fly(trial.number, len(trial.story.saves), origin)
        )
        self.session.draws(self._show_fates, self._show_lengths)
        self._show_set_up()

    def enter(self) -> None:
        self.session.enter(self.table)

    def set_up(self, setup: DeathSaves) -> None:
        self.session.set_up(setup)
        self._show_set_up()

    def open_run(self, snapshot: Snapshot) -> None:
        self.session.open(snapshot)
        self._show_set_up()

    def _read_state(self) -> None:
        successes, failures = int(self.successes.choice), int(self.failures.choice)
        self.set_up(DeathSaves(successes, failures, self.session.experiment.bonus, self.advantage.isChecked()))

    def _set_bonus(self, text: str) -> None:
        self.set_up(replace(self.session.experiment, bonus=text.strip() or "+0"))
        if notices := self.session.experiment.read_bonus().notices:
            self.context.notify(" ".join(notices))

    def _show_set_up(self) -> None:
        setup = self.session.experiment
        self.successes.choose(str(setup.successes))
        self.failures.choose(str(setup.failures))
        self.bonus.show_text(setup.bonus)
        self.advantage.setChecked(setup.advantage)
        self.table.setup = setup
        self.table.update()

    def _show_fates(self) -> None:
        series = self.session.series("fate")
        self.fates.show_fates(series)
        exact, shares = self.fates.exact, self.fates.shares
        for fate, tile in self.tiles.items():
            unknown = "?" if self.context.concealed else "…"
            simulated = f"{percent(shares[fate])} of {series.tally.trials:,}" if shares else "none rolled yet"
            tile.say(FATE_NAMES[fate], percent(exact[fate], 2) if exact else unknown, simulated)

    def _show_lengths(self) -> None:
        self.lengths.show_data(PlotData([self.session.series("saves")], "character", "Saves"))
