"""Has the exact worker even up a table, and says what came of it."""

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.play.evening import Evened, even_up
from tenzi_gui.tenzi.play.lineup import Lineup
from tenzi_gui.tenzi.play.records import USUAL_PACE_MS
from tenzi_gui.text.writing import count, listing, percent


class Evener:
    """A request is dropped if the line-up changes, or a race starts, before its answer comes."""

    def __init__(self, state: AppState, table: MatchState) -> None:
        self._state, self._table = state, table
        self._query: Query[Evened] = Query(state.job_queue)
        self._query.answered.connect(self._apply)
        table.lineup_changed.connect(self._query.ask)
        table.started.connect(self._query.ask)

    @property
    def working(self) -> bool:
        return self._query.pending

    def ask(self) -> None:
        table = self._table
        table.pause()
        self._query.ask(job(even_up, table.lineup, table.records.paces_ms(table.lineup)))
        table.changed.emit()
        if not self.working:
            self._apply()

    def same_dice(self) -> None:
        """Give everyone the table's number again."""
        lineup = self._table.lineup
        self._deal(lineup.with_dice((None,) * len(lineup.seats)), "")

    def _apply(self) -> None:
        table, evened = self._table, self._query.value
        if not evened:
            self._state.notify("These players could not be evened up in reasonable time. Try fewer dice.")
            table.changed.emit()
            return
        lineup = table.lineup.with_dice(evened.dice)
        paces = table.records.paces_ms(lineup)
        deals = listing(
            f"{name} gets {count(lineup.rules_of(seat).dice, 'die', 'dice')} ({paces[seat] / 1000:.1f} s a roll)"
            for seat, name in enumerate(lineup.names)
        )
        chances = listing(percent(share, 0) for share in evened.shares)
        message = f"Quicker rollers get more dice: {deals}. The chances of a race are now {chances}."
        if new := [lineup.names[seat] for seat in lineup.people if not table.records.games_of(lineup.names[seat])]:
            message += f" Until they have played, {listing(new)} will count as {USUAL_PACE_MS / 1000:g} seconds a roll."
        self._deal(lineup, message)

    def _deal(self, lineup: Lineup, message: str) -> None:
        """Change the dice, with a way back that leaves alone any races played meanwhile."""
        table, before = self._table, self._table.lineup

        def restore() -> None:
            if len(table.lineup.seats) == len(before.seats):
                seats = before.following(table.lineup.rules).seats
                table.set_lineup(table.lineup.with_dice(tuple(seat.dice for seat in seats)))

        table.set_lineup(lineup)
        self._state.undo.offer("changing the dice", restore, message)
