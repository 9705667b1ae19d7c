"""A question's course: hide the answer, take a guess, run the experiment, and explain."""

from enum import Enum, auto
from typing import Any

from tenzi_gui.engine.experiment import MAX_TRIALS
from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.engine.question import Question, Solution
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.run.session import Session

_ENOUGH = 1_000_000
_ENOUGH_IF_HEAVY = 20_000
_HEAVY_EFFORT = 5000


class QuizPhase(Enum):
    """How far a question has got."""

    GUESSING = auto()
    RUNNING = auto()
    EXPLAINED = auto()
    ENDED = auto()


class Quiz:
    """One question, put to a session that is set up for it.

    It starts with no "Stop at", and ends when the set-up is changed or the session leaves the screen.
    """

    def __init__(self, state: AppState, question: Question, session: Session[Any, Any]) -> None:
        self.changed: Event[[]] = Event()
        self.question = question
        self.phase = QuizPhase.GUESSING
        self._state, self._session, self._experiment = state, session, session.experiment
        self._guess: float | None = None
        self._solution: Query[Solution] = Query(state.job_queue, secret=False)
        self._solution.answered.connect(self._follow)
        self._solution.ask(job(question.solve))
        state.set_concealed(True)
        session.run.pause()
        state.pace.stop_at = MAX_TRIALS
        session.reset()
        session.changed.connect(self._follow)
        session.left.connect(self.end)

    @property
    def words(self) -> str:
        if self.phase is not QuizPhase.EXPLAINED:
            return self.question.prompt
        if not (solution := self._solution.value):
            return "The exact answer could not be worked out."
        return f"{self.question.judge(self._guess, solution)} {solution.explanation}".strip()

    def find_out(self, guess: float | None) -> None:
        """Run the experiment, to "Stop at" if that comes first. The guess is a number, or the place of a choice."""
        if self.phase is not QuizPhase.GUESSING:
            return
        self._guess = guess
        if not self.question.choices:
            self._state.guess = guess
            self._state.shown_changed.emit()
        self._session.run.climb_to(_ENOUGH if self._experiment.effort < _HEAVY_EFFORT else _ENOUGH_IF_HEAVY)
        self._enter(QuizPhase.RUNNING)
        self._follow()

    def end(self) -> None:
        if self.phase is not QuizPhase.ENDED:
            self._session.changed.disconnect(self._follow)
            self._session.left.disconnect(self.end)
            self._solution.ask()
            self._enter(QuizPhase.ENDED)
            self._state.guess = self._state.rival = None
            self._state.set_concealed(False)

    def _follow(self) -> None:
        run = self._session.run
        if self._session.experiment != self._experiment:
            self.end()
        elif self.phase is QuizPhase.RUNNING and not run.moving and not self._solution.pending:
            self._enter(QuizPhase.EXPLAINED)
            self._state.rival = solution.rival if (solution := self._solution.value) else None
            self._state.set_concealed(False)

    def _enter(self, phase: QuizPhase) -> None:
        self.phase = phase
        self.changed.emit()
