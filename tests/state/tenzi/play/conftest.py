import itertools

import pytest
from fake_clock import FakeClock

from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.jobs.worker import Returned
from tenzi_gui.files.library import Library
from tenzi_gui.files.saver import Saver
from tenzi_gui.files.settings import Settings
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.job_queue import JobQueue
from tenzi_gui.state.pace import Pace
from tenzi_gui.state.tenzi.play import match_state as table
from tenzi_gui.tenzi.play.seating import Seating


class WorkerInThisProcess:
    def __init__(self, deliver):
        self._deliver = deliver

    def start(self, job):
        self._deliver(self, Returned(job.function(*job.arguments)))

    def end(self):
        pass

    def join(self):
        pass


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
        job_queue=JobQueue(clock, WorkerInThisProcess),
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
def sit(state, clock, monkeypatch):
    """Seats a table whose dice are seeded, and waits for its exact odds."""
    seeds = itertools.count(1)
    monkeypatch.setattr(table, "fresh_dice", lambda: Dice(next(seeds)))

    def seat_table(*seats, **settings):
        play = table.MatchState(state, Seating(seats=seats, **settings))
        clock.advance(1)
        return play

    return seat_table
