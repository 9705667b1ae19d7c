"""The tabs of the builds being compared, and the menus that add, save and remove them."""

import functools
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tenzi_gui.dnd.lineup import Build, Lineup
from tenzi_gui.dnd.ready_made import READY_MADE, ready_made
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.state.dnd.turn.runs import TurnRuns
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.buttons import Choice, Segmented, button
from tenzi_gui.ui.controls.labels import as_menu_text, as_tip
from tenzi_gui.ui.controls.layout import STRETCH, row

_SAVED_KINDS = ("turn", "attack", "save")
_LONGEST_TAB = 24


class BuildsBar(QWidget):
    paste_wanted = Signal(str)

    def __init__(self, context: AppContext, runs: TurnRuns) -> None:
        super().__init__()
        self._context, self._runs = context, runs
        self._names: list[str] = []
        self.tabs: Segmented | None = None
        self.add = _menu_button("+ Build ▾", "Add a build", self._fill_add_menu)
        self.saved = _menu_button("Saved ▾", "Saved builds", self._fill_saved_menu)
        self.more = _menu_button("•••", "This build", self._fill_build_menu, "flat")
        self.list = Choice("Build", {})
        self.list.picked.connect(self._pick)
        self.setProperty("compact", True)
        self._layout = row(self.list, self.add, STRETCH, self.saved, self.more, gap=5)
        self.setLayout(self._layout)

    def show_lineup(self) -> None:
        lineup = self._runs.lineup
        if lineup.names != self._names:
            self._make_tabs(lineup.names)
        assert self.tabs
        self.tabs.choose(lineup.current.label)
        self.list.choose(lineup.current.label)
        self._fit()

    def add_build(self, build: Build) -> None:
        try:
            self._runs.show(self._runs.lineup.adding(build))
        except InputError as error:
            self._context.notify(str(error))

    def add_ready_made(self, name: str) -> None:
        self.add_build(ready_made(name, self._runs.lineup.target))

    def remove(self, index: int) -> None:
        lineup = self._runs.lineup
        if len(lineup.builds) > 1:
            self._discard(lineup.without(index), f"removing {lineup.names[index]}", f"Removed “{lineup.names[index]}”.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Where the tabs have too little room, a drop-down list stands in for them."""
        if self.tabs:
            self.tabs.ensurePolished()
            wanted = sum(part.sizeHint().width() + 6 for part in (self.tabs, self.add, self.saved, self.more))
            hidden, shown = (self.list, self.tabs) if wanted <= self.width() else (self.tabs, self.list)
            hidden.hide()
            shown.show()

    def _pick(self, name: str) -> None:
        self._runs.show(self._runs.lineup.focused(self._names.index(name)))

    def _make_tabs(self, names: list[str]) -> None:
        if self.tabs:
            self.tabs.hide()
            self.tabs.deleteLater()
        self._names = names
        self.tabs = Segmented("Build", names)
        self.list.offer({name: name[: 2 * _LONGEST_TAB] for name in names})
        for name, tab in self.tabs.buttons.items():
            tab.setText(as_menu_text(name if len(name) <= _LONGEST_TAB else f"{name[: _LONGEST_TAB - 1]}…"))
            tab.setToolTip(as_tip(name))
        self.tabs.setMinimumWidth(1)
        self.tabs.picked.connect(self._pick)
        self._layout.insertWidget(0, self.tabs)
        before: QWidget = self.add
        for control in (*self.tabs.buttons.values(), self.add):
            QWidget.setTabOrder(before, control)
            before = control

    def _discard(self, lineup: Lineup, name: str, message: str) -> None:
        self._context.undo.offer(name, self._runs.keepsake(), message)
        self._runs.show(lineup)

    def _fill_add_menu(self, menu: QMenu) -> None:
        lineup = self._runs.lineup
        plain = Turn((Row(damage="1d8+4 slashing"),), lineup.target, "Build")
        menu.addAction("A copy of this build", lambda: self.add_build(lineup.current))
        menu.addAction("One plain attack", lambda: self.add_build(plain))
        menu.addAction(
            "The actions on the clipboard", lambda: self.paste_wanted.emit(QGuiApplication.clipboard().text())
        )
        menu.addSeparator()
        for name in READY_MADE:
            menu.addAction(name, functools.partial(self.add_ready_made, name))

    def _fill_saved_menu(self, menu: QMenu) -> None:
        saved = [entry for entry in self._context.library.saved_setups() if entry.kind in _SAVED_KINDS]
        menu.addAction("Name and save this build…", lambda: self._ask_name("Name and save", self._save))
        forget = menu.addMenu("Forget")
        forget.setEnabled(bool(saved))
        menu.addSeparator()
        for entry in saved:
            forget.addAction(as_menu_text(entry.name), functools.partial(self._forget, entry))
            title = entry.name if entry.setup else f"{entry.name} (cannot be read)"
            menu.addAction(as_menu_text(title), functools.partial(self._open_saved, entry))

    def _fill_build_menu(self, menu: QMenu) -> None:
        lineup = self._runs.lineup
        menu.addAction("Rename…", lambda: self._ask_name("Rename", self._rename))
        menu.addAction("Copy as text", self._copy_as_text)
        menu.addSeparator()
        remove = menu.addAction("Remove this build", lambda: self.remove(lineup.focus))
        alone = menu.addAction(
            "Remove the others", lambda: self._discard(lineup.alone(), "removing builds", "Removed the other builds.")
        )
        for action in (remove, alone):
            action.setEnabled(len(lineup.builds) > 1)

    def _ask_name(self, title: str, then: Callable[[str], None]) -> None:
        dialogs.ask_text(self.window(), title, "Name:", self._runs.lineup.current.label, then)

    def _rename(self, name: str) -> None:
        self._runs.show(self._runs.lineup.renamed(name))

    def _copy_as_text(self) -> None:
        rows = self._runs.lineup.current.rows
        lines = [f"{row.name}: {row.as_line()}" if row.name else row.as_line() for row in rows]
        QGuiApplication.clipboard().setText("\n".join(lines))

    def _save(self, name: str) -> None:
        """A saved build of the same name is replaced, so that no two have one name."""
        self._rename(name)
        new, library = SavedSetup.of(self._runs.lineup.current), self._context.library
        older = [entry for entry in library.saved_setups() if entry.kind in _SAVED_KINDS and entry.name == new.name]
        self._swap_saved(older, [new])
        message = f"Replaced the saved “{new.name}”." if older else f"Saved “{new.name}”."
        self._context.undo.offer(f"saving {new.name}", lambda: self._swap_saved([new], older), message)

    def _forget(self, entry: SavedSetup) -> None:
        self._swap_saved([entry], [])
        self._context.undo.offer(
            f"forgetting {entry.name}", lambda: self._swap_saved([], [entry]), f"Forgot “{entry.name}”."
        )

    def _swap_saved(self, old: list[SavedSetup], new: list[SavedSetup]) -> None:
        self._context.library.edit_saved(lambda saved: [entry for entry in saved if entry not in (*old, *new)] + new)

    def _open_saved(self, entry: SavedSetup) -> None:
        if not isinstance(entry.setup, Build):
            self._context.notify(f"“{entry.name}” cannot be read. {entry.problem}")
            return
        self.add_build(entry.setup)
        if entry.note:
            self._context.notify(entry.note)
            self._swap_saved([entry], [entry.without_note()])


def _menu_button(text: str, name: str, fill: Callable[[QMenu], None], role: str = "small") -> QPushButton:
    """A button whose menu is filled afresh each time that it opens."""
    opener = button(text, role=role, name=name)
    menu = QMenu(opener)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    opener.setMenu(menu)
    return opener
