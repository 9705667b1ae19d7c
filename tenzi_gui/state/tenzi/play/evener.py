"""Has the exact worker even up a table, and says what came of it."""

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.play.evening import Evened, even_up
from tenzi_gui.tenzi.play.records import USUAL_PACE_MS
from tenzi_gui.tenzi.play.seating import Seating
from tenzi_gui.text.writing import count, listing, percent


class Evener:
    """The work behind "Even it up".

    A request is dropped if the seating changes, or a race starts, before its answer comes.
    """

    def __init__(self, state: AppState, table: MatchState) -> None:
        self._state, self._table = state, table
        self._query: Query[Evened] = Query(state.job_queue, secret=False)
        self._query.answered.connect(self._apply)
        table.seating_changed.connect(self._query.ask)
        table.started.connect(self._query.ask)

    @property
    def working(self) -> bool:
        return self._query.pending

    def ask(self) -> None:
        table = self._table
        table.pause()
        self._query.ask(job(even_up, table.seating, table.records.paces_ms(table.seating)))
        table.changed.emit()
        if not self.working:
            self._apply()

    def same_dice(self) -> None:
        """Give everyone the table's number again."""
        seating = self._table.seating
        self._deal(seating.with_dice((None,) * len(seating.seats)), "")

    def _apply(self) -> None:
        table, evened = self._table, self._query.value
        if not evened:
            self._state.notify("These players could not be evened up in reasonable time. Try fewer dice.")
            table.changed.emit()
            return
        seating = table.seating.with_dice(evened.dice)
        paces = table.records.paces_ms(seating)
        deals = listing(
            f"{name} gets {count(seating.rules_of(seat).dice, 'die', 'dice')} ({paces[seat] / 1000:.1f} s a roll)"
            for seat, name in enumerate(seating.names)
        )
        chances = listing(percent(share, 0) for share in evened.shares)
        message = f"Quicker rollers get more dice: {deals}. The chances of a race are now {chances}."
        if new := [seating.names[seat] for seat in seating.people if not table.records.games_of(seating.names[seat])]:
            message += f" Until they have played, {listing(new)} will count as {USUAL_PACE_MS / 1000:g} seconds a roll."
        self._deal(seating, message)

    def _deal(self, seating: Seating, message: str) -> None:
        """Change the dice, with a way back that leaves alone any races played meanwhile."""
        table, before = self._table, self._table.seating

        def restore() -> None:
            if len(table.seating.seats) == len(before.seats):
                seats = before.following(table.seating.rules).seats
                table.set_seating(table.seating.with_dice(tuple(seat.dice for seat in seats)))

        table.set_seating(seating)
        self._state.undo.offer("changing the dice", restore, message)
