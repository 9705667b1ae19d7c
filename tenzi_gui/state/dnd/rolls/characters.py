"""The characters at the table, each with saved rolls of its own."""

from tenzi_gui.files.library import Section
from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.dnd.saved_list import SavedList
from tenzi_gui.state.events import Event
from tenzi_gui.text.errors import InputError

_NAMES = Section("characters", str)
_FIRST_NAME = "My character"


class Character(SavedList[Roll]):
    """A named list of saved rolls. ``Characters`` stores them all."""

    def __init__(self, state: AppState, name: str, entries: list[SavedSetup]) -> None:
        super().__init__(state, Roll)
        self.name, self.entries = name, entries

    def damage_of(self, roll: Roll) -> str:
        """The damage of the attack that is saved as this roll, under its name; or nothing."""
        return next((one.damage for one in self.entries if (one.setup, one.name) == (roll, roll.name)), "")

    def _store(self, entries: list[SavedSetup]) -> None:
        self.entries = entries
        self.changed.emit()


class Characters:
    """``everyone``, and the ``current`` one. A stored roll that names no character belongs to the first."""

    def __init__(self, state: AppState, current: str) -> None:
        self.changed: Event[[]] = Event()
        self._state = state
        names = state.library.entries(_NAMES) or [_FIRST_NAME]
        rolls: dict[str, list[SavedSetup]] = {name: [] for name in names}
        for entry in SavedList(state, Roll).entries:
            rolls.setdefault(entry.character or names[0], []).append(entry.belonging_to(""))
        self.everyone = [self._new(name, entries) for name, entries in rolls.items()]
        self.current = next((one for one in self.everyone if one.name == current), self.everyone[0])

    def choose(self, character: Character) -> None:
        self.current = character
        self.changed.emit()

    def add(self, name: str) -> None:
        """Raises ``InputError``, as ``rename`` does, if the name is blank or is another character's."""
        self._insert(self._new(self._checked(name), []), len(self.everyone))

    def rename(self, name: str) -> None:
        character, before = self.current, self.current.name
        self._call(character, self._checked(name, character))
        self._state.undo.offer(f"renaming “{before}”", lambda: self._call(character, before))

    def remove(self) -> None:
        """Remove the current character, who must not be the only one, and their rolls."""
        gone, index = self.current, self.everyone.index(self.current)
        self.everyone.remove(gone)
        self.current = self.everyone[0]
        self._store()
        message = f"Removed “{gone.name}” and their rolls."
        self._state.undo.offer(f"removing “{gone.name}”", lambda: self._insert(gone, index), message)

    def _new(self, name: str, entries: list[SavedSetup]) -> Character:
        character = Character(self._state, name, entries)
        character.changed.connect(self._store)
        return character

    def _checked(self, name: str, character: Character | None = None) -> str:
        if not (name := " ".join(name.split())):
            raise InputError("A character needs a name.")
        if self._taken(name, character):
            raise InputError(f"Another character is called “{name}”.")
        return name

    def _taken(self, name: str, character: Character | None) -> bool:
        return any(one.name.casefold() == name.casefold() for one in self.everyone if one is not character)

    def _insert(self, character: Character, index: int) -> None:
        self.everyone.insert(index, character)
        self.current = character
        self._call(character, character.name)

    def _call(self, character: Character, name: str) -> None:
        while self._taken(name, character):  # Undo can bring back a name that a newer character has.
            name += " (earlier)"
        character.name = name
        self._store()

    def _store(self) -> None:
        rolls = [entry.belonging_to(one.name) for one in self.everyone for entry in one.entries]
        self._state.library.edit(_NAMES, lambda _: [one.name for one in self.everyone])
        self.current.replace_in_library(rolls)
        self.changed.emit()
