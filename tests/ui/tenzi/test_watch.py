import json
import sys

import pytest
from goals_page import choose_goal
from PySide6.QtCore import QLocale
from user import add, click, keys, pick, press, type_into, until

from tenzi_gui.cli.commands import main
from tenzi_gui.engine.blocks import replay
from tenzi_gui.engine.runner import run
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import PRESETS, Rules, Strategy


def test_each_step_shows_the_engines_faces_and_a_game_counts_when_it_ends(window):
    watch = window.pages.mode
    story = replay(Game(Rules()), 1, 0)
    for turn in story.turns:
        assert watch.session.run.goal == 0
        keys(window, "Space")
        until(lambda: watch.table.busy)
        assert watch.session.run.goal == 0
        until(lambda: not watch.table.busy, watch.table)
        assert (watch.table.lane.faces, set(watch.table.lane.aside)) == (list(turn.faces), set(turn.aside))
    until(lambda: watch.session.snapshot.trials == 1)
    assert watch.session.snapshot.tallies[0].total == len(story.turns)
    assert watch.table.flourish.shout == "Tenzi!"


def test_a_paused_game_waits_on_its_table_until_its_set_up_changes(window):
    watch, turns = window.pages.mode, replay(Game(Rules()), 1, 0).turns
    for turn in turns[:3]:
        keys(window, "Space")
        until(lambda: watch.table.busy)
        until(lambda: not watch.table.busy, watch.table)
        keys(window, "Ctrl+2", "Ctrl+1")
        assert watch.table.lane.faces == list(turn.faces)
    window.pages.show_mode("Play")
    window.pages.chosen.set(Rules(5))
    window.pages.show_mode("Watch")
    assert not watch.table.trial and watch.session.experiment == Game(Rules(5))


def test_window_and_terminal_agree_across_every_way_of_running(window, capfd):
    bar, session = window.pages.run_bar, window.pages.mode.session
    type_into(bar.seed, "42")
    type_into(bar.stop_at, "3e6")
    keys(window, "Space", "Space")
    add(window, "Add 10 trials")
    assert session.snapshot.trials == 10
    bar.speed.setValue(0)
    keys(window, "Ctrl+R")
    until(lambda: session.snapshot.trials >= 12, window.pages.mode.table)
    bar.speed.setValue(70)
    until(lambda: session.snapshot.trials > 500)
    keys(window, "Ctrl+R", "Ctrl+2", "Ctrl+1", "Ctrl+Shift+R")
    until(lambda: not session.run.moving)
    with pytest.raises(SystemExit):
        main(["game", "--seed", "42", "--trials", "3e6", "--json"])
    counts = json.loads(capfd.readouterr().out)["results"][0]["simulated"]["counts"]
    assert {str(value): n for value, n in session.snapshot.tallies[0].by_value().items()} == counts
    assert (bar.run.text(), bar.progress.value()) == ("Run", bar.progress.maximum())
    click(bar.run)
    assert "reached its stop" in window.toast.words.text()


def test_changing_the_set_up_at_full_speed_leaves_nothing_stale(window):
    watch = window.pages.mode
    keys(window, "Ctrl+Shift+R")
    until(lambda: watch.table.wall.trials)
    for dice in ("100", "1", "5"):
        type_into(watch.setup.dice, dice)
        assert watch.session.snapshot.trials == 0 and not watch.table.wall.trials
    until(lambda: watch.session.snapshot.trials and not watch.session.exact.pending)
    click(window.pages.run_bar.run)
    snapshot = watch.session.snapshot
    assert snapshot.tallies[0].by_value() == run(Game(Rules(5)), 1, snapshot.trials).tallies[0].by_value()
    assert watch.session.series("rolls").exact.mean == pytest.approx(11.2337359817)
    click(window.pages.run_bar.reset)
    assert watch.overview.plots.tiles.trials.figure.text() == "0"


def test_an_impossible_set_up_is_refused_and_the_run_is_kept(window):
    watch = window.pages.mode
    choose_goal(window, "Splitzi")
    pick(watch.setup.sides, "12 sides")
    pick(watch.setup.strategy, "Switch")
    add(window)
    for text, reason in (("7", "even number"), ("101", "1 to 100"), ("<b>", "“<b>”")):
        type_into(watch.setup.dice, text)
        assert reason in window.toast.words.text() and watch.setup.dice.text() == text
    assert (watch.session.experiment.rules, watch.session.snapshot.trials) == (
        PRESETS["Splitzi"].changed(sides=12, strategy=Strategy.SWITCH),
        1000,
    )


def test_adding_trials_heeds_the_stop_and_a_mended_box_ends_its_message(window):
    type_into(window.pages.run_bar.stop_at, "five")
    assert window.toast.isVisible()
    type_into(window.pages.run_bar.stop_at, "500")
    add(window)
    assert window.toast.isHidden() and window.pages.mode.session.snapshot.trials == 500


def test_numbers_are_read_in_the_users_locale(window):
    box = window.pages.run_bar.stop_at
    type_into(box, "2.500")
    assert "2.5 or 2500" in window.toast.words.text()
    QLocale.setDefault(QLocale("de_DE"))
    try:
        type_into(box, "2.500")
    finally:
        QLocale.setDefault(QLocale.c())
    assert window.context.pace.stop_at == 2500
    type_into(box, "1 000 000")
    assert window.context.pace.stop_at == 1_000_000


def test_a_view_that_was_left_holds_up_no_exact_answer(window):
    watch = window.pages.mode
    pick(watch.setup.sides, "20 sides")
    pick(watch.setup.strategy, "Switch")
    press(watch, "Number of dice")
    sweep = watch.board
    press(watch, "Overview")
    type_into(watch.setup.dice, "4")
    until(lambda: not watch.session.exact.pending)
    assert sweep.rolls._curve.pending and not window.context.job_queue._wanted()


def test_a_worker_that_keeps_dying_is_said_to_have_failed(window, monkeypatch, caplog):
    monkeypatch.setattr("tenzi_gui.state.run.exact_answers.solve", sys.exit)
    watch = window.pages.mode
    type_into(watch.setup.dice, "4")
    until(lambda: watch.overview.plots.tiles.exact.figure.text() == "Failed")
    assert "failed" in caplog.text
