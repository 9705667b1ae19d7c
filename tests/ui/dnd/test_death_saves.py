"""The set-up of the Death saves page."""

from user import click, press, type_into

from tenzi_gui.dnd.death_saves import DeathSaves


def test_the_set_up_comes_back_after_a_restart(window, launch):
    page = window.pages.show_mode("Death saves")
    press(page.successes, "1")
    press(page.failures, "2")
    type_into(page.bonus, "1d4")
    click(page.advantage)
    window.close()
    page = launch().pages.show_mode("Death saves")
    assert page.session.experiment == DeathSaves(1, 2, "1d4", advantage=True)
    assert (page.successes.choice, page.failures.choice, page.bonus.text()) == ("1", "2", "1d4")
    assert page.advantage.isChecked() and page.table.score.split() == ["Successes", "●○○", "Failures", "●●○"]


def test_a_bonus_that_is_refused_stays_in_its_box_and_changes_nothing(window):
    page = window.pages.show_mode("Death saves")
    type_into(page.bonus, "1d")
    assert page.bonus.text() == "1d" and page.bonus.property("invalid")
    assert page.session.experiment == DeathSaves()


def test_a_bonus_still_being_typed_is_kept_along_with_the_next_click(window):
    page = window.pages.show_mode("Death saves")
    type_into(page.bonus, "+3", enter=False)
    click(page.advantage)
    assert page.session.experiment == DeathSaves(bonus="+3", advantage=True)
