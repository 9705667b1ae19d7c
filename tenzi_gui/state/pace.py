"""The run bar's settings, which carry over from page to page."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tenzi_gui.engine.experiment import MAX_TRIALS

FULL_SPEED = 100
MOST_TABLES = 64


class Gear(NamedTuple):
    """A speed at which every trial is played out."""

    tables: int
    rolls_a_second: float


GEARS = (
    Gear(1, 0.5),
    Gear(1, 1),
    Gear(1, 1.5),
    Gear(1, 2),
    Gear(1, 3),
    Gear(1, 5),
    Gear(4, 2),
    Gear(4, 4),
    Gear(4, 8),
    Gear(16, 3),
    Gear(16, 5),
    Gear(16, 10),
    Gear(MOST_TABLES, 12),
)
RATES = (20, 50, *(digit * 10**power for power in range(2, 7) for digit in (1, 2, 5)))
"""The trials a second of the speeds that outrun the tables."""

_NOTCHES = 3  # Of the slider, to each gear and rate.
_WATCHING = _NOTCHES * len(GEARS)


def speed_of(setting: Gear | int) -> int:
    """The place on the slider of one of the ``GEARS`` or ``RATES``."""
    if isinstance(setting, Gear):
        return _NOTCHES * GEARS.index(setting) + 1
    return _WATCHING + math.ceil(RATES.index(setting) * (FULL_SPEED - _WATCHING) / len(RATES))


SPEEDS = (*(speed_of(gear) for gear in GEARS), *(speed_of(rate) for rate in RATES), FULL_SPEED)
"""One place on the slider for each speed that it offers."""

FIRST_SPEED = speed_of(200)


@dataclass
class Pace:
    """How fast runs go, and where they stop.

    A ``seed`` that the user typed is kept for new set-ups. Otherwise each gets a new one.
    """

    speed: int = FIRST_SPEED
    stop_at: int = MAX_TRIALS
    running: bool = True
    seed: int | None = None

    @property
    def watching(self) -> bool:
        """Whether every trial is played out on a table, and counted when it ends."""
        return self.speed < _WATCHING

    @property
    def gear(self) -> Gear:
        """How the tables play. Past the last gear, they stay in it."""
        return GEARS[min(self.speed // _NOTCHES, len(GEARS) - 1)]

    @property
    def rate(self) -> float:
        """Trials a second, when not watching."""
        if self.speed >= FULL_SPEED:
            return math.inf
        return RATES[max(0, self.speed - _WATCHING) * len(RATES) // (FULL_SPEED - _WATCHING)]
