"""The Questions menu: each question, and how the app is set up for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tenzi_gui.engine.question import Question
from tenzi_gui.engine.series import View
from tenzi_gui.state.tenzi.watch import Board
from tenzi_gui.tenzi import questions as tenzi
from tenzi_gui.tenzi.games import GameMeasure
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.shell.pages import Pages


@dataclass(frozen=True)
class ListedQuestion:
    """A question, the mode that it is asked in, and what sets that mode up for it."""

    question: Question
    mode: str
    set_up: Callable[[Pages], None]


def listed() -> list[ListedQuestion]:
    from tenzi_gui.dnd.death_saves import DEATH_SAVES
    from tenzi_gui.rolls import questions as dnd

    return [
        ListedQuestion(tenzi.THREEZI, "Watch", partial(_game, Rules(3), GameMeasure.FIRST_ROLL, Board.OVERVIEW)),
        ListedQuestion(tenzi.TEN_DICE, "Watch", partial(_game, Rules(), GameMeasure.FIRST_ROLL, Board.OVERVIEW)),
        ListedQuestion(tenzi.MANY_DICE, "Watch", partial(_game, Rules(100), GameMeasure.FIRST_ROLL, Board.SWEEP)),
        ListedQuestion(tenzi.ROLLS, "Watch", partial(_game, Rules(), GameMeasure.ROLLS, Board.OVERVIEW)),
        ListedQuestion(tenzi.LAST_DIE, "Watch", partial(_game, Rules(), GameMeasure.LAST_DIE, Board.OVERVIEW)),
        ListedQuestion(tenzi.RACE, "Race", _race),
        ListedQuestion(dnd.ON_AVERAGE, "Rolls", partial(_riddle, View.EXACTLY, dnd.TARGET)),
        ListedQuestion(dnd.FOR_A_TARGET, "Rolls", partial(_riddle, View.AT_LEAST, dnd.TARGET)),
        ListedQuestion(DEATH_SAVES, "Death saves", _death_saves),
    ]


def ask(pages: Pages, entry: ListedQuestion) -> None:
    restore = pages.make_way_in(entry.mode)
    entry.set_up(pages)
    assert pages.mode.session
    pages.quiz.put(entry.question, pages.mode.session)
    pages.context.undo.offer(f"asking “{entry.question.title}”", restore)


def _game(rules: Rules, measure: GameMeasure, board: Board, pages: Pages) -> None:
    watch = pages.show_mode("Watch").state
    watch.show(board)
    pages.chosen.set(rules)
    watch.set_measure(measure)


def _race(pages: Pages) -> None:
    pages.show_mode("Race").state.set_race(tenzi.QUICK_OR_CLEVER)


def _riddle(view: View, target: int, pages: Pages) -> None:
    pages.show_mode("Rolls").show_puzzle(target, view)


def _death_saves(pages: Pages) -> None:
    from tenzi_gui.dnd.death_saves import DeathSaves

    pages.show_mode("Death saves").set_up(DeathSaves())
