"""Prints a command's results in the form that was asked for."""

import itertools
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from tenzi_gui.cli import report
from tenzi_gui.cli.report import Result
from tenzi_gui.cli.simulation import Simulation
from tenzi_gui.cli.terminal import say
from tenzi_gui.files.csv_export import Rows, to_csv
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import printable


class RunOptions(TypedDict):
    """The options that ``run_options`` adds to a command."""

    trials: str | None
    seed: str | None
    threads: int | None
    as_json: bool
    as_csv: bool


@dataclass(frozen=True)
class Output:
    """What a command was asked for: a simulation, and a form for its results."""

    simulation: Simulation
    as_json: bool
    as_csv: bool

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            raise InputError("Choose --json or --csv, not both.")

    @classmethod
    def read(cls, options: RunOptions) -> "Output":
        simulation = Simulation.read(options["trials"], options["seed"], options["threads"])
        return cls(simulation, options["as_json"], options["as_csv"])

    def print(self, results: Sequence[Result], closing: str = "", *, side_by_side: bool = False) -> None:
        def show() -> None:
            if side_by_side:
                report.show_side_by_side(results)
            else:
                for result in results:
                    report.show(result)
            say(*filter(None, [closing]))

        rows = itertools.chain([report.CSV_HEADINGS], *(report.rows_of(result.series) for result in results))
        notices = [notice for result in results for notice in result.notices]
        self.write(lambda: {"results": list(map(report.fields_of, results))}, rows, notices, show)

    def write(self, fields: Callable[[], object], rows: Rows, notices: Iterable[str], show: Callable[[], None]) -> None:
        """The ``fields`` as JSON; or the ``rows`` as CSV, with the ``notices`` apart; or else ``show`` it to people."""
        if self.as_json:
            print(json.dumps(fields()))
        elif self.as_csv:
            sys.stdout.buffer.write(to_csv(rows))
            for notice in notices:
                print(f"Notice: {printable(notice)}", file=sys.stderr)
        else:
            show()
        if self.simulation.interrupted:
            print("Stopped early: these are the trials counted so far.", file=sys.stderr)
            sys.exit(130)
