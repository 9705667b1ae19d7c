"""The builds in figures: a row for each, under the form."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QResizeEvent

from tenzi_gui.dnd.turn import NEVER_DROPS
from tenzi_gui.files import csv_export
from tenzi_gui.state.dnd.turn.runs import Counting, TurnRuns
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.controls.boxes import decimal_mark
from tenzi_gui.ui.plots.data_table import Column, DataTable, rows_of
from tenzi_gui.ui.theme import Look


class Figures(DataTable):
    """Exact figures, and beside them the simulated average of whatever the run counts."""

    def __init__(self, look: Look, runs: TurnRuns) -> None:
        super().__init__("The builds compared")
        self.most_rows = 3
        self._followed = (0, 0)
        self._look, self._runs = look, runs
        self.copied.connect(self._copy)

    def refresh(self) -> None:
        lineup = self._runs.lineup
        builds = len(lineup.builds)
        self.show_rows(builds if builds <= self.most_rows + 1 else self.most_rows)
        columns = self.columns()
        while len(columns) > 3 and not self._fits(columns):
            columns.pop()
        self.fill(columns, lineup.focus if builds > 1 else None)
        if (lineup.focus, builds) != self._followed:
            self._followed = (lineup.focus, builds)
            QTimer.singleShot(0, self, self._scroll_to_focus)  # Once the table has its new height.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.refresh()
        self._scroll_to_focus()

    def columns(self) -> list[Column]:
        runs, theme = self._runs, self._look.theme
        builds = range(len(runs.lineup.builds))
        damage = [runs.exact_damage(build) for build in builds]
        means = [float(odds.mean) if odds else None for odds in damage]
        rounds = [float(odds.mean) if (odds := runs.exact_rounds(build)) else None for build in builds]
        verdicts = [self._rounds_or_why_not(build, rounds[build]) for build in builds]
        counted = dict(zip(runs.running, (series.tally.mean for series in runs.series()), strict=True))
        drops = f"Drops {runs.lineup.target.hp:,} HP in"
        columns = [
            Column("Build", [runs.label(build) for build in builds], colours=theme.series[: len(builds)]),
            Column("Average", means, _number, "0,000.0", _best(means, highest=True)),
            Column(drops, verdicts, _in_rounds, drops[2:], _best(rounds, highest=False)),
            Column("No damage", [float(odds.chance(0)) if odds else None for odds in damage], percent, "No damage"),
        ]
        simulated = Column("Simulated", [counted.get(build) for build in builds], _number, "Simulated")
        columns.insert(2 if runs.counting is Counting.DAMAGE else 3, simulated)
        return columns

    def _scroll_to_focus(self) -> None:
        self.scrollTo(self.model().index(self._runs.lineup.focus, 0))

    def _fits(self, columns: Sequence[Column]) -> bool:
        samples = [column.sample or "a few words" for column in columns]
        return sum(1.1 * self.fontMetrics().horizontalAdvance(sample) + 8 for sample in samples) < self.width()

    def _rounds_or_why_not(self, build: int, rounds: float | None) -> float | str | None:
        reason = self._runs.why_no_fight(build)
        if not reason:
            return rounds
        return "never" if reason == NEVER_DROPS else "too long"

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(
            "".join(csv_export.clipboard_pieces(rows_of(self.columns()), decimal_mark()))
        )


def _number(value: float) -> str:
    return f"{value:,.2f}" if value < 1000 else f"{value:,.0f}"


def _in_rounds(rounds: float | str) -> str:
    return rounds if isinstance(rounds, str) else f"{_number(rounds)} rounds"


def _best(values: Sequence[float | None], *, highest: bool) -> list[bool]:
    known = [value for value in values if value is not None]
    if len(known) < 2:
        return [False] * len(values)
    best = max(known) if highest else min(known)
    return [value is not None and math.isclose(value, best, rel_tol=1e-11) for value in values]
