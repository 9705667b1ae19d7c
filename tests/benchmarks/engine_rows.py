"""The simulator and the exact odds, beside C, NumPy and icepool."""

import functools
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
from measuring import medians, seconds

from tenzi_gui.engine import kernel
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.runner import run
from tenzi_gui.games import hands
from tenzi_gui.rolls.exact import solve as dnd_exact
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.tenzi import chain, exact, groups, policy
from tenzi_gui.tenzi.games import FirstRoll, Game, Length
from tenzi_gui.tenzi.race import Player, Race
from tenzi_gui.tenzi.rules import Rules, Strategy, halves

FIVE_PAIRS = Rules.for_goal("AABBCCDDEE")


def rate(experiment, trials, threads=1):
    """Millions of trials a second."""
    return trials / 1e6 / seconds(lambda: run(experiment, 1, trials, threads))


def numpy_rate(experiment, trials):
    with mock.patch.dict(os.environ, {kernel.ENVIRONMENT_SWITCH: "1"}):
        return rate(experiment, trials)


def dice_rate(experiment, trials):
    """Millions of dice a second."""
    return rate(experiment, trials) * float(exact.dice_thrown(experiment.rules).mean)


def simulation(report):
    stick = Length(Rules())
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "baseline"
        subprocess.run(
            ["cc", "-O3", "-march=native", Path(__file__).with_name("baseline.c"), "-o", program], check=True
        )
        c, one, two, without, pairs, pairs_in_full = medians(
            lambda: float(subprocess.check_output([program, "10000000"]).split()[0]) / 1e6,
            lambda: rate(stick, 80_000_000),
            lambda: rate(stick, 160_000_000, threads=2),
            lambda: numpy_rate(stick, 10_000_000),
            lambda: rate(Length(FIVE_PAIRS), 20_000_000),
            lambda: rate(Game(FIVE_PAIRS), 20_000_000),
            rounds=7,
        )
    report.ratio("Tenzi, one thread, against C", one, c, "M games/s", at_least=4.5)
    report.ratio("Tenzi, two threads, against one", two, one, "M games/s", at_least=1.8)
    report.ratio("Tenzi with NumPy alone, against C", without, c, "M games/s")
    report.ratio("Five pairs, one thread, against Tenzi in C", pairs, c, "M games/s", at_least=1.5)
    report.ratio("Five pairs, all four measures, against Tenzi in C", pairs_in_full, c, "M games/s", at_least=1.5)


def variants(report):
    games = {
        "Switch": Length(Rules(strategy=Strategy.SWITCH)),
        "Splitzi": Length(Rules(goal=halves(10))),
        "Splitzi, switch": Length(Rules(strategy=Strategy.SWITCH, goal=halves(10))),
        "d20s": Length(Rules(sides=20)),
        "All four measures": Game(Rules()),
    }
    for name, variant in games.items():
        measurements = functools.partial(rate, variant, 20_000_000), functools.partial(numpy_rate, variant, 5_000_000)
        report.ratio(f"{name}, against NumPy alone", *medians(*measurements, rounds=3), "M games/s", at_least=1.5)

    nested, trials = Together((Roll("dis(adv(d20))"),)), 200 << 18
    ours, plain = medians(lambda: rate(nested, trials), lambda: trials / 1e6 / seconds(lambda: by_hand(200)), rounds=5)
    report.ratio("`dis(adv(d20))`, against plain NumPy", ours, plain, "M rolls/s", at_least=1.5)


def by_hand(blocks):
    generator, counts = np.random.Generator(np.random.SFC64(1)), np.zeros(21, np.int64)
    for _ in range(blocks):
        a, b, c, d = generator.integers(1, 21, (4, 1 << 18), np.uint8)
        counts += np.bincount(np.minimum(np.maximum(a, b), np.maximum(c, d)), minlength=21)
    return counts


def terminal(report):
    def launch(*command):
        return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))

    odds, numpy = medians(
        lambda: launch(Path(sys.executable).with_name("tenzi"), "odds", "d20"),
        lambda: launch(sys.executable, "-c", "import numpy"),
        rounds=15,
    )
    report.ratio("`tenzi odds d20`, against importing NumPy", odds, numpy, "s", at_most=3.5)


def scaling(report):
    usual, larger = medians(
        lambda: dice_rate(Game(Rules()), 20_000_000), lambda: dice_rate(Game(Rules(100)), 2_000_000), rounds=3
    )
    report.ratio("100 dice, against 10", larger, usual, "M dice/s", at_least=0.7)
    short, long = medians(lambda: rate(Game(Rules()), 5_000_000), lambda: rate(Game(Rules()), 50_000_000), rounds=3)
    report.ratio("50 million games, against 5 million", long, short, "M games/s", at_least=0.7)
    usual, larger = medians(
        lambda: 1000 * rate(Roll("1000d6"), 200_000), lambda: 10_000 * rate(Roll("10000d6"), 20_000), rounds=15
    )
    report.ratio("`10000d6`, against `1000d6`", larger, usual, "M dice/s", at_least=0.7)


def exact_odds(report):
    for text, dice, sides, kept in (
        ("100d6", 100, 6, 0),
        ("100d100", 100, 100, 0),
        ("20d20kh10", 20, 20, 10),
        ("10d100kh5", 10, 100, 5),
        ("100d20kh50", 100, 20, 50),
    ):
        ours, theirs = medians(
            functools.partial(seconds, functools.partial(dnd_exact.distribution, parse(text).node)),
            functools.partial(_icepool_seconds, dice, sides, kept),
            rounds=3 if dice * sides > 1000 else 5,
        )
        report.ratio(
            f"Exact `{text}`, against icepool", 1000 * ours, 1000 * theirs, "ms", at_least=10, lower_is_faster=True
        )

    plain = [Rules(*choice) for choice in itertools.product((10, 40, 70, 100), (2, 6, 20), Strategy)]
    splitzi = [
        Rules(20, sides, strategy, halves(20))
        for sides in (3, 6, 20)
        for strategy in Rules(goal=halves(10)).strategies[:3]
    ]
    race = Race(tuple(Player(Rules(100 - seat, 20, Strategy.SWITCH), 1000 + seat) for seat in range(8)))
    report.limit(
        "Exact odds of the slowest game",
        max(map(_cold, [*map(Game, plain), FirstRoll(1000, 6), FirstRoll(1000, 20)])),
        "s",
        1,
    )
    report.limit("Exact odds of the slowest Splitzi or race", max(map(_cold, [*map(Game, splitzi), race])), "s", 5)


def best_play(report):
    for text, dice in (("AABBCCDDEE", 10), ("total = 35", 10), ("AB" * 10, 20), ("total = 70", 20)):
        rules = Rules.for_goal(text, dice)
        ours, plain = medians(
            functools.partial(seconds, functools.partial(_solve_afresh, rules)),
            functools.partial(seconds, functools.partial(_plain_value_iteration, rules)),
            rounds=5 if dice == 10 else 1,
        )
        work = f"Solving `{rules.goal}` with {dice} d6, against plain value iteration"
        report.ratio(work, 1000 * ours, 1000 * plain, "ms", at_least=2, lower_is_faster=True)


def _solve_afresh(rules):
    for cache in (hands.hands_of, policy._solved):
        cache.cache_clear()
    return policy.best_play(rules).prices(None)[0]


def _plain_value_iteration(rules):
    """Averages down the lattice of all hands and the best choice up it, until the answer is as settled as ours."""
    steps, layers, more = (rules.dice + 1) ** np.arange(6), [np.zeros(1, int)], []
    for _ in range(rules.dice):
        keys, places = np.unique(layers[-1][:, None] + steps, return_inverse=True)
        layers.append(keys)
        more.append(places.reshape(-1, 6))
    playing = ~rules.aim.met((layers[-1][:, None] // steps % (rules.dice + 1)).astype(np.uint8))
    whole = np.zeros(len(playing))
    while True:
        rolls = [1 + whole]
        for places in reversed(more):
            rolls.insert(0, rolls[0][places].mean(axis=1))
        best = rolls[0]
        for places, kept in zip(more, [*rolls[1:-1], np.full(len(whole), np.inf)], strict=True):
            for face in range(6):
                kept[places[:, face]] = np.minimum(kept[places[:, face]], best)
            best = kept
        if np.abs(best * playing - whole).max() < 1e-13 * best.max():
            return rolls[0][0]
        whole = best * playing


def _cold(experiment):
    for cache in (chain.chain, chain._others_within, groups.top_two_ways):
        cache.cache_clear()
    return seconds(experiment.exact)


def _icepool_seconds(dice, sides, kept):
    """icepool remembers its results, so each is timed in a new process."""
    work = f"die.highest({dice}, {kept})" if kept else f"{dice} @ die"
    script = f"import icepool, timeit; die = icepool.d({sides}); print(timeit.timeit(lambda: {work}, number=1))"
    return float(subprocess.check_output([sys.executable, "-c", script]))
