"""The ranks that a game against the clock earns."""

from dataclasses import dataclass

SLOWEST_RANK = "Tortoise"

_TENZI_SECONDS = {"Lightning": 8, "Cheetah": 12, "Hare": 18, "Pony": 30}
_TENZI_ROLLS = 15.3


@dataclass(frozen=True)
class Rank:
    """A title for finishing in time."""

    name: str
    seconds: int
    """The longest time that earns it."""


def ranks(par: float) -> list[Rank]:
    """Quickest first. A game that takes ``par`` rolls on average is allowed time in proportion."""
    scale = par / _TENZI_ROLLS
    listed, seconds = [], 0
    for name, tenzi_seconds in _TENZI_SECONDS.items():
        seconds = max(seconds + 1, round(scale * tenzi_seconds))
        listed.append(Rank(name, seconds))
    return listed


def best_rank_left(par: float, milliseconds: int) -> Rank | None:
    """The best rank that this time has not passed; None once only the slowest is left."""
    return next((rank for rank in ranks(par) if milliseconds <= 1000 * rank.seconds), None)


def rank_name(par: float, milliseconds: int) -> str:
    rank = best_rank_left(par, milliseconds)
    return rank.name if rank else SLOWEST_RANK
