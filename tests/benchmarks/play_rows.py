"""The frame rate of Play's most crowded table, against that of an ordinary full one."""

import statistics

from window_rows import probe


def frames(report):
    gaps = probe(script="play_probe.py")
    rates = {name: min(62.5, 1 / statistics.mean(seconds)) for name, seconds in gaps.items()}  # The timer's own rate.
    work = "Eight lanes of 100 dice in Play, against eight lanes of 10"
    report.ratio(work, rates["hundred"], rates["ten"], "frames/s", at_least=0.5)
    work = "Four people rolling in Play with sound on, against an idle window"
    report.ratio(work, rates["heard"], rates["idle"], "frames/s", at_least=0.9)
