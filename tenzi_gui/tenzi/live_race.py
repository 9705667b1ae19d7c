"""One simulated race as it unfolds, roll by roll, and the timing that makes it watchable."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.prospect import win_chances
from tenzi_gui.tenzi.race import Race
from tenzi_gui.tenzi.replay import PlayedRoll, Story
from tenzi_gui.tenzi.rules import Held

ROLL_SECONDS = 1.4
"""How long a roll of the quickest player takes on screen, whatever their pace. The others keep in proportion."""

_FLIGHT_SECONDS = 0.8
_SLIDE_SECONDS = 0.3


@dataclass(frozen=True)
class Throw:
    """A player's dice leave the hand after ``delay`` seconds, and tumble for ``seconds``."""

    player: int
    turn: PlayedRoll
    delay: float
    seconds: float


@dataclass(frozen=True)
class Stretch:
    """What is shown up to the next landing, at ``until_ms`` of the race. It takes ``seconds`` on screen."""

    until_ms: int
    seconds: float
    throws: list[Throw]
    slide_seconds: float


class LiveRace:
    """Each player follows their story at their pace. With no stories, it is a race that has not begun."""

    def __init__(self, race: Race, stories: Sequence[Story] = ()) -> None:
        self.race = race
        self.stories = stories
        self.now_ms = 0
        self.rolls = [0] * len(race.players)
        self.thrown = [0] * len(race.players)
        """Each player's rolls that have left the hand, whether or not they have landed."""
        self.held: list[Held] = [player.rules.opening() for player in race.players]

    @property
    def winners(self) -> list[int]:
        """Those who have finished; several in a tie."""
        players = enumerate(self.race.players)
        return [index for index, player in players if sum(self.held[index].values()) == player.rules.dice]

    def due_ms(self, player: int) -> int:
        """When a player's next roll lands."""
        return (self.rolls[player] + 1) * self.race.players[player].pace_ms

    def next_ms(self) -> int:
        return min(map(self.due_ms, range(len(self.rolls))))

    def advance(self, time_ms: float) -> None:
        """Land every roll up to this time, or until someone has finished."""
        while not self.winners and (moment := self.next_ms()) <= time_ms:
            self.now_ms = moment
            for player, story in enumerate(self.stories):
                if self.due_ms(player) == moment:
                    self.held[player] = story.turns[self.rolls[player]].held
                    self.rolls[player] += 1

    def plan(self, tempo: float) -> Stretch:
        """The next stretch, ``tempo`` times faster than life. Throws that land soon after it begin during it."""
        quickest_ms = min(player.pace_ms for player in self.race.players)
        quickest_seconds = ROLL_SECONDS / tempo
        seconds_per_ms = quickest_seconds / quickest_ms
        until_ms = self.next_ms()
        seconds = (until_ms - self.now_ms) * seconds_per_ms
        throws = []
        for index, player in enumerate(self.race.players):
            flight = min(_FLIGHT_SECONDS / tempo, 0.6 * player.pace_ms * seconds_per_ms)
            delay = (self.due_ms(index) - self.now_ms) * seconds_per_ms - flight
            if self.thrown[index] <= self.rolls[index] and delay <= seconds:
                self.thrown[index] = self.rolls[index] + 1
                throws.append(Throw(index, self.stories[index].turns[self.rolls[index]], max(0.0, delay), flight))
        return Stretch(until_ms, seconds, throws, min(_SLIDE_SECONDS / tempo, 0.35 * quickest_seconds))

    def chances(self, outlooks: Sequence[Outlook]) -> list[float]:
        """The chance of a tie, then of each player winning outright."""
        if winners := self.winners:
            return [float(len(winners) > 1), *(float(winners == [player]) for player in range(len(self.rolls)))]
        return win_chances(
            [
                outlook.prospect(self.held[index], self.due_ms(index), player.pace_ms)
                for index, (player, outlook) in enumerate(zip(self.race.players, outlooks, strict=True))
            ]
        )


def first_to_finish(race: Race, stories: Sequence[Story]) -> list[int]:
    """The winners of a race that is told in full; several in a tie."""
    times_ms = [len(story.turns) * player.pace_ms for story, player in zip(stories, race.players, strict=True)]
    return [index for index, time_ms in enumerate(times_ms) if time_ms == min(times_ms)]
