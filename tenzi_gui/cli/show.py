"""``tenzi show``."""

from pathlib import Path

import click

from tenzi_gui.cli.options import output_options
from tenzi_gui.cli.output import Output
from tenzi_gui.cli.report import Result, Timing
from tenzi_gui.engine.jobs.worker import exact_odds
from tenzi_gui.engine.series import Series
from tenzi_gui.files import runs
from tenzi_gui.kinds import run_caption


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@output_options
def show(file: Path, output: Output) -> None:
    """Every measure of a saved run, exact beside simulated."""
    run = runs.load(file)
    results = []
    measures = run.experiment.measures
    for measure, exact in zip(
        measures, [None] * len(measures) if run.outdated else exact_odds(run.experiment), strict=True
    ):
        tally = run.tally(measure.key)
        if tally.start and not tally.trials:  # The run is older than this measure.
            continue
        notices = []
        if tally.start:
            notices.append(f"The first {tally.start:,} trials were run before this measure existed.")
        if not exact:
            notices.append(run.outdated or "The exact odds are out of reach.")
        series = Series(measure.title, tally, exact)
        timing = Timing(run.seed, seconds=None)
        results.append(Result(series, measure.unit, timing, notices=notices, more_json={"measure": measure.key}))
    output.print(results, run_caption(run))
