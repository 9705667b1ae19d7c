"""Why: where an exact average comes from, by listing every roll."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from PySide6.QtWidgets import QSizePolicy, QStackedLayout

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.answers import NoAnswer
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.puzzles import why
from tenzi_gui.state.puzzles.why import WhyStep
from tenzi_gui.tenzi.patterns import MAX_LISTED_DICE, Pattern, all_patterns, means_set_aside
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import NumberBox
from tenzi_gui.ui.controls.buttons import Segmented, button
from tenzi_gui.ui.controls.labels import Line, label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.axis import Axis, round_ticks
from tenzi_gui.ui.plots.chart import Chart
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.puzzles.sorting_table import SortingTable

THREEZI, ADVANTAGE, MORE_DICE = "Threezi", "Advantage", "More dice"

_NEXT_STEP = {WhyStep.LISTED: "Sort them", WhyStep.SORTED: "Add them up", WhyStep.ADDED: "Start again"}
_SIDES = 6


class ListPanel(Panel):
    """A table whose columns come from a function, with a line of words beneath."""

    def __init__(self, context: AppContext, title: str, columns: Callable[[], Sequence[Column]]) -> None:
        super().__init__(context, title, [TABLE], plotted=False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.words = label(role="verdict", wrap=True)
        self.body.addWidget(self.words)
        self.shaded: int | None = None
        self._columns = columns

    def columns(self) -> Sequence[Column]:
        return self._columns()

    def shaded_row(self) -> int | None:
        return self.shaded


class CountsPanel(Panel):
    """A bar for each kind of roll on the table, once they are sorted."""

    def __init__(self, context: AppContext, table: SortingTable) -> None:
        super().__init__(context, "Every roll, counted", ["Plot"])
        self._table = table

    def draw(self, chart: Chart) -> None:
        if self._table.step is WhyStep.LISTED:
            chart.blank("Sort the rolls to count them")
            return
        values, counts = (column.values for column in self.columns())
        ticks, top = [(value, str(value)) for value in values], 1.1 * max(counts)
        up = Axis(0, top, round_ticks(0, top, chart.room[1], whole=True), "Rolls")
        chart.start(Axis(0.4, len(values) + 0.6, ticks, self._table.listing.worth), up)
        chart.bars(values, counts, 0.8, self.context.look.theme.accent)
        chart.finish()

    def columns(self) -> Sequence[Column]:
        listing = self._table.listing
        return [
            Column(listing.worth, [group.value for group in listing.groups]),
            Column("Rolls", [len(group.rolls) for group in listing.groups]),
        ]


class WhyMode(Mode):
    """The Why screen: every roll of a few dice on the table, or the patterns of more dice in a list."""

    table: SortingTable

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._listings = {THREEZI: why.threezi(), ADVANTAGE: why.advantage()}
        self._dice = 5
        self._patterns: Query[dict[int, list[Pattern]]] = context.query(self, self._show_patterns, secret=False)
        self._means: Query[list[Fraction]] = context.query(self, self._show_patterns)
        self._means.ask(job(means_set_aside, _SIDES))
        self._patterns.ask(job(all_patterns, _SIDES))
        self.topics = Segmented("Why", [THREEZI, ADVANTAGE, MORE_DICE], roomy=True)
        self.toolbar = holding(row(label("Why", "heading"), self.topics, STRETCH))
        self.table = SortingTable(context.look, self._listings[THREEZI])
        self.kinds = ListPanel(context, "The kinds of roll", self._kind_columns)
        self.shape = CountsPanel(context, self.table)
        self.patterns = ListPanel(context, "Patterns", self._pattern_columns)
        self.means = ListPanel(context, "Set aside on average", self._mean_columns)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(Divider(context, self.table, column((self.kinds, 3), (self.shape, 2)), share=0.55))
        self._stack.addWidget(Divider(context, self.patterns, self.means, share=0.6))
        self.next = button("", self.step, "primary", name="Next step", tip="The next step (Space)")
        self.dice = NumberBox("The number of dice", (1, MAX_LISTED_DICE), self._set_dice, context.notify)
        self._dice_field = holding(row(label("Dice", "quiet"), self.dice, gap=6))
        self._hint = Line("quiet")
        self.bottom_bar = holding(row(self.next, self._dice_field, (self._hint, 1), gap=14, margin=9), "panel")
        self.topics.picked.connect(self.show_topic)
        self.means.data_table.chosen.connect(lambda index: self._set_dice(index + 1))
        self.show_topic(THREEZI)

    def enter(self) -> None:
        pass

    def step(self) -> None:
        if self.topics.choice == MORE_DICE:
            self._set_dice(self._dice % MAX_LISTED_DICE + 1)
        else:
            self.show_step(WhyStep((self.table.step + 1) % len(WhyStep)))

    def caption(self) -> str:
        return (
            f"Every roll of {count(self._dice, 'die', 'dice')}" if self._listing_patterns else self.table.listing.title
        )

    def show_topic(self, topic: str) -> None:
        self.topics.choose(topic)
        self._stack.setCurrentIndex(int(self._listing_patterns))
        self._dice_field.setHidden(not self._listing_patterns)
        if self._listing_patterns:
            self.next.setText("One more die")
            self._hint.setText("A pattern gives the sizes of the groups of equal faces: 3 + 2 is a full house.")
            self._show_patterns()
        else:
            self._hint.setText("An average is the total over every possible roll, divided by how many there are.")
            self.show_step(WhyStep.LISTED)

    @property
    def _listing_patterns(self) -> bool:
        return self.topics.choice == MORE_DICE

    def show_step(self, step: WhyStep) -> None:
        listing = self._listings[self.topics.choice]
        self.table.show_step(listing, step)
        self.next.setText(_NEXT_STEP[step])
        words = {
            WhyStep.LISTED: "How many rolls of each kind do you expect?",
            WhyStep.SORTED: listing.reasons,
            WhyStep.ADDED: f"{listing.reasons}\n\nThe average is\n{listing.working()}.",
        }
        self.kinds.words.setText(words[step])
        self.kinds.refresh()
        self.shape.refresh()

    def _set_dice(self, dice: int) -> None:
        self._dice = dice
        self._show_patterns()

    def _show_patterns(self) -> None:
        self.dice.show_text(str(self._dice))
        self.patterns.heading.setText(f"The patterns of {count(self._dice, 'die', 'dice')}")
        if NoAnswer.HIDDEN in self._means.answers:
            self.patterns.words.setText("The average is hidden for now. Can you work it out from the patterns?")
        elif means := self._means.value:
            rolls, mean = _SIDES**self._dice, means[self._dice - 1]
            self.patterns.words.setText(f"The average is {int(mean * rolls):,}/{rolls:,}, or about {float(mean):.3f}.")
        self.means.words.setText("Click a row to list its patterns.")
        self.means.shaded = self._dice - 1
        self.patterns.refresh()
        self.means.refresh()

    def _kind_columns(self) -> list[Column]:
        listing, step = self.table.listing, self.table.step
        groups, unknown = listing.groups, [None] * len(listing.groups)
        counts = [f"{group.counting} = {len(group.rolls)}" for group in groups]
        totals = [group.total for group in groups]
        return [
            Column("Kind", [group.name for group in groups]),
            Column("Rolls", counts if step >= WhyStep.SORTED else unknown, sample=max(counts, key=len)),
            Column(listing.worth, [group.value for group in groups], "× {}".format, f"{listing.worth}  "),
            Column("Total", totals if step is WhyStep.ADDED else unknown, "= {}".format, " = 0000"),
        ]

    def _pattern_columns(self) -> list[Column]:
        patterns, rolls = (self._patterns.value or {}).get(self._dice, []), _SIDES**self._dice
        chances = [str(Fraction(pattern.rolls, rolls)) for pattern in patterns]
        return [
            Column("Pattern", [" + ".join(map(str, pattern.groups)) for pattern in patterns]),
            Column("Set aside", [pattern.set_aside for pattern in patterns], sample="Set aside"),
            Column("Rolls", [pattern.rolls for pattern in patterns], "{:,}".format, f"{max(rolls, 10**5):,}"),
            Column("Chance", chances, sample=max(["Chance", *chances], key=len)),
        ]

    def _mean_columns(self) -> list[Column]:
        means: Sequence[Fraction | None] = self._means.value or [None] * MAX_LISTED_DICE
        return [
            Column("Dice", range(1, len(means) + 1), sample="Dice"),
            Column("Average", [mean and float(mean) for mean in means], "{:.4f}".format, "Average"),
            Column("As a fraction", [mean and str(mean) for mean in means], "  {}".format),
        ]
