"""The games in the library, by name."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tenzi_gui.files.library import Library, Section
from tenzi_gui.state.events import Event
from tenzi_gui.state.undo import Undo
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.deck import DECK
from tenzi_gui.tenzi.play.records import (
    USUAL_PACE_MS,
    PastGame,
    Standing,
    games_by_name,
    measured_pace_ms,
    same_game,
    standing,
)
from tenzi_gui.tenzi.play.seating import MAX_NAME, Format, Seating
from tenzi_gui.tenzi.rules import Rules

GAMES = Section("games", PastGame)


def stars_won(library: Library) -> dict[str, int]:
    """The most stars that anyone has won with each card of the deck, by the card's name."""
    starred = {(game.rules, game.stars) for game in library.entries(GAMES) if game.stars}
    return {
        card.name: max((stars for rules, stars in starred if same_game(rules, Rules.for_card(card))), default=0)
        for card in DECK
    }


class RecordBook:
    """Everyone's past games, kept in the library and found by name."""

    def __init__(self, library: Library, undo: Undo) -> None:
        self.changed: Event[[]] = Event()
        self._library, self._undo = library, undo
        self.by_name = games_by_name(library.entries(GAMES))

    def games_of(self, name: str) -> list[PastGame]:
        """Oldest first."""
        return self.by_name.get(name.casefold(), [])

    def paces_ms(self, seating: Seating) -> tuple[int, ...]:
        """Each seat's time for a roll: the computer's own, or what a person's games show."""
        return tuple(
            seat.pace_ms or measured_pace_ms(self.games_of(name)) or USUAL_PACE_MS
            for seat, name in zip(seating.seats, seating.names, strict=True)
        )

    def standings(self, seating: Seating, outlooks: Mapping[Rules, Outlook]) -> list[Standing]:
        """Everyone who has played the table's game, best first: by stars, by time or by wins, as the match goes."""

        def merit(person: Standing) -> tuple[int, int, float]:
            wins = 0 if seating.format is Format.CLOCK else person.wins
            return 0 if seating.timed else -person.stars, -wins, math.inf if person.best_ms is None else person.best_ms

        everyone = (standing(games, seating.rules, outlooks) for games in self.by_name.values())
        return sorted(filter(None, everyone), key=merit)

    def add(self, games: Sequence[PastGame]) -> None:
        self._edit(lambda earlier: [*earlier, *games])

    def rename(self, name: str, new_name: str) -> None:
        """Give someone's games to another name, which may have games already."""
        if not (new_name := " ".join(new_name.split())[:MAX_NAME]):
            return
        renamed = {game: replace(game, name=new_name) for game in self.games_of(name)}
        originals = {after: before for before, after in renamed.items()}
        self._edit(lambda games: [renamed.get(game, game) for game in games])
        self._undo.offer(
            f"renaming {name}",
            lambda: self._edit(lambda games: [originals.get(game, game) for game in games]),
            f"The records of {name} now belong to {new_name}.",
        )

    def forget(self, name: str) -> None:
        forgotten = self.games_of(name)
        gone = set(forgotten)
        self._edit(lambda games: [game for game in games if game not in gone])
        self._undo.offer(
            f"forgetting {name}",
            lambda: self._edit(lambda games: [*forgotten, *games]),
            f"The records of {name} are forgotten.",
        )

    def reload(self) -> None:
        self.by_name = games_by_name(self._library.entries(GAMES))
        self.changed.emit()

    def _edit(self, edit: Callable[[list[PastGame]], list[PastGame]]) -> None:
        self._library.edit(GAMES, edit)
        self.reload()
