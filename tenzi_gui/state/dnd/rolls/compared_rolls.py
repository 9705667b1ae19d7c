"""The rolls that are on screen together: their one run, and the verdict on which is best."""

from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.comparison import Comparison
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll, riddle
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.rolls.verdict import TargetSpan, likeliest, stretches, verdict
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.dnd.compared_run import ComparedRun
from tenzi_gui.state.job_queue import Query

_LONGEST_LABEL = 34


class ComparedRolls(ComparedRun[Roll, RollBreakdown]):
    """The ``comparison`` of the Rolls page, with its run.

    The ``puzzle`` is a comparison that the app offered, and that nobody has asked to keep. It makes way for any
    other roll.
    """

    def __init__(self, state: AppState, comparison: Comparison[Roll], *, puzzle: bool) -> None:
        super().__init__(state, comparison.shown)
        self.comparison = comparison
        self.puzzle = puzzle and comparison.kept == riddle()
        self._stretches: Query[list[TargetSpan]] = Query(state.job_queue)
        self._stretches.answered.connect(self.session.changed.emit)
        self.session.left.connect(self._stretches.ask)

    @property
    def current(self) -> Roll:
        return self.comparison.current

    @property
    def alike(self) -> tuple[Roll, ...]:
        """The rolls that can share a plot with the current one: either all yes-or-no, or none."""
        checking = is_check(self.current.parsed.node)
        return tuple(roll for roll in self.comparison.shown if is_check(roll.parsed.node) == checking)

    @property
    def verdict(self) -> str:
        """Who is best, and when. Nothing until the exact odds are known, or while they are hidden."""
        labels = [_shortened(roll.label) for roll in self.alike]
        odds = [exact for roll in self.alike if (exact := self.series(roll).exact)]
        if len(odds) < len(labels):
            return ""
        if is_check(self.current.parsed.node):
            return likeliest(labels, odds)
        return verdict(labels, self._stretches.value or [])

    def part(self, roll: Roll) -> int:
        """A shown roll's place in the run, which also gives it its colour."""
        return self.session.experiment.parts.index(roll)

    def key(self, roll: Roll) -> str:
        return self.session.experiment.key_of(self.part(roll), roll.measures[0].key)

    def series(self, roll: Roll) -> Series:
        return self.session.series(self.key(roll), roll.label)

    def show(self, roll: Roll) -> None:
        """Make a roll the current one."""
        if self.puzzle and roll not in self.comparison.kept:
            self.compare(Comparison((), roll))
        else:
            self.compare(self.comparison.showing(roll))

    def keep(self) -> None:
        """Keep all that is shown. Raises ``InputError`` if that is too many."""
        comparison = self.comparison.keeping()
        self.puzzle = False
        self.compare(comparison)

    def compare(self, comparison: Comparison[Roll], resumed: Snapshot | None = None) -> None:
        """Show these rolls. The run carries on if it has begun, and has them all."""
        self.comparison = comparison
        self.puzzle = self.puzzle and comparison.kept == riddle()
        self._stretches.ask()  # It is asked again last, so that each roll's own odds come first.
        self.run(comparison.shown, comparison.focus, resumed)
        if len(self.alike) > 1 and self.session.run.active:
            self._stretches.ask(job(stretches, Together(self.alike)))
        self.session.changed.emit()

    def open_run(self, snapshot: Snapshot, comparison: Comparison[Roll] | None = None) -> None:
        """Take on a run, and show these of its rolls, or else all of them."""
        assert isinstance(snapshot.experiment, Together)
        self.compare(comparison or Comparison.of(snapshot.experiment.parts), snapshot)


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
