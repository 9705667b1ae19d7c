"""The exact odds of one experiment, by measure."""

from collections.abc import Collection

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.engine.experiment import AnyExperiment, measure_keys, parts_of
from tenzi_gui.engine.jobs.worker import job, solve
from tenzi_gui.state.answers import Answer, NoAnswer, Ready
from tenzi_gui.state.job_queue import JobQueue, Query


class ExactAnswers:
    """An experiment's exact odds, as they arrive.

    Each part of a compound experiment is a job of its own, so one that was solved before is not solved again.
    """

    def __init__(self, queue: JobQueue) -> None:
        self._query: Query[list[Distribution | None]] = Query(queue)
        self._places: dict[str, tuple[int, int]] = {}
        self.answered = self._query.answered

    @property
    def pending(self) -> bool:
        return self._query.pending

    def ask(self, experiment: AnyExperiment, only: Collection[str] = ()) -> None:
        """Solve every part, or ``only`` those that have these measures."""
        parts = parts_of(experiment)
        places = [(index, place) for index, part in enumerate(parts) for place in range(len(part.measures))]
        by_key = dict(zip(measure_keys(experiment), places, strict=True))
        wanted = list(dict.fromkeys(by_key[key][0] for key in only or by_key))
        self._places = {key: (wanted.index(part), place) for key, (part, place) in by_key.items() if part in wanted}
        self._query.ask(*(job(solve, parts[index]) for index in wanted))

    def withdraw(self) -> None:
        self._places = {}
        self._query.ask()

    def answer(self, key: str) -> Answer[Distribution]:
        """A measure that has not been asked for is pending."""
        if key not in self._places:
            return NoAnswer.PENDING
        part, place = self._places[key]
        answer = self._query.answers[part]
        if isinstance(answer, NoAnswer):
            return answer
        distribution = answer.value[place]
        return Ready(distribution) if distribution else NoAnswer.OUT_OF_REACH
