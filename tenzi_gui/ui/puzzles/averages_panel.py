"""The averages of samples, piled up under the exact odds of an average."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.engine.series import Bins, Series, View
from tenzi_gui.engine.tally import Tally
from tenzi_gui.state.puzzles.sampling import TAIL, Sampling
from tenzi_gui.text.writing import chance_in_full, count, decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.plots.axis import Axis, Steady, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.key import Entry
from tenzi_gui.ui.plots.panel import TABLE, Panel

_STILL, _CLOSE_UP = "Same axis", "Close up"
_MOST_BARS = {_STILL: 160, _CLOSE_UP: 60, TABLE: 60}
_UNSEEN = 1e-4  # Of the likeliest bin’s chance.
_FEWEST_FOR_A_CURVE = 6
_MOST_LARGE_MARKS = 60


@dataclass(frozen=True, eq=False)
class Pile:
    """How many samples fell in each bin, beside its exact chance.

    The bins are of totals, which are whole, so that no bar holds more possible averages than another.
    """

    size: int
    bins: Bins
    counts: Floats
    chances: Floats | None

    @property
    def centres(self) -> Floats:
        return (self.bins.firsts + self.bins.lasts) / 2 / self.size

    def name(self, index: int) -> str:
        first, last = (decimal(int(ends[index]) / self.size, 5) for ends in (self.bins.firsts, self.bins.lasts))
        return first if first == last else f"{first} to {last}"


class AveragesPanel(Panel):
    """The pile of averages. Its axis is that of one trial, whatever the size, so the bell is seen to narrow."""

    def __init__(self, context: AppContext, sampling: Sampling) -> None:
        super().__init__(context, "The samples’ averages", list(_MOST_BARS))
        self._sampling = sampling
        self._top = Steady()

    def pile(self) -> Pile | None:
        samples, odds = self._sampling.samples, self._sampling.total_odds
        ends = [int(samples.totals.min()), int(samples.totals.max())] if len(samples) else []
        if self.views.choice == _STILL and (reach := self._sampling.reach()):
            ends += [math.floor(reach[0] * samples.size), math.ceil(reach[1] * samples.size)]
        elif odds:
            ends += [odds.quantile(TAIL), odds.quantile(1 - TAIL)]
        if not ends:
            return None
        bins = Bins.over(min(ends), max(ends), _MOST_BARS[self.views.choice])
        counts = np.bincount((samples.totals - bins.low) // bins.width, minlength=bins.count).astype(float)
        return Pile(samples.size, bins, counts, Series("", Tally(), odds).exact_chances(bins, View.EXACTLY))

    def draw(self, chart: Chart) -> None:
        theme, samples, pile = self.context.look.theme, self._sampling.samples, self.pile()
        title = f"Average of {count(samples.size, 'trial')}"
        if not pile:
            chart.blank("No samples yet")
            return
        x, width = pile.centres, pile.bins.width / pile.size
        # With few samples the curve would lie flat on the axis, so it keeps the height that it has for 30.
        scale = max(30, len(samples))
        tallest = max(pile.counts.max(), 1.0 if pile.chances is None else scale * pile.chances.max())
        top, low, high = self._top.fit(1.08 * float(tallest)), x[0] - width, x[-1] + width
        if self.views.choice == _STILL:
            least, most = self._sampling.reach()
            margin = max(0.6, 0.03 * (most - least))  # Which holds the outermost bar of any size of sample.
            low, high = least - margin, most + margin
        chart.start(
            Axis(low, high, round_ticks(low, high, chart.room[0]), title),
            Axis(0, top, round_ticks(0, top, chart.room[1] + 1, whole=True), "Samples"),
        )
        chart.bars(x, pile.counts, 0.86 * width, theme.accent)
        key = [Entry("Samples", theme.accent)]
        if pile.chances is not None:
            possible = pile.chances > _UNSEEN * pile.chances.max()
            unbroken = possible[possible.argmax() : len(x) - possible[::-1].argmax()].all()
            if unbroken and pile.bins.width > 1 and possible.sum() >= _FEWEST_FOR_A_CURVE:
                chart.line(x[possible], scale * pile.chances[possible], theme.exact)
            else:
                size = 6 if possible.sum() <= _MOST_LARGE_MARKS else 3
                chart.marks(x[possible], scale * pile.chances[possible], theme.exact, size=size)
            key.append(Entry(f"Exact, for {count(scale, 'sample')}", theme.exact, "o"))
        if len(samples) and not self._sampling.drawing:
            chart.flag(float(samples.means[-1]), "Newest")
        chart.stops = x
        chart.finish(key)

    def columns(self) -> Sequence[Column]:
        if not (pile := self.pile()):
            return []
        chances = [None] * pile.bins.count if pile.chances is None else pile.chances.tolist()
        return [
            Column("Average", [pile.name(index) for index in range(pile.bins.count)]),
            Column("Samples", pile.counts.astype(int).tolist(), "{:,}".format, "Samples"),
            Column("Exact chance", chances, chance_in_full, "1 in 100 million"),
        ]
