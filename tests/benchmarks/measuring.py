"""Timing side by side, and the table of results."""

import statistics
import time


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*measurements, rounds):
    """Takes each measurement in turn, round after round, so that a slow spell hits all of them alike."""
    results = [[measure() for measure in measurements] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def _figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


class Report:
    def __init__(self):
        self.missed = []
        print("| Work | Ours | Baseline | Result | Must | |\n|---|---|---|---|---|---|", flush=True)

    def ratio(self, work, ours, baseline, unit, *, at_least=None, at_most=None, lower_is_faster=False):
        ratio = baseline / ours if lower_is_faster else ours / baseline
        must = f"≥ {at_least}×" if at_least else f"≤ {at_most}×" if at_most else ""
        holds = (not at_least or ratio >= at_least) and (not at_most or ratio <= at_most)
        self._row(work, _figure(ours, unit), _figure(baseline, unit), f"{ratio:,.2f}×", must, holds)

    def limit(self, work, ours, unit, most):
        self._row(work, _figure(ours, unit), "", "", f"≤ {most} {unit}", ours <= most)

    def _row(self, work, ours, baseline, result, must, holds):
        if not holds:
            self.missed.append(work)
        print(f"| {work} | {ours} | {baseline} | {result} | {must} | {'' if holds else 'MISSED'} |", flush=True)
