import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tenzi_gui.engine.jobs import worker
from tenzi_gui.engine.jobs.process import JobProcess
from tenzi_gui.ui.shell.window import MainWindow


@pytest.fixture(scope="session")
def warm_process():
    """A kind of job process that is handed on when it is done with, since starting one costs more than most tests."""
    idle = []

    class WarmProcess:
        def __init__(self):
            self._process = idle.pop() if idle else JobProcess()
            self.call = self._process.call

        def end(self):
            idle.append(self._process)

    gc.collect()
    gc.freeze()  # So that each test's collection looks only at what that test made.
    yield WarmProcess
    for process in idle:
        process.end()


@pytest.fixture
def launch(qtbot, monkeypatch, warm_process):
    """Opens windows, and closes them afterwards. As in the app, garbage is collected on this thread alone."""
    windows = []
    monkeypatch.setattr(worker, "JobProcess", warm_process)
    monkeypatch.setattr("tenzi_gui.ui.sound.speaker.BACKENDS", ("NULL",))

    def open_window():
        window = MainWindow()
        windows.append(window)
        window.resize(1024, 700)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    gc.disable()
    yield open_window
    for window in windows:
        window.close_anyway()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    windows.clear()
    QApplication.instance().setStyleSheet("")  # As at a launch. With one, a window takes far longer to build.
    gc.collect()


@pytest.fixture
def window(launch):
    """Paused, with no trials, and seed 1."""
    window = launch()
    window.context.pace.seed = 1
    window.pages.mode.session.run.pause()
    window.pages.mode.session.reset(1)
    return window
