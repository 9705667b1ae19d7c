"""The class: many saved runs of one set-up, each beside the others, and all of them together."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QPlainTextEdit

from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.files.lessons import Asks
from tenzi_gui.kinds import setup_caption
from tenzi_gui.state.answers import NoAnswer, value_of
from tenzi_gui.state.puzzles.pool import ClassPool, PooledRun
from tenzi_gui.state.puzzles.verdict import answers
from tenzi_gui.text.writing import count, decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import Line, label
from tenzi_gui.ui.controls.layout import column, holding, row
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import WHY_NO_EXACT, Tile
from tenzi_gui.ui.puzzles.pool_panels import ClosingPanel, DotsPanel
from tenzi_gui.ui.puzzles.why import ListPanel

_NUMBERED_NAMES = ("winner", "fate", "which")  # These measures have no average that means anything.


class PoolMode(Mode):
    """The screen of a class's pooled runs."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.pool = ClassPool(context)
        self._experiment: AnyExperiment | None = None
        self._trials: list[int] = []
        self._figure = self._sign = ""
        self.measure, self._setup_words = Choice("Measure", {}), Line("quiet")
        self.toolbar = holding(row(label("The class", "heading"), self.measure, (self._setup_words, 1)))
        self.counted, self.together, self.exact = Tile(), Tile("simulated"), Tile("exact")
        self.table = self.dots = DotsPanel(context, "Each run’s result", "Result")
        self.closing = ClosingPanel(context, "As the runs are pooled", "Together")
        self.guesses = DotsPanel(context, "The guesses", "Guess")
        self.listed = ListPanel(context, "The runs", self._columns)
        self.listed.words.setProperty("role", "heading")
        self.left_out = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.left_out.setAccessibleName("Left out")
        self.left_out.setMaximumHeight(6 * self.fontMetrics().height())
        self.listed.body.addWidget(self.left_out)
        plots = column(row(self.counted, self.together, self.exact), (PanelStack(self.dots, self.closing), 1))
        self.setLayout(row(Divider(context, plots, column((self.guesses, 2), (self.listed, 3)), share=0.6)))
        again = button("Start again", self.pool.clear, tip="Empty this screen. The files are not touched.")
        hint = Line("quiet", "To add more runs, drop them on this window, or choose File ▸ Open.")
        self.reveal = button("Reveal", lambda: context.set_concealed(False), "primary", tip="Show the exact answer")
        self.bottom_bar = holding(row((hint, 1), again, self.reveal, margin=9), "panel")
        self.measure.picked.connect(self._show)
        self.pool.changed.connect(self._show)

    def enter(self) -> None:
        self._show()

    def leave(self) -> None:
        self.pool.stop_hiding()

    def sampled(self) -> tuple[AnyExperiment, str] | None:
        return (self._experiment, self._key) if self._experiment else None

    def caption(self) -> str:
        return f"{self._setup_words.text()} · {count(len(self._runs), 'run')} pooled"

    @property
    def _key(self) -> str:
        return self.measure.value.key if self._experiment else ""

    @property
    def _runs(self) -> list[PooledRun]:
        """Those that counted the chosen measure, which a run from an older version may lack."""
        return [run for run in self.pool.runs if self._key in run.counts]

    def _show(self) -> None:
        pool = self.pool
        if (experiment := pool.runs[0].experiment if pool.runs else None) != self._experiment:
            self._experiment = experiment
            measures = experiment.measures if experiment else ()
            self.measure.offer({measure: measure.title for measure in measures if measure.key not in _NUMBERED_NAMES})
            for measure in measures:
                if pool.lesson and measure.key == pool.lesson.measure and measure.key not in _NUMBERED_NAMES:
                    self.measure.choose(measure)
            self._setup_words.setText(setup_caption(experiment) if experiment else "")
        self.measure.setVisible(bool(experiment))
        runs, key, unit = self._runs, self._key, self.measure.value.unit if experiment else ""
        lesson, target, self._figure = pool.lesson, None, "Average"
        if lesson and lesson.asks is Asks.CHANCE and key in lesson.keys and lesson.target is not None:
            target, self._figure = lesson.target, f"{lesson.target:,} or more"
        elif unit == "Yes or no" or (lesson and lesson.asks is Asks.CHANCE and key in lesson.keys):
            target, self._figure = 1, "Share"
        sign, unit = ("", f"{unit}, on average") if target is None else ("%", f"{self._figure} (%)")
        totals, trials = np.array([run.sums(key, target) for run in runs]).reshape(-1, 2).T
        self._trials, self._sign = trials.astype(int).tolist(), sign
        in_all = f"{count(sum(self._trials), 'trial')} in all" if runs else ""
        self.counted.say("Runs", f"{len(runs)}", "opening the files…" if pool.loading else in_all)
        together = (totals.cumsum() / trials.cumsum()).tolist()
        self.together.say("Together", decimal(together[-1], 5) + sign if runs else "–", "from every trial")
        answer, exact = pool.exact.answer(key), None
        if isinstance(answer, NoAnswer):
            self.exact.say("Exact", *(WHY_NO_EXACT[answer] if runs else ("–", "")))
        else:
            exact = float(answer.value.mean if target is None else 100 * answer.value.at_least(target))
            self.exact.say("Exact", decimal(exact, 5) + sign, "the average" if target is None else "the chance")
        self.reveal.setVisible(answer is NoAnswer.HIDDEN)
        names = [pool.name_of(run.path) for run in runs]
        self.dots.show_values(names, (totals / trials).tolist(), exact, unit)
        self.closing.show_values(names, together, exact, unit)
        lacking = [f"{pool.name_of(run.path)} did not count this." for run in pool.runs if key not in run.counts]
        left_out = [*pool.left_out, *lacking]
        self.listed.words.setText(f"Left out: {count(len(left_out), 'file')}")
        self.left_out.setPlainText("\n".join(f"• {reason}" for reason in left_out))
        for part in (self.listed.words, self.left_out):
            part.setVisible(bool(left_out))
        self.listed.refresh()
        self._show_guesses()

    def _show_guesses(self) -> None:
        lesson, guesses = self.pool.lesson, self.pool.guesses
        self.guesses.setVisible(bool(guesses))
        if lesson:
            odds = list(filter(None, (value_of(self.pool.exact.answer(key)) for key in lesson.keys)))
            right = answers(lesson, odds) if len(odds) == len(lesson.keys) else []
            self.guesses.choices = list(lesson.choices)
            names, values = [name for name, _ in guesses], [guess for _, guess in guesses]
            unit = "Percent" if lesson.asks is Asks.CHANCE and not lesson.choices else ""
            self.guesses.show_values(names, values, right[0] if len(right) == 1 else None, unit)

    def _columns(self) -> Sequence[Column]:
        written = "{:.1f}%" if self._sign else "{:,.3f}"
        return [
            Column("File", self.dots.names),
            Column("Trials", self._trials, "{:,}".format, "100,000,000"),
            Column(self._figure, self.dots.values.tolist(), written.format, "0,000.000"),
        ]
