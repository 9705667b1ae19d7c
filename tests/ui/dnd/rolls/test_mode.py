"""The Rolls page: typing, building, throwing and comparing."""

import itertools
import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton
from rolls_page import (
    click_cell,
    controls,
    exact_mean,
    faces_up,
    left_on,
    roll,
    show_odds,
    show_rolls,
    thrown_by,
    type_roll,
)
from user import add, click, click_plot, keys, menu_item, press, rows, type_into, until, use_menu

from tenzi_gui.engine.blocks import replay
from tenzi_gui.files.lessons import puzzles
from tenzi_gui.rolls.roll import D20_ROLLS, Roll
from tenzi_gui.ui.dnd.pasting import PasteDialog
from tenzi_gui.ui.shell import lessons

ACTION = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage."


@pytest.fixture
def window(launch):
    return left_on("Rolls", launch)


@pytest.fixture
def rolls(window):
    return show_rolls(window)


def test_the_first_screen_is_for_rolling_by_hand_and_has_about_two_dozen_controls(window, rolls):
    assert faces_up(rolls) == ["20"] and rolls.history.isVisible() and rolls.saved_bar.isVisible()
    assert not any(part.isVisible() for part in (window.pages.run_bar, rolls.plots, rolls.compared))
    assert len(controls(window)) <= 25


def test_starting_a_run_opens_the_odds_and_closing_them_pauses_it(window, rolls):
    keys(window, "Ctrl+R")
    assert window.pages.run_bar.isVisible() and rolls.plots.isVisible() and not rolls.saved_bar.isVisible()
    click(rolls.toolbar.odds)
    assert rolls.saved_bar.isVisible() and not window.pages.run_bar.isVisible() and not rolls.session.run.moving


def test_a_roll_stays_on_the_table_while_another_page_is_shown(window, rolls):
    roll(rolls)
    until(lambda: not rolls.table.busy, rolls.table)
    thrown = rolls.table.thrown
    keys(window, "Ctrl+3", "Ctrl+2")
    assert thrown and rolls.table.thrown is thrown and len(rows(rolls.history.data_table)) == 1
    roll(rolls)
    assert rolls.table.trial.number == 1 and len(rows(rolls.history.data_table)) == 2


def test_what_is_typed_after_compare_is_the_next_roll(window, rolls):
    type_roll(rolls, "8d6 fire")
    click(show_odds(rolls).compared.keep)
    QTest.keyClicks(QApplication.focusWidget(), "10d6 fire")
    until(lambda: [row[0] for row in rows(rolls.compared.data_table)] == ["8d6 fire", "10d6 fire"])


def test_a_run_on_another_page_throws_no_dice_here(window, rolls):
    keys(window, "Ctrl+1", "Ctrl+R", "Ctrl+2")
    assert rolls.history.isVisible() and not rolls.session.run.moving and not rolls.table.trial


def test_the_odds_open_on_the_puzzle_with_the_best_marked(window, rolls):
    show_odds(rolls)
    assert faces_up(rolls) == ["20"] and not rolls.table.result and rolls.session.snapshot.trials == 0
    add(window)
    until(lambda: "targets" in rolls.compared.footnote.text())
    assert rolls.compared.footnote.text().startswith(
        "For 14 or more, Single d20 is best: 35.0%. Disadvantage of advantage is best for targets 2–13; Single d20 for"
    )
    click_plot(rolls.plots.distribution.chart, 9)
    assert rolls.compared.footnote.text().startswith("For 9 or more, Disadvantage of advantage is best: 70.6%.")
    click_plot(rolls.plots.distribution.chart, 14)
    assert [row[2:4] for row in rows(rolls.compared.data_table)] == [
        ["10.50", "35.0%"],
        ["9.83", "23.0%"],
        ["11.17", "33.4%"],
    ]
    assert len(rolls.plots.convergence.data.series) == 3
    press(rolls.plots.distribution, "Table")
    table, (_, *columns) = rows(rolls.plots.distribution.data_table), rolls.plots.distribution.columns()
    assert len(table) == 20 and all(cell.startswith("= 100%") for cell in table[0][1:])
    assert table[8][3].startswith("70.56%")
    best_targets = [[target for target in range(1, 21) if column.best[target - 1]] for column in columns]
    assert best_targets == [[1, *range(14, 21)], [1], list(range(1, 14))]


def test_the_more_menu_has_each_d20_roll_and_brings_back_the_puzzle(rolls):
    for name, mean in zip(reversed(D20_ROLLS), (11.1666625, 9.8333375, 7.175, 13.825, 10.5), strict=True):
        use_menu(rolls.dice_bar.more, "Ready-made", f"{name}\t")
        assert (rolls.table.title, exact_mean(rolls)) == (name, pytest.approx(mean))
    use_menu(rolls.dice_bar.more, "Roll it all twice, and keep the lower")
    use_menu(rolls.dice_bar.more, "Roll it all twice, and keep the higher")
    assert rolls.table.title == "Advantage of disadvantage"
    type_roll(rolls, "d4")
    use_menu(rolls.dice_bar.more, "A puzzle")
    assert len(rows(rolls.compared.data_table)) == 3


def test_a_roll_shows_the_counted_dice_and_goes_into_the_history(window, rolls):
    thrown = roll(rolls)
    assert thrown == replay(rolls.session.experiment, 1, 0)
    assert thrown.total == rolls.session.snapshot.tallies[0].total
    assert faces_up(rolls) == [str(die.face) for die in thrown.dice]
    keys(window, *["Space"] * 5)
    until(lambda: rolls.session.snapshot.trials == 6, rolls.table)
    assert rolls.history.isVisible()
    history = rows(rolls.history.data_table)
    assert sum(int(row[2]) for row in history) == rolls.session.snapshot.tallies[0].total and len(history) == 6


def test_dice_are_thrown_without_meeting_and_a_replay_throws_them_the_same_way(rolls):
    def flight():
        until(lambda: rolls.table.trial and rolls.table.busy)
        pieces = [piece for laid in rolls.table.dice.dice for piece in laid.pieces]
        return [[piece.motion.pose(piece, step / 10).spot for piece in pieces] for step in range(11)]

    type_roll(rolls, "8d6")
    click(rolls.toolbar.roll)
    first = flight()
    assert first[0] != first[-1]
    assert all(math.dist(a[:2], b[:2]) > 1.9 * a.radius for a, b in itertools.combinations(first[-1], 2))
    until(lambda: rolls.session.snapshot.trials == 1 and not rolls.table.busy, rolls.table)
    rolls.plots.distribution.example_wanted.emit(0)
    assert flight() == first


def test_rerolled_dice_end_on_their_new_faces(rolls):
    type_roll(rolls, "12d6ro<=3!")
    thrown = roll(rolls)
    assert any(die.replaced for die in thrown.dice) and any(die.extra for die in thrown.dice)
    assert faces_up(rolls) == [str(die.face) for die in thrown.dice]


def test_six_repeats_give_six_results_on_the_table_and_in_the_history(rolls):
    type_roll(rolls, "6x 4d6kh3")
    roll(rolls)
    faces = list(map(int, faces_up(rolls)))
    totals = [str(sum(sorted(faces[first : first + 4])[1:])) for first in range(0, 24, 4)]
    assert [placed.tray.caption for placed in rolls.table.dice.placed] == totals
    assert rolls.table.result == rows(rolls.history.data_table)[0][2] == ", ".join(totals)


def test_a_long_line_of_the_history_wraps_and_a_short_one_does_not(rolls):
    for text in ("6x 4d6kh3", "d4"):
        type_into(rolls.box, text)
    table = rolls.history.data_table
    assert table.row_height == table.rowHeight(0) < table.rowHeight(1)
    assert table.rowHeight(1) >= table.sizeHintForRow(1) and not table.horizontalScrollBar().maximum()


def test_own_faces_sorted_dice_and_only_the_branch_taken_are_thrown(rolls):
    type_roll(rolls, "6d{10,20,30,40}sd")
    assert roll(rolls).total == sum(faces := list(map(int, faces_up(rolls))))
    assert faces == sorted(faces, reverse=True) and set(faces) <= {10, 20, 30, 40}
    type_roll(rolls, "if(d20>=11, 3d6, d8)")
    branches = set()
    for _ in range(8):
        roll(rolls)
        check, *damage = faces_up(rolls)
        branches.add((int(check) >= 11, len(damage)))
    assert branches == {(True, 3), (False, 1)}


def test_a_run_ends_on_a_wall_of_its_last_rolls(window, rolls):
    show_odds(rolls)
    type_roll(rolls, "3d6")
    add(window)
    wall = rolls.table.wall
    until(lambda: wall.trials)
    assert wall.trials[-1].number == 999
    expected = [str(replay(rolls.session.experiment, 1, trial.number).total) for trial in wall.trials]
    assert [cell.result for cell in wall.cells] == expected


def test_the_switches_keep_the_bonus(rolls):
    type_roll(rolls, "d20+5")
    press(rolls.switch_bar, "Advantage")
    assert (rolls.table.title, exact_mean(rolls)) == ("d20+5 with advantage", pytest.approx(18.825))
    press(rolls.switch_bar, "Disadvantage")
    assert [key.text() for key in rolls.switch_bar.buttons.values() if key.isChecked()] == ["Disadvantage"]
    assert exact_mean(rolls) == pytest.approx(12.175)
    type_roll(rolls, "2d6+4")
    press(rolls.switch_bar, "Critical")
    assert exact_mean(rolls) == 18 and len(roll(rolls).dice) == 4
    assert "Disadvantage is not used" in rolls.table.accessibleDescription()


def test_a_switch_is_off_again_for_the_next_roll_of_the_same_dice(rolls):
    type_roll(rolls, "2d6+4")
    press(rolls.switch_bar, "Critical")
    assert [len(roll(rolls).dice) for _ in range(2)] == [4, 2]


def test_bane_has_a_switch_while_it_is_on(rolls):
    type_roll(rolls, "d20+5")
    use_menu(rolls.dice_bar.more, "Bane")
    assert exact_mean(rolls) == 13
    press(rolls.switch_bar, "Bane")
    assert exact_mean(rolls) == 15.5


def test_each_type_of_damage_has_its_own_colour_and_total_on_a_critical_too(rolls):
    type_roll(rolls, "2d6 fire + 2d6 cold")
    press(rolls.switch_bar, "Critical")
    roll(rolls)
    colours, faces = [piece.colour for piece in rolls.table.dice.pieces], list(map(int, faces_up(rolls)))
    assert [
        len({laid.pieces[0].colour for laid in half}) for half in (rolls.table.dice.dice[:4], rolls.table.dice.dice[4:])
    ] == [1, 1]
    assert len(set(colours)) == 2
    captions = [placed.tray.caption for placed in rolls.table.dice.placed]
    assert captions == [f"4d6: {sum(faces[:4])} fire", f"4d6: {sum(faces[4:])} cold"]


def test_a_lesson_locks_the_comparison_until_it_is_explored(window):
    lessons.start(window.pages, next(lesson for lesson in puzzles() if lesson.title == "Nested advantage"))
    compared = window.pages.mode.compared
    assert not compared.keep.isVisible() and not compared.alone.isVisible()
    assert [len(row) for row in rows(compared.data_table)] == [4] * 3
    for name in ("Reveal", "Explore"):
        until(lambda: name in [control.accessibleName() for control in controls(window)])  # noqa: B023
        press(window, name)
    assert compared.keep.isVisible() and [row[-1] for row in rows(compared.data_table)] == ["×"] * 3


def test_a_roll_with_until_in_it_offers_to_open_as_a_puzzle(window, rolls):
    type_roll(rolls, "2d8 until two sixes")
    press(rolls.message, "Open in Roll until")
    assert (window.pages.name, window.pages.mode.state.draft.roll, rolls.box.text()) == ("Roll until", "2d8", "d20")


def test_only_this_leaves_the_dice_and_the_counts_as_they_are(window, rolls):
    show_odds(rolls)
    thrown = roll(rolls)
    click(rolls.compared.alone)
    assert len(rows(rolls.compared.data_table)) == 1
    assert rolls.table.thrown is thrown and rolls.session.snapshot.trials == 1
    keys(window, "Ctrl+Z")
    assert len(rows(rolls.compared.data_table)) == 3


def test_by_hand_the_table_says_that_a_typed_seed_makes_rolls_repeat(window, rolls):
    show_odds(rolls)
    type_into(window.pages.run_bar.seed, "4242424242")
    click(rolls.toolbar.odds)
    assert "seed 4242424242" in rolls.state.prompt
    show_odds(rolls)
    click(window.pages.run_bar.reseed)
    click(rolls.toolbar.odds)
    assert rolls.state.prompt == "Press Roll, or Space."


def test_a_yes_or_no_roll_shows_its_chance(window, rolls):
    show_odds(rolls)
    type_roll(rolls, "d20+5 vs DC 15")
    thrown = roll(rolls)
    assert rolls.table.result == ("Success" if thrown.dice[0].face >= 10 else "Failure")
    add(window)
    chance = rolls.plots.outcomes
    assert chance.isVisible() and not rolls.plots.distribution.isVisible()
    assert [(bar.name, bar.exact) for bar in chance.data.outcomes] == [
        ("Success", 0.55),
        ("Failure", pytest.approx(0.45)),
    ]
    assert chance.data.outcomes[0].simulated == rolls.session.snapshot.tallies[0].mean
    click(rolls.compared.keep)
    press(rolls.switch_bar, "Advantage")
    until(lambda: rolls.compared.footnote.text().endswith("succeeds most often: 79.8% of the time."))


def test_typing_shows_a_reading_a_notice_or_a_marked_error_and_keeps_the_last_result(window, rolls):
    show_odds(rolls)
    keys(window, "Ctrl+L")
    assert rolls.box.hasFocus()
    type_roll(rolls, "2d6ro<2")
    assert "rerolling less than 2 once" in rolls.table.reading and "Roll20" in rolls.message.words.text()
    add(window)
    type_roll(rolls, "2d6 + d0")
    assert rolls.box.place == (7, 8) and "sides" in rolls.message.words.text()
    tiles = rolls.plots.tiles
    assert tiles.exact.caption.text() == "Exact: 47/6" and tiles.trials.figure.text() == "1,000"


def test_tab_completes_a_word_and_enter_still_rolls_what_was_typed(rolls):
    type_into(rolls.box, "4d6 drop low", enter=False)
    assert rolls.box.choices.isVisible()
    QTest.keyClick(rolls.box.choices, Qt.Key.Key_Tab)
    assert rolls.box.text() == "4d6 drop lowest" and not rolls.box.choices.isVisible()
    type_into(rolls.box, "d20 adv", enter=False)
    thrown = thrown_by(rolls, lambda: QTest.keyClick(rolls.box.choices, Qt.Key.Key_Return))
    assert rolls.box.text() == "d20 adv" and len(thrown.dice) == 2


def test_the_arrow_keys_pick_a_saved_name(rolls):
    rolls.state.saved.save(Roll("1d8+3"), "Warhammer")
    type_into(rolls.box, "war", enter=False)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(rolls.box.choices, key)
    until(lambda: rolls.table.title == "Warhammer")
    assert (rolls.box.text(), exact_mean(rolls)) == ("Warhammer", 7.5)


def test_the_card_fits_the_window_and_its_examples_can_be_clicked(window, rolls):
    press(rolls.toolbar, "What you can type")
    card, example = QApplication.activePopupWidget(), "if(d20>=11, 2d6, 0)"
    assert window.geometry().contains(card.geometry())
    buttons = card.findChildren(QPushButton)
    until(lambda: all(button.visibleRegion().boundingRect() == button.rect() for button in buttons))
    thrown_by(rolls, lambda: press(card, example))
    assert rolls.box.text() == example and not QApplication.activePopupWidget()


def test_a_pasted_action_can_be_opened_as_a_turn(window, rolls):
    before = rolls.box.text()
    QGuiApplication.clipboard().setText(ACTION)
    keys(window, "Ctrl+L", "Ctrl+V")
    until(rolls.message.isVisible)
    press(rolls.message, "Open as a turn")
    dialog = window.findChildren(PasteDialog)[-1]
    type_into(dialog.name, "Wolf", enter=False)
    press(dialog, "Add as a build")
    assert window.pages.name == "Turn" and "2d4" in window.pages.mode.caption()
    assert rolls.box.text() == before


def test_odds_out_of_reach_are_said_to_be_and_still_simulated(window, rolls):
    show_odds(rolls)
    type_roll(rolls, "3d6!6!5!4kh2")
    add(window)
    tiles = rolls.plots.tiles
    assert tiles.exact.figure.text() == "Out of reach" and "out of reach" in rolls.message.words.text()
    assert 2 < float(tiles.simulated.figure.text()) < 12


def test_buttons_build_a_roll_that_can_be_compared_and_removed(window, rolls):
    show_odds(rolls)
    for text in ("Clear", "d6", "d6", "+1"):
        click(rolls.dice_bar.buttons[text])
    assert rolls.box.text() == "2d6+1" and faces_up(rolls) == ["6", "6"]
    click(rolls.compared.keep)
    type_roll(rolls, "d12")
    add(window)
    click_plot(rolls.plots.distribution.chart, 10)
    table = rolls.compared.data_table
    assert rolls.state.target == 10 and [row[3] for row in rows(table)] == ["27.8%", "25.0%"]
    press(rolls.compared, "Spread")
    assert rows(table)[0][1::3] == ["2.415", "3–13"]
    press(rolls.compared, "Head to head")
    assert [row[:3] for row in rows(table)] == [["2d6+1", "33.6%", "8.1%"], ["d12", "–", "–"]]
    press(rolls.compared, "Averages")
    click_cell(table, 0, 4)
    assert [row[0] for row in rows(table)] == ["d12"] and rolls.session.snapshot.trials == 1000


def test_a_click_in_the_history_rolls_that_entry_again_as_it_was(rolls):
    type_roll(rolls, "2d6+4")
    press(rolls.switch_bar, "Critical")
    roll(rolls)
    type_roll(rolls, "d4")
    roll(rolls)
    table = rolls.history.data_table
    assert len(thrown_by(rolls, lambda: click_cell(table, 1, 0)).dice) == 4
    assert [row[0] for row in rows(table)] == ["2d6+4 as a critical", "d4", "2d6+4 as a critical"]
    rolls.history.menu.aboutToShow.emit()
    menu_item(rolls.history.menu, "Clear the history")
    assert rows(table) == []


def test_rolling_leaves_alone_a_plot_that_fills_the_window(window, rolls):
    show_odds(rolls)
    rolls.plots.distribution.filler.fill()
    roll(rolls)
    assert not rolls.plots.convergence.isVisible()
    keys(window, "Esc")
    assert rolls.plots.convergence.isVisible()


def test_a_label_shows_as_typed_everywhere(window, rolls):
    click(show_odds(rolls).compared.keep)
    type_roll(rolls, "d30 # <b>x</b>")
    click(rolls.toolbar.odds)
    roll(rolls)
    show_odds(rolls)
    until(lambda: "<b>x</b> for " in rolls.compared.footnote.text())
    in_tables = [rows(rolls.compared.data_table)[3][0], rows(rolls.history.data_table)[0][0]]
    assert [rolls.table.title, *in_tables] == ["<b>x</b>"] * 3
    assert "&lt;b&gt;x" in rolls.compared.data_table.model().index(3, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_on_a_small_screen_the_comparison_folds_and_opens_full_size(window, rolls):
    show_odds(rolls)
    window.resize(944, 456)
    until(lambda: rolls.compared.folded)
    assert window.height() == 456
    press(rolls, "Show Compared")
    assert rolls.compared.data_table.isVisible() and not rolls.table.isVisible()
    keys(window, "Esc")
    assert rolls.compared.folded and rolls.table.isVisible()


def test_a_finished_roll_flies_to_its_bar(rolls, monkeypatch):
    show_odds(rolls)
    flights = []
    monkeypatch.setattr(rolls.plots.distribution, "fly", lambda *flight: flights.append(flight))
    thrown = roll(rolls)
    ((number, total, origin),) = flights
    assert (number, total) == (0, thrown.total) and rolls.table.rect().contains(rolls.table.mapFromGlobal(origin))


@pytest.mark.parametrize("by_key", [False, True])
def test_loose_words_give_no_figure_until_one_click_or_key_makes_them_the_name(rolls, by_key):
    show_odds(rolls)
    before = rolls.state.current
    type_into(rolls.box, "d20+5 Stealth")
    assert (rolls.state.current, rolls.box.place, rolls.state.history.entries) == (before, (6, 13), [])
    assert not rolls.plots.isVisible()
    if by_key:
        QTest.keyClick(rolls.box, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    else:
        press(rolls.message, "Use as the name")
    assert (rolls.box.text(), rolls.state.current.label, exact_mean(rolls)) == ("d20+5 # Stealth", "Stealth", 15.5)
    assert rolls.plots.isVisible()


@pytest.mark.parametrize(("text", "other", "mean"), [("1d6r1", "1d6rr1", 4), ("d66", "d{1..66}", 33.5)])
def test_the_other_reading_is_one_click_away(rolls, text, other, mean):
    type_into(rolls.box, text)
    press(rolls.message, f"Use {other}")
    assert (rolls.box.text(), exact_mean(rolls)) == (other, mean)


def test_a_roll_is_counted_and_in_the_history_even_if_its_dice_never_land(window, rolls):
    type_into(rolls.box, "2d6")
    type_into(rolls.box, "d12")
    click(rolls.toolbar.roll)
    until(lambda: rolls.session.snapshot.trials == 2)
    keys(window, "Ctrl+1")
    history = rolls.state.history.entries
    assert [past.text for past in history] == ["d12", "d12", "2d6"]
    assert rolls.session.snapshot.tallies[0].total == history[0].total + history[1].total


def test_a_check_rolled_by_hand_says_its_chance(rolls):
    thrown_by(rolls, lambda: type_into(rolls.box, "d20+5 vs DC 15"))
    until(lambda: rolls.table.details.endswith("55.0% of rolls succeed"))


def test_death_saves_open_from_the_more_menu(window, rolls):
    use_menu(rolls.dice_bar.more, "The odds of death saves")
    assert window.pages.modes["Death saves"].isVisible()
