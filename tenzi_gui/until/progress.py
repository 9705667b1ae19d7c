"""Several conditions racing, by their plain rules: one roll at a time, or every way that it can go."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tenzi_gui.until.conditions import Condition

Progress = tuple[Any, ...]
"""What each condition remembers, with None for any that is met."""


class Step(NamedTuple):
    """A result that leads from one numbered state to another, unless it meets the condition numbered ``which``."""

    source: int
    result: int
    ways: Any
    target: int
    which: int


def no_progress(conditions: Sequence[Condition]) -> Progress:
    return tuple(condition.start for condition in conditions)


def advanced(conditions: Sequence[Condition], progress: Progress, result: int) -> Progress:
    return tuple([condition.after(memory, result) for condition, memory in zip(conditions, progress, strict=True)])


def which_met(progress: Progress) -> int:
    """The first condition that is met, counting from 1; or 0 if none is."""
    return progress.index(None) + 1 if None in progress else 0


def every_step(
    conditions: Sequence[Condition], results: Callable[[Progress], Iterable[tuple[int, Any]]], most_states: int
) -> list[Step] | None:
    """The steps from each state that can be reached, in order of state; None if there are too many states.

    ``results`` gives those to follow from a state, each with its ways.
    """
    states = [no_progress(conditions)]
    numbers, steps = {states[0]: 0}, []
    for source, progress in enumerate(states):
        for result, ways in results(progress):
            after = advanced(conditions, progress, result)
            which = which_met(after)
            if not which and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            steps.append(Step(source, result, ways, 0 if which else numbers[after], which))
        if len(states) > most_states:
            return None
    return steps
