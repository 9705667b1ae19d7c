"""Any game as an absorbing Markov chain, and the whole distribution of what its moves cost."""

import dataclasses
import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tenzi_gui.engine.distribution import Distribution, Floats, OutOfReach

NEGLIGIBLE = 1e-20
_MOST_EXACT_MOVES = 12_000
_MOST_WORK = 600_000_000  # Moves followed for one distribution, which is a few seconds.
_WORK_OF_A_STEP = 1000
_MOST_DENSE_STATES = 40  # NumPy multiplies larger matrices on several threads, which costs more than it saves.
_LONGEST = 1_000_000  # Moves in a game.

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Chain:
    """A game's moves: move i leads from state ``sources[i]`` to ``targets[i]`` in ``ways[i]`` ways.

    The game starts in state 0, and ends in any state with no moves, which it must be sure to reach. Moves are in
    order of source. They may lead back, and several may join the same states. Each state's ways are shares of their
    own sum: whole numbers give fractions where those are short, and floats give decimals.
    """

    sources: Indices
    targets: Indices
    ways: NDArray[Any]

    @classmethod
    def of(cls, moves: Iterable[tuple[int, int, int | float]]) -> "Chain":
        """From (source, target, ways) of each move."""
        sources, targets, ways = zip(*moves, strict=True)
        whole = all(isinstance(each, int) for each in ways)
        return cls(np.array(sources), np.array(targets), np.array(ways, object if whole else float))

    @functools.cached_property
    def states(self) -> int:
        return int(max(self.sources.max(), self.targets.max())) + 1

    @functools.cached_property
    def playing(self) -> NDArray[np.bool_]:
        """For each state, whether the game goes on."""
        return np.bincount(self.sources, minlength=self.states) > 0

    @functools.cached_property
    def chances(self) -> Floats:
        """The chance of each move, from its source."""
        totals = np.zeros(self.states, self.ways.dtype)
        np.add.at(totals, self.sources, self.ways)
        return np.asarray(self.ways / totals[self.sources], float)

    def matrix(self) -> Floats:
        """``[i, j]``: the chance that a move leads from state i to state j."""
        matrix = np.zeros((self.states, self.states))
        np.add.at(matrix, (self.sources, self.targets), self.chances)
        return matrix

    def visits(self) -> Floats:
        """How often a game comes to each state, on average."""
        return np.asarray(np.linalg.solve(np.eye(self.states) - self.matrix().T, np.arange(self.states) == 0), float)

    def still_playing(self, negligible: float) -> Floats:
        """``[n, state]``: the chance that a game in that state needs more than n further moves."""
        rows = [self.playing.astype(float)]
        while rows[-1].max() > negligible:
            rows.append(
                np.asarray(np.bincount(self.sources, self.chances * rows[-1][self.targets], self.states), float)
            )
        return np.array(rows)


def total_cost(chain: Chain, costs: ArrayLike) -> Distribution:
    """The distribution of a game's total cost, where move i costs ``costs[i]``, a whole number from 0.

    A cost on the last move alone gives the odds of how the game ends. Raises ``OutOfReach`` if it is too much work.
    """
    from tenzi_gui.games import fractions  # Its library is slow to load, and the window starts without it.

    paid = np.asarray(costs, np.intp)
    highest = _highest_cost(chain, paid)

    @functools.cache
    def in_decimals() -> Distribution:
        return Distribution.from_chances(cost_chances(chain, paid, highest or 0), bounded=highest is not None)

    if chain.ways.dtype.kind == "f" or len(paid) > _MOST_EXACT_MOVES:
        return in_decimals()
    moves = fractions.exact_moves(chain.sources.tolist(), chain.targets.tolist(), chain.ways.tolist(), paid.tolist())
    weights, total = fractions.cost_weights(moves, highest or int(in_decimals().values[-1]))
    if sum(weights) == total:
        return Distribution.from_weights(dict(enumerate(weights)))
    listed, mean = in_decimals(), fractions.mean_cost(moves)
    return dataclasses.replace(
        listed,
        mean=listed.mean if mean is None else mean,
        weights=tuple(weights[value] for value in listed.values if value < len(weights)),
        total=total,
    )


def cost_chances(chain: Chain, costs: Indices, at_least_to: int = 0) -> Floats:
    """The chance of a total cost of 0, 1, 2, …, until next to nothing is left."""
    if chain.states <= _MOST_DENSE_STATES and (costs == 1).all():
        return _length_chances(chain, at_least_to)
    # A free move that changes nothing may as well not happen.
    idle = (costs == 0) & (chain.sources == chain.targets)
    chances = chain.chances / np.bincount(chain.sources, chain.chances * ~idle)[chain.sources]
    free, paid = (_Moves(chain, chances, costs, chosen) for chosen in ((costs == 0) & ~idle, costs > 0))
    # Row c has the chance of coming to each state having paid c more than the cost that is being settled.
    ahead = np.zeros((int(costs.max()) + 1, chain.states))
    ahead[0, 0] = 1
    finished: list[float] = []
    while len(finished) <= at_least_to or ahead.sum() > NEGLIGIBLE:
        here = arriving = ahead[0]
        while len(free.sources) and arriving.sum() > NEGLIGIBLE * here.sum():
            arriving = free.follow(arriving, 1)[0]
            here = here + arriving
        finished.append(here[~chain.playing].sum())
        ahead[:-1] = ahead[1:] + paid.follow(here, len(ahead))[1:]
        ahead[-1] = 0
        if free.work + paid.work > _MOST_WORK:
            raise OutOfReach
    return np.array(finished)


def _length_chances(chain: Chain, at_least_to: int) -> Floats:
    """``cost_chances`` where each move costs 1. Squaring a small chain's matrix takes 256 moves at a stride."""
    stride = chain.matrix()
    ending = np.asarray(~chain.playing, float)[:, None]  # Column n is the chance of ending in n moves, from each state.
    for _ in range(8):
        ending, stride = np.hstack((ending, stride @ ending)), stride @ stride
    here = np.eye(chain.states)[0]
    finished: list[Floats] = []
    for start in range(0, _LONGEST, ending.shape[1]):
        if start > at_least_to and here.sum() <= NEGLIGIBLE:
            chances: Floats = np.concatenate(finished)
            return chances[: max(at_least_to + 1, np.count_nonzero(np.cumsum(chances[::-1]) > NEGLIGIBLE))]
        finished.append(here @ ending)
        here = here @ stride
    raise OutOfReach


def first_arrivals(chain: Chain, within: NDArray[np.bool_]) -> Distribution:
    """How many moves it takes to come ``within`` some states for the first time. They include the game's ends."""
    going_on = ~within[chain.sources]
    rest = Chain(chain.sources[going_on], chain.targets[going_on], chain.chances[going_on])
    return total_cost(rest, np.ones(len(rest.sources)))


class _Moves:
    """Some of a chain's moves, and the work that has gone into following them."""

    def __init__(self, chain: Chain, chances: Floats, costs: Indices, chosen: NDArray[np.bool_]) -> None:
        self.sources, self._chances = chain.sources[chosen], chances[chosen]
        self._landings = (costs * chain.states + chain.targets)[chosen]
        self.work = 0

    def follow(self, where: Floats, rows: int) -> Floats:
        """``[cost, state]``: where these moves lead. Only the span of states with some chance is followed."""
        occupied = where > 0
        first, last = occupied.argmax(), len(where) - occupied[::-1].argmax()
        span = slice(*self.sources.searchsorted((first, last)))
        flows = where.take(self.sources[span]) * self._chances[span]
        self.work += len(flows) + rows * len(where) // 2 + _WORK_OF_A_STEP
        return np.asarray(np.bincount(self._landings[span], flows, rows * len(where)), float).reshape(rows, -1)


def _highest_cost(chain: Chain, costs: Indices) -> int | None:
    """The most that a game can cost; None if it can go round and round, paying each time."""
    if len(costs) <= _MOST_EXACT_MOVES and (chain.sources < chain.targets).all():  # One pass will do.
        most = [0] + [-math.inf] * (chain.states - 1)
        for source, target, cost in zip(chain.sources.tolist(), chain.targets.tolist(), costs.tolist(), strict=True):
            most[target] = max(most[target], most[source] + cost)
        return int(max(most))
    loops = chain.sources[(chain.sources == chain.targets) & (costs > 0)]
    highest = np.full(chain.states, -np.inf)
    highest[0] = 0
    for _ in range(chain.states):
        before = highest.copy()
        np.maximum.at(highest, chain.targets, before[chain.sources] + costs)
        if np.array_equal(before, highest):
            return int(highest.max())
        if (highest[loops] >= 0).any():
            break
    return None
