"""A file in the app's data folder that several copies of the app can change safely."""

import itertools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

from tenzi_gui.files import document
from tenzi_gui.files.document import FileProblem

VERSION = 1

Fields = dict[str, Any]
Change = Callable[[Fields], None]

_LOCK_SECONDS = 1


def data_folder() -> Path:
    return Path(os.environ.get("TENZI_HOME") or platformdirs.user_data_dir("tenzi-lab", appauthor=False))


class Store:
    """Each change is applied to the file as it then stands, under a lock.

    A change that cannot be written is kept, and tried again with the next. A file that cannot be read is left
    alone, and ``<kind>-2.json`` is used in its place. ``report`` is told of either, once.
    """

    def __init__(self, kind: str, check: Callable[[Fields], object], report: Callable[[str], None]) -> None:
        self._kind, self._check, self._report = kind, check, report
        self._folder = data_folder()
        self._unwritten: list[Change] = []
        self._reported: set[str] = set()
        _, self.fields = self._read()

    def change(self, change: Change) -> None:
        change(self.fields)
        self._unwritten.append(change)
        self.flush()

    def flush(self) -> None:
        import filelock  # Slow to import, and not needed to start.

        if not self._unwritten:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self._folder / f"{self._kind}.lock", timeout=_LOCK_SECONDS):
                path, fields = self._read()
                for change in self._unwritten:
                    change(fields)
                document.write(path, self._kind, VERSION, fields)
        except FileProblem as problem:
            self._say(f"{problem} What was stored before is safe, and the app will try again.")
        except OSError as error:
            cause = error.strerror or "another copy of the app is holding it"
            self._say(f"Your {self._kind} could not be saved in {self._folder}: {cause}. The app will try again.")
        else:
            self.fields, self._unwritten = fields, []

    def _read(self) -> tuple[Path, Fields]:
        for number in itertools.count(1):
            path = self._folder / (f"{self._kind}.json" if number == 1 else f"{self._kind}-{number}.json")
            if not os.path.exists(path):
                break
            try:
                fields = document.read(path, self._kind, VERSION)
                with document.blaming(path):
                    self._check(fields)
                return path, fields
            except FileProblem as problem:
                self._say(f"{problem} It is left untouched in {self._folder}, and a new file is used beside it.")
        return path, {}

    def _say(self, message: str) -> None:
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)
