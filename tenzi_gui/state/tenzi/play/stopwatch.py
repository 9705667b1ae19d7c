"""The time of a race, which stands still while it is paused."""

from tenzi_gui.state.clock import Clock


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seconds = 0.0
        self._since: float | None = None

    @property
    def milliseconds(self) -> int:
        running = 0.0 if self._since is None else self._clock.now() - self._since
        return round(1000 * (self._seconds + running))

    def start(self) -> None:
        if self._since is None:
            self._since = self._clock.now()

    def stop(self) -> None:
        if self._since is not None:
            self._seconds += self._clock.now() - self._since
            self._since = None
