"""Turn: builds of attacks, saves and extras, compared against one target."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QScrollArea

from tenzi_gui.dnd.reading.lines import read_rows
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.simulate.story import TurnStory
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.files import stored_lineup
from tenzi_gui.files.library import PastRoll
from tenzi_gui.state.dnd.turn.runs import Compared, Counting, Story, TurnRuns
from tenzi_gui.state.run.session import Session
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_tip, label, restyle
from tenzi_gui.ui.controls.layout import column, holding, row
from tenzi_gui.ui.dnd.rolls.seed_notice import SeedNotice
from tenzi_gui.ui.dnd.turn.builds_bar import BuildsBar
from tenzi_gui.ui.dnd.turn.figures import Figures
from tenzi_gui.ui.dnd.turn.results import TurnPlots
from tenzi_gui.ui.dnd.turn.rows_form import RowsForm
from tenzi_gui.ui.dnd.turn.table import TurnTable
from tenzi_gui.ui.dnd.turn.target_bar import TargetBar
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.theme import DICE_COLOURS

_LONGEST_MESSAGE = 330


class TurnMode(Mode):
    session: Session[Compared, Story]
    table: TurnTable
    toolbar: TargetBar

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.runs = TurnRuns(context, stored_lineup.read(context.settings))
        self.session = self.runs.session
        self.refused = ""
        self._paste_notices: Sequence[str] = ()
        self._in_form: object = None
        self._greeted = False
        self.table = TurnTable(context.look)
        self.toolbar = TargetBar(self.retarget, context.notify)
        self.builds = BuildsBar(context, self.runs)
        self.form = RowsForm(context.notify)
        self.figures = Figures(context.look, self.runs)
        self.results = TurnPlots(context, self.runs, self)
        self.seed_notice = SeedNotice(context, self.session)
        self.verdict = label(role="verdict", wrap=True)
        self.message = label(role="notice", wrap=True)
        self.one_target = button(
            "Use one target", self._use_one_target, "small", tip="Aim every build at the target above"
        )
        card = column(self.builds, self.form, self.figures, self.verdict, gap=5)
        card.setContentsMargins(10, 8, 10, 8)
        messages = row((self.message, 1), self.one_target, gap=6)
        left = QScrollArea(widgetResizable=True)  # It scrolls only on the lowest of screens.
        left.setWidget(holding(column((self.table, 1), self.seed_notice, messages, holding(card, "panel"), gap=8)))
        left.setObjectName("side")
        left.setStyleSheet("#side, #side > QWidget > QFrame { background: transparent; border: none; }")
        left.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(Divider(context, left, self.results, 0.52)))
        self._connect()
        self._show_lineup()

    def _connect(self) -> None:
        self.runs.changed.connect(self._show_lineup)
        self.session.changed.connect(self._show_words)
        self.session.draws(self.figures.refresh)
        self.session.playback.rolled.connect(self._remember)
        self.table.trial_ended.connect(self.results.fly_trial)
        self.toolbar.entered.connect(self.step)
        self.builds.paste_wanted.connect(self.paste)
        self.form.edited.connect(self._read_form)
        self.form.entered.connect(self.step)
        self.form.added.connect(self._add_row)
        self.form.removed.connect(self._remove_row)
        self.form.moved.connect(self._move_row)
        self.form.pasted.connect(self._paste_rows)
        self.figures.chosen.connect(lambda index: self.runs.show(self.runs.lineup.focused(index)))
        self.figures.deleted.connect(self.builds.remove)
        self.results.retargeted.connect(self.retarget)
        self.results.armour.verdict_changed.connect(self._show_words)
        self.context.look.changed.connect(self._fit)

    def enter(self) -> None:
        self.runs.set_on_screen(True)
        self.session.enter(self.table)
        if not self._greeted and not self.session.snapshot.trials and not self.context.pace.running:
            self.session.add(1)  # So that the page opens with dice on its felt.
        self._greeted = True

    def leave(self) -> None:
        self.runs.set_on_screen(False)
        super().leave()

    def step(self) -> None:
        self._read_form()
        if not self.refused:  # Otherwise the message says why not.
            super().step()

    def open_run(self, snapshot: Snapshot) -> None:
        self.runs.open_run(snapshot)

    def keepsake(self) -> Callable[[], None]:
        return self.runs.keepsake()

    def settings(self) -> dict[str, Any]:
        return stored_lineup.as_settings(self.runs.lineup)

    def retarget(self, target: Target) -> None:
        self.runs.show(self.runs.lineup.facing(target))

    def paste(self, text: str) -> None:
        """Make a new build of a stat block's actions, or of the lines of a turn."""
        try:
            pasted = read_rows(text)
            name = pasted.rows[0].name if len(pasted.rows) == 1 else ""
            self.runs.show(self.runs.lineup.adding(Turn(pasted.rows, self.runs.lineup.target, name or "Pasted")))
        except InputError as error:
            self.context.notify(str(error))
        else:
            self._say_of_paste(pasted.notices)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste_rows(QGuiApplication.clipboard().text(), None)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.table.hasFocus():
            self.step()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Leave the table about two fifths of the height."""
        line = self.figures.row_height
        spare = 0.56 * self.height() - 6.5 * line
        self.figures.most_rows = max(2, int(0.42 * spare / line))
        self.figures.refresh()
        self.builds.show_lineup()
        self.form.limit_height(int(0.58 * spare))

    def _read_form(self) -> None:
        """Take in what is typed. If it is refused, the last good result stays on screen."""
        error = None
        try:
            rows, lineup = self.form.rows(), self.runs.lineup
            if _as_edited(rows, lineup.focus) != self._in_form:
                lineup = lineup.with_rows(rows)
                self._in_form, self._paste_notices = _as_edited(rows, lineup.focus), ()
                self.runs.show(lineup)
        except InputError as refusal:
            error = refusal
        self.refused = str(error or "")
        self.form.mark(error)
        self._show_words()

    def _change_rows(self, rows: Sequence[Row], undo_name: str = "", message: str = "") -> bool:
        """Returns whether the rows were accepted."""
        try:
            lineup = self.runs.lineup.with_rows(rows)
        except InputError as error:
            self.context.notify(str(error))
            return False
        if undo_name:
            self.context.undo.offer(undo_name, self.runs.keepsake(), message)
        self._in_form = None
        self.runs.show(lineup)
        if not self.window().focusWidget():
            self.table.setFocus()
        return True

    def _rows(self) -> list[Row]:
        self._read_form()
        return list(self.runs.lineup.current.rows)

    def _add_row(self, new: Row) -> None:
        rows = self._rows()
        if not self.refused and self._change_rows([*rows, new]):
            self.form.edit_last()

    def _remove_row(self, index: int) -> None:
        rows = self._rows()
        removed = rows.pop(index)
        self._change_rows(rows, f"removing {removed.title}", f"Removed “{removed.title}”.")

    def _move_row(self, index: int, places: int) -> None:
        rows = self._rows()
        if not self.refused and 0 <= index + places < len(rows):
            rows.insert(index + places, rows.pop(index))
            self._change_rows(rows)

    def _paste_rows(self, text: str, over: int | None) -> None:
        """Add the rows in some text to the build, in place of the row at ``over`` if there is one."""
        try:
            pasted = read_rows(text)
        except InputError as error:
            self.context.notify(str(error))
            return
        rows = list(self.runs.lineup.current.rows)
        place = slice(len(rows), None) if over is None else slice(over, over + 1)
        rows[place] = pasted.rows
        if self._change_rows(rows, "pasting", f"Pasted {count(len(pasted.rows), 'row')}."):
            self._say_of_paste(pasted.notices)

    def _say_of_paste(self, notices: Sequence[str]) -> None:
        self._paste_notices = notices
        self._show_words()

    def _use_one_target(self) -> None:
        self.context.undo.offer("using one target", self.runs.keepsake())
        self.runs.show(self.runs.lineup.with_one_target())

    def _show_lineup(self) -> None:
        lineup = self.runs.lineup
        if (edited := _as_edited(lineup.current.rows, lineup.focus)) != self._in_form:
            self._in_form, self.refused, self._paste_notices = edited, "", ()
            self.form.show_rows(lineup.current.rows)
        self.toolbar.show_target(lineup.target)
        self.builds.show_lineup()
        self.session.changed.emit()
        self.set_up_changed.emit()

    def _show_words(self) -> None:
        runs, lineup = self.runs, self.runs.lineup
        noun = "fight" if runs.counting is Counting.ROUNDS else "turn"
        build = runs.on_table
        self.table.introduce(runs.label(build), lineup.builds[build].rows, noun, DICE_COLOURS[build])
        own_targets = lineup.own_targets_notice()
        message = self.refused or " ".join((*self._paste_notices, own_targets, *runs.notices())).strip()
        self.message.setText(
            message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}… (point here for the rest)"
        )
        self.message.setToolTip(as_tip(message))
        self.message.setVisible(bool(message))
        restyle(self.message, "role", "error" if self.refused else "notice")
        self.one_target.setVisible(bool(own_targets))
        self.results.armour.follow_run()
        self.verdict.setText(self.results.armour.verdict() or " ")
        self.verdict.setVisible(len(lineup.builds) > 1)

    def _remember(self, trial: Trial[Story]) -> None:
        if isinstance(story := trial.story, TurnStory):
            dice = "; ".join(swing.check.caption for swing in story.swings)
            self.context.library.add_roll(PastRoll(self.table.title, dice, story.total, ""))


def _as_edited(rows: Sequence[Row], build: int) -> object:
    """What tells one filling of the form from another. Rows alone would not, as their names are not compared."""
    return build, [(row, row.name) for row in rows]
