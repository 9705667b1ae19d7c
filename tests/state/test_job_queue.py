"""The queue of exact jobs, with a clock and workers that the tests move by hand."""

import math

import exact_jobs
import pytest
from fake_clock import FakeClock

from tenzi_gui.engine.jobs.process import Ended, Exceeded, Raised, Returned
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.answers import NoAnswer, Ready
from tenzi_gui.state.job_queue import JobQueue, Query

FIRST, SECOND, THIRD = (job(math.factorial, number) for number in (1, 2, 3))


class HandWorker:
    def __init__(self, deliver):
        self.deliver, self.jobs, self.ended = deliver, [], False

    def start(self, job):
        self.jobs.append(job)

    def end(self):
        self.ended = True

    def join(self):
        assert self.ended


class FitTest:
    """A queue, and every worker that it has started."""

    def __init__(self):
        self.clock, self.workers = FakeClock(), []
        self.queue = JobQueue(self.clock, self._start_worker)

    @property
    def started(self):
        return [job for worker in self.workers for job in worker.jobs]

    def ask(self, *jobs):
        query = Query(self.queue)
        query.ask(*jobs)
        self.clock.advance(0.2)
        return query

    def report(self, report, worker=-1):
        self.workers[worker].deliver(self.workers[worker], report)
        self.clock.advance()

    def _start_worker(self, deliver):
        self.workers.append(HandWorker(deliver))
        return self.workers[-1]


@pytest.fixture
def bench():
    return FitTest()


def test_jobs_are_done_in_turn_and_each_answer_is_announced(bench):
    query, heard = bench.ask(FIRST, SECOND), []
    query.answered.connect(lambda: heard.append(query.values))
    assert bench.started == [FIRST]
    bench.report(Returned("one"))
    bench.report(Returned("two"))
    assert heard == [["one", None], ["one", "two"]]
    assert not query.pending


def test_two_queries_share_one_job_and_a_later_one_recalls_it(bench):
    queries = [bench.ask(FIRST), bench.ask(FIRST)]
    bench.report(Returned("one"))
    queries.append(bench.ask(FIRST))
    assert [query.value for query in queries] == ["one"] * 3
    assert bench.started == [FIRST]


def test_a_stale_answer_is_not_seen_but_is_remembered(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.report(Returned("one"))
    assert query.answers == [NoAnswer.PENDING]
    assert bench.started == [FIRST, SECOND]
    query.ask(FIRST)
    assert query.answers == [Ready("one")]


def test_a_long_job_that_no_one_wants_loses_its_worker_whose_last_words_are_ignored(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.clock.advance(0.5)
    assert [worker.ended for worker in bench.workers] == [True, False]
    bench.report(Returned("one"), worker=0)
    bench.report(Ended(None), worker=0)
    assert query.pending
    bench.report(Returned("two"))
    assert query.value == "two"


def test_a_job_that_is_wanted_again_in_time_keeps_its_worker(bench):
    query = bench.ask(FIRST)
    query.ask(SECOND)
    bench.clock.advance(0.1)
    query.ask(FIRST)
    bench.clock.advance(5)
    assert bench.started == [FIRST]
    assert not bench.workers[0].ended


def test_a_suspended_query_holds_up_no_other_and_goes_on_afterwards(bench):
    hidden = bench.ask(FIRST, SECOND)
    hidden.suspend(True)
    shown = bench.ask(THIRD)
    bench.clock.advance(0.5)
    bench.report(Returned("three"))
    assert (shown.value, bench.started) == ("three", [FIRST, THIRD])
    hidden.suspend(False)
    bench.clock.advance()
    bench.report(Returned("one"))
    bench.report(Returned("two"))
    assert hidden.values == ["one", "two"]


@pytest.mark.parametrize("report", [Exceeded(), Returned(None)])
def test_a_job_past_the_limits_is_out_of_reach_and_is_not_logged_or_tried_again(bench, caplog, report):
    query = bench.ask(FIRST)
    bench.report(report)
    assert query.answers == bench.ask(FIRST).answers == [NoAnswer.OUT_OF_REACH]
    assert (bench.started, caplog.text) == ([FIRST], "")


def test_a_job_that_raises_is_logged_and_failed(bench, caplog):
    query = bench.ask(FIRST)
    bench.report(Raised("KeyError: slip"))
    assert query.answers == [NoAnswer.FAILED]
    assert "KeyError: slip" in caplog.text


def test_each_job_has_one_retry_of_its_own(bench):
    query = bench.ask(FIRST, SECOND)
    for report in (Ended(-9), Ended(-9), Ended(-9), Returned("two")):
        bench.report(report)
    assert bench.started == [FIRST, FIRST, SECOND, SECOND]
    assert query.answers == [NoAnswer.FAILED, Ready("two")]


def test_closing_ends_the_worker_and_starts_no_other(bench):
    bench.ask(FIRST, SECOND)
    bench.queue.close()
    bench.report(Ended(None))
    bench.ask(THIRD)
    assert bench.started == [FIRST]
    assert bench.workers[0].ended


@pytest.mark.parametrize(("deaths", "answer"), [(1, Ready("survived")), (2, NoAnswer.FAILED)])
def test_a_real_worker_that_dies_is_logged_and_retried_once_and_then_has_failed(tmp_path, caplog, deaths, answer):
    clock = FakeClock()
    queue = JobQueue(clock)
    try:
        query = Query(queue)
        query.ask(job(exact_jobs.die, tmp_path / "tally", deaths))
        clock.until(lambda: not query.pending)
    finally:
        queue.close()
    assert query.answers == [answer]
    assert caplog.text.count("ended with code 7") == deaths
