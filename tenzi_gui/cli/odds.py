"""``tenzi odds``."""

from collections.abc import Sequence

import click

from tenzi_gui.cli.options import DASHES_ALLOWED, run_options
from tenzi_gui.cli.output import Output
from tenzi_gui.cli.report import Result, Timing
from tenzi_gui.cli.typed_roll import read_roll
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.jobs.worker import exact_odds
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import OUT_OF_REACH, Roll
from tenzi_gui.rolls.verdict import likeliest, stretches_of, verdict
from tenzi_gui.text.writing import percent, printable


@click.command(context_settings=DASHES_ALLOWED)
@click.argument("expressions", metavar="EXPRESSION...", nargs=-1, required=True)
@run_options
def odds(expressions: Sequence[str], output: Output) -> None:
    """The odds of one or more rolls, such as 4d6kh3."""
    rolls = Together(tuple(map(read_roll, expressions)))
    answers = exact_odds(rolls)
    run, timing = output.simulation.run(rolls)
    results = [
        _result(roll, Series(roll.label, tally, exact), timing)
        for roll, tally, exact in zip(rolls.parts, run.tallies, answers, strict=True)
    ]
    several = len(results) > 1
    output.print(
        results, _verdict(results) if several and not (output.as_json or output.as_csv) else "", side_by_side=several
    )


def _result(roll: Roll, series: Series, timing: Timing | None) -> Result:
    notes = [printable(roll.text)] if roll.parsed.label else []
    notes.append(roll.parsed.reading)
    notices = roll.parsed.notices if series.exact else (*roll.parsed.notices, OUT_OF_REACH)
    if not is_check(roll.parsed.node):
        return Result(series, "Total", timing, notes, notices)
    if series.exact:
        notes.append(f"Chance of success: {percent(float(series.exact.mean), 4)}")
    return Result(series, "Outcome", timing, notes, notices, outcomes=("Failure", "Success"))


def _verdict(results: Sequence[Result]) -> str:
    labels = [result.series.label for result in results]
    exact = [result.series.exact for result in results if result.series.exact]
    if len(exact) < len(results):
        return ""
    if all(result.outcomes for result in results):
        return likeliest(labels, exact)
    return verdict(labels, stretches_of(exact))
