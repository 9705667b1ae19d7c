"""Random clicks and keys on every page. An exception in any slot, or a warning from Qt, fails the test too."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QWidget
from user import exact_odds, keys, until

from tenzi_gui.engine.runner import run
from tenzi_gui.files import runs
from tenzi_gui.files.lessons import Screen, puzzles
from tenzi_gui.files.library import Library
from tenzi_gui.files.saver import Saver
from tenzi_gui.kinds import kind_of
from tenzi_gui.ui.shell import lessons, modes

KEYS = "Space Space Space Tab Tab Return Left Right Up Down Esc Backspace Del A D K ! + ( 0 1 2 6 "
KEYS += "Ctrl+L Ctrl+R Ctrl+Shift+R Ctrl+Z Ctrl+G Ctrl+T"
SEEDS = range(int(os.environ.get("TENZI_STORMS", "1")))
PUZZLES = puzzles()
MODES = list(modes.ENTRIES)


def act_at_random(window, chance):
    action, popup = chance.random(), QApplication.activePopupWidget()
    if dialog := next((dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()), None):
        dialog.reject()
    elif popup:
        for key in [Qt.Key.Key_Down] * chance.randrange(8) + [Qt.Key.Key_Return]:
            QTest.keyClick(popup.focusWidget() or popup, key)
    elif action < 0.35:
        keys(window, chance.choice(KEYS.split()))
    elif action < 0.97:
        leaves = [widget for widget in window.pages.findChildren(QWidget) if widget.isVisible() and not widget.layout()]
        target = chance.choice(leaves)
        where = QPoint(chance.randrange(target.width() + 1), chance.randrange(target.height() + 1))
        if isinstance(target, QPushButton) and target.menu():
            target.menu().popup(where)  # A click would wait here until the menu closed.
        else:
            QTest.mouseMove(target, where)
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=where)
    elif action < 0.985:
        lessons.start(window.pages, chance.choice(PUZZLES))
    else:
        window.resize(chance.randint(800, 1500), chance.randint(500, 900))
    if not QApplication.activePopupWidget():
        window.activateWindow()
    QTest.qWait(chance.choice((0, 0, 0, 20)))


def assert_run_is_sound(session, path):
    """It still counts on, its counts are its seed's, and it can be saved and opened."""
    session.run.pause()
    session.state.pace.stop_at = goal = session.run.goal + 50
    session.add(50)
    until(lambda: not session.run.moving)
    snapshot = session.snapshot
    assert snapshot.trials == goal
    expected = run(snapshot.experiment, snapshot.seed, min(goal, 2000))
    for counted, fresh in zip(snapshot.tallies, expected.tallies, strict=True):
        assert len(fresh.curve) > 20 and counted.curve[: len(fresh.curve)] == fresh.curve
        assert counted.counts.sum() == goal
    runs.save(path, snapshot)
    assert runs.load(path).experiment == snapshot.experiment


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", MODES)
def test_a_storm_of_clicks_and_keys_leaves_every_run_and_the_library_sound(launch, tmp_path, mode, seed):
    window, chance = launch(), random.Random(f"{mode} {seed}")
    for step in range(120):
        if step % 20 == 0:
            window.pages.show_mode(mode)
        if step % 10 == 0:  # Much is drawn only once its exact odds are known.
            until(lambda: not window.context.job_queue._wanted())
        act_at_random(window, chance)
    for name in list(window.pages.modes):
        if session := window.pages.show_mode(name).saved_session():
            assert_run_is_sound(session, tmp_path / "run.tenzi")
    window.close()
    assert window.isHidden()
    assert Library(Saver(pytest.fail)).history() == window.context.library.history()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_storm_inside_a_lesson_shows_no_answer_and_leaves_its_steps_working(window, tmp_path, seed):
    pages, chance = window.pages, random.Random(seed)
    by_kind = {kind_of(puzzle.experiment()).name: puzzle for puzzle in PUZZLES if puzzle.screen is Screen.RUN}
    for puzzle in by_kind.values():
        lessons.start(pages, puzzle)
        for _ in range(12):
            act_at_random(window, chance)
            if not (pages.lesson and pages.lesson.session) or pages.lesson.revealed:
                lessons.start(pages, puzzle)
            assert window.context.concealed and not any(exact_odds(pages.mode.session))
        lesson = pages.lesson
        lesson.go_to(10)
        until(lambda lesson=lesson: lesson.run.trials >= 10 and not lesson.session.run.moving)
        lesson.reveal()
        until(lambda lesson=lesson: lesson.verdict.startswith(("The", "It is")))
        assert not lesson.astray
    assert_run_is_sound(pages.show_mode("Watch").session, tmp_path / "run.tenzi")
