"""Unexpected errors go to a log and a dialog, and the app carries on."""

import contextlib
import logging
import sys
import threading
import traceback
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from tenzi_gui import __version__
from tenzi_gui.files.store import data_folder
from tenzi_gui.ui.controls import dialogs

_log = logging.getLogger("tenzi_gui")


class ErrorReporter(QObject):
    """The catcher of unexpected errors, on any thread."""

    _raised = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._path = data_folder() / "errors.log"
        self._seen: set[str] = set()
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(self._path, maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True)
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        _log.handlers = [file, logging.StreamHandler()] if sys.stderr else [file]
        sys.excepthook = self._report
        threading.excepthook = lambda failure: self._report(failure.exc_type, failure.exc_value, failure.exc_traceback)

    def _report(self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None) -> None:
        details = (
            f"Tenzi Lab {__version__} on {sys.platform}\n{''.join(traceback.format_exception(kind, error, trace))}"
        )
        _log.error("%s", details)
        self._raised.emit(details)

    def _show(self, details: str) -> None:
        """One dialog at a time, and one for each error, since a failing timer would raise thirty a second."""
        if details in self._seen or self._window.findChild(QMessageBox, "error"):
            return
        self._seen.add(details)
        text = f"Something went wrong, but you can carry on. The details are also in {self._path}."
        box = dialogs.tell(self._window, "Unexpected error", text, details)
        box.setObjectName("error")
        copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
