"""Typing into a set of real results: a large set must take each one at once, and keep no copies of itself."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

_SIZES = (1_000, 999_000)
_TYPED = 100


def _probe(size):
    """Prints the window's CPU milliseconds for one result, and the megabytes that all of them add."""
    import psutil
    from PySide6.QtTest import QTest

    from tenzi_gui.engine.stats.fit.results import Results
    from tenzi_gui.ui.shell import application

    app, window = application.start()
    page = window.pages.show_mode("Real dice")
    page.result_sets.correct(Results(tuple(1 + roll % 6 for roll in range(size))))

    def type_one():
        start = time.thread_time()
        QTest.keyClicks(page.table.tray.box, "3")
        spent = time.thread_time() - start
        while page.fit_test.pending:
            app.processEvents()
            time.sleep(0.005)
        return 1000 * spent

    for _ in range(5):
        type_one()
    before = psutil.Process().memory_info().rss
    each = statistics.median(type_one() for _ in range(_TYPED))
    print(json.dumps([each, max(0, psutil.Process().memory_info().rss - before) / 2**20]))
    assert page.result_sets.current.results.size == size + 5 + _TYPED
    window.close()


def _measured(size):
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, __file__, str(size)]
        return json.loads(subprocess.check_output(command, env=os.environ | {"TENZI_HOME": home}))


def typing(report):
    small, large = map(_measured, _SIZES)
    report.ratio("A result typed into a set of a million, against a thousand", large[0], small[0], "ms", at_most=10)
    report.limit(f"… the memory that {_TYPED} of them add", large[1], "MB", 40)


if __name__ == "__main__":
    _probe(int(sys.argv[1]))
