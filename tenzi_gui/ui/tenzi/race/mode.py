"""Race: two to eight players on one table."""

from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent

from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.files import setups
from tenzi_gui.files.schema import plain
from tenzi_gui.state.run.session import Session
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.tenzi.live_race import first_to_finish
from tenzi_gui.tenzi.race import Player, Race
from tenzi_gui.tenzi.replay import Story
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.tenzi.play import PlayMode
from tenzi_gui.ui.tenzi.race.roster import Roster
from tenzi_gui.ui.tenzi.race.shares_panel import SharesPanel
from tenzi_gui.ui.tenzi.race.table import RaceTable
from tenzi_gui.ui.tenzi.setup_bar import SetupBar
from tenzi_gui.ui.theme import DICE_COLOURS


class RaceMode(Mode):
    """The top bar sets every player at once; the roster sets them one by one."""

    session: Session[Race, tuple[Story, ...]]
    table: RaceTable

    def __init__(self, context: AppContext, setup: SetupBar) -> None:
        super().__init__(context)
        race = context.settings.read("race", _stored_race, Race((Player(setup.rules, 1500), Player(setup.rules, 2000))))
        self.toolbar = self.setup = setup
        # The top bar's rules when the players last followed it, which may be before this launch.
        self._rules = context.settings.get("race_rules", race.rules_nearest(setup.rules))
        self.session = Session(context, race)
        self.table = RaceTable(context, race)
        self.roster = Roster(context, race)
        self.shares = SharesPanel(context)
        self.rolls = DistributionPanel(context, "The winner’s rolls", replays=True)
        self.setLayout(row(Divider(context, self.table, column(self.roster, (PanelStack(self.shares, self.rolls), 1)))))
        self.session.draws(self._show_shares, self._show_rolls)
        self.rolls.example_wanted.connect(self.session.replay)
        self.table.trial_ended.connect(self._fly_chip)
        self.roster.changed.connect(self._follow_roster)
        self.roster.sit.clicked.connect(self._take_seat)
        setup.changed.connect(self._follow_set_up)

    def enter(self) -> None:
        self._follow_set_up()
        self.session.enter(self.table)

    def open_run(self, snapshot: Snapshot) -> None:
        assert isinstance(snapshot.experiment, Race)
        self.set_race(snapshot.experiment)
        self.session.open(snapshot)

    def settings(self) -> dict[str, Any]:
        return {"race": setups.encode(self.roster.race), "race_rules": plain(self._rules)}

    def set_race(self, race: Race) -> None:
        self._rules = race.players[0].rules
        self.setup.set_rules(self._rules)
        self.roster.set_race(race)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roster.list.fit()

    def _follow_set_up(self) -> None:
        if self.entered and self.setup.rules != self._rules:
            before, self._rules = self._rules, self.setup.rules
            self.roster.set_race(self.roster.race.following(before, self._rules))

    def _follow_roster(self) -> None:
        race = self.roster.race
        self.table.set_race(race)
        self.session.set_up(race)
        self.set_up_changed.emit()

    def _take_seat(self) -> None:
        play = self.context.open_page("Play")
        assert isinstance(play, PlayMode)
        play.seat(self.roster.race)

    def _fly_chip(self, trial: Trial[tuple[Story, ...]], origin: QPoint) -> None:
        winners = first_to_finish(self.roster.race, trial.story)
        self.rolls.fly(trial.number, min(len(trial.story[player].turns) for player in winners), origin)

    def _show_shares(self) -> None:
        players = len(self.roster.race.players)
        series = [
            self.session.series(f"outcome-{number}", name) for number, name in enumerate(self.roster.race.names, 1)
        ]
        series.append(self.session.series("outcome-0", "Tie"))
        self.shares.show_data(PlotData(series, "race", shares=True, colours=[*range(players), len(DICE_COLOURS) - 1]))

    def _show_rolls(self) -> None:
        data = PlotData([self.session.series("winner-rolls", "The winner’s rolls")], "race", "Rolls")
        (series,) = data.series
        average = Estimate.of(series)
        averages = [f"{average.figure} simulated"] if data.trials else []
        if series.exact:
            averages.append(f"{average.beside(series.exact.mean)} exact")
        self.rolls.note = f"Average: {', '.join(averages)}" if averages else ""
        self.rolls.show_data(data)


def _stored_race(fields: object) -> Race:
    if not isinstance(race := setups.decode(fields), Race):
        raise InputError("It is not a race.")
    return race
