"""What every page of one window is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.job_queue import Query
from tenzi_gui.ui.sound.speaker import Speaker
from tenzi_gui.ui.theme import Look

Value = TypeVar("Value")


@dataclass(kw_only=True)
class AppContext(AppState):
    """The app's state, with its looks. ``open_page`` brings a mode on screen, by its name, and returns it."""

    look: Look
    open_page: Callable[[str], QWidget]
    speaker: Speaker = field(init=False)

    def __post_init__(self) -> None:
        self.speaker = Speaker(self.settings)
        self.closing.connect(self.speaker.close)

    def query(self, widget: QWidget, answered: Callable[[], object], *, secret: bool = True) -> Query[Value]:
        """A query for one widget's exact jobs, which are worked on only while the widget is on screen."""
        query: Query[Value] = Query(self.job_queue, secret=secret)
        query.answered.connect(answered)
        query.suspend(not widget.isVisible())
        widget.installEventFilter(_SuspendWhileHidden(widget, query))
        return query


class _SuspendWhileHidden(QObject):
    def __init__(self, widget: QWidget, query: Query[Any]) -> None:
        super().__init__(widget)
        self._query = query

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._query.suspend(event.type() == QEvent.Type.Hide)
        return False
