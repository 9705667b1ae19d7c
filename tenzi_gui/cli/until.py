"""``tenzi until``."""

from collections.abc import Sequence
from typing import Unpack

import click

from tenzi_gui.cli.options import DASHES_ALLOWED, run_options
from tenzi_gui.cli.output import Output, RunOptions
from tenzi_gui.cli.report import Result
from tenzi_gui.cli.typed_roll import read_roll, refuse_option
from tenzi_gui.engine.experiment import Together, measure_keys
from tenzi_gui.engine.jobs.worker import exact_odds
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.roll import OUT_OF_REACH
from tenzi_gui.until.experiment import MEASURES, Until
from tenzi_gui.until.refusal import require_stopping


@click.command(context_settings=DASHES_ALLOWED)
@click.argument("roll")
@click.argument("conditions", nargs=-1, required=True)
@click.option("--measure", type=click.Choice(list(MEASURES)), default="rolls")
@run_options
def until(roll: str, conditions: Sequence[str], measure: str, **options: Unpack[RunOptions]) -> None:
    """Make a roll again and again until something happens.

    Give up to four conditions, such as 6, ">=15", "3x 6", 5,6, "3 in a row", all, repeat, "total >= 20" or
    "24 rolls". If several are met on one roll, the first counts.
    """
    output = Output.read(options)
    notices = list(read_roll(roll).parsed.notices)
    for condition in conditions:
        refuse_option(condition)
    setup = Until(roll, tuple(conditions))
    require_stopping(setup)
    setup.require_measure(measure)
    exact = exact_odds(setup)[measure_keys(setup).index(measure)]
    alone = Together((setup,))  # As the window runs it, so that a seed gives the same dice in both.
    run, timing = output.simulation.run(alone)
    series = Series(f"{MEASURES[measure].title}: {setup.describe()}", run.tally(alone.key_of(0, measure)), exact)
    outcomes = ["", *setup.names] if measure == "which" else []
    notices += [] if exact else [OUT_OF_REACH]
    output.print([Result(series, MEASURES[measure].unit, timing, notices=notices, outcomes=outcomes)])
