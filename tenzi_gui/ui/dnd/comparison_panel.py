"""The list of rolls or builds that are being compared, in figures, and the verdict on them."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize

from tenzi_gui.rolls.comparison import Comparison
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import row
from tenzi_gui.ui.plots.data_table import NO_HEIGHT_LIMIT, Column
from tenzi_gui.ui.plots.panel import Panel


class ComparisonPanel(Panel):
    """A row for each set-up of a comparison. A click chooses one, and its × or Delete takes it out.

    Subclasses give the ``comparison``, its ``figures``, ``choose`` and ``remove``, and set the ``verdict``.
    """

    def __init__(self, context: AppContext, title: str, views: Sequence[str]) -> None:
        super().__init__(context, title, views, plotted=False)
        self.verdict = label(role="verdict", wrap=True)
        self.footer = row((self.verdict, 1), gap=4)
        self.body.addLayout(self.footer)
        self.most_rows = 0
        self.unfold.clicked.connect(self.filler.fill)
        self.data_table.follows_shading = True
        self.data_table.chosen.connect(self._click)
        self.data_table.deleted.connect(lambda index: self._click(index, len(self.columns()) - 1))

    @property
    def comparison(self) -> Comparison[Any]:
        raise NotImplementedError

    @property
    def removable(self) -> bool:
        return len(self.comparison.shown) > 1

    def figures(self) -> list[Column]:
        raise NotImplementedError

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def remove(self, index: int) -> None:
        raise NotImplementedError

    def columns(self) -> Sequence[Column]:
        crosses = [Column("", ["×"] * len(self.comparison.shown), sample="×")] if self.removable else []
        return [*self.figures(), *crosses]

    def shaded_row(self) -> int | None:
        return self.comparison.focus if len(self.comparison.shown) > 1 else None

    def refresh(self) -> None:
        rows = len(self.comparison.shown)  # Half a row shows that there are more, but one more is better shown whole.
        shown = rows if rows <= self.most_rows + 1 else self.most_rows + 0.5
        height = round((shown + 1) * self.data_table.row_height) + 4
        self.data_table.setMinimumHeight(0 if self.filler.filling else height)
        self.data_table.setMaximumHeight(NO_HEIGHT_LIMIT if self.filler.filling else height)
        self.verdict.setMinimumHeight(2 * self.verdict.fontMetrics().lineSpacing() + 2)  # So that the rows stay put.
        self.set_folded(self.most_rows < 1 and not self.filler.filling)
        super().refresh()

    def fit_page(self, height: int, lines_for_the_rest: int = 23) -> None:
        """Give the rows half of what is left of a page of this height. With no room for any, fold to the title."""
        spare = height - lines_for_the_rest * self.fontMetrics().height()
        self.most_rows = max(0, spare // (2 * self.data_table.row_height))
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.unfold.sizeHint().height())

    def _click(self, index: int, column: int) -> None:
        (self.remove if self.removable and column == len(self.columns()) - 1 else self.choose)(index)


def mean_column(heading: str, means: Sequence[float | None], *, best: bool = False) -> Column:
    """Averages with two decimals, and fewer for a large number. With ``best``, the highest are marked."""
    return Column(heading, means, written_mean, max("000.00", heading, key=len), highest(means) if best else ())


def written_mean(value: float) -> str:
    places = min(2, max(0, 5 - len(f"{value:,.0f}")))
    return f"{value:,.{places}f}"


def highest(values: Sequence[float | None]) -> list[bool]:
    """Which of the values are the largest, if there are several."""
    known = [value for value in values if value is not None]
    return [len(known) > 1 and value is not None and math.isclose(value, max(known), rel_tol=1e-11) for value in values]
