"""Time, as the state sees it. The window supplies Qt's clock, and tests one that they move by hand."""

from collections.abc import Callable
from typing import Protocol


class Clock(Protocol):
    """A source of the time, and of delayed calls."""

    def now(self) -> float:
        """Seconds since some fixed moment."""
        ...

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        """Call ``action`` later, on the thread that owns the state. Any thread may ask."""
        ...


class Alarm:
    """A timer that calls one action after a delay, unless it is stopped or started afresh meanwhile."""

    def __init__(self, clock: Clock, action: Callable[[], object]) -> None:
        self._clock, self._action = clock, action
        self._setting: object | None = None

    @property
    def active(self) -> bool:
        return self._setting is not None

    def start(self, seconds: float) -> None:
        setting = self._setting = object()
        self._clock.after(seconds, lambda: self._ring(setting))

    def stop(self) -> None:
        self._setting = None

    def _ring(self, setting: object) -> None:
        if setting is self._setting:
            self._setting = None
            self._action()
