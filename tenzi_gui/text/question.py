"""A question that invites a guess before its answer is worked out."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Answer:
    """``value`` is the number asked for, or the place of the right choice."""

    value: float
    explanation: str


@dataclass(frozen=True)
class Question:
    """With no ``choices``, the guess is a number."""

    title: str
    prompt: str
    solve: Callable[[], Answer]
    choices: tuple[str, ...] = ()

    def judge(self, guess: float | None, answer: Answer) -> str:
        if guess is None:
            return ""
        if self.choices:
            return "You guessed right." if guess == answer.value else f"You guessed “{self.choices[int(guess)]}”."
        miss = guess - answer.value
        if abs(miss) <= 0.03 * answer.value:
            return f"Your guess of {guess:g} is very close."
        return f"Your guess of {guess:g} is {abs(miss):.3g} too {'high' if miss > 0 else 'low'}."
