"""The menus that rename, move and remove what is in a saved list."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.state.dnd.saved_list import SavedList
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.labels import as_menu_text


class SavedMenus:
    """Fills menus for a saved list."""

    def __init__(self, saved: SavedList[Any], owner: QWidget) -> None:
        self._saved, self._owner = saved, owner

    def add_changes(self, menu: QMenu) -> None:
        """Add a submenu for each entry, under one heading."""
        change = menu.addMenu(f"Change a saved {self._saved.noun}")
        change.setEnabled(bool(self._saved.entries))
        for entry in self._saved.entries:
            self.fill(change.addMenu(as_menu_text(entry.name)), entry)

    def fill(self, menu: QMenu, entry: SavedSetup) -> None:
        saved, index = self._saved, self._saved.entries.index(entry)
        for text, action, possible in (
            ("Rename…", lambda: self.ask_to_rename(entry), entry.setup is not None),
            ("Move earlier", lambda: saved.move(entry, index - 1), index > 0),
            ("Move later", lambda: saved.move(entry, index + 1), index + 1 < len(saved.entries)),
            (f"Remove {as_menu_text(entry.name)}", lambda: saved.remove(entry), True),
        ):
            menu.addAction(text, action).setEnabled(possible)

    def ask_to_rename(self, entry: SavedSetup) -> None:
        if entry.setup:
            dialogs.ask_text(self._owner.window(), "Rename", "Name:", entry.name, partial(self._saved.rename, entry))
