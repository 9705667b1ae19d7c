"""One game, played roll by roll under the plain rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tenzi_gui.tenzi import policy
from tenzi_gui.tenzi.goal import Goal
from tenzi_gui.tenzi.rules import Held, QuickRules, Rules


@dataclass(frozen=True)
class PlayedRoll:
    """One roll: the dice ``thrown``, the ``faces`` of all dice afterwards, and those then set ``aside``."""

    thrown: tuple[int, ...]
    faces: tuple[int, ...]
    aside: tuple[int, ...]
    held: Held


@dataclass(frozen=True)
class PlayedGame:
    """A whole game, roll by roll."""

    rules: Rules
    turns: tuple[PlayedRoll, ...]

    @property
    def finished(self) -> bool:
        """Whether the goal was met. Only a limit of rolls can prevent it."""
        return self.rules.aim.met_by(self.turns[-1].faces)

    def measures(self) -> list[int]:
        """Rolls, dice set aside on the first roll, dice thrown, rolls of a single die, and with a limit 1 for a win."""
        thrown = [len(turn.thrown) for turn in self.turns]
        values = [len(thrown), len(self.turns[0].aside), sum(thrown), thrown.count(1)]
        return [*values, int(self.finished)] if self.rules.within else values


def tell_quick(rules: QuickRules, rolls: Iterable[Sequence[int]]) -> tuple[PlayedRoll, ...]:
    """Play the quick simulator's rolls, whose faces are numbered from the player's side."""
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
    return tuple(turns)


def tell(rules: Rules, seen: Iterable[int], *, renamed: bool) -> tuple[PlayedRoll, ...]:
    """Play any goal with the faces that the simulator threw, until the goal is met or the rolls run out."""
    turns: list[PlayedRoll] = []
    held: Held = {}
    faces, coming, goal = [0] * rules.dice, iter(seen), rules.aim
    aside: tuple[int, ...] = ()
    while len(turns) != rules.within and not (turns and goal.met_by(faces)):
        thrown = tuple(die for die in range(rules.dice) if die not in aside)
        showing = Counter(held)
        for die in thrown:
            faces[die] = 1 + (_face_at(next(coming), goal, showing) if renamed else next(coming))
            showing[faces[die]] += 1
        left = None if rules.within is None else rules.within - len(turns) - 1
        held = policy.as_held(policy.keep(rules, policy.as_counts(held, rules.sides), goal.counted(faces), left))
        aside = set_aside(held, faces, aside)
        turns.append(PlayedRoll(thrown, tuple(faces), aside, held))
    return tuple(turns)


def _face_at(place: int, goal: Goal, showing: Counter[int]) -> int:
    """The face, from 0, that has this place in the standard form of the dice showing."""
    alike = next(faces for faces in goal.kinds if place in faces)
    return sorted(alike, key=lambda face: -showing[face + 1])[alike.index(place)]


def set_aside(held: Held, faces: Sequence[int], before: Sequence[int]) -> tuple[int, ...]:
    """The dice that make up ``held``. Those set aside ``before`` keep their places."""
    room = dict(held)
    aside = []
    for die in dict.fromkeys((*before, *range(len(faces)))):
        if room.get(faces[die], 0):
            room[faces[die]] -= 1
            aside.append(die)
    return tuple(aside)
