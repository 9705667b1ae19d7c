"""Keeps the data folder to one process. A later launch leaves a request there for that process, and ends."""

import contextlib
import os
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from tenzi_gui.files import document
from tenzi_gui.files.store import data_folder
from tenzi_gui.text.errors import InputError

_PATIENCE_SECONDS = 20
_RETRY_MS = 50


class FolderLock(QObject):
    """This process's hold on the data folder. ``asked`` gives the list of files of each later launch."""

    asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._folder = data_folder()
        self._lock = QLockFile(str(self._folder / "window.lock"))
        # Qt never removes a lock that a live process holds, so this only clears one whose owner it cannot name.
        self._lock.setStaleLockTime(1000)

    def claim(self, paths: Sequence[Path] = ()) -> bool:
        """Whether to open a window. If not, the one that is open has taken ``paths``.

        A folder that cannot be written needs no owner. Raises ``InputError`` if the owner cannot be reached.
        """
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        if self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError:
            return True
        if not os.access(self._folder, os.W_OK):
            return True
        request = self._folder / f"{time.time_ns()}-{secrets.token_hex(4)}.request"
        document.write_bytes(request, b"\0".join(os.fsencode(path.absolute()) for path in paths))
        deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            while request.exists():
                if self._lock.tryLock(_RETRY_MS):  # The owner was on its way out.
                    return True
                if time.monotonic() > deadline:
                    raise InputError("It is already open, and that window does not answer. Close it, and try again.")
        finally:
            request.unlink(missing_ok=True)
        return False

    def listen(self) -> None:
        """Take requests, from when the event loop runs."""
        if self._lock.isLocked():
            QFileSystemWatcher([str(self._folder)], self).directoryChanged.connect(self._take_requests)
            QTimer.singleShot(0, self, self._take_requests)

    def release(self) -> None:
        self._lock.unlock()

    def _take_requests(self) -> None:
        if not self._lock.isLocked():
            return
        for request in sorted(self._folder.glob("*.request")):
            try:
                names = os.fsdecode(request.read_bytes()).split("\0")
                request.unlink()
            except OSError:
                continue  # It was withdrawn.
            self.asked.emit([Path(name) for name in names if name])
