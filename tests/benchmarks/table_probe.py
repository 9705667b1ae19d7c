"""Times the table's frames inside the real window, and prints the gaps between them as JSON."""

import itertools
import json
import random
import time

from window_probe import on_paint, wait

ROUNDS = 3
SECONDS = 3


class Frames:
    """Records when a widget is painted, and in which unbroken stretch of motion. ``stretch`` gives None at rest."""

    def __init__(self, widget, stretch):
        self._painted = []
        on_paint(widget, lambda: self._painted.append((time.perf_counter(), stretch())))

    def gaps(self):
        wait(0.8)
        self._painted.clear()
        wait(SECONDS)
        pairs = itertools.pairwise(self._painted)
        return [end - start for (start, before), (end, after) in pairs if before is not None and before == after]


def measure(window):
    from PySide6.QtCore import QTimer

    from tenzi_gui.engine.jobs.worker import job, solve
    from tenzi_gui.rolls.roll import Roll
    from tenzi_gui.state.job_queue import Query
    from tenzi_gui.tenzi.rules import Rules

    pages, chance = window.pages, random.Random(1)
    table, wall, session = pages.mode.table, pages.mode.table.wall, pages.mode.session
    on_table = Frames(table, lambda: 0)
    on_wall = Frames(wall, lambda: wall.trials[0].number if wall.ended < len(wall.trials) else None)
    heavy = Query(window.context.job_queue)

    def throw():
        dice = table.rules.dice
        table.lane.throw(range(dice), [chance.randint(1, 6) for _ in range(dice)], 0.8)

    def tumbling(dice, start):
        """Frames while the dice are thrown again and again, with no break."""
        session.playback.use_table(None)
        pages.setup.chosen.set(Rules(dice))
        wait(until=lambda: not session.exact.pending)
        thrower = QTimer(interval=700)
        thrower.timeout.connect(throw)
        thrower.start()
        start()
        gaps = on_table.gaps()
        thrower.stop()
        session.run.pause()
        return gaps

    gaps = {"idle": [], "ten": [], "forty": [], "solving": [], "wall": []}
    for round_number in range(ROUNDS):
        gaps["idle"] += tumbling(10, session.run.pause)
        gaps["forty"] += tumbling(40, pages.run_bar.run_at_full_speed)
        gaps["ten"] += tumbling(10, pages.run_bar.run_at_full_speed)
        jobs = [job(solve, Roll(f"{9990 - 40 * round_number - less}d100")) for less in range(40)]
        gaps["solving"] += tumbling(10, lambda jobs=jobs: heavy.ask(*jobs))
        assert heavy.pending, "The exact work must outlast the timing."
        heavy.ask()
        session.playback.use_table(table)
        pages.run_bar.run_at_full_speed()
        gaps["wall"] += on_wall.gaps()
        session.run.pause()
    return gaps


if __name__ == "__main__":
    from tenzi_gui.ui.shell import application

    app, window = application.start()
    window.pages.mode.session.run.pause()
    wait(1.5)
    print(json.dumps(measure(window)), flush=True)
    window.close()
