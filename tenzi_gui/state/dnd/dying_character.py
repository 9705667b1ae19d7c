"""The state of the Death saves page."""

from dataclasses import replace
from typing import Any

from tenzi_gui.dnd.death_saves import DeathSaves, DeathStory
from tenzi_gui.files.schema import Fields, plain
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.run.session import Session

_SETTING = "death_saves"


class DyingCharacter:
    """How the character stands, which is kept between launches, and the run of their death saves."""

    def __init__(self, state: AppState) -> None:
        self.session: Session[DeathSaves, DeathStory] = Session(state, state.settings.get(_SETTING, DeathSaves()))
        self._state = state

    def change(self, **changes: Any) -> None:
        """Raises ``InputError``, and keeps the set-up as it is, if it could not be rolled."""
        self.session.set_up(replace(self.session.experiment, **changes))

    def set_bonus(self, text: str) -> None:
        self.change(bonus=text.strip() or "+0")
        if notices := self.session.experiment.read_bonus().notices:
            self._state.notify(" ".join(notices))

    def settings(self) -> Fields:
        return {_SETTING: plain(self.session.experiment)}
