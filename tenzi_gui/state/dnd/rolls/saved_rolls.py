"""The rolls that someone has saved by name, in the order that they put them in."""

import dataclasses

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.kinds import KINDS
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.text.errors import InputError

_OTHER_KINDS = frozenset(kind.name for kind in KINDS) - {"roll"}


class SavedRolls:
    """``entries`` include those that are refused, and those of no known kind. Every loss can be undone."""

    def __init__(self, state: AppState) -> None:
        self.changed: Event[[]] = Event()
        self.entries: list[SavedSetup] = []
        self._state = state
        self.refresh()
        state.stored.connect(self.refresh)

    @property
    def rolls(self) -> list[Roll]:
        return [entry.setup for entry in self.entries if isinstance(entry.setup, Roll)]

    def refresh(self) -> None:
        entries = _rolls_among(self._state.library.saved_setups())
        if entries != self.entries:
            self.entries = entries
            self.changed.emit()

    def save(self, roll: Roll, name: str) -> Roll:
        """Save a roll at the end, or in place of one with the same name. Returns it, under that name."""
        named = dataclasses.replace(roll, name=_tidied(name) or roll.label)
        new, old = SavedSetup.of(named), self._entry_named(named.name)
        if not old:
            self._insert(new, len(self.entries))
        elif old != new:
            self._replace(old, new)
            message = f"“{named.name}” is now {named.text}."
            self._state.undo.offer(f"changing “{old.name}”", lambda: self._replace(new, old), message)
        return named

    def rename(self, entry: SavedSetup, name: str) -> None:
        """Raises ``InputError`` if the name is blank, or is another roll's."""
        name = _tidied(name)
        if not name:
            raise InputError("A saved roll needs a name.")
        if self._entry_named(name) not in (None, entry):
            raise InputError(f"Another saved roll is called “{name}”.")
        renamed = SavedSetup({**entry.stored, "name": name})
        if renamed != entry:
            self._replace(entry, renamed)
            self._state.undo.offer(f"renaming “{entry.name}”", lambda: self._replace(renamed, entry))

    def move(self, entry: SavedSetup, index: int) -> None:
        """Put an entry at this place among the rolls, or at the nearer end."""
        if entry not in self.entries:
            return
        before, index = self.entries.index(entry), min(max(index, 0), len(self.entries) - 1)
        if index != before:
            self._insert(entry, index)
            self._state.undo.offer(f"moving “{entry.name}”", lambda: self._insert(entry, before))

    def remove(self, entry: SavedSetup) -> None:
        if entry not in self.entries:
            return
        index = self.entries.index(entry)
        self._state.library.edit_saved(lambda saved: [other for other in saved if other != entry])
        self.refresh()
        self._state.undo.offer(
            f"removing “{entry.name}”", lambda: self._insert(entry, index), f"Removed “{entry.name}”."
        )

    def take_note(self, entry: SavedSetup) -> str:
        """How an entry's reading has changed since it was saved. It is told only once."""
        if entry.note:
            self._replace(entry, entry.without_note())
        return entry.note

    def _entry_named(self, name: str) -> SavedSetup | None:
        return next((entry for entry in self.entries if entry.name.casefold() == name.casefold()), None)

    def _insert(self, entry: SavedSetup, index: int) -> None:
        def edit(saved: list[SavedSetup]) -> list[SavedSetup]:
            others = [other for other in saved if other != entry]
            later_rolls = _rolls_among(others)[index:]
            place = others.index(later_rolls[0]) if later_rolls else len(others)
            return [*others[:place], entry, *others[place:]]

        self._state.library.edit_saved(edit)
        self.refresh()

    def _replace(self, old: SavedSetup, new: SavedSetup) -> None:
        self._state.library.edit_saved(lambda saved: [new if entry == old else entry for entry in saved])
        self.refresh()


def _rolls_among(saved: list[SavedSetup]) -> list[SavedSetup]:
    return [entry for entry in saved if entry.kind not in _OTHER_KINDS]


def _tidied(name: str) -> str:
    return " ".join(name.split())
