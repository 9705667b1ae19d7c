import random
import threading
import time
import weakref

import numpy as np
import pytest
from scipy import stats

from tenzi_gui.engine.blocks import block_holding, replay
from tenzi_gui.engine.experiment import MAX_TRIALS, Together
from tenzi_gui.engine.runner import Runner, Snapshot, companions, run
from tenzi_gui.engine.tally import Batch, Tally
from tenzi_gui.rolls.roll import Roll, riddle
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import Rules

GAME = Game(Rules())


def contents(snapshot):
    return [(each.by_value(), each.curve, each.first_seen.tolist(), each.total) for each in snapshot.tallies]


@pytest.mark.parametrize("experiment", [GAME, Together(riddle())])
def test_one_seed_gives_the_same_run_on_any_number_of_threads(experiment):
    one, two, five = (contents(run(experiment, 7, 1_200_001, threads)) for threads in (1, 2, 5))
    assert one == two == five != contents(run(experiment, 8, 1_200_001))


def test_pausing_stepping_and_adding_change_nothing():
    runner, chance = Runner(Snapshot.empty(GAME, 7), threads=3), random.Random(1)
    for _ in range(30):
        runner.run_to(runner.goal + chance.choice((1, 1, 10, 1000)))
        runner.wait()
        runner.run_to(MAX_TRIALS)
        runner.run_to(0)
        paused = runner.snapshot
        assert runner.wait() and runner.snapshot is paused
    runner.join()
    assert contents(runner.snapshot) == contents(run(GAME, 7, runner.snapshot.trials))


def test_a_run_continues_from_a_snapshot():
    runner = Runner(run(GAME, 3, 777))
    runner.run_to(5000)
    runner.wait()
    runner.join()
    assert contents(runner.snapshot) == contents(run(GAME, 3, 5000))


def test_a_replayed_trial_is_the_one_counted():
    for trial in (0, 1, 63, 64, 191, 192, 5000):
        before, after = run(GAME, 5, trial), run(GAME, 5, trial + 1)
        counted = [new.total - old.total for old, new in zip(before.tallies, after.tallies, strict=True)]
        assert replay(GAME, 5, trial).measures() == counted


def test_every_bar_knows_a_trial_that_ended_there():
    rolls = Together((Roll("d4"), Roll("3d6")))
    tally = run(rolls, 2, 20_000).tallies[1]
    assert [replay(rolls, 2, tally.example(v, v), part=1).total for v in range(3, 19)] == list(range(3, 19))
    assert tally.example(19, 30) is None


def test_blocks_tile_the_run():
    block = block_holding(GAME, 0)
    for number in range(1, 30):
        following = block_holding(GAME, block.end)
        assert (following.number, following.start) == (number, block.end)
        assert block_holding(GAME, following.end - 1) == following
        block = following
    assert block_holding(GAME, MAX_TRIALS - 1).end >= MAX_TRIALS


def test_an_error_in_a_worker_reaches_the_caller():
    class Broken(Game):
        def simulate(self, dice, trials):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        run(Broken(Rules()), 1, 10)


def test_a_tally_matches_plain_statistics():
    values = np.random.default_rng(1).integers(-60, 60, 1000).astype(np.int8)
    tally = Tally()
    for part in np.split(values, [1, 5, 300]):
        tally = tally.extended(Batch(part))
    assert (tally.mean, tally.sd) == pytest.approx((values.mean(), values.std(ddof=1)))
    assert tally.margin == pytest.approx(stats.t.ppf(0.975, 999) * stats.sem(values))
    assert tally.curve == tuple((n, values[:n].sum(dtype=int) / n) for n, _ in tally.curve)
    assert (tally.curve[0][0], tally.curve[-1][0]) == (1, 1000)


@pytest.mark.parametrize("trials", [2, 3, 4, 10])
def test_the_interval_is_wider_for_few_trials(trials):
    values = np.arange(trials) ** 2
    expected = stats.t.ppf(0.975, trials - 1) * stats.sem(values)
    assert Tally().extended(Batch(values)).margin == pytest.approx(expected, rel=0.01)


def test_companion_runs_are_independent():
    curves = companions(Together((Roll("d20"),)), 1, runs=20)[0]
    assert len(set(curves)) == 20
    assert [curve[-1][1] for curve in curves] == pytest.approx([10.5] * 20, abs=0.1)


def test_nothing_is_still_being_delivered_once_a_run_has_closed():
    runner, delivering, events = Runner(Snapshot.empty(GAME, 1)), threading.Event(), []

    def deliver(result):
        delivering.set()
        time.sleep(0.05)
        events.append(result())

    runner.do_next(lambda closed: time.sleep(0.01) or "delivered", deliver)
    delivering.wait()
    runner.close()
    events.append("closed")
    assert events == ["delivered", "closed"]


def test_a_closed_run_frees_its_blocks_without_waiting_for_a_collection():
    runner = Runner(Snapshot.empty(GAME, 1))
    runner.do_next(lambda closed: closed.wait(), lambda result: None)
    runner.join()
    kept = weakref.ref(runner)
    del runner
    assert kept() is None
