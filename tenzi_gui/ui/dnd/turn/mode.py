"""Turn: builds of attacks, saves and extras, compared against one target."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QScrollArea

from tenzi_gui.dnd.planning import RowError
from tenzi_gui.dnd.reading.lines import read_paste, read_rows
from tenzi_gui.dnd.reading.stat_block import holds_action
from tenzi_gui.dnd.rows import Row, RowKind
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.files import stored_lineup
from tenzi_gui.files.schema import Fields
from tenzi_gui.state.dnd.turn.editor import BuildEditor
from tenzi_gui.state.dnd.turn.runs import Compared, Counting, Story
from tenzi_gui.state.run.session import Session
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_tip, label, restyle
from tenzi_gui.ui.controls.layout import column, holding, row
from tenzi_gui.ui.dnd.pasting import PasteDialog
from tenzi_gui.ui.dnd.turn.builds_panel import BuildsPanel
from tenzi_gui.ui.dnd.turn.results import TurnPlots
from tenzi_gui.ui.dnd.turn.rows_form import RowsForm
from tenzi_gui.ui.dnd.turn.table import TurnTable
from tenzi_gui.ui.dnd.turn.target_bar import TargetBar
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.sound.throws import hear_steps
from tenzi_gui.ui.theme import DICE_COLOURS

_LONGEST_MESSAGE = 330
_LINES_FOR_THE_REST = 22  # Of the page's height, in lines of text, for all but the builds' rows and the turn's.


class TurnMode(Mode):
    """The Turn page. The rows hang from its top and the builds stand on its foot, so only the table gives way."""

    session: Session[Compared, Story]
    table: TurnTable
    toolbar: TargetBar

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.editor = BuildEditor(context)
        self.runs = self.editor.runs
        self.session = self.runs.session
        self._greeted = False
        self.table = TurnTable(context.look)
        hear_steps(context, self.table)
        self.toolbar = TargetBar(self.editor.retarget, context.notify)
        self.form = RowsForm(self.editor, context.notify)
        self.builds = BuildsPanel(context, self.editor)
        self.results = TurnPlots(context, self.runs)
        self.message = label(role="notice", wrap=True)
        self.as_name = button("Use as the name", self.form.take_words_as_name, "small")
        words = row((self.message, 1), self.as_name, gap=6)
        left = QScrollArea(widgetResizable=True)  # It scrolls only on the lowest of screens.
        left.setWidget(holding(column(self.form, words, (self.table, 1), self.builds, gap=8)))
        left.setObjectName("side")
        left.setStyleSheet("#side, #side > QWidget > QFrame { background: transparent; border: none; }")
        left.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(Divider(context, left, self.results, 0.56)))
        self.runs.changed.connect(self._show_lineup)
        self.session.changed.connect(self._show_words)
        self.editor.said.connect(self._show_words)
        self.editor.rows_replaced.connect(self._keep_focus)
        self.table.trial_ended.connect(self.results.fly_trial)
        self.toolbar.entered.connect(self.step)
        self.form.entered.connect(self.step)
        self.form.pasted.connect(self._paste_rows)
        self.builds.paste_wanted.connect(self.paste)
        self.results.retargeted.connect(self.editor.retarget)
        context.look.changed.connect(self._fit)
        self.runs.changed.emit()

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
        self.form.commit()
        if self.session.snapshot.outdated:
            self.context.notify(self.session.snapshot.outdated)
        elif not self.editor.refusal:  # Otherwise the message says why not.
            super().step()

    def open_run(self, snapshot: Snapshot) -> None:
        self.runs.open_run(snapshot)

    def show_part(self, part: int) -> None:
        self.editor.choose(part)

    def keepsake(self) -> Callable[[], None]:
        return self.runs.keepsake()

    def settings(self) -> Fields:
        return stored_lineup.as_settings(self.runs.lineup)

    def paste(self, text: str) -> None:
        """Make a build of some text."""
        self._paste(text, self.editor.paste_build)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste_rows(QGuiApplication.clipboard().text(), None)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.table.hasFocus():
            self.step()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _paste_rows(self, text: str, over: int | None) -> None:
        self._paste(text, lambda rows: self.editor.paste_rows(rows, over))

    def _paste(self, text: str, use: Callable[[Sequence[Row]], None]) -> None:
        """A monster is shown to be accepted. The typed lines of a turn are used at once."""
        editor = self.editor
        try:
            if holds_action(text):
                PasteDialog(self, read_paste(text), editor.lineup.target, editor.add_monster, editor.retarget).open()
                editor.forget_typing()
            else:
                use(read_rows(text).rows)
        except InputError as error:
            self.context.notify(str(error))

    def _fit(self) -> None:
        self.builds.fit_page(self.height(), _LINES_FOR_THE_REST)
        self.form.limit_height((self.height() - _LINES_FOR_THE_REST * self.fontMetrics().height()) // 2)

    def _keep_focus(self) -> None:
        """The box that had the focus may have gone with its row."""
        if not self.window().focusWidget():
            self.table.setFocus()

    def _show_lineup(self) -> None:
        lineup = self.runs.lineup
        self.toolbar.show_target(lineup.target, saves=any(build.has(RowKind.SAVE) for build in lineup.kept))
        self.session.changed.emit()
        self.set_up_changed.emit()

    def _show_words(self) -> None:
        runs, lineup, message = self.runs, self.runs.lineup, self.editor.message
        noun = "fight" if runs.counting is Counting.ROUNDS else "turn"
        build = runs.on_table
        self.table.introduce(lineup.labels[build], lineup.kept[build].rows, noun, DICE_COLOURS[build])
        self.message.setText(
            message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}… (point here for the rest)"
        )
        self.message.setToolTip(as_tip(message))
        self.message.setVisible(bool(message))
        self.as_name.setVisible(isinstance(self.editor.refusal, RowError) and bool(self.editor.refusal.named))
        restyle(self.message, "role", "error" if self.editor.refusal else "notice")
