"""The real window, on the current display. Each measurement has a process and a data folder of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine_rows import rate
from measuring import medians

from tenzi_gui.engine.runner import window_threads
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import Rules


def probe(*arguments, script="window_probe.py"):
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, Path(__file__).with_name(script), *map(str, arguments)]
        environment = os.environ | {"TENZI_HOME": home}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=1200)
    if done.returncode or done.stderr:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout.splitlines()[0])


def wall(report):
    def in_terminal():
        """The runner with no window. Like the window, it takes all four measures; the command takes only one."""
        return rate(Game(Rules()), 100_000_000, window_threads())

    report.ratio(
        "Rate in the window with the wall showing, against the terminal",
        *medians(lambda: probe("rate"), in_terminal, rounds=5),
        "M games/s",
        at_least=0.85,
    )


def launch(report):
    def until_painted(name):
        start = time.time()
        return probe(name) - start

    times = medians(lambda: until_painted("launch"), lambda: until_painted("launch_bare"), rounds=11)
    report.ratio("Launch to first paint, against a bare plot", *times, "s", at_most=1.3)


def reactions(report):
    for mode, name in (("Watch", "100 d20s"), ("Rolls", "10,000 dice a roll")):
        slowest, quit_at = probe("reactions", mode)
        report.limit(f"Quit, {name}", 1000 * (time.time() - quit_at), "ms", 200)
        report.limit(f"Pause or reset, {name}", 1000 * slowest, "ms", 200)
    report.limit("CPU while paused", 100 * probe("idle"), "%", 1)


def memory(report):
    early, late = probe("memory")
    report.ratio("Peak memory after 10⁹ games, against 10⁸", late, early, "MB", at_most=1.1)
    report.limit("Peak memory with the window and its worker", late, "MB", 400)


def soak(report):
    held, gaps = zip(*probe("soak", 10), strict=True)
    report.ratio(
        "Ten-minute soak: memory in minutes 8–10, against 3–5", max(held[7:]), max(held[2:5]), "MB", at_most=1.1
    )
    report.limit("Ten-minute soak: longest gap in painting", 1000 * max(gaps), "ms", 1000)
