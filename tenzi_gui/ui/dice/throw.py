"""Throws any dice into any area of a table. The same seed gives the same throw, and the faces are the caller's."""

import functools
import math
import random
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from tenzi_gui.ui.dice.motion import SPECK, SWELL, Piece, Pose, Spot, askew, grid
from tenzi_gui.ui.dice.physics import FRAMES, ROOM, Paths, paths
from tenzi_gui.ui.dice.solids import turn

_CROWD = 20
_FEW = 3
_SETTLED = 1.0  # A die that has less than this many pixels left to roll is drawn as it will lie.
_APPEARING = 0.07  # The share of a throw in which the dice come out of the hand.


_stock_paths = functools.lru_cache(maxsize=96)(paths)


def die_radius(area: QRectF, count: int, largest: float, *, space: float = 2.0) -> float:
    """The radius, up to ``largest``, at which the area has ``space`` times the room that ``count`` dice need."""
    cell, _, _ = grid(area.width(), area.height(), math.ceil(max(1, count) * space))
    return min(largest, 0.999 * cell / (2 * ROOM))


def throw_dice(
    dice: Sequence[Piece], area: QRectF, radius: float, seed: int, lying: Sequence[Spot] = (), *, stock: bool = False
) -> list["Tumble"]:
    """Give each die the spot and angle at which it stops, and return the motions that take them there.

    They bounce off any dice already ``lying`` in the area. If the area cannot hold them at this ``radius``, they
    are made smaller. Small tables throw too often to work each throw out, so they ask for one from ``stock``, as
    a crowd of specks always does.
    """
    if not dice:
        return []
    radius = die_radius(area, len(dice) + len(lying), radius, space=1)
    width, height = (max(2 * ROOM, side / radius) for side in (area.width(), area.height()))
    count = len(dice)
    if lying or not (stock or (radius < SPECK and count > _CROWD)):
        discs = [((x - area.left()) / radius, (y - area.top()) / radius, size / radius) for x, y, size in lying]
        thrown = paths(width, height, count, seed, tuple(discs))
    elif count > _FEW:
        # The dice take some of the paths of a slightly larger throw, so that a few such throws will do.
        batch, variety = (5, 6) if count <= 10 else (20, 3)
        count = min(batch * math.ceil(count / batch), int(width / (2 * ROOM)) * int(height / (2 * ROOM)))
        thrown = _stock_paths(width, height, count, seed % variety)
    else:
        thrown = _stock_paths(width, height, count, seed % 12)
    chance = random.Random(seed)
    flights = []
    for die, index in zip(dice, chance.sample(range(count), len(dice)), strict=True):
        x, y = thrown.places[index, -1].tolist()
        die.spot = Spot(area.left() + x * radius, area.top() + y * radius, radius)
        die.degrees = askew(die.solid, chance) if radius >= SPECK else 0
        flights.append(Tumble(thrown, index, chance))
    return flights


def moved(spot: Spot, old: QRectF, new: QRectF) -> Spot:
    """Where a die lies once its area has been resized. Dice that were apart stay apart."""
    across, down = new.width() / max(1.0, old.width()), new.height() / max(1.0, old.height())
    x, y = new.left() + (spot.x - old.left()) * across, new.top() + (spot.y - old.top()) * down
    return Spot(x, y, spot.radius * min(across, down))


def vacancy(area: QRectF, radius: float, lying: Sequence[Spot], near: Spot) -> Spot | None:
    """The free spot that is nearest to ``near``, or None if the area has no room for another die."""
    reach = ROOM * radius
    columns, rows = (int((side - 2 * reach) / radius) + 1 for side in (area.width(), area.height()))
    spots = [
        Spot(area.left() + reach + column * radius, area.top() + reach + row * radius, radius)
        for column in range(columns)
        for row in range(rows)
    ]
    for spot in sorted(spots, key=lambda spot: math.dist(spot[:2], near[:2])):
        if all(math.dist(spot[:2], other[:2]) >= reach + ROOM * other.radius for other in lying):
            return spot
    return None


class Tumble:
    """One die's part in a throw: it drops from the hand, bounces, and rolls the way that it is going."""

    def __init__(self, thrown: Paths, index: int, chance: random.Random) -> None:
        self._places, self._axes, self._unwound = thrown.places[index], thrown.axes[index], thrown.unwound[index]
        self._angles, self._turns_left = thrown.angles[index], thrown.turns_left[index]
        self.knocks = thrown.knocks[index]
        self._end_x, self._end_y = self._places[-1].tolist()
        self._bounces = chance.uniform(2.6, 3.8)
        self._twist = chance.uniform(-0.3, 0.3)

    def pose(self, die: Piece, progress: float) -> Pose:
        frame = min(FRAMES - 1, int(progress * FRAMES))
        share = progress * FRAMES - frame
        (from_x, from_y), (to_x, to_y) = self._places[frame : frame + 2].tolist()
        radius = die.spot.radius
        x = die.spot.x + (from_x + (to_x - from_x) * share - self._end_x) * radius
        y = die.spot.y + (from_y + (to_y - from_y) * share - self._end_y) * radius
        opacity = min(1.0, progress / _APPEARING)
        turned = self._angles.item(frame) * share
        turns_left = self._turns_left.item(frame) - turned
        if radius < SPECK:
            face = (die.face + round(turns_left / 2)) % len(die.solid.labels)
            return Pose(Spot(x, y, radius), opacity=opacity, face=face)
        if turns_left * radius < _SETTLED:
            return Pose(Spot(x, y, radius), opacity=opacity)
        lift = max(0.0, 1 - progress / 0.7) ** 1.7 * abs(math.cos(math.pi * self._bounces * progress))
        rotation = (
            turn(self._axes[frame].tolist(), turned) @ self._unwound[frame] @ die.resting(self._twist * turns_left)
        )
        return Pose(Spot(x, y, radius * (1 + (SWELL - 1) * lift)), rotation, lift, opacity)
