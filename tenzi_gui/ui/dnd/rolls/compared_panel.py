"""The rolls being compared, in figures, and the verdict on them."""

from collections.abc import Sequence

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.comparison import Comparison
from tenzi_gui.rolls.luck import duel
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.text.writing import percent, span_of
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import restyle
from tenzi_gui.ui.dnd.comparison_panel import ComparisonPanel, highest, mean_column
from tenzi_gui.ui.plots.data_table import Column

AVERAGES, SPREAD, HEAD_TO_HEAD = "Averages", "Spread", "Head to head"


class ComparedPanel(ComparisonPanel):
    """The rolls being compared: their averages, their spread, or one against each other one."""

    def __init__(self, context: AppContext, rolls: Rolls) -> None:
        super().__init__(context, "Compared", [AVERAGES, SPREAD, HEAD_TO_HEAD])
        self._rolls, self._compared = rolls, rolls.compared
        self.keep = button("+ Compare", rolls.keep, "small", name="Compare", tip="Keep this while you try another roll")
        self.alone = button("Only this", rolls.keep_only_current, "small", tip="Take the others out of the comparison")
        self.add_to_header(self.keep)
        self.footer.addWidget(self.alone)

    @property
    def comparison(self) -> Comparison[Roll]:
        return self._compared.comparison

    @property
    def removable(self) -> bool:
        return bool(self.comparison.kept) and self.views.choice != HEAD_TO_HEAD

    def choose(self, index: int) -> None:
        self._rolls.choose((self._rivals if self.views.choice == HEAD_TO_HEAD else self._shown)[index])

    def remove(self, index: int) -> None:
        self._rolls.remove(index)

    def refresh(self) -> None:
        """On a low page, the verdict stands in for the averages."""
        comparison, verdict = self.comparison, self._compared.verdict
        self.alone.setVisible(len(self._shown) > 1)
        self.keep.setEnabled(comparison.current not in comparison.kept or self._compared.puzzle)
        judging = bool(verdict) and self.views.choice != HEAD_TO_HEAD
        self.verdict.setText(verdict if judging else self._hint())
        self.verdict.setVisible(bool(comparison.kept))
        restyle(self.verdict, "role", "verdict" if judging else "quiet")
        verdict_alone = judging and self.most_rows < 2 and self.views.choice == AVERAGES
        self.data_table.setVisible(self.filler.filling or not verdict_alone)
        super().refresh()

    def figures(self) -> list[Column]:
        views = {AVERAGES: self._averages, SPREAD: self._spread, HEAD_TO_HEAD: self._head_to_head}
        return views[self.views.choice]()

    def shaded_row(self) -> int | None:
        return None if self.views.choice == HEAD_TO_HEAD else super().shaded_row()

    @property
    def _shown(self) -> tuple[Roll, ...]:
        return self.comparison.shown

    @property
    def _rivals(self) -> list[Roll]:
        return [roll for roll in self._shown if roll != self._compared.current]

    def _hint(self) -> str:
        if len(self._shown) < 2:
            return "Now type or build another roll, to see it beside this one."
        if self.views.choice == HEAD_TO_HEAD:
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
                Column("Exact", means, lambda chance: percent(chance, 2), "100.00%", highest(means)),
                Column("Fails", [None if mean is None else 1 - mean for mean in means], percent, ">99.9%"),
            ]
        else:
            figures = [
                mean_column("Simulated", simulated),
                mean_column("Exact", means, best=True),
                self._reaching([None if check else one for one, check in zip(series, checks, strict=True)]),
            ]
        return [self._names(), *figures]

    def _reaching(self, series: Sequence[Series | None]) -> Column:
        """The chance of reaching the target: exact where that is known, or else simulated."""
        target = self._rolls.target
        exact = [one.exact.at_least_one(target) if one and one.exact else None for one in series]
        shown = [
            one.share_reaching(target) if one and chance is None else chance
            for one, chance in zip(series, exact, strict=True)
        ]
        heading = f"{target:,} or more"
        return Column(heading, shown, percent, max(">99.9%", heading, key=len), highest(exact))

    def _spread(self) -> list[Column]:
        series = [self._compared.series(roll) for roll in self._shown]
        ranges = [_range(one.exact) if one.exact else None for one in series]
        return [
            self._names(),
            Column("Exact SD", [one.exact and one.exact.sd for one in series], "{:,.3f}".format, "Exact SD"),
            Column("Simulated SD", [one.tally.sd for one in series], "{:,.3f}".format, "Simulated SD"),
            Column("Median", [one.exact and one.exact.quantile(0.5) for one in series], "{:,}".format, "Median"),
            Column("Range", ranges, sample=max(["Range", *filter(None, ranges)], key=len)),
        ]

    def _head_to_head(self) -> list[Column]:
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
            Column("Wins so far", [wins for wins, _ in simulated], percent, "Wins so far"),
            Column("Ties so far", [ties for _, ties in simulated], percent, "Ties so far"),
        ]


def _range(exact: Distribution) -> str:
    low, high = exact.minimum, exact.maximum
    if low is None:
        return "any" if high is None else f"up to {high:,}"
    return f"{low:,} or more" if high is None else span_of(low, high)
