"""Who sits at the table in Play, and what they are playing."""

import functools
import itertools
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from tenzi_gui.tenzi.match import require_first_to
from tenzi_gui.tenzi.play.keys import CORNERS, LONE_KEYS, key_pairs
from tenzi_gui.tenzi.race import MAX_PLAYERS, Race, require_pace
from tenzi_gui.tenzi.rules import Rules, Strategy
from tenzi_gui.text.errors import InputError, require_range

MAX_PEOPLE = 4
MAX_NAME = 40
COLOURS = MAX_PLAYERS

LEVELS = {"Easy": 2500, "Medium": 1500, "Hard": 1000}
"""The computer's paces, in milliseconds a roll."""

TEAM_NAMES = ("Suns", "Moons")


class Format(StrEnum):
    """The kind of match."""

    RACE = "race"
    TEAMS = "teams"
    CLOCK = "clock"
    BEST = "best"
    DAILY = "daily"


@dataclass(frozen=True)
class Seat:
    """A person with a ``key``, or the computer with a ``pace_ms``. ``dice`` and ``strategy`` override the table's.

    A person who is ``helped`` is shown their matches, and one key both keeps them and rolls.
    """

    name: str = ""
    colour: int = 0
    key: str = ""
    pace_ms: int | None = None
    team: int = 0
    dice: int | None = None
    strategy: Strategy | None = None
    helped: bool = False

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
    """The rules as a person plays them: free to make the best choices, unless the face is named first."""
    return rules if rules.strategy is Strategy.FIXED else rules.at_best


def dice_step(rules: Rules) -> int:
    """The fewest dice that a player can be given or spared; 0 if the goal needs just the dice that it has."""
    return 1 if rules.aim.only_face else rules.aim.equal_groups


def default_name(index: int) -> str:
    return f"Player {index + 1}"


@dataclass(frozen=True)
class Seating:
    """The seats of a match, and how it is played.

    ``rules`` are the table's. A side is whoever wins or loses together: one seat, or a team.
    With ``surprise``, each race has a goal from the deck. With ``even``, dice pass to the winner of each race.
    """

    rules: Rules = field(default_factory=Rules)
    seats: tuple[Seat, ...] = (Seat(key=CORNERS[0]),)
    first_to: int = 3
    format: Format = Format.RACE
    surprise: bool = False
    even: bool = False

    def __post_init__(self) -> None:
        require_range("The number of seats", len(self.seats), 1, MAX_PLAYERS)
        if not 1 <= len(self.people) <= MAX_PEOPLE:
            raise InputError(f"Play needs from 1 to {MAX_PEOPLE} people. The computer can take the other seats.")
        require_first_to(self.first_to)
        for index in range(len(self.seats)):
            self.rules_of(index)
        for first, second in itertools.combinations(self.people, 2):
            if self.seats[first].key == self.seats[second].key:
                raise InputError("Each person needs a key of their own, and that one is taken.")
            if self.names[first].casefold() == self.names[second].casefold():
                raise InputError(f"Records are kept by name, so only one person can be “{self.names[first]}”.")

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_person]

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
    def timed(self) -> bool:
        """Whether there is a clock. Without one, people take turns, and are judged by their choices."""
        return self.format not in (Format.BEST, Format.DAILY)

    @property
    def is_match(self) -> bool:
        return self.timed and len(self.sides) > 1

    @property
    def counts_down(self) -> bool:
        """Whether a game starts with 3, 2, 1. Someone who plays alone for fun just rolls."""
        return self.timed and (len(self.seats) > 1 or self.format is Format.CLOCK)

    @property
    def shares_keyboard(self) -> bool:
        """Whether several people play at once."""
        return self.timed and len(self.people) > 1

    @functools.cached_property
    def keys(self) -> dict[int, tuple[str, str]]:
        """The keys with which each person rolls and keeps."""
        if not self.shares_keyboard:
            return dict.fromkeys(self.people, LONE_KEYS)
        return dict(zip(self.people, key_pairs([self.seats[index].key for index in self.people]), strict=True))

    def side_of(self, index: int) -> int:
        return next(side for side, seats in enumerate(self.sides) if index in seats)

    def side_name(self, side: int) -> str:
        first = self.sides[side][0]
        return f"Team {TEAM_NAMES[self.seats[first].team]}" if self.format is Format.TEAMS else self.names[first]

    def rules_of(self, index: int) -> Rules:
        seat = self.seats[index]
        rules = self.rules.changed(within=None) if self.timed else self.rules
        if seat.dice and self.timed and dice_step(rules):
            # With more dice, Splitzi may have too many hands for best play.
            strategy = Strategy.STICK if rules.strategy is Strategy.BEST else rules.strategy
            rules = rules.changed(dice=seat.dice, strategy=strategy)
        if seat.strategy and seat.strategy in rules.strategies and not seat.is_person:
            return by_hand(rules).changed(strategy=seat.strategy)
        return by_hand(rules)

    def dealt(self, rules: Rules) -> "Seating":
        """The table for one game of these rules. A race has no limit; with no clock, only people play, unaided."""
        if self.timed:
            return self.following(rules.changed(within=None))
        seats = (replace(self.seats[index], name=self.names[index], dice=None, helped=False) for index in self.people)
        return replace(self, rules=rules, seats=tuple(seats))

    def same_contest(self, other: "Seating") -> bool:
        """Whether the two differ in nothing that bears on who wins."""

        def contest(seating: Seating) -> object:
            seats = [(seating.rules_of(index), seat.pace_ms, seat.helped) for index, seat in enumerate(seating.seats)]
            return seats, seating.sides, seating.format, seating.first_to, seating.surprise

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

    def with_player(self, index: int, pace_ms: int | None, *, helped: bool = False) -> "Seating":
        """Gives a seat to the computer at this pace, or, with None, to a person."""
        key = (self.seats[index].key or self._free_key()) if pace_ms is None else ""
        return self.with_seat(index, pace_ms=pace_ms, key=key, helped=helped)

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
        if (rules.dice, dice_step(rules)) != (self.rules.dice, dice_step(self.rules)):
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
        seats[0] = replace(seats[0], pace_ms=None, key=CORNERS[0])
        return Seating(rules, tuple(seats), self.first_to)

    def _free_key(self) -> str:
        taken = {seat.key for seat in self.seats}
        return next((key for key in CORNERS if key not in taken), "G")
