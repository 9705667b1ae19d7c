"""The builds being compared, and the menu that adds one."""

import functools
from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from tenzi_gui.dnd import armour
from tenzi_gui.dnd.ready_made import READY_MADE, ready_made
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.turn import NEVER_DROPS, TOO_LONG, Counting, Turn
from tenzi_gui.state.dnd.turn.editor import BuildEditor
from tenzi_gui.text.writing import percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button, menu_button
from tenzi_gui.ui.controls.labels import as_menu_text
from tenzi_gui.ui.dnd.list_panel import ListPanel, highest, written_mean
from tenzi_gui.ui.plots.data_table import Column

_IN_A_WORD = {NEVER_DROPS: "never", TOO_LONG: "too long"}
_ROOMY = 70  # In letters. A narrower panel has no room for the chance of no damage.


class BuildsPanel(ListPanel):
    """The table of each build's exact figures, and the simulated average of whatever the run counts."""

    def __init__(self, context: AppContext, editor: BuildEditor, paste: Callable[[str], None]) -> None:
        super().__init__(context, "Builds", editor.choose, editor.remove_build)
        self._editor, self._runs, self._paste = editor, editor.runs, paste
        self.add = menu_button("+ Build ▾", "Add a build to compare", self._fill_add_menu)
        self.one_target = button("Use one target", editor.use_one_target, "small", tip="Aim all at the target above")
        self.add_tools(self.one_target, self.add)
        self._runs.session.draws(self.refresh)

    @property
    def removable(self) -> bool:
        return len(self._runs.lineup.kept) > 1

    def shaded_row(self) -> int | None:
        return self._runs.lineup.focus if self.removable else None

    def refresh(self) -> None:
        runs, lineup = self._runs, self._runs.lineup
        self.say(armour.verdict(lineup.names, runs.acs, runs.exact_curves.values), "verdict")
        self.one_target.setVisible(lineup.targets_differ)
        super().refresh()

    def figures(self) -> list[Column]:
        columns = self.exported_columns()
        return columns if self.width() > _ROOMY * self.fontMetrics().averageCharWidth() else columns[:-1]

    def exported_columns(self) -> list[Column]:
        runs, lineup = self._runs, self._runs.lineup
        builds = range(len(lineup.kept))
        exact = [runs.exact_damage(build) for build in builds]
        damage = [float(one.mean) if one else None for one in exact]
        rounds = [float(odds.mean) if (odds := runs.exact_rounds(build)) else None for build in builds]
        fewest = highest([mean and -mean for mean in rounds])
        fights = [_IN_A_WORD.get(runs.why_no_fight(build), rounds[build]) for build in builds]
        drops = f"Drops {lineup.target.hp:,} HP in"
        columns = [
            Column("Build", lineup.labels, colours=self.context.look.theme.series[: len(builds)]),
            Column("Damage", damage, written_mean, best=highest(damage)),
            Column(drops, fights, _in_rounds, drops[2:], fewest),
        ]
        counted = dict(zip(runs.running, (series.tally.mean for series in runs.series()), strict=True))
        simulated = Column("Simulated", [counted.get(build) for build in builds], written_mean)
        columns.insert(2 if runs.counting is Counting.DAMAGE else 3, simulated)
        return [*columns, Column("No damage", [float(one.chance(0)) if one else None for one in exact], percent)]

    def _fill_add_menu(self, menu: QMenu) -> None:
        editor, lineup = self._editor, self._runs.lineup
        plain = Turn((Row(damage="1d8+4 slashing"),), lineup.target, "Build")
        menu.addAction("A copy of this build", lambda: editor.add_build(lineup.current))
        menu.addAction("One plain attack", lambda: editor.add_build(plain))
        menu.addAction("The monster on the clipboard", lambda: self._paste(QGuiApplication.clipboard().text()))
        menu.addSeparator()
        for entry in editor.saved.entries:
            title = entry.name if entry.setup else f"{entry.name} (cannot be read)"
            menu.addAction(as_menu_text(title), functools.partial(editor.open_saved, entry))
        if editor.saved.entries:
            removing = menu.addMenu("Remove a saved build")
            for entry in editor.saved.entries:
                removing.addAction(as_menu_text(entry.name), functools.partial(editor.saved.remove, entry))
        menu.addSeparator()
        for name in READY_MADE:
            menu.addAction(name, functools.partial(editor.add_build, ready_made(name, lineup.target)))


def _in_rounds(rounds: float | str) -> str:
    return rounds if isinstance(rounds, str) else f"{written_mean(rounds)} rounds"
