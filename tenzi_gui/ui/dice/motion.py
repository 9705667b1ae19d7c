"""How a die gets to where it will lie. Every motion ends on the face and spot that were decided beforehand."""

import functools
import math
import random
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tenzi_gui.engine.distribution import Floats
from tenzi_gui.ui.dice.solids import Solid, turn

SWELL = 1.12
"""A bouncing die is nearer the eye, so it needs this many radii of room."""
SPECK = 10
"""Below this radius in pixels, a die is not seen to turn: it only moves, and changes its face."""


class Spot(NamedTuple):
    """The centre and size of a die, in the table's points."""

    x: float
    y: float
    radius: float


class Pose(NamedTuple):
    """A die at one moment. With no ``rotation``, it lies flat as it will at rest, perhaps with another ``face`` up."""

    spot: Spot
    rotation: Floats | None = None
    lift: float = 0.0
    opacity: float = 1.0
    face: int | None = None


class Motion(Protocol):
    """A way for a die to reach its spot, as ``progress`` goes from 0 to 1."""

    def pose(self, die: "Piece", progress: float) -> Pose: ...


@dataclass(eq=False)
class Piece:
    """A die on the table, as it will lie once its motion is over. ``degrees`` is how far it is turned."""

    solid: Solid
    face: int
    colour: str
    spot: Spot
    degrees: int = 0
    opacity: float = 1.0
    motion: Motion | None = None
    start: float = 0.0
    end: float = 0.0

    def resting(self, more_radians: float = 0) -> Floats:
        return self.solid.resting(self.face, math.radians(self.degrees) + more_radians)

    def pose(self, now: float) -> Pose:
        if self.motion is None or now >= self.end:
            return Pose(self.spot, opacity=self.opacity)
        return self.motion.pose(self, max(0.0, (now - self.start) / (self.end - self.start)))


class Spin:
    """A bounce and a turn on the spot, as when a die is rolled again by itself."""

    def __init__(self, chance: random.Random, *, fade_in: bool = False) -> None:
        self._fade_in = fade_in
        lean = chance.uniform(-0.6, 0.6)
        self._axis = (math.sin(lean), math.cos(lean), 0.0)
        self._angle = chance.uniform(1.1, 1.9) * math.tau
        self._spin = chance.uniform(-2.5, 2.5)
        self._bounces = chance.uniform(2.4, 3.6)

    def pose(self, die: Piece, progress: float) -> Pose:
        left = 1 - progress
        lift = left**1.7 * abs(math.cos(math.pi * self._bounces * progress**1.3))
        rocking = 0.9 * left * progress**3 * math.sin(14 * left)
        rotation = turn(self._axis, rocking - self._angle * left**2) @ die.resting(self._spin * left**2)
        opacity = min(1.0, 6 * progress) if self._fade_in else 1.0
        return Pose(die.spot._replace(radius=die.spot.radius * (1 + (SWELL - 1) * lift)), rotation, lift, opacity)


class Slide:
    """A glide to its spot from where the die lies now."""

    def __init__(self, die: Piece, now: float) -> None:
        self._spot, self._degrees = die.pose(now).spot, die.degrees

    def pose(self, die: Piece, progress: float) -> Pose:
        left = 1 - progress * progress * (3 - 2 * progress)
        spot = Spot(*(end + (start - end) * left for start, end in zip(self._spot, die.spot, strict=True)))
        if spot.radius < SPECK:
            return Pose(spot._replace(radius=die.spot.radius))
        rotation = die.resting(math.radians(self._degrees - die.degrees) * left)
        return Pose(spot, rotation, 0.35 * math.sin(math.pi * progress))


class Hop:
    """A somersault, for joy."""

    def pose(self, die: Piece, progress: float) -> Pose:
        if not progress:
            return Pose(die.spot)
        lift = math.sin(math.pi * progress)
        spot = Spot(die.spot.x, die.spot.y - 0.3 * die.spot.radius * lift, die.spot.radius)
        if spot.radius < SPECK:
            return Pose(spot)
        return Pose(spot, turn((1, 0, 0), math.tau * progress) @ die.resting(), 0.6 * lift)


class Fade:
    """A fade from fully seen to the die's own opacity."""

    def pose(self, die: Piece, progress: float) -> Pose:
        return Pose(die.spot, opacity=1 + (die.opacity - 1) * progress)


def askew(solid: Solid, chance: random.Random) -> int:
    """Degrees to lie turned by. Numbers stay readable, and the angles are few, since each is cached as a picture."""
    return chance.choice((-38, -27, -17, -8, 7, 16, 26, 37) if solid.pips else (-16, -7, 6, 15))


@functools.lru_cache(maxsize=256)
def grid(width: float, height: float, count: int) -> tuple[float, int, int]:
    """The largest square cell of which ``count`` fit, and the columns and rows that then hold them."""

    def cell(rows: int) -> float:
        return min(width / math.ceil(count / rows), height / rows)

    rows = max(range(1, count + 1), key=cell)
    return max(1.0, cell(rows)), math.ceil(count / rows), rows
