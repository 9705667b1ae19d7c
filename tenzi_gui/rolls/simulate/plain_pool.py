"""The plain rules for one pool of dice, one die at a time."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import assert_never

from tenzi_gui.rolls.notation.tree import Clamp, Explode, Keep, Pool, Reroll, adds_dice


@dataclass(eq=False)
class Thrown:
    """A die in a pool, with the faces compounded into it. An explosion brought an ``extra`` one."""

    faces: list[int]
    value: int
    extra: bool = False
    dropped: bool = False
    replaced: list[int] = field(default_factory=list)


def throw_pool(pool: Pool, count: int, faces: Iterator[int]) -> list[Thrown]:
    """Every die of the pool after its modifiers, in the order thrown."""
    live = [Thrown([face], face) for face in itertools.islice(faces, count)]
    table = list(live)
    for modifier in pool.modifiers:
        match modifier:
            case Keep():
                live.sort(key=lambda die: die.value)
                live = [live[place] for place in modifier.ranks(len(live))]
            case Clamp():
                for die in live:
                    die.value = modifier.apply(die.value)
            case Reroll() | Explode():
                added = _throw_again(_matching(live, modifier), modifier, faces)
                live += added
                table += added
            case _:
                assert_never(modifier)
    for die in set(table) - set(live):
        die.dropped = True
    return table


def _matching(dice: list[Thrown], modifier: Reroll | Explode) -> list[Thrown]:
    matching = [die for die in dice if modifier.matches(die.value)]
    if isinstance(modifier, Explode) or modifier.limit is None:
        return matching
    lowest = set(sorted(matching, key=lambda die: die.value)[: modifier.limit])
    return [die for die in matching if die in lowest]


def _throw_again(dice: list[Thrown], modifier: Reroll | Explode, faces: Iterator[int]) -> list[Thrown]:
    """Rerolls or explodes these dice, round by round. Returns the dice that join the pool."""
    added = []
    while dice:
        thrown = [(die, next(faces)) for die in dice]
        for die, face in thrown:
            if isinstance(modifier, Reroll):
                die.replaced.append(die.value)
                die.faces, die.value = [face], face
            elif adds_dice(modifier):
                added.append(Thrown([face], face - 1 if modifier.style == "penetrate" else face, extra=True))
            else:
                die.faces.append(face)
                die.value += face
        dice = [] if modifier.once else [die for die, face in thrown if modifier.matches(face)]
    return added
