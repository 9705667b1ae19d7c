"""Everyone's records, and a lone player's games against the exact odds."""

import functools
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.jobs.worker import job, solve
from tenzi_gui.engine.series import Series
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.games import Length
from tenzi_gui.tenzi.play.records import Standing, luck_in_words, unhurried_rolls
from tenzi_gui.tenzi.play.review import stars_in_words
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.labels import as_menu_text, label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding
from tenzi_gui.ui.plots.data_table import Column
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.panel import TABLE, Panel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.tenzi.play.review_panel import ReviewPanel


class StandingsPanel(Panel):
    """The table of everyone's wins, bests and luck."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__(context, "Records", [TABLE], plotted=False)
        self._play, self._book = play, play.records
        self.standings: list[Standing] = []
        self.luck = label("", "quiet", wrap=True)
        self.body.addWidget(self.luck)

    def add_to_menu(self, menu: QMenu) -> None:
        rename, forget = menu.addMenu("Rename"), menu.addMenu("Forget")
        for person in self.standings:
            rename.addAction(f"{as_menu_text(person.name)}…", functools.partial(self._ask_for_name, person.name))
            forget.addAction(as_menu_text(person.name), functools.partial(self._book.forget, person.name))

    def _ask_for_name(self, name: str) -> None:
        then = functools.partial(self._book.rename, name)
        dialogs.ask_text(self.window(), "Rename", "Whose records are these?", name, then)

    def columns(self) -> Sequence[Column]:
        people = self.standings
        times = [None if person.best_ms is None else person.best_ms // 100 / 10 for person in people]
        columns = [Column("Name", [person.name for person in people])]
        if not self._play.dealt.timed:
            return [*columns, Column("Stars", [person.stars for person in people], stars_in_words, "Stars ★★")]
        if any(person.races for person in people):
            wins = [f"{person.wins} of {person.races}" if person.races else None for person in people]
            columns.append(Column("Races won", wins, sample=max(["Races won", *filter(None, wins)], key=len)))
        columns += [
            Column("Best time", times, "{:,.1f} s".format, "Best time"),
            Column(
                "Fewest", [person.fewest_rolls for person in people], lambda rolls: count(rolls, "roll"), "000 rolls"
            ),
        ]
        if self._play.showing_odds:
            columns.append(Column("Luck", [person.luck for person in people], "{:+.1f}".format, "+00.0"))
        return columns


class Records(QWidget):
    """The records and their plot. Until someone has played, it holds only an invitation."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__()
        self._play = play
        heading = label("Set the first record", "heading")
        text = label("Play this game, and your wins, best time and stars will be kept here.", wrap=True)
        self._hint = hint = label(
            "Type your name above. To race someone, add a person or the computer.", "quiet", wrap=True
        )
        for words_label in (heading, text, hint):
            words_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.invitation = holding(column(STRETCH, heading, text, hint, STRETCH, margin=18), "panel")
        self.standings = StandingsPanel(context, play)
        self.distribution = DistributionPanel(context, "Rolls to finish")
        self.distribution.counted = "Your games"
        self._panels = PanelStack(self.standings, self.distribution)
        self.distribution.hide()
        self.review = ReviewPanel(context, play)
        self.setLayout(column((self.invitation, 1), (self._panels, 1), (self.review, 1)))
        self._exact: Query[list[Distribution | None]] = context.query(self, self._show_games)
        for event in (play.records.changed, play.seating_changed, play.outlooks_learnt):
            event.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        play, panel = self._play, self.standings
        seating, reviewed = play.dealt, bool(play.results.reviews)
        panel.standings = play.records.standings(seating, play.outlooks)
        self.invitation.setVisible(not panel.standings and not reviewed)
        self._hint.setHidden(len(play.seating.seats) > 1)
        self._panels.setVisible(bool(panel.standings) and not reviewed)
        self.review.setVisible(reviewed)
        self.review.refresh()
        panel.heading.setText(f"Records · {words.game_name(seating.rules)}")
        panel.luck.setText(luck_in_words(panel.standings) if play.showing_odds else "")
        panel.refresh()
        self._exact.ask(*([job(solve, Length(seating.rules_of(0)))] if self._plots_games else []))
        self._show_games()

    @property
    def _plots_games(self) -> bool:
        return self._play.showing_odds and self._play.dealt.timed and len(self._play.dealt.seats) == 1

    def _show_games(self) -> None:
        seating, heat = self._play.dealt, self._play.heat
        tally = unhurried_rolls(self._play.records.games_of(seating.names[0]), seating.rules_of(0))
        plotted = self._plots_games and tally.trials > 0
        if plotted == self.distribution.isHidden():
            self.distribution.setVisible(plotted)
            self._panels.open(self.standings)
        if self._plots_games:
            rolls = heat.contestants[0].rolls
            self.distribution.mark = (rolls, f"This game: {count(rolls, 'roll')}") if heat.over else None
            exact = self._exact.value[0] if self._exact.value else None
            self.distribution.show_data(PlotData([Series("Your games", tally, exact)], "game", "Rolls"))
