"""The banner that puts a question and explains its answer, or gives the steps of a lesson."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from tenzi_gui.engine.question import Question
from tenzi_gui.state.puzzles.quiz import Quiz, QuizPhase
from tenzi_gui.state.run.session import Session
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.reading import read_decimal
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import Box
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import column, holding, row
from tenzi_gui.ui.shell import manual


class QuizBanner(QFrame):
    """A strip above the page, with a question and a box for the guess, or with a lesson."""

    guessed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._context = context
        self._quiz: Quiz | None = None
        self.title, self.words = label(role="heading"), label(wrap=True)
        self.number = Box("Your guess", "Your guess", lambda _: None, context.notify)
        self.number.setPlaceholderText("Your guess")
        self.number.returnPressed.connect(self._find_out)
        self.choice = Choice("Your guess", {})
        self.go = button("Find out", self._find_out, "primary")
        self.read = button("Read the lesson", lambda: manual.show_help(self.window(), "lessons.md", self.title.text()))
        self._controls = holding(row(self.number, self.choice, self.go, gap=6))
        close = button("×", self.end, "flat", name="Close the question")
        self.setLayout(row((column(self.title, self.words, gap=2), 1), self._controls, self.read, close, margin=10))
        self.hide()

    def put(self, question: Question, session: Session[Any, Any]) -> None:
        """The session must be set up for the question already."""
        self.brief(question.title, question.prompt)
        self._quiz = Quiz(self._context, question, session)
        self._quiz.changed.connect(self._follow)
        self.read.hide()
        self.number.show_text("")
        self.number.setVisible(not question.choices)
        self.choice.offer({None: "Your guess…", **dict(enumerate(question.choices))})
        self.choice.setVisible(bool(question.choices))
        self._follow()
        (self.choice if question.choices else self.number).setFocus()

    def brief(self, title: str, steps: str) -> None:
        """Show the steps of the lesson with this heading in the manual."""
        self.end()
        self.title.setText(title)
        self.words.setText(steps)
        self._controls.hide()
        self.read.show()
        self.show()

    def end(self) -> None:
        self.hide()
        if self._quiz:
            self._quiz.end()
            self._quiz = None

    def _follow(self) -> None:
        if quiz := self._quiz:
            self.words.setText(quiz.words)
            if quiz.phase is QuizPhase.RUNNING and self._controls.isVisible():
                self.guessed.emit()  # Before they hide, or Qt would pass the focus to the button that closes this.
            self._controls.setVisible(quiz.phase is QuizPhase.GUESSING)
            self.setVisible(quiz.phase is not QuizPhase.ENDED)

    def _find_out(self) -> None:
        if not self._quiz:
            return
        if self._quiz.question.choices:
            self._quiz.find_out(self.choice.value)
            return
        typed = self.number.text().strip()
        try:
            self._quiz.find_out(read_decimal(typed, "A guess") if typed else None)
        except InputError as error:
            self._context.notify(str(error))
