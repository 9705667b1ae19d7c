"""Shows that work is unsaved for as long as it is, and asks before it is lost."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import row


class UnsavedBanner(QFrame):
    """A strip across the window that says why saving has failed."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._saver = context.saver
        self.words = label(role="error", wrap=True)
        self.setLayout(row((self.words, 1), button("Try again", context.saver.wake, "small"), margin=8))
        context.stored.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        problem = self._saver.problem
        self.words.setText(f"Your latest changes are not saved. {problem} The app keeps trying.")
        self.setVisible(bool(problem))


def ask_before_quitting(window: QWidget, problem: str, quit_anyway: Callable[[], object]) -> None:
    text = f"Your latest changes are not saved, and will be lost if you quit now.\n\n{problem}"
    dialogs.confirm(window, "Unsaved work", text, "Quit anyway", quit_anyway)
