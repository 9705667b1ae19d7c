"""The rolls being compared, in figures, and the verdict on them."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetrics

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.luck import duel
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.text.writing import percent, span_of
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import label, restyle
from tenzi_gui.ui.controls.layout import row
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.panel import Panel

AVERAGES, SPREAD, DUELS = "Averages", "Spread", "Duels"

_REMOVE_COLUMN = 4
_LINES_FOR_THE_REST = 23  # Of the page's height, in lines of text. Half of what is left may go to rows.


class ComparedPanel(Panel):
    """On a low page it shows only its verdict. On a lower one it folds to its title, which opens it full size."""

    def __init__(self, context: AppContext, rolls: Rolls) -> None:
        super().__init__(context, "Compared", [AVERAGES, SPREAD, DUELS], plotted=False)
        self._rolls, self._compared = rolls, rolls.compared
        self.verdict = label(role="verdict", wrap=True)
        self.keep = button("+ Compare", rolls.keep, "small", name="Compare", tip="Keep this while you try another roll")
        self.alone = button("Only this", rolls.keep_only_current, "small", tip="Take the others out of the comparison")
        self.add_to_header(self.keep)
        self.body.addLayout(row((self.verdict, 1), self.alone, gap=4))
        self._most_rows = 0
        self.unfold.clicked.connect(self.filler.fill)
        self.data_table.follows_shading = True
        self.data_table.chosen.connect(self._choose)
        self.data_table.deleted.connect(lambda index: self._choose(index, _REMOVE_COLUMN))

    def refresh(self) -> None:
        comparison, verdict = self._compared.comparison, self._compared.verdict
        self.alone.setVisible(self._several)
        self.keep.setEnabled(comparison.current not in comparison.kept or self._compared.puzzle)
        judging = bool(verdict) and self.views.choice != DUELS
        self.verdict.setText(verdict if judging else self._hint())
        self.verdict.setVisible(self._several or self._removable)
        restyle(self.verdict, "role", "verdict" if judging else "quiet")
        rows = len(self._shown)  # Half a row shows that there are more, but one more is better shown whole.
        self.data_table.show_rows(rows if rows <= self._most_rows + 1 else self._most_rows + 0.5)
        verdict_alone = judging and self._most_rows < 2 and self.views.choice == AVERAGES
        self.data_table.setVisible(self.filler.filling or not verdict_alone)
        self.set_folded(self._most_rows < 1 and not self.filler.filling)
        super().refresh()

    def fit_page(self, height: int) -> None:
        """Take no more of a page of this height than leaves the dice their room."""
        spare = height - _LINES_FOR_THE_REST * QFontMetrics(self.context.look.font()).height()
        self._most_rows = max(0, spare // (2 * self.data_table.row_height))
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.unfold.sizeHint().height())

    def columns(self) -> Sequence[Column]:
        views = {AVERAGES: self._averages, SPREAD: self._spread, DUELS: self._duels}
        return views[self.views.choice]()

    def shaded_row(self) -> int | None:
        return self._compared.comparison.focus if self._several and self.views.choice != DUELS else None

    @property
    def _shown(self) -> tuple[Roll, ...]:
        return self._compared.comparison.shown

    @property
    def _several(self) -> bool:
        return len(self._shown) > 1

    @property
    def _rivals(self) -> list[Roll]:
        return [roll for roll in self._shown if roll != self._compared.current]

    def _hint(self) -> str:
        if not self._several:
            return "Now type or build another roll, to see it beside this one." if self._removable else ""
        if self.views.choice == DUELS:
            return f"How often “{self._compared.current.label[:40]}” rolls higher, or the same."
        return ""

    def _colours(self, rolls: Sequence[Roll]) -> list[str]:
        return [self.context.look.theme.series[self._compared.part(roll)] for roll in rolls]

    def _names(self) -> Column:
        return Column("Roll", [roll.label for roll in self._shown], colours=self._colours(self._shown))

    def _averages(self) -> list[Column]:
        """Yes-or-no rolls by themselves have a chance of success, in place of an average and a target."""
        series = [self._compared.series(roll) for roll in self._shown]
        simulated = [one.tally.mean for one in series]
        means = [float(one.exact.mean) if one.exact else None for one in series]
        checks = [is_check(roll.parsed.node) for roll in self._shown]
        if all(checks):
            figures = [
                Column("Simulated", simulated, percent, "Simulated"),
                Column("Exact", means, lambda chance: percent(chance, 2), "100.00%", _best(means)),
                Column("Fails", [None if mean is None else 1 - mean for mean in means], percent, ">99.9%"),
            ]
        else:
            figures = [
                Column("Simulated", simulated, _mean, "Simulated"),
                Column("Exact", means, _mean, "000.00", _best(means)),
                self._reaching([None if check else one for one, check in zip(series, checks, strict=True)]),
            ]
        return [self._names(), *figures, Column("", ["×" if self._removable else ""] * len(series), sample="×")]

    def _reaching(self, series: Sequence[Series | None]) -> Column:
        """The chance of reaching the target: exact where that is known, or else simulated."""
        target = self._rolls.target
        exact = [one.exact.at_least_one(target) if one and one.exact else None for one in series]
        shown = [
            one.share_reaching(target) if one and chance is None else chance
            for one, chance in zip(series, exact, strict=True)
        ]
        heading = f"{target:,}+"
        return Column(heading, shown, percent, max(">99.9%", heading, key=len), _best(exact))

    def _spread(self) -> list[Column]:
        series = [self._compared.series(roll) for roll in self._shown]
        ranges = [_range(one.exact) if one.exact else None for one in series]
        return [
            self._names(),
            Column("SD", [one.exact and one.exact.sd for one in series], "{:,.3f}".format, "00.000"),
            Column("Sim. SD", [one.tally.sd for one in series], "{:,.3f}".format, "Sim. SD"),
            Column("Median", [one.exact and one.exact.quantile(0.5) for one in series], "{:,}".format, "Median"),
            Column("Range", ranges, sample=max(["Range", *filter(None, ranges)], key=len)),
        ]

    def _duels(self) -> list[Column]:
        """The roll on the table against each of the others."""
        current = self._compared.series(self._compared.current)
        rivals = [self._compared.series(roll) for roll in self._rivals]
        unknown = (None, None)
        exact = [duel(current.exact, rival.exact) if current.exact and rival.exact else unknown for rival in rivals]
        simulated = [duel(current.observed(), rival.observed()) if rival.tally.trials else unknown for rival in rivals]
        return [
            Column(current.label, [f"against {rival.label}" for rival in rivals], colours=self._colours(self._rivals)),
            Column("Wins", [wins for wins, _ in exact], percent, "00.0%"),
            Column("Ties", [ties for _, ties in exact], percent, "00.0%"),
            Column("Sim. wins", [wins for wins, _ in simulated], percent, "Sim. wins"),
            Column("Sim. ties", [ties for _, ties in simulated], percent, "Sim. ties"),
        ]

    @property
    def _removable(self) -> bool:
        return bool(self._compared.comparison.kept)

    def _choose(self, index: int, column: int) -> None:
        if self.views.choice == DUELS:
            self._rolls.choose_as_it_is(self._rivals[index])
        elif self.views.choice == AVERAGES and column == _REMOVE_COLUMN and self._removable:
            self._rolls.remove(index)
        else:
            self._rolls.choose_as_it_is(self._shown[index])


def _mean(value: float) -> str:
    """Two decimals, and fewer for a large number."""
    places = min(2, max(0, 5 - len(f"{value:,.0f}")))
    return f"{value:,.{places}f}"


def _best(values: Sequence[float | None]) -> list[bool]:
    """Which of the values are the largest, if there are several."""
    known = [value for value in values if value is not None]
    top = max(known, default=0.0)
    return [len(known) > 1 and value is not None and value >= top - 1e-11 * abs(top) for value in values]


def _range(exact: Distribution) -> str:
    low, high = exact.minimum, exact.maximum
    if low is None:
        return "any" if high is None else f"up to {high:,}"
    return f"{low:,} or more" if high is None else span_of(low, high)
