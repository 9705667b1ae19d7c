"""Runs one measurement inside the real window, and prints it as JSON. ``window_rows`` starts this."""

import itertools
import json
import os
import random
import sys
import time
from pathlib import Path

_PATIENCE_SECONDS = 600


def wait(seconds=0.0, until=lambda: True):
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, end = QEventLoop(), QTimer(), time.perf_counter() + seconds

    def look():
        late = time.perf_counter() - end
        if late >= 0 and (until() or late > _PATIENCE_SECONDS):
            loop.quit()

    timer.timeout.connect(look)
    timer.start(round(min(500, max(1, 100 * seconds))))
    loop.exec()
    assert until()


def on_paint(widget, action):
    """Given a window, this sees any part of it being drawn: Qt sends it no paint event for an opaque child."""
    from PySide6.QtCore import QEvent, QObject

    watched = QEvent.Type.UpdateRequest if widget.isWindow() else QEvent.Type.Paint

    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() == watched:
                action()
            return False

    widget.installEventFilter(Watcher(widget))


def say_when_painted(app, widget):
    """Once the whole first frame is done."""
    from PySide6.QtCore import QTimer

    def say():
        print(json.dumps(time.time()), flush=True)
        app.exit()

    on_paint(widget, lambda: QTimer.singleShot(0, say))
    app.exec()


def launch_bare():
    import pyqtgraph as pg

    app = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.plot([1, 3, 2])
    plot.resize(1360, 840)
    plot.show()
    say_when_painted(app, plot.viewport())


def launch():
    from tenzi_gui.ui.launch import prepare_imports

    prepare_imports()
    from tenzi_gui.ui.shell import application

    app, window = application.start()
    say_when_painted(app, window.pages.mode.table)
    window.close()


def megabytes():
    """The most this process has held, and what its exact worker holds. ``ru_maxrss`` would count its parent's."""
    import psutil

    workers = sum(child.memory_info().rss for child in psutil.Process().children())
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return int(peak) / 1024 + workers / 2**20


def rate(window):
    session = window.pages.mode.session
    window.pages.run_bar.run_at_full_speed()
    wait(1)
    start, before = time.perf_counter(), session.snapshot.trials
    wait(4)
    return (session.snapshot.trials - before) / (time.perf_counter() - start) / 1e6


def memory(window):
    window.pages.run_bar.run_at_full_speed()
    peaks = []
    for games in (10**8, 10**9):
        wait(1, until=lambda games=games: window.pages.mode.session.snapshot.trials >= games)
        peaks.append(megabytes())
    return peaks


def idle(window):
    """The share of a core used while paused."""
    window.pages.mode.session.run.pause()
    wait(3)
    start = time.process_time()
    wait(5)
    return (time.process_time() - start) / 5


def reactions(window, mode):
    """Seconds until pause and reset have been drawn; then the time at which it quits."""
    from tenzi_gui.rolls.roll import Roll
    from tenzi_gui.tenzi.rules import Rules

    pages = window.pages
    if mode == "Rolls":
        pages.show_mode(mode).state.choose(Roll("10000d20kh5000"))
    else:
        pages.setup.chosen.set(Rules(100, 20))
    times = []
    for control in (pages.run_bar.run, pages.run_bar.reset) * 3:
        pages.run_bar.run_at_full_speed()
        wait(0.9)
        start = time.perf_counter()
        control.click()
        window.repaint()
        times.append(time.perf_counter() - start)
    wait(0.5)
    return max(times), time.time()


def soak(window, minutes):
    """Full speed, with a new set-up every two seconds. For each minute: megabytes, and the longest pause."""
    from PySide6.QtCore import QTimer

    from tenzi_gui.engine.experiment import Together
    from tenzi_gui.engine.runner import Snapshot
    from tenzi_gui.files import lessons
    from tenzi_gui.rolls.roll import Roll
    from tenzi_gui.tenzi.deck import DECK
    from tenzi_gui.tenzi.race import Player, Race
    from tenzi_gui.tenzi.rules import Rules
    from tenzi_gui.until.experiment import Until

    pages, chance, painted, results = window.pages, random.Random(1), [], []

    def any_strategy(rules):
        return rules.changed(strategy=chance.choice(rules.strategies))

    def tenzi():
        return any_strategy(Rules(chance.randint(1, 100), chance.choice((4, 6, 8, 10, 12, 20))))

    def goal():
        return any_strategy(Rules.for_card(chance.choice(DECK)))

    def watch(rules):
        mode = pages.show_mode("Watch")
        chance.choice(list(mode.views.entries.values())).trigger()
        pages.chosen.set(rules)

    def until():
        conditions = ("all", "repeat", "6,6", "3 in a row", f"total > {chance.randint(10, 300)}", "20x 3", "50 rolls")
        roll = chance.choice(("d6", "d8", "d20", "2d6"))
        pages.open_run(Snapshot.empty(Together((Until(roll, tuple(chance.sample(conditions, 2))),)), 1))

    def lesson():
        pages.show_mode("Shelf")
        window.context.lesson_picked.emit(chance.choice(lessons.puzzles()))
        if pages.lesson.session:
            pages.lesson.go_to(1000)
            wait(0.5)
            pages.lesson.reveal()

    changes = (
        lambda: watch(tenzi()),
        lambda: watch(goal()),
        until,
        lesson,
        lambda: pages.show_mode("Race").state.set_race(
            Race(tuple(Player(tenzi()) for _ in range(chance.randint(2, 8))))
        ),
        lambda: pages.show_mode("Rolls").state.choose(
            Roll(f"{chance.randint(1, 200)}d{chance.randint(2, 30)}{chance.choice(('', '!', 'kh3'))}")
        ),
        lambda: pages.show_mode("Turn").editor.aim(ac=chance.randint(5, 25)),
        lambda: pages.show_mode(chance.choice(("Play", "Death saves", "Real dice", "Samples", "Why"))),
    )
    on_paint(window, lambda: painted.append(time.perf_counter()))
    nudge = QTimer(window)  # A page at rest draws nothing unless it is asked to, which would count as a pause.
    nudge.timeout.connect(lambda: window.update(0, 0, 1, 1))
    nudge.start(50)
    for _ in range(int(minutes)):
        end, painted[:] = time.perf_counter() + 60, []
        while time.perf_counter() < end:
            pages.leave_lesson()
            chance.choice(changes)()
            pages.run_bar.run_at_full_speed()
            wait(2)
        held = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
        results.append((held, max(after - before for before, after in itertools.pairwise(painted))))
    return results


if __name__ == "__main__":
    probe, *arguments = sys.argv[1:]
    if probe.startswith("launch"):
        globals()[probe]()
    else:
        from tenzi_gui.ui.shell import application

        app, window = application.start()
        wait(1.5)
        print(json.dumps(globals()[probe](window, *arguments)), flush=True)
        window.close()
