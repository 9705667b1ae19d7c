"""One game, played roll by roll under the plain rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tenzi_gui.tenzi.rules import Held, Rules


@dataclass(frozen=True)
class PlayedRoll:
    """One roll: the dice ``thrown``, the ``faces`` of all dice afterwards, and those then set ``aside``."""

    thrown: tuple[int, ...]
    faces: tuple[int, ...]
    aside: tuple[int, ...]
    held: Held


@dataclass(frozen=True)
class PlayedGame:
    """A whole game."""

    rules: Rules
    turns: tuple[PlayedRoll, ...]

    def measures(self) -> list[int]:
        """Rolls, dice set aside on the first roll, dice thrown, and rolls of a single die."""
        thrown = [len(turn.thrown) for turn in self.turns]
        return [len(thrown), len(self.turns[0].aside), sum(thrown), thrown.count(1)]


Story = PlayedGame


def tell(rules: Rules, rolls: Iterable[Sequence[int]]) -> PlayedGame:
    """Play the simulator's rolls, whose faces are numbered from the player's side."""
    turns: list[PlayedRoll] = []
    held: Held = rules.opening()
    faces = [0] * rules.dice
    aside: tuple[int, ...] = ()
    for roll in rolls:
        names = sorted(held, key=held.__getitem__) + [face for face in range(1, rules.sides + 1) if face not in held]
        thrown = tuple(die for die in range(rules.dice) if die not in aside)
        for die, face in zip(thrown, roll, strict=True):
            faces[die] = names[face]
        held = rules.choose(held, (faces[die] for die in thrown))
        aside = set_aside(held, faces, aside)
        turns.append(PlayedRoll(thrown, tuple(faces), aside, held))
    return PlayedGame(rules, tuple(turns))


def set_aside(held: Held, faces: Sequence[int], before: Sequence[int]) -> tuple[int, ...]:
    """The dice that make up ``held``. Those set aside ``before`` keep their places."""
    room = dict(held)
    aside = []
    for die in dict.fromkeys((*before, *range(len(faces)))):
        if room.get(faces[die], 0):
            room[faces[die]] -= 1
            aside.append(die)
    return tuple(aside)
