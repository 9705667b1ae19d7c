"""The queue of exact jobs, with a clock and workers that the tests move by hand."""

import math

import exact_jobs
import pytest
from fake_clock import FakeClock

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.answers import NoAnswer, Ready
from tenzi_gui.state.job_queue import JobQueue, Query

FIRST, SECOND, THIRD = (job(math.factorial, number) for number in (1, 2, 3))


class Bench:
    """A queue, which has this for its worker."""

    def __init__(self):
        self.clock, self.started, self.stops = FakeClock(), [], 0
        self.queue = JobQueue(self.clock, self)

    def start(self, job, deliver):
        self.started.append(job)
        self._deliver = deliver

    def stop(self):
        self.stops += 1

    close = stop

    def ask(self, *jobs):
        query = Query(self.queue)
        query.ask(*jobs)
        self.clock.advance(0.2)
        return query

    def report(self, outcome):
        self._deliver(outcome)
        self.clock.advance()


@pytest.fixture
def bench():
    return Bench()


def test_jobs_are_done_in_turn_and_each_answer_is_announced(bench):
    query, heard = bench.ask(FIRST, SECOND), []
    query.answered.connect(lambda: heard.append(query.values))
    assert bench.started == [FIRST]
    bench.report("one")
    bench.report("two")
    assert heard == [["one", None], ["one", "two"]]
    assert not query.pending


def test_two_queries_share_one_job_and_a_later_one_recalls_it(bench):
    queries = [bench.ask(FIRST), bench.ask(FIRST)]
    bench.report("one")
    queries.append(bench.ask(FIRST))
    assert [query.value for query in queries] == ["one"] * 3
    assert bench.started == [FIRST]


def test_a_stale_answer_is_not_seen_but_is_remembered(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.report("one")
    assert query.answers == [NoAnswer.PENDING]
    assert bench.started == [FIRST, SECOND]
    query.ask(FIRST)
    assert query.answers == [Ready("one")]


def test_a_long_job_that_no_one_wants_loses_its_worker_whose_last_words_are_ignored(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.clock.advance(0.5)
    assert bench.stops == 1
    bench.report(None)
    assert bench.queue.recall(FIRST) is NoAnswer.PENDING
    assert query.pending
    bench.report("two")
    assert query.value == "two"


def test_a_job_that_is_wanted_again_in_time_keeps_its_worker(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.clock.advance(0.1)
    query.ask(FIRST)
    bench.clock.advance(5)
    assert bench.started == [FIRST]
    assert not bench.stops


def test_a_suspended_query_holds_up_no_other_and_goes_on_afterwards(bench):
    hidden = bench.ask(FIRST, SECOND)
    hidden.suspend(True)
    shown = bench.ask(THIRD)
    bench.clock.advance(0.5)
    bench.report(None)
    bench.report("three")
    assert (shown.value, bench.started) == ("three", [FIRST, THIRD])
    hidden.suspend(False)
    bench.clock.advance()
    bench.report("one")
    bench.report("two")
    assert hidden.values == ["one", "two"]


def test_a_job_past_the_limits_is_out_of_reach_and_is_not_logged_or_tried_again(bench, caplog):
    query = bench.ask(FIRST)
    bench.report(None)
    assert query.answers == bench.ask(FIRST).answers == [NoAnswer.OUT_OF_REACH]
    assert (bench.started, caplog.text) == ([FIRST], "")


def test_a_job_that_raises_is_logged_and_failed(bench, caplog):
    query = bench.ask(FIRST)
    bench.report(ChildProcessError("KeyError: slip"))
    assert query.answers == [NoAnswer.FAILED]
    assert "KeyError: slip" in caplog.text


def test_closing_ends_the_worker_and_starts_no_other(bench):
    bench.ask(FIRST, SECOND)
    bench.queue.close()
    bench.report(None)
    bench.ask(THIRD)
    assert bench.started == [FIRST]
    assert bench.stops


@pytest.mark.parametrize(("deaths", "answer"), [(1, Ready("survived")), (2, NoAnswer.FAILED)])
def test_a_real_worker_that_dies_is_tried_once_more_and_then_has_failed(tmp_path, caplog, deaths, answer):
    clock = FakeClock()
    queue = JobQueue(clock)
    try:
        query = Query(queue)
        query.ask(job(exact_jobs.die, tmp_path / "tally", deaths))
        clock.until(lambda: not query.pending)
    finally:
        queue.close()
    assert query.answers == [answer]
    assert ("ended with code 7" in caplog.text) == (deaths == 2)
