"""The builds being compared, and the menu that adds one."""

import functools

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from tenzi_gui.dnd.lineup import BuildLineup
from tenzi_gui.dnd.ready_made import READY_MADE, ready_made
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.turn import NEVER_DROPS, Turn
from tenzi_gui.state.dnd.turn.editor import BuildEditor
from tenzi_gui.state.dnd.turn.runs import Counting
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import as_menu_text
from tenzi_gui.ui.dnd.comparison_panel import ComparisonPanel, highest, mean_column, written_mean
from tenzi_gui.ui.dnd.menu_button import menu_button
from tenzi_gui.ui.dnd.saved_menus import SavedMenus
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.panel import TABLE

_ROOMY = 60  # In letters. A narrower panel leaves out the chance of no damage.


class BuildsPanel(ComparisonPanel):
    """The table of each build's exact figures, and the simulated average of whatever the run counts."""

    paste_wanted = Signal(str)

    def __init__(self, context: AppContext, editor: BuildEditor) -> None:
        super().__init__(context, "Builds", [TABLE])
        self._editor, self._runs = editor, editor.runs
        self._saved_menus = SavedMenus(editor.saved, self)
        self.add = menu_button("+ Build", "Add a build to compare", self._fill_add_menu)
        self.one_target = button(
            "Use one target", editor.use_one_target, "small", tip="Aim every build at the target above"
        )
        self.add_to_header(self.add)
        self.footer.addWidget(self.one_target)
        self._runs.curves.changed.connect(self.refresh)
        self._runs.session.draws(self.refresh)

    @property
    def comparison(self) -> BuildLineup:
        return self._runs.lineup

    def choose(self, index: int) -> None:
        self._editor.choose(index)

    def remove(self, index: int) -> None:
        self._editor.remove_build(index)

    def refresh(self) -> None:
        self.verdict.setText(self._runs.curves.verdict)
        self.verdict.setVisible(self.removable)
        self.one_target.setVisible(self.comparison.targets_differ)
        super().refresh()

    def figures(self) -> list[Column]:
        runs, lineup = self._runs, self.comparison
        builds = range(len(lineup.kept))
        damage = [runs.exact_damage(build) for build in builds]
        rounds = [float(odds.mean) if (odds := runs.exact_rounds(build)) else None for build in builds]
        fewest = highest([mean and -mean for mean in rounds])
        fights = [_in_a_word(runs.why_no_fight(build)) or rounds[build] for build in builds]
        drops = f"Drops {lineup.target.hp:,} HP in"
        columns = [
            Column("Build", lineup.labels, colours=self.context.look.theme.series[: len(builds)]),
            mean_column("Damage", [float(odds.mean) if odds else None for odds in damage], best=True),
            Column(drops, fights, _in_rounds, drops[2:], fewest),
        ]
        if self.width() > _ROOMY * self.fontMetrics().averageCharWidth():
            columns.append(
                Column("No damage", [odds and float(odds.chance(0)) for odds in damage], percent, "No damage")
            )
        counted = dict(zip(runs.running, (series.tally.mean for series in runs.series()), strict=True))
        simulated = mean_column("Simulated", [counted.get(build) for build in builds])
        columns.insert(2 if runs.counting is Counting.DAMAGE else 3, simulated)
        return columns

    def _fill_add_menu(self, menu: QMenu) -> None:
        editor, lineup = self._editor, self.comparison
        plain = Turn((Row(damage="1d8+4 slashing"),), lineup.target, "Build")
        menu.addAction("A copy of this build", lambda: editor.add_build(lineup.current))
        menu.addAction("One plain attack", lambda: editor.add_build(plain))
        menu.addAction(
            "The monster on the clipboard", lambda: self.paste_wanted.emit(QGuiApplication.clipboard().text())
        )
        menu.addSeparator()
        for entry in editor.saved.entries:
            title = entry.name if entry.setup else f"{entry.name} (cannot be read)"
            menu.addAction(as_menu_text(title), functools.partial(editor.open_saved, entry))
        if editor.saved.entries:
            self._saved_menus.add_changes(menu)
        menu.addSeparator()
        for name in READY_MADE:
            menu.addAction(name, functools.partial(editor.add_build, ready_made(name, lineup.target)))


def _in_a_word(why_no_fight: str) -> str:
    return why_no_fight and ("never" if why_no_fight == NEVER_DROPS else "too long")


def _in_rounds(rounds: float | str) -> str:
    return rounds if isinstance(rounds, str) else f"{written_mean(rounds)} rounds"
