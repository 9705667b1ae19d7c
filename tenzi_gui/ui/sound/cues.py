"""What can be heard, and when."""

from enum import Enum, auto
from typing import NamedTuple


class Sound(Enum):
    """Something that can be heard."""

    KNOCK = auto()
    KEEP = auto()
    MISS = auto()
    COUNT = auto()
    GO = auto()
    WIN = auto()


class Cue(NamedTuple):
    """A sound, the ``time.monotonic`` at which it starts, and its loudness from 0 to 1."""

    sound: Sound
    start: float
    loudness: float
