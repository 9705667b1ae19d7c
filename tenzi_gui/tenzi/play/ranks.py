"""The ranks that a game against the clock earns."""

import functools
from dataclasses import dataclass

from tenzi_gui.tenzi.rules import Rules

SLOWEST_RANK = "Tortoise"

_TENZI_SECONDS = {"Lightning": 8, "Cheetah": 12, "Hare": 18, "Pony": 30}
_ROLLS_SUMMED = 1000


@dataclass(frozen=True)
class Rank:
    """A title for finishing in time."""

    name: str
    seconds: int
    """The longest time that earns it."""


def ranks(rules: Rules) -> list[Rank]:
    """Quickest first. A longer or shorter game than Tenzi allows more or less time, in proportion."""
    scale = _typical_rolls(rules) / _typical_rolls(Rules())
    listed, seconds = [], 0
    for name, tenzi_seconds in _TENZI_SECONDS.items():
        seconds = max(seconds + 1, round(scale * tenzi_seconds))
        listed.append(Rank(name, seconds))
    return listed


def best_rank_left(rules: Rules, milliseconds: int) -> Rank | None:
    """The best rank that this time has not passed; None once only the slowest is left."""
    return next((rank for rank in ranks(rules) if milliseconds <= 1000 * rank.seconds), None)


def rank_name(rules: Rules, milliseconds: int) -> str:
    rank = best_rank_left(rules, milliseconds)
    return rank.name if rank else SLOWEST_RANK


@functools.lru_cache(maxsize=16)
def _typical_rolls(rules: Rules) -> float:
    """The average wait for all the dice of one target face, if that face is named first."""
    miss = 1 - 1 / rules.sides
    return sum(1 - (1 - miss**rolls) ** rules.quota for rolls in range(_ROLLS_SUMMED))
