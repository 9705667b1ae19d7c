"""Measures every speed and memory target beside its baseline, and prints a Markdown table.

Needs Linux, a C compiler and a display (xvfb-run will do). Name groups to run only those.
"""

import compileall
import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import engine_rows
import play_rows
import results_rows
import table_rows
import turn_rows
import typing_rows
import until_rows
import window_rows
from measuring import Report

from tenzi_gui.engine import kernel

GROUPS = {
    "simulation": engine_rows.simulation,
    "variants": engine_rows.variants,
    "scaling": engine_rows.scaling,
    "exact": engine_rows.exact_odds,
    "solving": engine_rows.best_play,
    "turns": turn_rows.turns,
    "until": until_rows.until,
    "results": results_rows.results,
    "typing": typing_rows.typing,
    "terminal": engine_rows.terminal,
    "frames": table_rows.frames,
    "play": play_rows.frames,
    "wall": window_rows.wall,
    "launch": window_rows.launch,
    "reactions": window_rows.reactions,
    "memory": window_rows.memory,
    "soak": window_rows.soak,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"Unknown: {', '.join(unknown)}. The groups are {', '.join(GROUPS)}.")
    if not kernel.in_use():
        sys.exit(f"The targets are for the C kernel. Install the project again, and unset {kernel.ENVIRONMENT_SWITCH}.")
    compileall.compile_dir(Path(__file__).parents[2] / "tenzi_gui", quiet=1)  # As installing does.
    report = Report()
    for name in sys.argv[1:] or GROUPS:
        GROUPS[name](report)
    sys.exit(bool(report.missed))
