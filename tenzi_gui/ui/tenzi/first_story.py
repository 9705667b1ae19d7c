"""Starts the first launch's story, and ends it at the user's first key, click or turn of the wheel."""

from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from tenzi_gui.state.run.session import Session
from tenzi_gui.state.tenzi.first_story import FirstStory
from tenzi_gui.ui.tenzi.game_table import GameTable

_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)


def tell_first_story(window: QWidget, session: Session[Any, Any]) -> None:
    window.winId()  # Gives it the native window through which all its input comes.
    (table,) = window.findChildren(GameTable)
    story = FirstStory(session.run, session.playback, session.state.clock, table.narrate)
    window.windowHandle().installEventFilter(_EndOnInput(window, story))


class _EndOnInput(QObject):
    """A filter that ends the story at the window's first input."""

    def __init__(self, window: QWidget, story: FirstStory) -> None:
        super().__init__(window)
        self._story = story

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._story.end()
            watched.removeEventFilter(self)
        return False
