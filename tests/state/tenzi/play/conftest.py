import pytest
from fake_clock import FakeClock

from tenzi_gui.files.library import Library
from tenzi_gui.files.saver import Saver
from tenzi_gui.files.settings import Settings
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.job_queue import JobQueue
from tenzi_gui.state.pace import Pace
from tenzi_gui.state.tenzi.play import match_state as table
from tenzi_gui.tenzi.play.seating import Seating


class WorkerInThisProcess:
    def start(self, job, deliver):
        deliver(job.function(*job.arguments))

    def stop(self):
        pass

    close = stop


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def messages():
    return []


@pytest.fixture
def state(clock, messages):
    saver = Saver(pytest.fail)
    state = AppState(
        clock=clock,
        job_queue=JobQueue(clock, WorkerInThisProcess()),
        saver=saver,
        settings=Settings(saver),
        library=Library(saver),
        pace=Pace(),
        notify=messages.append,
    )
    state.undo.offered.connect(messages.append)
    yield state
    state.close()


@pytest.fixture
def sit(state, clock):
    """Seats a table, and waits for its exact odds."""

    def seat_table(*seats, **settings):
        play = table.MatchState(state, Seating(seats=seats, **settings))
        clock.advance(1)
        return play

    return seat_table
