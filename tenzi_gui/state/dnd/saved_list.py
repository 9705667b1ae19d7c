"""The rolls, or the builds, that someone has saved by name, in the order that they put them in."""

import dataclasses
from typing import Generic, TypeVar

from tenzi_gui.dnd.turn import Turn
from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.text.errors import InputError

Setup = TypeVar("Setup", Roll, Turn)

_BUILD_KINDS = ("turn", "attack", "save")  # An older attack or save that is damaged stays as it was stored.


class SavedList(Generic[Setup]):
    """The library's saved set-ups of one class. Names match without case, and every loss can be undone.

    ``entries`` include those that are refused. Those of no known kind are listed with the rolls.
    """

    def __init__(self, state: AppState, holds: type[Setup]) -> None:
        self.changed: Event[[]] = Event()
        self.noun = "build" if holds is Turn else "roll"
        self._state = state
        self._holds: type[Setup] = holds
        self.entries: list[SavedSetup] = self._listed(state.library.saved_setups())

    @property
    def setups(self) -> list[Setup]:
        return [entry.setup for entry in self.entries if isinstance(entry.setup, self._holds)]

    def save(self, setup: Setup, name: str, damage: str = "") -> Setup:
        """Save a set-up at the end, or in place of one with the same name. Returns it, under that name."""
        named = dataclasses.replace(setup, name=_tidied(name) or setup.label)
        new, old = SavedSetup.of(named, damage), self._entry_named(named.name)
        if not old:
            self._insert(new, len(self.entries))
        elif old != new:
            self._replace(old, new)
            message = f"“{named.name}” is now {named.describe().removesuffix('.')}."
            self._state.undo.offer(f"changing “{old.name}”", lambda: self._replace(new, old), message)
        return named

    def rename(self, entry: SavedSetup, name: str) -> None:
        """Raises ``InputError`` if the name is blank, or is another entry's."""
        name = _tidied(name)
        if not name:
            raise InputError(f"A saved {self.noun} needs a name.")
        if self._entry_named(name) not in (None, entry):
            raise InputError(f"Another saved {self.noun} is called “{name}”.")
        renamed = SavedSetup({**entry.stored, "name": name})
        if renamed != entry:
            self._replace(entry, renamed)
            self._state.undo.offer(f"renaming “{entry.name}”", lambda: self._replace(renamed, entry))

    def move(self, entry: SavedSetup, index: int) -> None:
        """Put an entry at this place in the list, or at the nearer end."""
        before, index = self.entries.index(entry), min(max(index, 0), len(self.entries) - 1)
        if index != before:
            self._insert(entry, index)
            self._state.undo.offer(f"moving “{entry.name}”", lambda: self._insert(entry, before))

    def remove(self, entry: SavedSetup) -> None:
        if entry not in self.entries:
            return
        index = self.entries.index(entry)
        self._store([other for other in self.entries if other != entry])
        self._state.undo.offer(
            f"removing “{entry.name}”", lambda: self._insert(entry, index), f"Removed “{entry.name}”."
        )

    def take_note(self, entry: SavedSetup) -> str:
        """How an entry's reading has changed since it was saved. It is told only once."""
        if entry.note:
            self._replace(entry, entry.without_note())
        return entry.note

    def replace_in_library(self, entries: list[SavedSetup]) -> None:
        """Store these in place of all the library's set-ups of this class."""
        self._state.library.edit_saved(lambda saved: [one for one in saved if not self._listed([one])] + entries)

    def _listed(self, saved: list[SavedSetup]) -> list[SavedSetup]:
        """Which of the library's entries are this list's."""
        return [entry for entry in saved if (entry.kind in _BUILD_KINDS) == (self._holds is Turn)]

    def _entry_named(self, name: str) -> SavedSetup | None:
        """Older libraries can hold names that differ only in case, so the very same name comes first."""
        alike = [entry for entry in self.entries if entry.name.casefold() == name.casefold()]
        return min(alike, key=lambda entry: entry.name != name, default=None)

    def _insert(self, entry: SavedSetup, index: int) -> None:
        entries: list[SavedSetup] = [other for other in self.entries if other != entry]
        entries.insert(index, entry)
        self._store(entries)

    def _replace(self, old: SavedSetup, new: SavedSetup) -> None:
        self._store([new if entry == old else entry for entry in self.entries])

    def _store(self, entries: list[SavedSetup]) -> None:
        self.entries = entries
        self.replace_in_library(entries)
        self.changed.emit()


def _tidied(name: str) -> str:
    return " ".join(name.split())
