"""The mode for any kind of experiment that has none of its own."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tenzi_gui.engine.experiment import AnyExperiment
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.kinds import setup_caption
from tenzi_gui.state.run.session import Session
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Choice
from tenzi_gui.ui.controls.labels import Line
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, LEFT
from tenzi_gui.ui.dice.table import THROW_SECONDS, DiceTable
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.plots.convergence import ConvergencePanel
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.divider import Divider
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import Tiles


class WrittenTable(DiceTable[object]):
    """Shows each trial's story as text."""

    def advance(self, tempo: float) -> None:
        self.finished = True
        self.landed.emit()
        self.after(THROW_SECONDS / tempo, self.rested.emit)

    def arrange(self) -> None:
        pass

    def draw(self, painter: QPainter) -> None:
        area = QRectF(self.rect()).adjusted(20, 10, -20, -10)
        if self.trial and self.finished:
            heading = QRectF(area.left(), area.top(), area.width(), 2 * self.line)
            self.write(painter, heading, self.trial.title("trial"), LEFT, 1.4, CHALK, bold=True)
            self.write(painter, area, str(self.trial.story), CENTRE, 2, CHALK, lines=4)
        else:
            self.write(painter, area, "Press Space for one trial, or Run to play on.", CENTRE, 1.2)


class GeneralMode(Mode):
    session: Session[AnyExperiment, object]
    table: WrittenTable
    toolbar: Line

    def __init__(self, context: AppContext, experiment: AnyExperiment) -> None:
        super().__init__(context)
        self.session = Session(context, experiment)
        self.table = WrittenTable(context.look, "Dice table")
        self.toolbar = Line("heading")
        self.tiles = Tiles()
        self.measure = Choice("Measure", {}, "heading")
        self.distribution = DistributionPanel(context, "Distribution", replays=True)
        self.convergence = ConvergencePanel(context, self.session)
        self.distribution.replace_heading(self.measure)
        plots = column(self.tiles, (PanelStack(self.distribution, self.convergence), 1))
        self.setLayout(row(Divider(context, self.table, plots)))
        self._introduce(experiment)
        self.measure.picked.connect(lambda: self.session.changed.emit())
        self.distribution.example_wanted.connect(self.session.replay)
        self.session.draws(self._show)

    def enter(self) -> None:
        self.session.enter(self.table)

    def open_run(self, snapshot: Snapshot) -> None:
        self.session.leave()
        self._introduce(snapshot.experiment)
        self.session.open(snapshot)
        self.enter()

    def _introduce(self, experiment: AnyExperiment) -> None:
        self.toolbar.setText(setup_caption(experiment))
        self.measure.offer({measure: measure.title for measure in experiment.measures})

    def _show(self) -> None:
        measure = self.measure.value
        data = PlotData([self.session.series(measure.key, measure.title)], "trial", measure.unit)
        self.tiles.say(self.session, measure.key, data, "Average")
        self.distribution.heading.setText(measure.title)
        self.distribution.show_data(data)
        self.convergence.key = measure.key
        self.convergence.show_data(data)
