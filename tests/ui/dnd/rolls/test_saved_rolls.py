"""The buttons of saved rolls."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog
from rolls_page import exact_mean, show_rolls, thrown_by
from user import click, keys, menu_item, press, type_into, until, use_menu

from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.rolls.roll import Roll


@pytest.fixture
def rolls(window):
    return show_rolls(window)


def save(rolls, **texts):
    for name, text in texts.items():
        rolls.state.saved.save(Roll(text), name)


def names(rolls):
    return [button.text() for button in rolls.saved_bar.buttons if button.isVisible()]


def answer(window, text):
    dialog = next(dialog for dialog in window.findChildren(QInputDialog) if dialog.isVisible())
    dialog.setTextValue(text)
    dialog.accept()
    window.activateWindow()
    until(window.isActiveWindow)


def test_a_ready_made_roll_can_be_saved_and_then_one_click_throws_it(window, rolls):
    use_menu(rolls.saved_bar.more, "Ability score")
    assert exact_mean(rolls) == pytest.approx(15869 / 1296)
    press(rolls, "Save this roll")
    answer(window, "Stats & more")
    click(rolls.dice_bar.buttons["Clear"])
    thrown = thrown_by(rolls, lambda: press(rolls, "Roll Stats & more"))
    assert (rolls.table.title, rolls.box.text(), len(thrown.dice)) == ("Stats & more", "4d6dl1", 4)


def test_a_switch_that_is_on_is_used_by_the_saved_rolls_that_it_suits(rolls):
    save(rolls, Attack="d20+7", Damage="1d8+4")
    press(rolls.toolbar, "Advantage")
    attack = thrown_by(rolls, lambda: press(rolls, "Roll Attack"))
    assert len(attack.dice) == 2 and attack.total == max(die.face for die in attack.dice) + 7
    assert len(thrown_by(rolls, lambda: press(rolls, "Roll Damage")).dice) == 1


def test_keys_rename_move_and_remove_a_saved_roll_and_undo_brings_it_back(window, rolls):
    save(rolls, A="d4", B="d6", C="d8")
    rolls.saved_bar.buttons[0].setFocus()
    keys(window, "Ctrl+Right", "Ctrl+Right", "F2")
    answer(window, "Dagger")
    assert names(rolls) == ["B", "C", "Dagger"]
    rolls.saved_bar.buttons[1].setFocus()
    keys(window, "Del")
    assert names(rolls) == ["B", "Dagger"]
    keys(window, "Ctrl+Z")
    assert names(rolls) == ["B", "C", "Dagger"]


def test_both_menus_change_a_saved_roll(rolls):
    save(rolls, A="d4", B="d6", C="d8")
    use_menu(rolls.saved_bar.more, "Change a saved roll", "C", "Move earlier")
    assert names(rolls) == ["A", "C", "B"]
    right_click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint())
    QApplication.sendEvent(rolls.saved_bar.buttons[0], right_click)
    menu_item(rolls.saved_bar.entry_menu, "Remove")
    rolls.saved_bar.entry_menu.close()
    assert names(rolls) == ["C", "B"]


def test_dragging_a_saved_roll_moves_it_and_does_not_throw_it(rolls):
    save(rolls, Attack="d20", Damage="d6", Heal="d8")
    first, _, last = rolls.saved_bar.buttons
    before = rolls.box.text()
    QTest.mousePress(first, Qt.MouseButton.LeftButton)
    QTest.mouseMove(first, first.mapFromParent(last.geometry().center()))
    QTest.mouseRelease(first, Qt.MouseButton.LeftButton)
    assert names(rolls) == ["Damage", "Heal", "Attack"] and rolls.box.text() == before


def test_rolls_that_do_not_fit_are_in_the_menu(rolls):
    save(rolls, **{f"Spell {number}.": f"{number}d6" for number in range(1, 41)})
    bar = rolls.saved_bar
    shown = [button.geometry() for button in bar.buttons if button.isVisible()]
    assert 5 < len(shown) < 40 and all(bar.rect().contains(place) for place in shown)
    assert not any(place.intersects(bar.save.geometry()) for place in shown)
    assert len(thrown_by(rolls, lambda: use_menu(bar.more, "Spell 40.")).dice) == 40


def test_a_refused_entry_is_marked_gives_its_reason_and_can_be_removed(window):
    entries = [SavedSetup({"kind": "roll", "text": "2d0", "name": "Odd"}), SavedSetup.of(Roll("d6", "Fine"))]
    window.context.library.edit_saved(lambda _: entries)
    rolls = show_rolls(window)
    assert names(rolls) == ["⚠ Odd", "Fine"] and "sides" in rolls.saved_bar.buttons[0].toolTip()
    press(rolls, "Roll Odd")
    assert rolls.message.words.text().startswith("“Odd” cannot be rolled.") and "sides" in rolls.message.words.text()
    press(rolls, "Remove this saved roll")
    assert names(rolls) == ["Fine"] and not rolls.message.isVisible()


def test_tab_reaches_the_saved_rolls_in_order_between_the_table_and_the_plots(window, rolls):
    save(rolls, A="d4", B="d6")
    keys(window, "Ctrl+1", "Ctrl+2")
    QApplication.processEvents()
    save(rolls, C="d8")
    rolls.compared.alone.setFocus()
    reached = []
    for _ in range(7):
        keys(window, "Tab")
        reached.append(window.focusWidget())
    bar = rolls.saved_bar
    assert reached[1:6] == [bar.save, bar.more, *bar.buttons] and rolls.plots.isAncestorOf(reached[6])


def test_the_undo_key_brings_back_a_removed_roll_while_the_box_has_the_keyboard(window, rolls):
    save(rolls, A="d4")
    type_into(rolls.box, "2d6", enter=False)
    rolls.state.saved.remove(rolls.state.saved.entries[0])
    keys(window, "Ctrl+Z")
    assert (names(rolls), rolls.box.text()) == (["A"], "2d6")
