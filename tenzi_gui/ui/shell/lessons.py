"""The ways into the classroom screens, and the manual's lessons, each set up ready to run."""

from collections.abc import Callable
from dataclasses import dataclass

from tenzi_gui.engine.runner import new_seed
from tenzi_gui.tenzi.games import MEASURES, Game, GameMeasure
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.plots.convergence import ConvergencePanel
from tenzi_gui.ui.shell.pages import Pages


@dataclass(frozen=True)
class Lesson:
    """``title`` is its heading in the manual's lessons.md."""

    title: str
    steps: str
    set_up: Callable[[Pages], None]


def show_samples(pages: Pages) -> None:
    """Take samples of the run on screen, starting with the measure that its plots follow."""
    if pages.name == "Samples":
        return
    mode = pages.mode
    experiment, key = mode.sampled() or (Game(pages.setup.rules), "")
    seed = mode.session.snapshot.seed if mode.session else new_seed()
    followed = (
        [key] if key else [*(panel.data.measure for panel in mode.findChildren(ConvergencePanel)), "winner-rolls"]
    )
    measure = next((measure for measure in experiment.measures if measure.key in followed), experiment.measures[0])
    pages.show_mode("Samples").study(experiment, measure, seed)


def show_why(pages: Pages) -> None:
    if pages.page_switch.choice == "D&D":
        pages.show_mode("Why").show_topic("Advantage")
    else:
        _list_threezi(pages)


def start(pages: Pages, lesson: Lesson) -> None:
    lesson.set_up(pages)
    pages.quiz.brief(lesson.title, lesson.steps)


def _list_threezi(pages: Pages) -> None:
    pages.page_switch.choose("Tenzi")
    pages.show_mode("Why").show_topic("Threezi")


def _sample_games(pages: Pages) -> None:
    pages.page_switch.choose("Tenzi")
    pages.show_mode("Samples").study(Game(Rules()), MEASURES[GameMeasure.ROLLS], new_seed(), size=2)


def _roll_a_mystery_die(pages: Pages) -> None:
    pages.show_mode("Real dice").start_mystery()


LESSONS = (
    Lesson(
        "Where 53/36 comes from",
        "Guess how many rolls there are of each kind, sort them, and add them up. Then try the other two lists.",
        _list_threezi,
    ),
    Lesson(
        "Why averages form a bell",
        "Each trial is one game. Draw 1,000 samples of two, and look at the pile. Then try samples of 5, 30 and 100.",
        _sample_games,
    ),
    Lesson(
        "Is this die loaded?",
        "This die may be loaded. Roll it until you are ready to decide, then reveal it. How many rolls did you need?",
        _roll_a_mystery_die,
    ),
)
