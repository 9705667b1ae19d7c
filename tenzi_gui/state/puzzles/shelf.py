"""The lessons on the shelf, and which of them have been solved."""

from tenzi_gui.files.lessons import Lesson
from tenzi_gui.files.library import Library, Section
from tenzi_gui.state.app_state import AppState

OWN = Section("lessons", Lesson)
"""Whole copies, so a lesson stays on the shelf when its file has gone."""
SOLVED = Section("solved", str)


def shelve(library: Library, lesson: Lesson) -> None:
    library.edit(OWN, lambda own: own if lesson in own else [*own, lesson])


def remove(state: AppState, lesson: Lesson) -> None:
    state.library.edit(OWN, lambda own: [other for other in own if other != lesson])
    message = f"Took “{lesson.title}” off the shelf. Its file is untouched."
    state.undo.offer(f"removing “{lesson.title}”", lambda: shelve(state.library, lesson), message)


def mark_solved(library: Library, lesson: Lesson) -> None:
    library.edit(SOLVED, lambda solved: list(dict.fromkeys([*solved, lesson.question])))
