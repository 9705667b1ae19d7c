"""Average damage against each AC for every build."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tenzi_gui.dnd import armour
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.dnd.turn.runs import TurnRuns
from tenzi_gui.state.job_queue import Query
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.theme import SYMBOLS

Curves = Sequence[list[float] | None]


class ArmourPanel(Panel):
    """Lines are exact. Marks are turns thrown against each AC, with the run's seed but apart from its counts."""

    ac_moved = Signal(int)
    verdict_changed = Signal()

    def __init__(self, context: AppContext, runs: TurnRuns, page: QWidget) -> None:
        """The exact curves are worked out whenever the ``page`` is on show, since its verdict needs them."""
        super().__init__(context, "Average against each AC", ["Plot", TABLE])
        self._runs = runs
        self._acs = range(0)
        self._turns = 0
        self._exact: Query[list[list[float] | None]] = context.query(page, self._answered)
        self._simulated: Query[list[list[float]]] = context.query(self, self.refresh, secret=False)
        assert self.chart
        self.chart.pressed.connect(self._drag)
        self.chart.dragged.connect(self._drag)
        self.data_table.chosen.connect(lambda index: self.ac_moved.emit(self._acs[index]))
        self.follow_run()

    def follow_run(self) -> None:
        lineup, snapshot = self._runs.lineup, self._runs.session.snapshot
        self._acs = armour.armour_range([lineup.faced_by(build).ac for build in range(len(lineup.builds))])
        plans = tuple(replace(build.plan, ac=None) for build in lineup.builds)
        self._turns = armour.turns_at_each_ac(plans, self._acs, snapshot.trials)
        self._exact.ask(job(armour.exact_means, plans, self._acs))
        if self._turns:
            self._simulated.ask(job(armour.simulated_means, plans, self._acs, snapshot.seed, self._turns))
        else:
            self._simulated.ask()
        self.refresh()

    @property
    def exact(self) -> Curves:
        return self._exact.value or [None] * len(self._runs.lineup.builds)

    @property
    def simulated(self) -> Curves:
        return self._simulated.value or [None] * len(self._runs.lineup.builds)

    def verdict(self) -> str:
        curves = [curve for curve in self.exact if curve]
        names = [name if len(name) <= 30 else f"{name[:29]}…" for name in self._runs.lineup.names]
        return armour.verdict(names, self._acs, curves) if len(curves) == len(names) else ""

    def draw(self, chart: Chart) -> None:
        lineup, theme, acs = self._runs.lineup, self.context.look.theme, self._acs
        top = 1.08 * max([1.0, *(max(curve) for curve in (*self.exact, *self.simulated) if curve)])
        across = round_ticks(acs[0], acs[-1], 2 * chart.room[0], whole=True)
        chart.start(
            Axis(acs[0] - 0.5, acs[-1] + 0.5, across, "Armour class"),
            Axis(0, top, round_ticks(0, top, chart.room[1] + 1)),
        )
        known = [curve for curve in self.exact if curve]
        if len(known) == len(lineup.builds) > 1:
            for stretch, best in armour.leads(acs, known):
                if len(best) == 1:
                    ends = [stretch[0] - 0.5, stretch[-1] + 0.5]
                    chart.band(ends, [0, 0], [top, top], theme.series[best[0]], 0.09)
        for build, (exact, simulated) in enumerate(zip(self.exact, self.simulated, strict=True)):
            if exact:
                chart.line(acs, exact, theme.series[build], 2.2 if build == lineup.focus else 1.4)
            if simulated:
                chart.marks(list(acs), simulated, theme.series[build], SYMBOLS[build], 6)
        if lineup.target.ac is not None and lineup.target.ac in acs:
            chart.flag(lineup.target.ac, f"AC {lineup.target.ac} (drag)")
        chart.stops = acs
        key = [Entry(name, theme.series[build], SYMBOLS[build]) for build, name in enumerate(lineup.names)]
        notes = ["Lines: exact"] if known else []
        if self._turns:
            notes.append(f"Marks: {count(self._turns, 'turn')} at each AC")
        chart.finish(key, " · ".join(notes), "" if notes else "Too few turns so far")

    def columns(self) -> Sequence[Column]:
        columns = [Column("AC", self._acs, sample="AC 00")]
        for name, *curves in zip(self._runs.lineup.names, self.exact, self.simulated, strict=True):
            for source, curve in zip(("exact", "simulated"), curves, strict=True):
                means: Sequence[float | None] = [None] * len(self._acs) if curve is None else curve
                columns.append(Column(f"{name}\n{source}", means, "{:,.2f}".format, "simulated"))
        return columns

    def shaded_row(self) -> int | None:
        ac = self._runs.lineup.target.ac
        return self._acs.index(ac) if ac is not None and ac in self._acs else None

    def read(self, x: float, y: float) -> tuple[float, list[str]] | None:
        ac = self._nearest(x)
        lines = [f"AC {ac}"]
        for name, *curves in zip(self._runs.lineup.names, self.exact, self.simulated, strict=True):
            sources = zip(("exact", "simulated"), curves, strict=True)
            means = [f"{source} {curve[self._acs.index(ac)]:,.2f}" for source, curve in sources if curve]
            lines.append(f"{name}: {', '.join(means) or '…'}")
        return ac, lines

    def _nearest(self, x: float) -> int:
        return min(max(round(x), self._acs[0]), self._acs[-1])

    def _drag(self, x: float) -> None:
        if self._nearest(x) != self._runs.lineup.target.ac:
            self.ac_moved.emit(self._nearest(x))

    def _answered(self) -> None:
        self.refresh()
        self.verdict_changed.emit()
