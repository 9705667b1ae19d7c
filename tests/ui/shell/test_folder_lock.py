"""One process owns the data folder, and later launches hand their files to it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from places import FIXTURES
from user import until

from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.shell import folder_lock
from tenzi_gui.ui.shell.folder_lock import FolderLock

LAUNCH = [sys.executable, "-c", "import sys; from tenzi_gui.ui.launch import main; sys.exit(main())"]
CRASH = """
import os
from tenzi_gui.ui.shell.folder_lock import FolderLock
lock = FolderLock()
os._exit(9 if lock.claim() else 0)
"""


@pytest.fixture
def owner(qapp):
    lock = FolderLock()
    assert lock.claim()
    yield lock
    lock.release()


def test_a_second_launch_brings_back_the_first_window_with_its_file_and_ends(owner, window, home):
    owner.asked.connect(window.come_forward)
    owner.listen()
    window.showMinimized()
    with subprocess.Popen([*LAUNCH, "race.tenzi"], cwd=FIXTURES / "format-1") as second:
        until(lambda: second.poll() is not None)
    assert (second.returncode, window.pages.name, window.isMinimized()) == (0, "Race", False)
    assert not list(home.glob("*.request"))


def test_a_crashed_owner_does_not_block_the_next_launch(qapp, home):
    assert subprocess.run([sys.executable, "-c", CRASH]).returncode == 9
    assert (home / "window.lock").exists() and FolderLock().claim()


def test_a_lock_that_a_power_cut_left_empty_does_not_block_the_next_launch(qapp, home):
    home.mkdir()
    (home / "window.lock").touch()
    os.utime(home / "window.lock", (1e9, 1e9))
    assert FolderLock().claim()


def test_a_window_that_does_not_answer_keeps_the_folder_however_old_its_lock(owner, home, monkeypatch):
    monkeypatch.setattr(folder_lock, "_PATIENCE_SECONDS", 0)
    os.utime(home / "window.lock", (1e9, 1e9))
    with pytest.raises(InputError, match="already open"):
        FolderLock().claim([Path("lesson.tenzi")])
    assert not list(home.glob("*.request"))


def test_a_launch_takes_over_from_a_window_that_is_closing(owner, home, monkeypatch):
    monkeypatch.setattr(folder_lock.document, "write_bytes", lambda request, _: (request.touch(), owner.release()))
    assert FolderLock().claim() and not list(home.glob("*.request"))


def test_a_folder_that_cannot_be_written_needs_no_owner(qapp, home):
    home.write_text("a file where the folder should be")
    assert FolderLock().claim() and FolderLock().claim()
