"""The Questions menu: each question, and how the app is set up for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tenzi_gui.engine.question import Question
from tenzi_gui.engine.series import View
from tenzi_gui.tenzi import questions as tenzi
from tenzi_gui.tenzi.games import GameMeasure
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.shell.pages import Pages
from tenzi_gui.ui.tenzi.watch import OVERVIEW, SWEEP


@dataclass(frozen=True)
class Entry:
    question: Question
    mode: str
    set_up: Callable[[Pages], None]


def listed() -> list[Entry]:
    from tenzi_gui.dnd.death_saves import DEATH_SAVES
    from tenzi_gui.rolls import questions as dnd

    return [
        Entry(tenzi.THREEZI, "Watch", partial(_game, Rules(3), GameMeasure.FIRST_ROLL, OVERVIEW)),
        Entry(tenzi.TEN_DICE, "Watch", partial(_game, Rules(), GameMeasure.FIRST_ROLL, OVERVIEW)),
        Entry(tenzi.MANY_DICE, "Watch", partial(_game, Rules(100), GameMeasure.FIRST_ROLL, SWEEP)),
        Entry(tenzi.ROLLS, "Watch", partial(_game, Rules(), GameMeasure.ROLLS, OVERVIEW)),
        Entry(tenzi.LAST_DIE, "Watch", partial(_game, Rules(), GameMeasure.LAST_DIE, OVERVIEW)),
        Entry(tenzi.RACE, "Race", _race),
        Entry(dnd.ON_AVERAGE, "Rolls", partial(_riddle, View.EXACTLY, dnd.TARGET)),
        Entry(dnd.FOR_A_TARGET, "Rolls", partial(_riddle, View.AT_LEAST, dnd.TARGET)),
        Entry(DEATH_SAVES, "Death saves", _death_saves),
    ]


def ask(pages: Pages, entry: Entry) -> None:
    restore = pages.make_way_in(entry.mode)
    entry.set_up(pages)
    assert pages.mode.session
    pages.quiz.put(entry.question, pages.mode.session)
    pages.context.undo.offer(f"asking “{entry.question.title}”", restore)


def _game(rules: Rules, measure: GameMeasure, view: str, pages: Pages) -> None:
    watch = pages.show_mode("Watch")
    watch.show_view(view)
    watch.setup.set_rules(rules)
    watch.overview.set_measure(measure)


def _race(pages: Pages) -> None:
    race = pages.show_mode("Race")
    race.set_race(tenzi.QUICK_OR_CLEVER)


def _riddle(view: View, target: int, pages: Pages) -> None:
    pages.show_mode("Rolls").show_puzzle(target, view)


def _death_saves(pages: Pages) -> None:
    from tenzi_gui.dnd.death_saves import DeathSaves

    pages.show_mode("Death saves").set_up(DeathSaves())
