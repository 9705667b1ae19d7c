"""Games played by hand, and what they say about each person: wins, bests, luck and pace."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tenzi_gui.engine.tally import Batch, Tally
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.play.review import MOST_STARS
from tenzi_gui.tenzi.play.seating import by_hand, default_name
from tenzi_gui.tenzi.race import MAX_PACE_MS, MIN_PACE_MS
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.text.errors import require_range

USUAL_PACE_MS = 1500
"""What is assumed of someone who has not played yet."""

_ROLLS_FOR_PACE = 60
_LUCK_WORTH_SAYING = 0.05


@dataclass(frozen=True)
class PastGame:
    """One person's game, up to their last roll. It is not ``finished`` if someone else ended the race first.

    ``won`` is None where there was no one to beat. ``luck`` is the rolls that the dice saved, against the exact
    odds; None if it was not noted. Games from before there were names belong to the first seat's default name.
    ``table`` is the game that was being played, where this person had more or fewer dice than that. Only a game
    against the best play has ``stars``, and its time means nothing.
    """

    rules: Rules
    rolls: int
    milliseconds: int
    name: str = default_name(0)
    finished: bool = True
    won: bool | None = None
    luck: float | None = None
    table: Rules | None = None
    stars: int | None = None

    def __post_init__(self) -> None:
        require_range("The rolls of a game", self.rolls, 1, 1_000_000)
        require_range("The milliseconds of a game", self.milliseconds, 0, 10**12)
        require_range("The stars of a game", self.stars or 0, 0, MOST_STARS)


@dataclass(frozen=True)
class Standing:
    """One person's line in the records of one game. ``luck`` is rolls a game."""

    name: str
    races: int
    wins: int
    best_ms: int | None
    fewest_rolls: int | None
    luck: float | None
    stars: int


def same_game(first: Rules, second: Rules) -> bool:
    """Whether results under these rules can be compared. The target face makes no difference."""
    return _kind(first) == _kind(second)


def games_by_name(games: Iterable[PastGame]) -> dict[str, list[PastGame]]:
    """Keyed by the name without its capitals, so that Ann and ann are one person."""
    grouped: dict[str, list[PastGame]] = {}
    for game in games:
        grouped.setdefault(game.name.casefold(), []).append(game)
    return grouped


def finished_games(games: Iterable[PastGame], rules: Rules) -> list[PastGame]:
    """Those whose times and rolls can be compared with a game under these rules."""
    return [game for game in games if game.finished and not game.stars and same_game(game.rules, rules)]


def standing(games: Sequence[PastGame], rules: Rules, outlooks: Mapping[Rules, Outlook]) -> Standing | None:
    """From one person's games, oldest first; None if they have never played this one.

    ``outlooks`` give the luck of games in which it was not noted.
    """
    if not (played := [game for game in games if same_game(game.table or game.rules, rules)]):
        return None
    comparable = finished_games(played, rules)
    lucks = [luck for game in played if (luck := _luck(game, outlooks)) is not None]
    return Standing(
        name=games[-1].name,
        races=sum(game.won is not None for game in played),
        wins=sum(game.won is True for game in played),
        best_ms=min((game.milliseconds for game in comparable), default=None),
        fewest_rolls=min((game.rolls for game in comparable), default=None),
        luck=statistics.fmean(lucks) if lucks else None,
        stars=max(game.stars or 0 for game in played),
    )


def luck_in_words(people: Sequence[Standing]) -> str:
    """What the luck column means, by the example of whoever's luck is furthest from the odds."""
    lucks = {person.name: person.luck for person in people if person.luck is not None}
    if not lucks:
        return ""
    name = max(lucks, key=lambda name: abs(lucks[name]))
    if abs(lucks[name]) < _LUCK_WORTH_SAYING:
        return "The dice have gone just as the exact odds say."
    verdict, effect = ("lucky", "fewer") if lucks[name] > 0 else ("unlucky", "more")
    return (
        f"{name} has been {verdict}, needing {abs(lucks[name]):.1f} {effect} rolls a game than the exact odds expect."
    )


def unhurried_rolls(games: Iterable[PastGame], rules: Rules) -> Tally:
    """The lengths of games that no rival could cut short. Races would show only the lucky ones, which won."""
    rolls = [game.rolls for game in finished_games(games, rules) if game.won is None]
    return Tally().extended(Batch(np.array(rolls))) if rolls else Tally()


def records_broken(game: PastGame, earlier: Sequence[PastGame]) -> list[str]:
    """Which of "best time" and "fewest rolls" a game sets, after the same person's ``earlier`` ones."""
    if not game.finished or game.table:
        return []
    comparable = finished_games(earlier, game.rules)
    broken = []
    if all(game.milliseconds < other.milliseconds for other in comparable):
        broken.append("best time")
    if all(game.rolls < other.rolls for other in comparable):
        broken.append("fewest rolls")
    return broken


def measured_pace_ms(games: Sequence[PastGame]) -> int | None:
    """A person's time for a roll in their latest games; None if they have none.

    Races are used where there are any, since people take their time when they play alone. Of the games' paces it
    takes the middle one, so that a game which was left standing does not count.
    """
    races = [game for game in games if game.won is not None]
    paces, rolls = [], 0
    for game in reversed(races or [game for game in games if not game.stars]):
        paces.append(game.milliseconds / game.rolls)
        rolls += game.rolls
        if rolls >= _ROLLS_FOR_PACE:
            break
    return min(max(round(statistics.median(paces)), MIN_PACE_MS), MAX_PACE_MS) if paces else None


def _kind(rules: Rules) -> object:
    return rules.dice, rules.sides, rules.within, len(rules.opening()) or rules.goal


def _luck(game: PastGame, outlooks: Mapping[Rules, Outlook]) -> float | None:
    if game.luck is not None:
        return game.luck
    outlook = outlooks.get(by_hand(game.rules))
    return outlook.rolls_left({}) - game.rolls if outlook and game.finished and not game.stars else None
