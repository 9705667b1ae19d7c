"""The riddle of nested advantage. Every figure in an answer is worked out when it is asked for."""

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.question import Question, Solution
from tenzi_gui.rolls.roll import riddle
from tenzi_gui.rolls.verdict import stretches, verdict
from tenzi_gui.text.writing import decimal, listing, percent

TARGET = 15

_LABELS = tuple(roll.label for roll in riddle())


def _odds() -> list[Distribution]:
    return [odds for odds in Together(riddle()).exact() if odds]


def _on_average() -> Solution:
    means = [odds.mean for odds in _odds()]
    best = means.index(max(means))
    others = (f"{decimal(mean)} for “{_LABELS[index]}”" for index, mean in enumerate(means) if index != best)
    return Solution(
        best,
        f"{_LABELS[best]} averages {decimal(means[best])}, against {listing(others)}. "
        "The inner step moves the average most, because the outer one chooses between rolls that are already alike.",
    )


def _for_a_target() -> Solution:
    chances = [float(odds.at_least(TARGET)) for odds in _odds()]
    best = chances.index(max(chances))
    return Solution(
        best,
        f"{_LABELS[best]} reaches {TARGET} most often, {percent(chances[best])} of the time, because nesting "
        f"pulls results toward the middle. {verdict(_LABELS, stretches(Together(riddle())))}",
    )


ON_AVERAGE = Question(
    "The best d20 roll on average",
    "Advantage keeps the higher of two rolls, and disadvantage the lower. Which of these has the highest average?",
    _on_average,
    _LABELS,
)
FOR_A_TARGET = Question(
    "The best d20 roll for each target",
    f"You need {TARGET} or better on a d20. Which way of rolling gives you the best chance?",
    _for_a_target,
    _LABELS,
)
