"""Random clicks and keys on every page. An exception in any slot, or a warning from Qt, fails the test too."""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QWidget
from user import click, keys, until

from tenzi_gui.engine.runner import run
from tenzi_gui.files import runs
from tenzi_gui.files.library import Library
from tenzi_gui.files.saver import Saver
from tenzi_gui.ui.controls.buttons import Segmented
from tenzi_gui.ui.shell import modes, questions

KEYS = "Space Space Space Tab Tab Return Left Right Up Down Esc Backspace Del A D K ! + ( 0 1 2 6 "
KEYS += "Ctrl+L Ctrl+R Ctrl+Shift+R Ctrl+Z Ctrl+G Ctrl+T"
SEEDS = range(int(os.environ.get("TENZI_STORMS", "1")))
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
        questions.ask(window.pages, chance.choice(questions.listed()))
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
def test_a_storm_between_a_question_and_find_out_leaves_the_window_working(window, tmp_path, seed):
    pages, chance = window.pages, random.Random(seed)
    for entry in questions.listed():
        for _ in range(4):
            questions.ask(pages, entry)
            QApplication.processEvents()
            tabs = chance.choice(
                [row for row in pages.mode.findChildren(Segmented) if row.isVisible()] or [pages.page_switch]
            )
            click(chance.choice(list(tabs.buttons.values())))
            if chance.random() < 0.5:
                act_at_random(window, chance)
            if pages.quiz.go.isVisible():
                click(pages.quiz.go)
            assert pages.quiz.isHidden() or pages.quiz.go.isVisible() or pages.mode.session.run.moving
    assert_run_is_sound(pages.show_mode("Watch").session, tmp_path / "run.tenzi")
