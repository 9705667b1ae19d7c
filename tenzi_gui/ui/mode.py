"""What the window needs from each of its pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.kinds import run_caption
from tenzi_gui.state.run.session import Session
from tenzi_gui.state.run.stage import Stage
from tenzi_gui.ui.context import AppContext


class Mode(QWidget):
    """One screen of a page. Its ``toolbar`` goes in the top bar, and any ``bottom_bar`` in the run bar's place.

    A lesson puts away the toolbar and the ``editors``, which are its other controls for changing the set-up.
    """

    session_changed = Signal()

    table: QWidget
    toolbar: QWidget
    session: Session[Any, Any] | None = None
    bottom_bar: QWidget | None = None
    editors: Sequence[QWidget] = ()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context = context
        self.entered = False

    def enter(self) -> None:
        """Come on screen."""
        if self.session:
            self.session.enter(cast(Stage[Any], self.table))

    def leave(self) -> None:
        if self.session:
            self.session.leave(keep_table=True)

    def step(self) -> None:
        if self.session:
            self.session.step()

    def open_run(self, snapshot: Snapshot) -> None:
        """Take on a saved run's set-up and counts."""
        assert self.session
        self.session.open(snapshot)

    def show_part(self, part: int) -> None:
        """Put one of the compared set-ups on the table, by its place in the run that has just been opened."""

    def saved_session(self) -> Session[Any, Any] | None:
        """The session that Save run stores. Where there is none, it calls ``ask_to_export``."""
        return self.session

    def ask_to_export(self) -> None:
        self.context.notify("This page has no run to save. The ••• menu of each panel exports its figures.")

    def sampled(self) -> tuple[AnyExperiment, str] | None:
        """The experiment that Samples draws from, and the key of the measure to start with, if there is one."""
        return (self.session.experiment, "") if self.session else None

    def keepsake(self) -> Callable[[], None]:
        """A function that brings back all that opening a run would discard from this mode."""
        return partial(self.open_run, self.session.snapshot) if self.session else lambda: None

    def caption(self) -> str:
        """The set-up, seed and number of trials, in one line, for exports."""
        return run_caption(self.session.snapshot) if self.session else ""

    def settings(self) -> dict[str, Any]:
        return {}
