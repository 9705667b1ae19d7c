"""What came of one race or game, for each person in it."""

from dataclasses import replace

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.events import Event
from tenzi_gui.state.job_queue import JobQueue, Query
from tenzi_gui.state.tenzi.play.played_heat import PlayedHeat
from tenzi_gui.state.tenzi.play.record_book import RecordBook
from tenzi_gui.tenzi.choices import Faces
from tenzi_gui.tenzi.play.records import PastGame, records_broken
from tenzi_gui.tenzi.play.review import Review, review
from tenzi_gui.tenzi.play.seating import Seating
from tenzi_gui.tenzi.replay import PlayedRoll


class RaceResults:
    """By seat: the ``new_records`` that a race set or, with no clock, the ``reviews`` of each person's choices."""

    def __init__(self, queue: JobQueue, book: RecordBook) -> None:
        self.reviewed: Event[[]] = Event()
        self.new_records: dict[int, list[str]] = {}
        self.reviews: dict[int, Review] = {}
        self._book = book
        self._games: dict[int, PastGame] = {}
        self._query: Query[Review] = Query(queue, secret=False)
        self._query.answered.connect(self._award_stars)

    def record(self, seating: Seating, heat: PlayedHeat) -> None:
        """Put the games in the book, as soon as any stars are known."""
        self._games = {seat: _past_game(seating, heat, seat) for seat, person in heat.people.items() if person.rolls}
        if seating.timed:
            for seat, game in self._games.items():
                self.new_records[seat] = records_broken(game, self._book.games_of(game.name))
            self._book.add(list(self._games.values()))
        else:
            self._query.ask(*(job(review, each.rules, tuple(map(_faces, each.turns))) for each in heat.people.values()))
            self._award_stars()

    def _award_stars(self) -> None:
        if not self._query.pending:
            self.reviews = {seat: found for seat, found in enumerate(self._query.values) if found}
            self._book.add([replace(self._games[seat], stars=found.stars) for seat, found in self.reviews.items()])
            self.reviewed.emit()


def _faces(turn: PlayedRoll) -> tuple[Faces, Faces]:
    return tuple(turn.faces[die] for die in turn.thrown), tuple(turn.faces[die] for die in turn.aside)


def _past_game(seating: Seating, heat: PlayedHeat, seat: int) -> PastGame:
    person = heat.people[seat]
    return PastGame(
        person.rules,
        person.rolls,
        person.landed_ms,
        name=seating.names[seat],
        finished=person.finished,
        won=heat.winners == [seating.side_of(seat)] if seating.is_match else None,
        luck=round(person.luck(person.game.outlook), 3) if person.game.outlook else None,
        table=None if person.rules.dice == seating.rules.dice else seating.rules,
    )
