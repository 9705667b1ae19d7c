"""The menus that rename, move and remove what is in a saved list."""

from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.state.dnd.saved_list import SavedList
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.labels import as_menu_text


class SavedMenus:
    """Fills menus for a saved list. With ``keys``, they name the keys that its buttons take."""

    def __init__(self, context: AppContext, saved: SavedList[Any], owner: QWidget, *, keys: bool = False) -> None:
        self._context, self._saved, self._owner, self._keys = context, saved, owner, keys

    def add_changes(self, menu: QMenu) -> None:
        """Add a submenu for each entry, under one heading."""
        change = menu.addMenu(f"Change a saved {self._saved.noun}")
        change.setEnabled(bool(self._saved.entries))
        for entry in self._saved.entries:
            self.fill(change.addMenu(as_menu_text(entry.name)), entry)

    def fill(self, menu: QMenu, entry: SavedSetup) -> None:
        saved, index = self._saved, self._saved.entries.index(entry)
        for text, key, action, possible in (
            ("Rename…", "F2", lambda: self.ask_to_rename(entry), entry.setup is not None),
            ("Move earlier", "Ctrl+Left", lambda: saved.move(entry, index - 1), index > 0),
            ("Move later", "Ctrl+Right", lambda: saved.move(entry, index + 1), index + 1 < len(saved.entries)),
            (f"Remove {as_menu_text(entry.name)}", "Del", lambda: saved.remove(entry), True),
        ):
            menu.addAction(f"{text}\t{key}" if self._keys else text, action).setEnabled(possible)

    def ask_to_rename(self, entry: SavedSetup) -> None:
        def rename(name: str) -> None:
            try:
                self._saved.rename(entry, name)
            except InputError as error:
                self._context.notify(str(error))

        if entry.setup:
            dialogs.ask_text(self._owner.window(), "Rename", "Name:", entry.name, rename)
