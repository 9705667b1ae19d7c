"""Which of several rolls is best for each target, and a sentence that says so."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import AnyExperiment, Together
from tenzi_gui.engine.series import best_at
from tenzi_gui.text.writing import listing, percent, span_of

_REMOTE = 1e-6
_MOST_STRETCHES = 6


@dataclass(frozen=True)
class TargetSpan:
    """The targets from ``first`` to ``last``, for which the rolls at the places in ``best`` share the best chance."""

    best: tuple[int, ...]
    first: int
    last: int


def stretches(compared: Together[AnyExperiment]) -> list[TargetSpan]:
    """Solve each roll, and find who is best for which targets. Empty if any odds are out of reach."""
    rolls = [roll for part in compared.parts if (roll := part.exact()[0])]
    return stretches_of(rolls) if len(rolls) == len(compared.parts) else []


def stretches_of(rolls: Sequence[Distribution]) -> list[TargetSpan]:
    """Who is best, over every target that some roll can reach."""
    bounds = [end for roll in rolls for end in (roll.minimum, roll.maximum) if end is not None]
    targets = np.unique(np.concatenate([*(roll.values for roll in rolls), np.array(bounds, np.int64)]))
    if any(roll.maximum is None for roll in rolls):  # Far tails are not listed, so nothing is said of them.
        targets = targets[np.max([roll.at_least_each(targets) for roll in rolls], axis=0) > _REMOTE]
    best = best_at(rolls, targets)
    lead_changes = (best[:, 1:] != best[:, :-1]).any(axis=0)
    ends = [*np.flatnonzero(lead_changes).tolist(), len(targets) - 1]
    lasts = [int(targets[0]) - 1, *targets[ends].tolist()]
    found = (
        TargetSpan(tuple(np.flatnonzero(best[:, end]).tolist()), before + 1, last)
        for end, (before, last) in zip(ends, itertools.pairwise(lasts), strict=True)
    )
    return list(itertools.islice((stretch for stretch in found if stretch.best), _MOST_STRETCHES + 1))


def verdict(labels: Sequence[str], found: Sequence[TargetSpan]) -> str:
    """A sentence on which roll is best for which targets."""
    if len(labels) < 2 or not found:
        return ""
    if len(found) > _MOST_STRETCHES:
        return "The lead changes many times: the table marks the best for each target."
    spans_by_leaders: dict[tuple[int, ...], list[str]] = {}
    for stretch in found:
        spans_by_leaders.setdefault(stretch.best, []).append(span_of(stretch.first, stretch.last))
    tied_spans = spans_by_leaders.pop(tuple(range(len(labels))), None)
    if not spans_by_leaders:
        return "They are equally good for every target."
    alone_first = sorted(spans_by_leaders.items(), key=lambda item: len(item[0]) > 1)  # Or "B for 9" reads as a tie.
    clauses = [
        _clause([labels[leader] for leader in leaders], spans, first=index == 0)
        for index, (leaders, spans) in enumerate(alone_first)
    ]
    if tied_spans:
        clauses.append(f"{'both' if len(labels) == 2 else 'all'} tie at {listing(tied_spans)}")
    return f"{'; '.join(clauses)}."


def likeliest(labels: Sequence[str], checks: Sequence[Distribution]) -> str:
    """A sentence on which of several yes-or-no rolls succeeds most often."""
    if len(labels) < 2:
        return ""
    leaders = np.flatnonzero(best_at(checks, np.array([1]))[:, 0]).tolist()
    if len(leaders) in (0, len(labels)):
        return "They are equally likely to succeed."
    verb = "succeeds" if len(leaders) == 1 else "succeed"
    chance = percent(checks[leaders[0]].at_least_one(1))
    return f"{listing(labels[leader] for leader in leaders)} {verb} most often: {chance} of the time."


def _clause(leaders: Sequence[str], spans: Sequence[str], *, first: bool) -> str:
    """``A is best for targets 2–7``. Later clauses leave out the words that the first has said."""
    if not first:
        return f"{listing(leaders)} {'tie for' if len(leaders) > 1 else 'for'} {listing(spans)}"
    one_target = len(spans) == 1 and spans[0].lstrip("-").isdigit()
    verb = "tie for" if len(leaders) > 1 else "is best for"
    return f"{listing(leaders)} {verb} {'target' if one_target else 'targets'} {listing(spans)}"
