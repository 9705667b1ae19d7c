"""What a game must provide to be run, and the fixed schedule of blocks that makes a seed a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from tenzi_gui.engine.dice import Dice, Ints
from tenzi_gui.engine.distribution import Distribution

MAX_TRIALS = 10**12
MAX_SEED = 2**63 - 1

_FIRST_BLOCK = 64
_LARGEST_BLOCK = 1 << 19
_EFFORT_PER_BLOCK = 1 << 26


class Experiment(Protocol):
    """An immutable, hashable set-up. Each trial gives one whole number for each of its measures."""

    @property
    def measures(self) -> tuple[str, ...]: ...

    @property
    def effort(self) -> float:
        """A trial's cost in time and memory, in Tenzi throws. It sizes the blocks, so it is part of the dice stream."""
        ...

    def exact(self) -> Sequence[Distribution | None]:
        """One distribution for each measure; None where it is out of reach."""
        ...

    def simulate(self, dice: Dice, trials: int) -> Sequence[Ints]:
        """One array of ``trials`` values for each measure."""
        ...

    def replay(self, dice: Dice, trials: int, index: int) -> Any:
        """The die-by-die story of trial ``index`` of what ``simulate`` gives for the same dice."""
        ...


Part = TypeVar("Part", bound=Experiment, covariant=True)


@dataclass(frozen=True)
class Together(Generic[Part]):
    """Several experiments run side by side, each with dice of its own."""

    parts: tuple[Part, ...]

    @property
    def measures(self) -> tuple[str, ...]:
        return tuple(measure for part in self.parts for measure in part.measures)

    @property
    def effort(self) -> float:
        return sum(part.effort for part in self.parts)

    def exact(self) -> list[Distribution | None]:
        return [answer for part in self.parts for answer in part.exact()]

    def simulate(self, dice: Dice, trials: int) -> list[Ints]:
        return [row for at, part in enumerate(self.parts) for row in part.simulate(dice.fork(at), trials)]

    def replay(self, dice: Dice, trials: int, index: int, part: int = 0) -> Any:
        return self.parts[part].replay(dice.fork(part), trials, index)


@dataclass(frozen=True)
class Block:
    number: int
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


def block_holding(experiment: Experiment, trial: int) -> Block:
    """Blocks double from a size that shows the first trial at once, to one that bounds memory."""
    fits = max(1, int(_EFFORT_PER_BLOCK / max(1.0, experiment.effort)))
    largest = min(_LARGEST_BLOCK, 1 << (fits.bit_length() - 1))
    block = Block(0, 0, min(_FIRST_BLOCK, largest))
    while block.size < largest and trial >= block.end:
        block = Block(block.number + 1, block.end, block.size * 2)
    skipped = (trial - block.start) // block.size
    return Block(block.number + skipped, block.start + skipped * block.size, block.size)


def replay(experiment: Experiment, seed: int, trial: int, part: int = 0) -> Any:
    """The story of one trial of a run, counting from 0; of one ``part``, where several run together."""
    block = block_holding(experiment, trial)
    where = (Dice(seed, block.number), block.size, trial - block.start)
    return experiment.replay(*where, part) if isinstance(experiment, Together) else experiment.replay(*where)


def parts_of(experiment: Experiment) -> tuple[Experiment, ...]:
    return experiment.parts if isinstance(experiment, Together) else (experiment,)
