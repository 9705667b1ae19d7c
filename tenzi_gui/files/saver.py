"""Writes the stores on a thread of its own, so that a slow disk never stalls the window."""

import threading
from collections.abc import Callable
from typing import Protocol

_RETRY_SECONDS = 2


class Saved(Protocol):
    """A file that the saver writes."""

    problem: str

    def save(self) -> None: ...


class Saver:
    """The writer of every store. Until ``start``, only ``flush`` writes.

    ``report`` is told each warning once. ``announce`` is called when ``problem`` changes, from any thread.
    """

    def __init__(self, report: Callable[[str], object], announce: Callable[[], object] = lambda: None) -> None:
        self._announce = announce
        self._report = report
        self._reported: set[str] = set()
        self._stores: list[Saved] = []
        self._woken = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="saver", daemon=True)

    @property
    def problem(self) -> str:
        """Why some work is not saved; nothing if no write has failed, or it has succeeded since."""
        return next((store.problem for store in self._stores if store.problem), "")

    def watch(self, store: Saved) -> None:
        self._stores.append(store)

    def warn(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def flush(self) -> None:
        """Try to write everything now, and wait for it."""
        before = self.problem
        for store in list(self._stores):
            store.save()
        if self.problem != before:
            self._announce()
        if self.problem and not before:
            self.wake()  # The thread may be waiting with no time limit.

    def close(self) -> None:
        self._closed = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join()

    def _work(self) -> None:
        while not self._closed:
            self._woken.wait(_RETRY_SECONDS if self.problem else None)
            self._woken.clear()
            self.flush()
