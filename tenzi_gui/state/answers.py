"""How a request for exact work stands."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Ready(Generic[Value]):
    """An answer that has been worked out."""

    value: Value


class NoAnswer(Enum):
    """Why there is no answer to show."""

    PENDING = auto()
    OUT_OF_REACH = auto()
    FAILED = auto()
    HIDDEN = auto()
    """It may be known, but someone is guessing it."""
    OUTDATED = auto()
    """The counts were made under another rule, so today's answer does not belong beside them."""


Answer = Ready[Value] | NoAnswer


def value_of(answer: Answer[Value]) -> Value | None:
    return answer.value if isinstance(answer, Ready) else None
