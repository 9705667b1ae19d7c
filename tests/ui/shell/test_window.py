import csv
import logging
import shutil
import sys
import threading
import xml.etree.ElementTree as ET

import pytest
from goals_page import choose_goal, close_card
from places import FIXTURES, ROOT
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QPixmap, QScreen
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton
from user import add, choose_file, click, keys, menu_item, press, type_into, until, use_menu

from tenzi_gui.engine.runner import run
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.shell import modes
from tenzi_gui.ui.shell.errors import report_errors
from tenzi_gui.ui.shell.manual import Manual, titles
from tenzi_gui.ui.shell.window import MainWindow
from tenzi_gui.ui.theme import DARK, LIGHT

SAMPLES = FIXTURES / "format-1"
MODES = list(modes.ENTRIES)


def test_a_run_is_saved_reopened_and_continued(window, launch, tmp_path):
    add(window)
    keys(window, "Ctrl+S")
    choose_file(window, tmp_path / "mine")
    window.close()
    again = launch()
    menu_item(again.menuBar(), "File", "Open recent", "mine.tenzi")
    assert again.pages.run_bar.seed.text() == "1"
    add(again)
    assert again.pages.mode.session.snapshot.tallies[0].by_value() == run(Game(Rules()), 1, 2000).tallies[0].by_value()


def test_every_kind_of_run_opens_in_its_own_view_from_a_drop(window):
    for path in [*sorted(SAMPLES.glob("*.tenzi")), *sorted(SAMPLES.with_name("format-2").glob("*.tenzi"))]:
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        window.dropEvent(
            QDropEvent(
                QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
            )
        )
        press(window.pages.run_bar, "Add 10 trials")
        until(lambda: not window.pages.mode.session.run.moving)
        snapshot = window.pages.mode.session.snapshot
        assert (snapshot.trials, snapshot.seed) == (12 if snapshot.outdated else 22, 5), path
    assert set(window.pages.modes) == {"Watch", "Race", "Rolls", "Turn", "Death saves"}


def test_a_bad_file_gets_a_message_and_the_run_is_kept(window, tmp_path):
    add(window)
    (tmp_path / "bad.tenzi").write_text('{"format": "tenzi-lab-run", "version": 9}')
    keys(window, "Ctrl+O")
    choose_file(window, tmp_path / "bad.tenzi")
    assert "newer" in window.findChild(QMessageBox).text()
    assert window.pages.mode.session.snapshot.trials == 1000


def test_the_window_and_set_ups_survive_a_restart(window, launch):
    window.context.pace.stop_at = 777
    choose_goal(window, "Mega")
    press(window, "Race odds")
    type_into(window.pages.mode.roster.rows[1].name, "Gran")
    close_card(window.pages.mode.roster.rows[1].name)
    keys(window, "Ctrl+L")
    type_into(window.pages.mode.box, "8d6 fire")
    press(window, "Turn")
    type_into(window.pages.mode.toolbar.ac, "19")
    menu_item(window.menuBar(), "View", "Light theme")
    menu_item(window.menuBar(), "View", "Large type")
    keys(window, "Ctrl+Q")
    assert not window.isVisible()
    pages = launch().pages
    assert (pages.name, pages.mode.toolbar.ac.text(), pages.chosen.rules) == ("Turn", "19", Rules(20))
    assert pages.run_bar.stop_at.text() == "777"
    assert pages.context.look.theme is LIGHT and pages.context.look.large_type
    assert pages.show_mode("Rolls").box.text() == "8d6 fire"
    assert pages.show_mode("Race").state.race.names == ["Player 1", "Gran"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_stored_sample_of_settings_opens(home, launch, version):
    shutil.copytree(SAMPLES.with_name(f"format-{version}"), home)
    window = launch()
    pages = window.pages
    assert (pages.name, pages.mode.box.text(), pages.chosen.rules, pages.context.pace.stop_at) == (
        "Rolls",
        "8d6",
        Rules(3),
        5000,
    )
    assert pages.show_mode("Turn").runs.lineup.current.rows[1].damage == "2d8"
    assert pages.show_mode("Race").state.race.names[0] == "Quick"
    assert window.toast.isHidden()


def test_damaged_settings_are_reported_and_left_alone(home, launch):
    home.mkdir()
    (home / "settings.json").write_text("{oops")
    window = launch()
    until(window.toast.isVisible)
    assert "damaged" in window.toast.words.text()
    window.close()
    assert (home / "settings.json").read_text() == "{oops"


def test_the_theme_follows_the_system(window, monkeypatch):
    hints = QGuiApplication.styleHints()
    for scheme, theme in ((Qt.ColorScheme.Light, LIGHT), (Qt.ColorScheme.Dark, DARK)):
        monkeypatch.setattr(type(hints), "colorScheme", lambda _, scheme=scheme: scheme)
        hints.colorSchemeChanged.emit(scheme)
        assert window.grab().toImage().pixelColor(3, 300).name() == theme.window


def test_a_plot_exports_as_png_svg_and_csv(window, tmp_path):
    keys(window, "Ctrl+L")
    rolls = window.pages.mode
    press(window, "Odds")
    press(window, "Compare")
    type_into(rolls.box, "-1d4 # =1+1 <b>")
    add(window)
    more = next(widget for widget in rolls.plots.distribution.findChildren(QPushButton) if widget.text() == "•••")
    for kind in ("PNG", "SVG", "CSV"):
        use_menu(more, f"Save as {kind}")
        choose_file(window, tmp_path / "plot")
    assert QImage(str(tmp_path / "plot.png")).width() > 2 * rolls.plots.distribution.chart.width()
    assert {"=1+1 <b>", "Chance of N or better"} <= {
        text.strip() for text in ET.parse(tmp_path / "plot.svg").getroot().itertext()
    }
    assert "<clipPath" in (tmp_path / "plot.svg").read_text(encoding="utf-8")
    first, *_ = csv.DictReader((tmp_path / "plot.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (first["Result"], first["'=1+1 <b>: Chance, exact"]) == ("-4", "0.25")
    use_menu(more, "Copy table")
    assert "\t'=1+1 <b>: Chance, exact\t" in QGuiApplication.clipboard().text()


def test_a_table_out_of_sight_holds_no_picture_and_comes_back_the_same(window):
    def shown():
        table = window.pages.show_mode("Play").table
        QApplication.processEvents()
        return table, table.grab().toImage()

    table, before = shown()
    window.pages.show_mode("Shelf")
    assert [picture.isNull() for picture in vars(table).values() if isinstance(picture, QPixmap)] == [True, True]
    assert shown() == (table, before)


def test_every_mode_and_a_lesson_fit_the_window_in_both_sizes_of_type(window):
    for large_type in (False, True):
        window.context.look.change("large_type", large_type)
        for mode in [*MODES, None]:
            if mode:
                window.pages.show_mode(mode)
            else:
                window.open_paths([ROOT / "resources/puzzles/13-two-bets.tenzi"])
            QApplication.processEvents()
            assert window.size().toTuple() == (1024, 700) and window.isActiveWindow(), mode


def test_f1_opens_every_page_of_the_help(window):
    keys(window, "F1")
    manual = window.findChild(Manual)
    assert set(titles()) == {path.name for path in (ROOT / "docs").glob("*.md")}
    for page, title in titles().items():
        manual.show_page(page)
        assert manual.browser.toPlainText().startswith(title)
    menu_item(window.menuBar(), "Help", "About")
    assert "Not affiliated" in window.findChild(QMessageBox).text()


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["slot", "worker"])
def test_an_unexpected_error_is_shown_and_logged_and_the_app_carries_on(window, home, monkeypatch, request, where):
    def fail(*_):
        raise ZeroDivisionError("<b>boom</b>")

    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    monkeypatch.setattr(log := logging.getLogger("tenzi_gui"), "handlers", [])
    report_errors(window, window.context.clock)
    request.addfinalizer(log.handlers[0].close)
    with monkeypatch.context() as broken:
        if where == "slot":
            QTimer.singleShot(1, window, fail)
        else:
            broken.setattr(Game, "simulate", fail)
            press(window, "Add 10 trials")
        until(lambda: window.findChild(QMessageBox))
    box = window.findChild(QMessageBox)
    click(next(widget for widget in box.buttons() if widget.text() == "Copy details"))
    assert "<b>boom</b>" in QGuiApplication.clipboard().text() and "boom" in (home / "errors.log").read_text()
    add(window)
    assert window.pages.mode.session.snapshot.trials == 1000


def test_the_first_window_fits_a_small_screen_on_every_page(qtbot, monkeypatch):
    screen = QSize(960, 500)  # 1920x1080 at 200%, which is less room each way than 1366x768 at 125%.
    monkeypatch.setattr(QScreen, "availableSize", lambda _: screen)
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    for mode in MODES:
        window.pages.show_mode(mode)
        QApplication.processEvents()
        assert window.width() <= screen.width() and window.height() <= screen.height() - 30, mode
