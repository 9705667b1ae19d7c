"""One measure against the number of dice: the exact curve, and simulated points."""

import math
from collections.abc import Mapping, Sequence

from tenzi_gui.engine.distribution import Exact
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.engine.stats.estimate import places_of_average
from tenzi_gui.engine.stats.intervals import mean_interval
from tenzi_gui.engine.tally import Tally
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.run.session import Session
from tenzi_gui.tenzi.first_roll_fractions import LISTED_DICE, first_roll_fractions
from tenzi_gui.tenzi.games import GameMeasure
from tenzi_gui.tenzi.replay import PlayedGame
from tenzi_gui.tenzi.sweep import Sweep, sweep_curve
from tenzi_gui.text.writing import count, decimal, places_for
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, Steady, decade_ticks, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.pointing import Readout

SHARE = "As a share"

_ACROSS = "Number of dice, N"


class SweepPanel(Panel):
    """A plot of one measure against the number of dice.

    As a share of the dice, the first roll is plotted against the logarithm of their number.
    """

    def __init__(self, context: AppContext, session: Session[Sweep, PlayedGame], measure: GameMeasure) -> None:
        self._first_roll = measure is GameMeasure.FIRST_ROLL
        if self._first_roll:
            super().__init__(context, "Set aside on the first roll", ["Average", SHARE, TABLE])
        else:
            super().__init__(context, "Rolls to finish", ["Average", TABLE])
        self._session, self._measure = session, measure
        self._curve: Query[dict[int, float]] = context.query(self, self.refresh)
        self._fractions: Query[dict[int, Exact]] = context.query(self, self.refresh)
        self._top = Steady()

    def exact(self) -> dict[int, float]:
        """The exact mean for each number of dice; nothing while it is being worked out, or is hidden."""
        self._curve.ask(job(sweep_curve, self._session.experiment.rules, self._measure))
        return self._curve.value or {}

    def simulated(self) -> dict[int, Tally]:
        sweep = self._session.experiment
        return {dice: self._session.snapshot.tally(key) for dice, key in sweep.keys_by_dice(self._measure).items()}

    def draw(self, chart: Chart) -> None:
        theme, exact, simulated = self.context.look.theme, self.exact(), self.simulated()
        rules, most, trials = self._session.experiment.rules, max(simulated), self._session.snapshot.trials
        means = {dice: tally.mean for dice, tally in simulated.items() if tally.trials}
        guesses = self.context.guesses.get(self._session.experiment.keys_by_dice(self._measure).get(rules.dice, ""), ())
        guessed = [{rules.dice: guess} for guess in guesses]
        heights = [height for points in (exact, means, *guessed) for height in self._placed(points)[1]]
        self._start(chart, most, min([0.0, *heights]), max(heights, default=10))
        key = [Entry("Simulated", theme.accent)]
        if self._first_roll and not self._session.experiment.halved and exact:
            chart.line(*self._placed({dice: dice / rules.sides for dice in (1, most)}), theme.quiet, 1.2, dashed=True)
            key.append(Entry(f"N/{rules.sides}", theme.quiet, "-"))
        if exact:
            enough = {dice: mean for dice, mean in exact.items() if dice <= 100 or dice % 20 == 0}
            chart.line(*self._placed(enough), theme.exact)
            key.insert(1, Entry("Exact", theme.exact, "-"))
        chart.marks(*self._placed(means), theme.accent, "s", 8)
        for point in guessed:
            chart.marks(*self._placed(point), theme.text, "x", 12)
        if guesses:
            words = f"Your guess: {decimal(guesses[0], 4)}" if len(guesses) == 1 else f"{len(guesses)} guesses"
            key.append(Entry(words, theme.text, "x"))
        chart.stops = self._placed(dict.fromkeys(simulated, 0.0))[0]
        chart.finish(key, f"{count(trials, 'trial')} a point")

    def columns(self) -> Sequence[Column]:
        small = [dice for dice in LISTED_DICE if dice in self.exact()] if self._first_roll else []
        return self._columns(sorted({*self.simulated(), *small}))

    def exported_columns(self) -> Sequence[Column]:
        return self._columns(sorted({*self.simulated(), *self.exact()}))

    def handout_columns(self, most_rows: int) -> Sequence[Column]:
        return self._columns(list(self.simulated()))[:4] if self.plotting else self.columns()

    def read(self, x: float, y: float) -> Readout | None:
        exact, simulated = self.exact(), self.simulated()
        wanted = 10**x if self._as_share else x
        dice = min(simulated, key=lambda size: abs(size - wanted))
        if exact and abs(dice - wanted) > 0.01 * max(simulated):
            dice = min(exact, key=lambda size: abs(size - wanted))
        lines = [count(dice, "die", "dice")]
        if dice in exact:
            lines.append(f"Exact {decimal(exact[dice], 8)}")
        if dice in simulated and (tally := simulated[dice]).trials:
            lines.append(f"Simulated {tally.mean:,.{places_of_average(tally.mean, tally.margin)}f}")
        return math.log10(dice) if self._as_share else dice, lines

    @property
    def _as_share(self) -> bool:
        return self.views.choice == SHARE

    def _placed(self, means: Mapping[int, float]) -> tuple[list[float], list[float]]:
        """Where the means for these numbers of dice are plotted, across and up."""
        if self._as_share:
            return [math.log10(dice) for dice in means], [mean / dice for dice, mean in means.items()]
        return list(means), list(means.values())

    def _start(self, chart: Chart, most_dice: int, lowest: float, highest: float) -> None:
        if self._as_share:
            decades = math.log10(most_dice)
            across, top = Axis(-0.05, decades + 0.05, decade_ticks(0, decades), _ACROSS), 1.04 * max(1, highest)
        else:
            ticks = round_ticks(0, most_dice, chart.room[0], whole=True)
            across, top = Axis(-0.02 * most_dice, 1.02 * most_dice, ticks, _ACROSS), self._top.fit(highest)
        bottom = lowest - 0.03 * (top - lowest)
        chart.start(across, Axis(bottom, top, round_ticks(lowest, top, chart.room[1] + 1, percent=self._as_share)))

    def _columns(self, sizes: list[int]) -> list[Column]:
        exact, simulated = self.exact(), self.simulated()
        tallies = [simulated.get(dice, Tally()) for dice in sizes]
        margins = [interval.margin if (interval := mean_interval(tally)) else None for tally in tallies]
        show = f"{{:,.{max(2, places_for(max(filter(None, margins), default=1)))}f}}".format
        columns = [
            Column("Dice", sizes, "{:,}".format, "1,000"),
            Column("Simulated", [tally.mean for tally in tallies], show, "Simulated"),
            Column("Margin (95%)", margins, show, "Margin (95%)"),
            Column("Exact", [exact.get(dice) for dice in sizes], show, "000.0000"),
        ]
        if self._first_roll and exact:
            self._fractions.ask(job(first_roll_fractions, self._session.experiment.rules))
            known = self._fractions.value or {}
            fractions = [str(known.get(dice, "")) for dice in sizes]
            columns.append(Column("As a fraction", fractions, sample=max(["As a fraction", *fractions], key=len)))
        return columns
