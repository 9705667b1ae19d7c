"""Who sits at the table in Play, and what they are playing."""

import functools
import itertools
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, assert_never

from tenzi_gui.tenzi.advice import face_name
from tenzi_gui.tenzi.match import require_first_to
from tenzi_gui.tenzi.race import MAX_PLAYERS, Race, require_pace
from tenzi_gui.tenzi.rules import Rules, Strategy, preset_name
from tenzi_gui.text.errors import InputError, require_range

MAX_PEOPLE = 4
MAX_NAME = 40
COLOURS = MAX_PLAYERS
SPACE = "Space"

LEVELS = {"Easy": 2500, "Medium": 1500, "Hard": 1000}
"""The computer's paces, in milliseconds a roll."""

TEAM_NAMES = ("Suns", "Moons")

_CORNER_KEYS = "QPZM"


class Format(StrEnum):
    """The kind of match."""

    RACE = "race"
    TEAMS = "teams"
    CLOCK = "clock"


@dataclass(frozen=True)
class Seat:
    """A person with a ``key``, or the computer with a ``pace_ms``. ``dice`` and ``strategy`` override the table's."""

    name: str = ""
    colour: int = 0
    key: str = ""
    pace_ms: int | None = None
    team: int = 0
    dice: int | None = None
    strategy: Strategy | None = None

    def __post_init__(self) -> None:
        require_range("The length of a name", len(self.name), 0, MAX_NAME)
        require_range("A seat’s colour", self.colour, 0, COLOURS - 1)
        require_range("A seat’s team", self.team, 0, len(TEAM_NAMES) - 1)
        if self.pace_ms is not None:
            require_pace(self.pace_ms)
        elif len(self.key) != 1 or self.key.isspace():
            raise InputError("A person’s key must be one letter, digit or sign.")

    @property
    def is_person(self) -> bool:
        return self.pace_ms is None


def by_hand(rules: Rules) -> Rules:
    """The rules as a person plays them: free to move to a better face, unless the face is named first."""
    return rules if rules.strategy is Strategy.FIXED else rules.changed(strategy=Strategy.SWITCH, face=None)


def default_name(index: int) -> str:
    return f"Player {index + 1}"


@dataclass(frozen=True)
class Seating:
    """The seats of a match, and how it is played.

    ``rules`` are the table's. A side is whoever wins or loses together: one seat, or a team.
    """

    rules: Rules = field(default_factory=Rules)
    seats: tuple[Seat, ...] = (Seat(key=_CORNER_KEYS[0]),)
    first_to: int = 3
    format: Format = Format.RACE

    def __post_init__(self) -> None:
        require_range("The number of seats", len(self.seats), 1, MAX_PLAYERS)
        if not 1 <= len(self.people) <= MAX_PEOPLE:
            raise InputError(f"Play needs from 1 to {MAX_PEOPLE} people. The computer can take the other seats.")
        require_first_to(self.first_to)
        for index in range(len(self.seats)):
            self.rules_of(index)
        for first, second in itertools.combinations(self.people, 2):
            if self.seats[first].key == self.seats[second].key:
                raise InputError(f"Each person needs a key of their own, and {self.seats[first].key} is taken.")
            if self.names[first].casefold() == self.names[second].casefold():
                raise InputError(f"Records are kept by name, so only one person can be “{self.names[first]}”.")

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_person]

    @property
    def lone_person(self) -> int | None:
        """The seat of the only person, who has the keyboard to themselves; None where there are several."""
        return self.people[0] if len(self.people) == 1 else None

    @functools.cached_property
    def names(self) -> list[str]:
        """A person who has typed no name is known by their seat's number, or the next that no one has taken."""
        taken = {seat.name.casefold() for seat in self.seats}
        computers = [index for index, seat in enumerate(self.seats) if not seat.is_person]
        names = []
        for index, seat in enumerate(self.seats):
            if seat.name:
                names.append(seat.name)
            elif seat.is_person:
                defaults = map(default_name, itertools.count(index))
                names.append(next(name for name in defaults if name.casefold() not in taken))
                taken.add(names[-1].casefold())
            else:
                names.append(f"Computer {computers.index(index) + 1}" if len(computers) > 1 else "Computer")
        return names

    @functools.cached_property
    def sides(self) -> list[list[int]]:
        """The seats of each side."""
        if self.format is not Format.TEAMS:
            return [[index] for index in range(len(self.seats))]
        teams = sorted({seat.team for seat in self.seats})
        return [[index for index, seat in enumerate(self.seats) if seat.team == team] for team in teams]

    @property
    def is_match(self) -> bool:
        return len(self.sides) > 1

    @property
    def counts_down(self) -> bool:
        """Whether a game starts with 3, 2, 1. Someone who plays alone for fun just rolls."""
        return len(self.seats) > 1 or self.format is Format.CLOCK

    def side_of(self, index: int) -> int:
        return next(side for side, seats in enumerate(self.sides) if index in seats)

    def side_name(self, side: int) -> str:
        first = self.sides[side][0]
        return f"Team {TEAM_NAMES[self.seats[first].team]}" if self.format is Format.TEAMS else self.names[first]

    def key_of(self, index: int) -> str:
        """The key shown on a lane; nothing for the computer."""
        return SPACE if index == self.lone_person else self.seats[index].key

    def seat_with_key(self, typed: str) -> int | None:
        return next((index for index in self.people if self.seats[index].key.casefold() == typed.casefold()), None)

    def rules_of(self, index: int) -> Rules:
        seat = self.seats[index]
        rules = by_hand(self.rules).changed(dice=self.rules.dice if seat.dice is None else seat.dice)
        if seat.strategy is None:
            return rules
        rules = rules.changed(strategy=seat.strategy)
        return by_hand(rules) if seat.is_person else rules

    @property
    def title(self) -> str:
        name = preset_name(self.rules)
        return "Tenzi" if name == "Custom" else name

    @property
    def rule(self) -> str:
        """How to win, in one line."""
        named = [face_name(face, self.rules) for face in self.rules.opening()]
        if self.rules.splitzi:
            first, second = named or ("one number", "another")
            goal = f"half your dice on {first} and half on {second}"
        else:
            goal = f"all your dice on {named[0] if named else 'the same number'}"
        match self.format:
            case Format.RACE:
                return f"Be the first to get {goal}." if self.is_match else f"Get {goal}."
            case Format.TEAMS:
                return f"Get {goal}. The first team to all finish wins."
            case Format.CLOCK:
                return f"Get {goal}, as fast as you can."
            case _:
                assert_never(self.format)

    def same_contest(self, other: "Seating") -> bool:
        """Whether the two differ in nothing that bears on who wins."""

        def contest(seating: Seating) -> object:
            seats = [(seating.rules_of(index), seat.pace_ms) for index, seat in enumerate(seating.seats)]
            return seats, seating.sides, seating.format, seating.first_to

        return contest(self) == contest(other)

    def with_seat(self, index: int, **changes: Any) -> "Seating":
        """A seat that takes another's colour gives its own in exchange."""
        before, seats = self.seats[index], list(self.seats)
        if "colour" in changes:
            seats = [
                replace(seat, colour=before.colour) if seat.colour == changes["colour"] else seat for seat in seats
            ]
        seats[index] = replace(before, **changes)
        return replace(self, seats=tuple(seats))

    def with_player(self, index: int, pace_ms: int | None) -> "Seating":
        """Gives a seat to the computer at this pace, or, with None, to a person."""
        key = (self.seats[index].key or self._free_key()) if pace_ms is None else ""
        return self.with_seat(index, pace_ms=pace_ms, key=key)

    def with_new_seat(self, pace_ms: int | None) -> "Seating":
        """The newcomer gets a colour and key that are free, and joins the smaller team."""
        colour = min(set(range(COLOURS)) - {seat.colour for seat in self.seats}, default=0)
        team = min(range(len(TEAM_NAMES)), key=[seat.team for seat in self.seats].count)
        seat = Seat("", colour, self._free_key() if pace_ms is None else "", pace_ms, team)
        return replace(self, seats=(*self.seats, seat))

    def without_seat(self, index: int) -> "Seating":
        return replace(self, seats=self.seats[:index] + self.seats[index + 1 :])

    def with_dice(self, dice: tuple[int | None, ...]) -> "Seating":
        """A number of dice for each seat; None for the table's."""
        counts = (None if count == self.rules.dice else count for count in dice)
        return replace(self, seats=tuple(replace(seat, dice=n) for seat, n in zip(self.seats, counts, strict=True)))

    def following(self, rules: Rules) -> "Seating":
        """The same seats under the table's new rules. A seat keeps its own dice or strategy unless that changed."""
        seats = self.seats
        if (rules.dice, rules.splitzi) != (self.rules.dice, self.rules.splitzi):
            seats = tuple(replace(seat, dice=None) for seat in seats)
        if rules.strategy is not self.rules.strategy:
            seats = tuple(replace(seat, strategy=None) for seat in seats)
        return replace(self, rules=rules, seats=seats)

    def taken_from(self, race: Race, rules: Rules) -> "Seating":
        """The players of a race: a person in the first seat, and the computer playing each of the others."""
        seats = []
        for index, player in enumerate(race.players):
            dice = None if player.rules.dice == rules.dice else player.rules.dice
            name = player.name[:MAX_NAME]
            seats.append(Seat(name, index, "", player.pace_ms, index % 2, dice, player.rules.strategy))
        seats[0] = replace(seats[0], pace_ms=None, key=_CORNER_KEYS[0])
        return Seating(rules, tuple(seats), self.first_to)

    def _free_key(self) -> str:
        taken = {seat.key for seat in self.seats}
        return next((key for key in _CORNER_KEYS if key not in taken), "G")
