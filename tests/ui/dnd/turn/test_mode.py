"""The Turn page and the death saves, through real clicks and keys."""

import shutil
from fractions import Fraction

import pytest
from places import FIXTURES
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QScrollArea
from rolls_page import controls, left_on
from user import add, click, click_plot, keys, menu_item, pick, press, rows, type_into, until, use_menu

from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.engine.experiment import Together
from tenzi_gui.engine.runner import run
from tenzi_gui.files import runs
from tenzi_gui.ui.dnd.pasting import PasteDialog

SAMPLES = FIXTURES / "format-1"
HORN = (
    "Horn. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage, "
    "or 8 (1d10 + 3) piercing damage after a run-up."
)


@pytest.fixture
def window(launch):
    return left_on("Turn", launch)


@pytest.fixture
def page(window):
    """The page as it first opens, but with the rogue chosen."""
    page = window.pages.show_mode("Turn")
    until(lambda: rows(page.builds.data_table))
    click_cell(page, 1, 0)
    until(lambda: page.session.snapshot.trials == 1 and page.table.trial and page.table.finished, page.table)
    return page


def click_cell(page, row, column, panel=None):
    table = (panel or page.builds).data_table
    place = table.visualRect(table.model().index(row, column % table.model().columnCount())).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)


def name_it(window, name):
    dialog = next(child for child in window.findChildren(QInputDialog) if child.isVisible())
    dialog.setTextValue(name)
    dialog.accept()


def exact_damage(page):
    until(lambda: page.runs.exact_damage(page.runs.lineup.focus))
    return page.runs.exact_damage(page.runs.lineup.focus)


def lines(page):
    return [row.as_line() for row in page.runs.lineup.current.rows]


def card():
    until(QApplication.activePopupWidget)
    return QApplication.activePopupWidget()


def open_row(page, index):
    click_cell(page, index, 0, page.rows)
    return card()


def close_card(window):
    card().close()
    window.activateWindow()
    until(window.isActiveWindow)


def paste(window, text):
    QApplication.clipboard().setText(text)
    keys(window, "Ctrl+V")


def rolled(page, trials):
    until(lambda: page.session.snapshot.trials == trials and page.table.finished, page.table)
    return page.table.trial.story


def test_it_opens_with_dice_and_a_verdict_and_many_turns_fill_the_wall_and_the_curves(window, page):
    assert page.table.done and len(controls(window)) <= 25
    until(lambda: "AC" in page.builds.footnote.text() and "rounds" in rows(page.builds.data_table)[1][3])
    assert page.builds.footnote.text() == "Rogue does more damage against AC 10 to 16; Fighter overtakes at AC 17."
    assert [row[:2] + row[3:4] for row in rows(page.builds.data_table)] == [
        ["Fighter", "17.80", "3.06 rounds"],
        ["Rogue", "18.05", "3.10 rounds"],
    ]
    assert [row[4] for row in rows(page.builds.data_table)] == ["0%", "12.2%"]

    add(window)
    until(lambda: any(trial.number == 1000 for trial in page.table.wall.trials))
    trials = page.table.wall.trials
    assert [trial.number for trial in trials] == list(range(1001 - len(trials), 1001))
    until(lambda: page.runs.turns_at_each_ac and all(page.runs.simulated_curves.values))
    assert page.runs.simulated_curves.values[1] == pytest.approx(page.runs.exact_curves.values[1], abs=1.5)


def test_enter_rolls_what_was_typed_and_the_table_shows_the_turn_that_was_counted(window, page):
    type_into(open_row(page, 1).boxes["damage"], "1d6+100 slashing")
    story = rolled(page, 1)
    assert lines(page)[1] == "+7 to hit, 1d6+100 slashing"
    assert page.session.snapshot.tally("2/damage").by_value() == {story.total: 1}
    assert page.table.headline == f"{story.total} damage"
    assert all(name in page.table.accessibleDescription() for name in ("Shortsword", "Scimitar"))
    page.table.setFocus()
    keys(window, "Return")
    assert rolled(page, 2).total + story.total == page.session.snapshot.tally("2/damage").total


def test_refused_text_is_marked_with_its_reason_and_changes_nothing(window, page):
    before, box = page.session.snapshot, open_row(page, 1).boxes["damage"]
    type_into(box, "1d6+")
    assert box.property("invalid") and card().problem.text().startswith("Line 2 (Scimitar). The damage")
    type_into(box, "1d8 rusty")
    assert "1d8 # rusty" in card().problem.text()
    close_card(window)
    assert page.session.snapshot is before and not page.table.busy and "not changed" in window.toast.words.text()
    assert lines(page)[1] == "+7 to hit, 1d6 slashing"


def test_a_typed_d20_is_not_rolled_twice_and_an_attack_needs_no_ac(page):
    type_into(open_row(page, 0).boxes["bonus"], "1d20+7")
    assert exact_damage(page).mean == Fraction(28877, 1600)
    assert "rolled already" in page.message.text()

    type_into(page.toolbar.ac, "")
    captions = [swing.caption for swing in rolled(page, 1).swings]
    assert any(caption.endswith("to hit") for caption in captions)
    assert page.table.headline.startswith("up to ") and "AC is secret" in page.message.text()


def test_options_are_set_on_a_card_that_explains_them(window, page):
    window.resize(1024, 700)
    click_cell(page, 0, 0)
    open_row(page, 0)
    scroller = card().findChild(QScrollArea)
    assert scroller.viewport().rect().contains(scroller.widget().rect())
    press(card(), "Savage Attacker")
    graze = card().boxes["graze"]
    assert "on a miss" in graze.accessibleDescription()
    type_into(graze, "0", enter=False)
    close_card(window)
    assert rows(page.rows.data_table) == [["Greatsword: 2x +7 to hit, 2d6+4 slashing, savage"]]
    assert exact_damage(page).mean == Fraction(101036689, 6220800)


def test_rows_are_added_moved_and_removed_with_undo(window, page):
    before = lines(page)
    use_menu(page.rows.add, "A saving throw")
    type_into(card().boxes["dc"], "13", enter=False)
    press(card(), "Move up")
    assert lines(page) == [*before[:2], "DC 13 save, 8d6 fire, half", before[2]]
    trigger = open_row(page, 3).trigger
    trigger.setFocus()
    QTest.keyClick(trigger, Qt.Key.Key_Down)
    close_card(window)
    click_cell(page, 0, -1, page.rows)
    assert lines(page) == [before[1], "DC 13 save, 8d6 fire, half", "first crit 3d6"]
    window.context.undo.undo()
    assert rows(page.rows.data_table)[0][0].startswith("Shortsword: ")

    page.rows.data_table.setFocus()
    keys(window, "Ctrl+Home", "Return")
    reached = []
    for _ in range(3):
        QTest.keyClick(card().focusWidget(), Qt.Key.Key_Tab)
        reached.append(card().focusWidget().accessibleName())
    assert reached == ["Critical from", "Graze", "Advantage"]
    close_card(window)


def test_one_target_serves_every_build_and_hit_points_do_not_restart_the_turns(window, page):
    add(window)
    type_into(page.toolbar.hp, "60", enter=False)
    keys(window, "Tab")
    assert page.session.snapshot.trials == 1001
    assert page.builds.columns()[3].heading == "Drops 60 HP in"
    use_menu(page.toolbar.defences, "Resists", "Slashing")
    click_plot(page.armour.chart, 20)
    assert page.toolbar.ac.text() == "20"
    assert {(build.target.ac, *build.target.resistant) for build in page.session.experiment.parts} == {(20, "slashing")}


def test_pasted_lines_fill_rows_at_once(window, page):
    type_into(open_row(page, 1).boxes["damage"], "Horn: +6 to hit, 1d8+3 piercing")
    assert rows(page.rows.data_table)[1][0] == "Horn: +6 to hit, 1d8+3 piercing"
    page.table.setFocus()
    paste(window, "first crit 2d8 radiant")
    assert len(lines(page)) == 4


def test_a_pasted_monster_becomes_a_build_of_its_own_or_the_target(window, page):
    mule = f"Kettle Mule\nArmor Class 14\nHit Points 52 (7d10 + 14)\nDamage Resistances fire\nActions\n{HORN}"
    before = page.runs.lineup.current
    page.table.setFocus()
    paste(window, mule)
    press(window.findChildren(PasteDialog)[-1], "Add as a build")
    assert page.runs.lineup.names == ["Fighter", "Rogue", "Kettle Mule"] and page.runs.lineup.kept[1] == before
    assert lines(page) == ["+6 to hit, 1d8+3 piercing"]
    use_menu(page.builds.add, "The monster on the clipboard")
    press(window.findChildren(PasteDialog)[-1], "Use as the target")
    target = page.runs.lineup.target
    assert (target.ac, target.hp, target.resistant) == (14, 52, ("fire",))


def test_removing_a_build_keeps_the_counts_of_the_others_until_the_run_starts_again(window, page):
    use_menu(page.builds.add, "A copy")
    add(window)
    counted = [series.tally.by_value() for series in page.runs.series()]
    click_cell(page, 0, -1)
    assert [series.tally.by_value() for series in page.runs.series()] == counted[1:]
    assert (page.runs.lineup.names, page.table.title) == (["Rogue", "Rogue 2"], "Rogue 2")
    page.session.reset()
    until(lambda: len(page.session.experiment.parts) == 2)
    window.context.undo.undo()
    assert [series.tally.by_value() for series in page.runs.series()] == counted


def test_a_narrow_list_of_builds_still_exports_the_chance_of_no_damage(page):
    page.builds.setFixedWidth(300)
    assert "No damage" not in [column.heading for column in page.builds.columns()]
    until(lambda: "rounds" in rows(page.builds.data_table)[1][3])
    page.builds.menu.aboutToShow.emit()
    menu_item(page.builds.menu, "Copy table")
    headings, _, rogue = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert float(rogue[headings.index("No damage")]) == pytest.approx(0.35**2)


def test_four_builds_and_their_options_show_whole_and_nothing_moves_when_the_verdict_comes(window, page):
    window.resize(1024, 700)
    for name in ("Monk", "Barbarian"):
        use_menu(page.builds.add, name)
    table, turn = page.builds.data_table, page.rows.data_table

    def places():
        QApplication.processEvents()
        return [widget.mapTo(window, widget.rect().topLeft()) for widget in (table, turn)]

    until(lambda: places() == places())
    before = places()
    until(page.builds.footnote.text)
    assert places() == before
    assert table.visualRect(table.model().index(3, 0)).bottom() < table.viewport().height()
    assert turn.sizeHintForColumn(0) <= turn.columnWidth(0)
    click_cell(page, 1, 0)
    assert len(rows(turn)) == 3
    assert places()[0] == before[0]


def test_fights_are_played_saved_and_opened_and_the_turns_are_kept_meanwhile(window, page, tmp_path):
    add(window)
    pick(page.plots.measure, "Rounds")
    page.table.setFocus()
    while not (page.table.trial and page.table.finished):
        assert page.table.round < 20
        played = page.table.round
        keys(window, "Space")
        until(lambda: page.table.round > played and not page.table.busy, page.table)  # noqa: B023
    fight = rolled(page, 1)
    assert page.table.round == fight.rounds and page.table.headline.startswith(f"Dropped in {fight.rounds} round")
    add(window)
    assert page.session.snapshot.tally("2/rounds").mean == pytest.approx(3.1, abs=0.15)
    pick(page.plots.measure, "Damage")
    assert page.session.snapshot.tally("2/damage").trials == 1001

    pick(page.plots.measure, "Rounds")
    runs.save(tmp_path / "fights.tenzi", page.session.snapshot)
    pick(page.plots.measure, "Damage")
    type_into(page.toolbar.hp, "7")
    window.pages.open_run(runs.load(tmp_path / "fights.tenzi"))
    assert (page.toolbar.hp.text(), page.session.snapshot.tally("1/rounds").trials) == ("45", 1001)


def test_a_harmless_build_never_drops_the_target_and_the_others_fight_on(window, page):
    page.paste("+7 to hit, 0")
    pick(page.plots.measure, "Rounds")
    add(window)
    assert "never drops the target" in page.message.text()
    assert "never" in rows(page.builds.data_table)[2]
    assert len(page.session.experiment.parts) == 2


def test_a_saved_build_comes_back_under_a_name_of_its_own_after_a_restart(window, launch, page):
    for name in ("VESNA & CO", "Vesna & co"):
        page.rows.menu.aboutToShow.emit()
        menu_item(page.rows.menu, "Save this build")
        name_it(window, name)
    assert [entry.name for entry in page.editor.saved.entries] == ["Vesna & co"]
    use_menu(page.builds.add, "Wizard")
    window.close()
    page = launch().pages.show_mode("Turn")
    use_menu(page.builds.add, "Vesna")
    assert page.runs.lineup.names == ["Fighter", "Vesna & co", "Wizard", "Vesna & co 2"]
    use_menu(page.builds.add, "Remove a saved build", "Vesna")
    assert not page.context.library.saved_setups()


def test_an_old_run_opens_whole_with_its_own_acs_and_opening_can_be_undone(window, page):
    old = run(
        Together((Turn((Row(times=2),), Target(15), "", True), Turn((Row(),), Target(18), "Smite", True))), 3, 500
    )
    restore = window.pages.open_run(old)
    assert "a target of their own" in page.message.text() and rows(page.builds.data_table)[1][0] == "Smite (AC 18)"
    add(window)
    assert page.session.snapshot.tallies[3].by_value() == run(old.experiment, 3, 1500).tallies[3].by_value()
    click(page.builds.one_target)
    assert {build.target.ac for build in page.session.experiment.parts} == {15} and not page.message.isVisible()
    restore()
    assert (page.runs.lineup.names, page.session.snapshot.trials) == (["Fighter", "Rogue"], 1)


def test_a_fight_counted_under_the_old_vex_says_so_and_is_neither_added_to_nor_set_beside_the_odds(window, page):
    window.pages.open_run(runs.load(FIXTURES / "format-2" / "fight.tenzi"))
    until(lambda: not page.session.exact.pending)
    page.session.add(1000)
    page.session.resume()
    page.step()
    (series,) = page.runs.series()
    assert (series.tally.by_value(), series.exact, page.session.run.moving) == ({1: 2, 2: 9, 3: 1}, None, False)
    assert "rule for Vex" in page.message.text() and rows(page.builds.data_table)[0][1:4] == ["–", "–", "1.92"]
    page.session.reset()
    add(window)
    assert page.session.snapshot.trials == 1000 and page.runs.series()[0].exact and "Vex" not in page.message.text()


def test_the_released_sample_run_and_builds_open(home, launch):
    shutil.copytree(SAMPLES, home)
    window, sample = launch(), runs.load(SAMPLES / "attacks.tenzi")
    page = window.pages.show_mode("Turn")
    assert [row.damage for row in page.editor.rows] == ["2d6+4", "2d8"]
    window.pages.open_run(sample)
    assert page.session.snapshot.trials == sample.trials
    use_menu(page.builds.add, "Smite")
    assert page.runs.lineup.current.label == "Smite"
