"""Which of several rolls is best."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Experiment, Together
from tenzi_gui.text.writing import listing, span_of

_SAME = 1e-11  # Chances are good to 12 digits.
_REMOTE = 1e-6
_MOST_STRETCHES = 8


@dataclass(frozen=True)
class Stretch:
    """From target ``first`` to ``last``, these rolls share the best chance."""

    best: tuple[int, ...]
    first: int
    last: int


def best_at(rolls: Sequence[Distribution], targets: NDArray[np.int64]) -> NDArray[np.bool_]:
    """``[roll, target]``: whether no other roll is likelier to reach the target."""
    reach = np.array([roll.at_least_each(targets) for roll in rolls])
    miss = np.array(
        [roll.at_most_each(targets - 1) for roll in rolls]
    )  # Precise where ``reach`` is nearly 1.
    top, least = reach.max(axis=0), miss.min(axis=0)
    return np.where(top < 0.5, reach >= top * (1 - _SAME), miss <= least * (1 + _SAME))


def stretches(compared: Together[Experiment]) -> list[Stretch]:
    """Who is best, over every target that some roll can reach. Empty if any odds are out of reach."""
    rolls = [roll for part in compared.parts if (roll := part.exact()[0])]
    if len(rolls) < len(compared.parts):
        return []
    targets = np.unique(np.concatenate([roll.values for roll in rolls]))
    if any(roll.maximum is None for roll in rolls):  # Far tails are not listed, so nothing is said of them.
        targets = targets[np.max([roll.at_least_each(targets) for roll in rolls], axis=0) > _REMOTE]
    best = best_at(rolls, targets)
    ends = [*np.flatnonzero((best[:, 1:] != best[:, :-1]).any(axis=0)).tolist(), len(targets) - 1]
    lasts = [int(targets[0]) - 1, *targets[ends].tolist()]
    return [
        Stretch(tuple(np.flatnonzero(best[:, end]).tolist()), before + 1, last)
        for end, (before, last) in zip(ends[: _MOST_STRETCHES + 1], itertools.pairwise(lasts), strict=False)
    ]


def verdict(labels: Sequence[str], found: Sequence[Stretch]) -> str:
    """A sentence or two on which roll is best for which targets."""
    if len(labels) < 2 or not found:
        return ""
    if len(found) > _MOST_STRETCHES:
        return "The lead changes many times: the table marks the best for each target."
    targets: dict[tuple[int, ...], list[str]] = {}
    for stretch in found:
        targets.setdefault(stretch.best, []).append(span_of(stretch.first, stretch.last))
    everyone = targets.pop(tuple(range(len(labels))), None)
    if not targets:
        return "They are equally good for every target."
    clauses: list[str] = []
    for best, spans in targets.items():
        verb = "tie for" if len(best) > 1 else "for" if clauses else "is best for"
        noun = (
            ""
            if clauses
            else "targets "
            if len(spans) > 1 or not spans[0].lstrip("-").isdigit()
            else "target "
        )
        clauses.append(f"{listing(labels[at] for at in best)} {verb} {noun}{listing(spans)}")
    ties = f" {'Both' if len(labels) == 2 else 'All'} tie at {listing(everyone)}." if everyone else ""
    return f"{'; '.join(clauses)}.{ties}"


def duel(first: Distribution, second: Distribution) -> tuple[float, float]:
    """The chances that the first roll beats the second, and that they tie."""
    below, up_to = second.at_most_each(first.values - 1), second.at_most_each(first.values)
    return float(first.chances @ below), float(first.chances @ (up_to - below))
