"""All that is worked out about one set of results. It is a job for the exact worker."""

from dataclasses import dataclass

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.stats.fit.fair_sets import FairSets
from tenzi_gui.engine.stats.fit.figures import Fit, fit
from tenzi_gui.engine.stats.fit.results import Results, possible
from tenzi_gui.engine.stats.fit.verdict import Verdict, verdict
from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count

USUAL_SIZE = 60
"""Until there are results, fair sets of this size are simulated."""


@dataclass(frozen=True)
class Assessment:
    """All that is known of a set. With a ``problem``, or no results, there is no ``fit`` or ``verdict``."""

    exact: Distribution | None = None
    fair_sets: FairSets | None = None
    fit: Fit | None = None
    verdict: Verdict | None = None
    problem: str = ""


def assess(expected_roll: ExpectedRoll, results: Results) -> Assessment:
    try:
        exact = odds_of(expected_roll)
    except InputError as error:
        return Assessment(problem=str(error))
    source, key = expected_roll.experiment, expected_roll.measured.key
    impossible = results.values[~possible(exact, results.values)]
    if not results.size or len(impossible):
        problem = ""
        if len(impossible):
            problem = (
                f"{expected_roll.name} cannot give {count(len(impossible), 'result')} here, such as {impossible[-1]}. "
                "Change what they should be, or correct them from the Edit set menu."
            )
        return Assessment(exact, FairSets.of_size(USUAL_SIZE, exact, source, key), problem=problem)
    figures = fit(results, exact)
    fair_sets = FairSets.like(results, figures, source, key)
    return Assessment(figures.exact, fair_sets, figures, verdict(figures, expected_roll.subject))
