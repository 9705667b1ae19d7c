"""The right-hand side of Rolls: the figures, the odds, and below them the average or the history."""

from PySide6.QtWidgets import QWidget

from tenzi_gui.engine.series import View
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Choice
from tenzi_gui.ui.controls.layout import column
from tenzi_gui.ui.dnd.rolls.chance_panel import ChancePanel
from tenzi_gui.ui.dnd.rolls.history_panel import HISTORY, HistoryPanel
from tenzi_gui.ui.plots.convergence import ConvergencePanel
from tenzi_gui.ui.plots.distribution import DistributionPanel
from tenzi_gui.ui.plots.panel import Panel
from tenzi_gui.ui.plots.plot_data import PlotData
from tenzi_gui.ui.plots.stack import PanelStack
from tenzi_gui.ui.plots.tiles import Tiles

_TITLES = {
    View.EXACTLY: "Chance of each result",
    View.AT_LEAST: "Chance of N or better",
    View.AT_MOST: "Chance of N or less",
}


class RollPlots(QWidget):
    """Until the user picks, each place shows what suits: a lone roll its bars, and several their chances of each
    target; rolls by hand their history, and a run its average.
    """

    def __init__(self, context: AppContext, rolls: Rolls) -> None:
        super().__init__()
        self._rolls, self._compared, self._session = rolls, rolls.compared, rolls.session
        self.tiles = Tiles()
        self.distribution = DistributionPanel(context, "Result", replays=True)
        self.distribution.titles = _TITLES
        self.chance = ChancePanel(context)
        self.convergence = ConvergencePanel(context, self._session)
        self.history = HistoryPanel(context, rolls)
        self._panels = (self.distribution, self.chance, self.convergence, self.history)
        self._stack = PanelStack(*self._panels)
        self.setLayout(column(self.tiles, (self._stack, 1), gap=8))
        self._lower: Panel = self.convergence
        self._in_use: list[Panel] = []
        self._view_picked = self._lower_picked = False
        self.headings: dict[Panel, Choice] = {
            panel: self._heading_for(panel) for panel in (self.convergence, self.history)
        }
        for panel in self._panels:
            panel.filler.changed.connect(self._arrange)
        self.distribution.views.picked.connect(self._follow_view)
        self.distribution.target_moved.connect(rolls.set_target)
        self.distribution.example_wanted.connect(self._session.replay)
        self._session.playback.rolled.connect(lambda _: self._suggest(self.history))
        self._session.changed.connect(self._follow_run)
        self._session.draws(self._show_figures, self._show_odds, self._show_convergence)
        self._follow_run()

    @property
    def checking(self) -> bool:
        """Whether the roll on the table is a yes-or-no roll."""
        return is_check(self._compared.current.parsed.node)

    def _heading_for(self, panel: Panel) -> Choice:
        heading = Choice("Lower panel", {self.convergence: "Running average", self.history: HISTORY}, "heading")

        def pick(lower: Panel) -> None:
            focused = heading.hasFocus()
            self._lower, self._lower_picked = lower, True
            self._arrange(asked=True)
            self._stack.open(lower)
            if focused:
                self.headings[lower].setFocus()

        heading.picked.connect(pick)
        panel.replace_heading(heading)
        return heading

    def _follow_view(self) -> None:
        self._view_picked = True
        self._arrange()

    def _follow_run(self) -> None:
        if not self._view_picked:
            view = View.AT_LEAST if len(self._compared.alike) > 1 else View.EXACTLY
            self.distribution.views.choose(view)
        self._suggest(self.convergence if self._session.run.moving else self._lower)

    def show_view(self, view: View) -> None:
        self.distribution.set_view(view)
        self._follow_view()

    def _suggest(self, lower: Panel) -> None:
        if not self._lower_picked:
            self._lower = lower
        self._arrange()

    def _arrange(self, *, asked: bool = False) -> None:
        """Show the panels that are in use. One that fills the window is left there, unless it has lost its meaning."""
        upper = self.chance if self.checking else self.distribution
        # The distribution's table takes all the room, so that twenty targets can be seen.
        in_use: list[Panel] = [upper, self._lower] if self.checking or upper.plotting else [upper]
        if filling := next((panel for panel in self._panels if panel.filler.filling), None):
            if filling not in in_use and (asked or filling not in self.headings):
                filling.filler.restore()
            return
        if in_use != self._in_use:
            self._in_use = in_use
            for panel in self._panels:
                panel.setVisible(panel in in_use)
            for heading in self.headings.values():
                heading.choose(self._lower)
            self._stack.open(upper)

    def _plot_data(self) -> PlotData:
        compared, rolls = self._compared, self._compared.alike
        series, colours = [compared.series(roll) for roll in rolls], [compared.part(roll) for roll in rolls]
        return PlotData(series, "roll", "Result", rolls.index(compared.current), self.checking, colours)

    def _show_figures(self) -> None:
        caption, detail = ("Successes", "chance of success") if self.checking else ("Average", "")
        key = self._compared.key(self._compared.current)
        self.tiles.say(self._session, key, self._plot_data(), caption, detail=detail)

    def _show_odds(self) -> None:
        if self.checking:
            self.chance.show_data(self._plot_data())
        else:
            self.distribution.target = self._rolls.target
            self.distribution.show_data(self._plot_data())

    def _show_convergence(self) -> None:
        self.convergence.key = self._compared.key(self._compared.current)
        self.convergence.show_data(self._plot_data())
