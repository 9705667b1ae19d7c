"""The rolls that someone has saved by name."""

from tenzi_gui.rolls.roll import Roll
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.dnd.saved_list import SavedList


class SavedRolls(SavedList[Roll]):
    """The saved list of the Rolls page."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state, Roll)

    @property
    def rolls(self) -> list[Roll]:
        return self.setups

    def refresh(self) -> None:
        self.entries = self._listed(self._state.library.saved_setups())
        self.changed.emit()
