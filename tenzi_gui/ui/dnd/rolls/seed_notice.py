"""Says that a typed seed makes the rolls repeat, and offers a way out."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame

from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.engine.runner import new_seed
from tenzi_gui.state.run.session import Session
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.controls.layout import row

Setup = TypeVar("Setup", bound=AnyExperiment)
Story = TypeVar("Story")


class SeedNotice(QFrame, Generic[Setup, Story]):
    """It shows itself only while a typed seed is in force."""

    def __init__(self, context: AppContext, session: Session[Setup, Story]) -> None:
        super().__init__()
        self._pace, self._session = context.pace, session
        self.setProperty("role", "banner")
        self.words = Line("verdict")
        self.way_out = button("Roll at random", self._use_random_seed, "small", tip="Start again with a random seed")
        layout = row((self.words, 1), self.way_out, gap=6)
        layout.setContentsMargins(10, 3, 4, 3)
        self.setLayout(layout)
        self.hide()
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.words.setText(f"With seed {self._pace.seed}, these rolls repeat.")
        self.setVisible(self._pace.seed is not None)

    def _use_random_seed(self) -> None:
        self._pace.seed = None
        self._session.reset(new_seed())
