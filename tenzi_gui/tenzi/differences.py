"""How far apart the strategies are, and sentences that say what switching and thinking are worth."""

import math
from dataclasses import dataclass

from tenzi_gui.engine.series import Series
from tenzi_gui.engine.stats.intervals import mean_interval
from tenzi_gui.engine.tally import Z95
from tenzi_gui.text.writing import count, percent, places_for, roughly

_SAME = 1e-9  # Exact averages are good to twelve digits.
_SLIGHT = 0.02  # A saving of less than this share of a game.
_CONVINCING = 1.5  # Margins. A run that is watched as it goes will pass one margin by luck sooner or later.


@dataclass(frozen=True)
class Difference:
    """The second average less the first. A figure that is not known is NaN."""

    name: str
    simulated: float
    margin: float
    exact: float

    @classmethod
    def between(cls, first: Series, second: Series) -> "Difference":
        """Each has dice of its own, so their errors add in squares."""
        intervals = [mean_interval(series.tally, series.exact) for series in (first, second)]
        return cls(
            f"{second.label} − {first.label}",
            second.tally.mean - first.tally.mean,
            math.hypot(*(interval.margin if interval else math.nan for interval in intervals)),
            float(second.exact.mean - first.exact.mean) if first.exact and second.exact else math.nan,
        )

    def words(self) -> str:
        """``-0.05 ± 0.58``, or as much of that as is known."""
        if math.isnan(self.simulated):
            return ""
        places = places_for(self.margin)
        margin = "" if math.isnan(self.margin) else f" ± {self.margin:.{places}f}"
        return f"{self.simulated:+.{places}f}{margin}"


def switching_verdict(stick: Series, switch: Series) -> str:
    """From the exact answers if there are any, and otherwise from what the games so far can show."""
    difference = Difference.between(stick, switch)
    if not (stick.exact and switch.exact):
        return _simulated_verdict(difference, stick.tally.trials)
    saving = -difference.exact
    if abs(saving) < _SAME:
        return "Switching makes no difference to this game."
    share = abs(saving) / float(stick.exact.mean)
    size = f"{_two_digits(saving)} rolls a game ({percent(share, max(0, places_for(share) - 2))})"
    if saving < 0:
        return f"Switching does not help: it costs {size}."
    verdict = f"Switching helps{', but only just' if share < _SLIGHT else ''}: it saves {size}"
    if difference.margin < saving:
        return f"{verdict}."
    needed = Z95**2 * (stick.exact.sd**2 + switch.exact.sd**2) / saving**2
    return f"{verdict}, which takes about {roughly(float(f'{needed:.2g}'))} games each to see."


def thinking_verdict(obvious: Series, best: Series, *, limited: bool) -> str:
    """What best play is worth beside the obvious play, in rolls or, where they are ``limited``, in games finished."""
    if not (obvious.exact and best.exact):
        return "What is thinking worth? The exact odds of both ways to play will tell."
    plain, clever = float(obvious.exact.mean), float(best.exact.mean)
    if abs(plain - clever) < _SAME * clever:
        return "Thinking is worth nothing here: keeping whatever fits is already the best play."
    if limited:
        places = max(1, places_for(clever - plain) - 3)
        return f"Thinking lifts the chance of finishing from {percent(plain, places)} to {percent(clever, places)}."
    share = 1 - clever / plain
    return (
        f"Thinking is worth {_two_digits(plain - clever)} rolls a game: best play takes "
        f"{percent(share, max(0, places_for(share) - 2))} fewer than keeping whatever fits."
    )


def _simulated_verdict(difference: Difference, games: int) -> str:
    if math.isnan(difference.margin):
        return "Does switching help? Run more games to find out."
    played, places = f"{count(games, 'game')} each", places_for(difference.margin)
    size = f"{abs(difference.simulated):.{places}f} ± {difference.margin:.{places}f} rolls a game"
    if abs(difference.simulated) <= _CONVINCING * difference.margin:
        return f"Does switching help? It is too close to call after {played}."
    return f"After {played}, switching seems to {'save' if difference.simulated < 0 else 'cost'} {size}."


def _two_digits(value: float) -> str:
    return f"{abs(value):.{places_for(abs(value))}f}"
