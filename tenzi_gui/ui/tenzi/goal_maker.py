"""Make your own goal, by clicking dice or by typing."""

import string
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.state.answers import Answer, NoAnswer, Ready
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.tenzi.own_goals import GoalDraft, SavedGoals
from tenzi_gui.tenzi.choices import par
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.tenzi.tray import PlaceGroup
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count, percent
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import Line, label, restyle
from tenzi_gui.ui.controls.layout import column, row
from tenzi_gui.ui.dice.felt import rounded
from tenzi_gui.ui.tenzi.goal_picture import CLOTH, draw_groups, pictured

_MOST_LETTERS = 10
_LONGEST_NAME = 30
_ROW_HEIGHT = 52


class MarkRow(QWidget):
    """A strip of felt with dice on it, or else a ``hint``. ``clicked`` gives the mark of a die."""

    clicked = Signal(str)

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self.squares: list[tuple[str, QRectF]] = []
        self._hint, self._sides = hint, 6
        self._groups: Sequence[PlaceGroup | str] = ()
        self.setAccessibleName(name)
        self.setFixedHeight(_ROW_HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_groups(self, groups: Sequence[PlaceGroup | str], sides: int) -> None:
        self._groups, self._sides = groups, sides
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, QRectF(self.rect()), CLOTH)
            box = (
                QRectF(self.rect()).adjusted(8, 7, -8, -7)
                if self._groups
                else QRectF(self.rect()).adjusted(8, 16, 0, -16)
            )
            self.squares = draw_groups(painter, box, self._groups or [self._hint], self._sides, centred=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if mark := next((mark for mark, square in self.squares if square.contains(event.position())), ""):
            self.clicked.emit(mark)


class GoalMaker(QWidget):
    """The controls for a draft of a goal, with its odds as it stands. ``use`` is given the finished game."""

    def __init__(self, context: AppContext, saved: SavedGoals, use: Callable[[Rules], None]) -> None:
        super().__init__()
        self.draft = draft = GoalDraft(Rules())
        self._saved, self._use = saved, use
        self._par: Query[float] = context.query(self, self._show_odds)
        self.picture, self.supply = MarkRow("Your goal", "Click dice to add them here →"), MarkRow("Dice to add")
        self.picture.clicked.connect(self._take_away)
        self.supply.clicked.connect(draft.add)
        self.text = self._box("Goal", "AAABB, or total = 35", 0)
        self.dice, self.limit = self._box("Dice for the total", "", 4), self._box("Limit of rolls", "none", 7)
        self.name = QLineEdit(placeholderText="Name it", maxLength=_LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.name.returnPressed.connect(self._save)
        self.odds, self.words, self._dice_label = label(role="verdict"), Line(), label("Dice", "quiet")
        self.save, self.use = button("Save", self._save), button("Use this goal", self._finish, "primary")
        clear = button("Clear", lambda: draft.type_in("", draft.limit, draft.dice))
        hint = Line("quiet", "Click dice to add them or take them away. Same letter, same number; ? is any die.")
        fields = (self._dice_label, self.dice, label("Limit of rolls", "quiet"), self.limit)
        self.setLayout(
            column(
                row(label("Make your own", "heading"), (hint, 1)),
                row((self.picture, 1), (self.supply, 1), gap=6),
                row(clear, (self.text, 2), *fields, (self.name, 1), self.save, self.use, gap=6),
                row((self.words, 1), self.odds),
                gap=6,
            )
        )
        draft.changed.connect(self._show)

    def _box(self, name: str, hint: str, characters: int) -> QLineEdit:
        box = QLineEdit(placeholderText=hint)
        box.setAccessibleName(name)
        if characters:
            box.setFixedWidth(box.fontMetrics().averageCharWidth() * characters + 16)
        box.textEdited.connect(lambda: self.draft.type_in(self.text.text(), self.limit.text(), self.dice.text()))
        box.returnPressed.connect(self._finish)
        return box

    def _take_away(self, mark: str) -> None:
        if self.draft.marks:
            self.draft.take_away(mark)

    def _finish(self) -> None:
        if not self.draft.problem:
            self._use(self.draft.rules)

    def _save(self) -> None:
        try:
            if not self.draft.problem:
                self._saved.save(self.name.text(), self.draft.rules)
                self.name.clear()
                self._say("Saved. It is the first of the goals below.")
        except InputError as error:
            self._say(str(error), refused=True)
            self.name.setFocus()

    def _show(self) -> None:
        draft, goal = self.draft, self.draft.rules.aim
        for box, text in ((self.text, draft.text), (self.limit, draft.limit), (self.dice, draft.dice)):
            if box.text() != text:
                box.setText(text)
        marks = [_group(mark, dice) for mark, dice in (draft.marks or {}).items()]
        self.picture.show_groups(pictured(goal) if draft.marks is None else marks, goal.sides)
        supply = (*map(str, range(1, goal.sides + 1)), *string.ascii_uppercase[: min(goal.sides, _MOST_LETTERS)], "?")
        self.supply.show_groups([_group(mark, 1) for mark in supply], goal.sides)
        for widget in (self.dice, self._dice_label):
            widget.setVisible(draft.is_total)
        for control in (self.save, self.use):
            control.setEnabled(not draft.problem)
        self._say(draft.problem or f"{goal.in_words}.", refused=bool(draft.problem and draft.text.strip()))
        self._par.ask(*([] if draft.problem else [job(par, draft.rules)]))
        self._show_odds()

    def _say(self, words: str, *, refused: bool = False) -> None:
        self.words.setText(words)
        restyle(self.words, "role", "error" if refused else "")

    def _show_odds(self) -> None:
        figures = (par_in_words(self.draft.rules, answer) for answer in self._par.answers)
        self.odds.setText(next((f"With best play: {figure}" for figure in figures), ""))


def par_in_words(rules: Rules, answer: Answer[float]) -> str:
    """``8.0 rolls`` or, with a limit, ``36.3% in 3 rolls``."""
    if isinstance(answer, Ready):
        limit = rules.within
        return f"{percent(answer.value)} in {count(limit, 'roll')}" if limit else f"{answer.value:,.1f} rolls"
    return {NoAnswer.PENDING: "…", NoAnswer.HIDDEN: "?"}.get(answer, "out of reach")


def _group(mark: str, dice: int) -> PlaceGroup:
    return PlaceGroup(mark, dice, int(mark) if mark.isdigit() else None, ())
