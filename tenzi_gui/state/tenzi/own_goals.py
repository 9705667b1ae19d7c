"""The goals that people make up: the one being made, and those that they have saved."""

from collections import Counter
from dataclasses import dataclass

from tenzi_gui.files.library import Section
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.tenzi.goal import WIDE_FACES, Marks
from tenzi_gui.tenzi.goal_reading import marks_in
from tenzi_gui.tenzi.rules import MAX_DICE, MAX_WITHIN, Rules
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.reading import read_whole
from tenzi_gui.text.writing import count, printable


@dataclass(frozen=True)
class SavedGoal:
    """A game that someone has named."""

    name: str
    rules: Rules


_SAVED = Section("goals", SavedGoal)


class SavedGoals:
    """The goals in the library. Names match without case, and each change can be undone."""

    def __init__(self, state: AppState) -> None:
        self.changed: Event[[]] = Event()
        self._state = state

    @property
    def goals(self) -> list[SavedGoal]:
        return self._state.library.entries(_SAVED)

    def name_of(self, rules: Rules) -> str:
        """What a game is called, however it is played. One with no name of its own gives its limit of rolls."""
        same = (goal for goal in self.goals if (goal.rules.aim, goal.rules.within) == (rules.aim, rules.within))
        name = next((goal.name for goal in same), rules.name)
        if rules.within and name == rules.goal:
            return f"{self.name_of(rules.changed(within=None))} in {count(rules.within, 'roll')}"
        return name

    def save(self, name: str, rules: Rules) -> None:
        if not (name := " ".join(printable(name).split())):
            raise InputError("Give the goal a name, to save it under.")
        if replaced := self._put(name, SavedGoal(name, rules)):
            self._state.undo.offer(f"replacing “{name}”", lambda: self._put(name, replaced), f"Replaced “{name}”.")

    def remove(self, name: str) -> None:
        removed = self._put(name, None)
        self._state.undo.offer(f"removing “{name}”", lambda: self._put(name, removed), f"Removed “{name}”.")

    def _put(self, name: str, goal: SavedGoal | None) -> SavedGoal | None:
        """Returns the goal that had this name."""
        named = [each for each in self.goals if each.name.casefold() == name.casefold()]
        first = [goal] if goal else []
        self._state.library.edit(_SAVED, lambda goals: first + [each for each in goals if each not in named])
        self.changed.emit()
        return next(iter(named), None)


class GoalDraft:
    """A goal that is being made: its ``text``, its ``limit`` of rolls and, for a total, its ``dice``, all as typed.

    ``rules`` is the last game that they spelt, and ``problem`` says why they spell none now. ``marks`` counts the
    dice of each mark as it was typed, so that none changes its letter under the pointer. It is None for a total, or
    a choice of goals.
    """

    def __init__(self, rules: Rules) -> None:
        self.changed: Event[[]] = Event()
        self.start(rules)

    @property
    def is_total(self) -> bool:
        return "total" in self.text.lower()

    def start(self, rules: Rules) -> None:
        self.rules = rules
        self.marks: Counter[str] | None = None
        self.type_in(rules.goal, str(rules.within or ""), str(rules.dice))

    def type_in(self, text: str, limit: str, dice: str) -> None:
        self.text, self.limit, self.dice, self.problem = text, limit, dice, ""
        try:
            within = read_whole(limit, "The limit of rolls", 1, MAX_WITHIN) if limit.strip() else None
            number = read_whole(dice, "The number of dice", 1, MAX_DICE) if self.is_total else None
            self.rules = Rules.for_goal(text, number, self.rules.sides, within)
        except InputError as error:
            self.problem = str(error)
            self.marks = self.marks if text.strip() else Counter()
        else:
            first, *others = self.rules.aim.options
            self.marks = marks_in(text, self.rules.sides) if isinstance(first, Marks) and not others else None
        self.changed.emit()

    def add(self, mark: str) -> None:
        self._spell((self.marks or Counter()) + Counter([mark]))

    def take_away(self, mark: str) -> None:
        self._spell((self.marks or Counter()) - Counter([mark]))

    def _spell(self, marks: Counter[str]) -> None:
        self.type_in((" " if self.rules.sides >= WIDE_FACES else "").join(marks.elements()), self.limit, self.dice)
