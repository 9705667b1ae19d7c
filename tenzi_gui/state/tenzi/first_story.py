"""What a first launch shows by itself: one game, then more tables, and then enough games for the curve to fit."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tenzi_gui.state.clock import Alarm, Clock
from tenzi_gui.state.pace import Gear, speed_of
from tenzi_gui.state.run.playback import Playback
from tenzi_gui.state.run.run_control import RunControl


class Scene(NamedTuple):
    """A ``line`` to say and a speed, which last for so many ``seconds``, or until just after so many ``games``."""

    line: str
    speed: int
    seconds: float
    games: int | None = None


_RULES = "Tenzi: keep the dice that match, and roll the rest until all do."
_QUESTION = "How many rolls does a game take? Let’s speed up and see."
_THOUSANDS = "Now thousands of games, and the bars fit the exact odds."

SCENES = (
    # The first game gets quicker if it drags on, so that even a long one is soon over.
    Scene(_RULES, speed_of(Gear(1, 1)), 2.2, games=1),
    Scene(_RULES, speed_of(Gear(1, 2)), 2.5, games=1),
    Scene(_QUESTION, speed_of(Gear(1, 3)), 2, games=1),
    Scene(_QUESTION, speed_of(Gear(1, 5)), 10, games=1),
    Scene("Now four games at once. Each leaves a chip in the plot.", speed_of(Gear(4, 8)), 4, games=5),
    Scene("Now more. Click anywhere to take over.", speed_of(Gear(16, 10)), 4, games=21),
    Scene(_THOUSANDS, speed_of(100), 1),
    Scene(_THOUSANDS, speed_of(500), 1),
    Scene(_THOUSANDS, speed_of(5000), 3),
    Scene("Your turn: drag Speed, or click a game to watch it.", speed_of(5000), 6),
)

_TICK_SECONDS = 0.1
_CHEER_SECONDS = 1.1  # For the last game of a scene to be seen to end, and its chip to land.


class FirstStory:
    """The first launch's show.

    Turns the speed up, scene by scene. It ends when it is told to, or when anyone else changes the pace.
    """

    def __init__(self, run: RunControl, playback: Playback[Any], clock: Clock, say: Callable[[str], None]) -> None:
        self._say = say
        self._run, self._playback, self._clock = run, playback, clock
        self._scenes = list(SCENES)
        self._scene_ends = 0.0
        self._cheering = False
        self._alarm = Alarm(clock, self._tick)
        self._next_scene()

    @property
    def telling(self) -> bool:
        return self._alarm.active

    def end(self) -> None:
        """Leave the run going at the speed that it has reached."""
        self._alarm.stop()
        self._say("")

    def _next_scene(self) -> None:
        counted = self._run.goal
        self._scenes = [scene for scene in self._scenes if scene.games is None or scene.games > counted]
        self._scene = self._scenes.pop(0)
        self._scene_ends, self._cheering = self._clock.now() + self._scene.seconds, False
        self._run.pace.speed = self._scene.speed
        self._run.repace()
        self._playback.follow_pace()
        self._say(self._scene.line)
        self._alarm.start(_TICK_SECONDS)

    def _tick(self) -> None:
        run, scene, now = self._run, self._scene, self._clock.now()
        if not (run.active and run.pace.running and run.pace.speed == scene.speed):
            self.end()
            return
        if scene.games is not None and run.goal >= scene.games and not self._cheering:
            self._scene_ends, self._cheering = now + _CHEER_SECONDS, True
        if now < self._scene_ends:
            self._alarm.start(_TICK_SECONDS)
        elif self._scenes:
            self._next_scene()
        else:
            self.end()
