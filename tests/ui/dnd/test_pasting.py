"""The dialog for a pasted monster. The monsters are invented."""

import pytest
from PySide6.QtWidgets import QLabel, QWidget

from tenzi_gui.dnd.reading.lines import read_paste
from tenzi_gui.dnd.target import Target
from tenzi_gui.ui.dnd.pasting import PasteDialog
from tests.user import press, type_into

HORN = "Horn. Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage. The mule has Advantage."
BRAY = "Bray. Wisdom Saving Throw: DC 11, one creature. Failure: 7 (2d6) Thunder damage."
MULE = f"Kettle Mule\nAC 14\nHP 52 (7d10 + 14)\nResistances Fire\nActions\n{HORN}\n{BRAY}"


@pytest.fixture
def paste(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)

    def opened(text):
        builds, targets = [], []
        dialog = PasteDialog(parent, read_paste(text), Target(save="+5"), builds.append, targets.append)
        dialog.open()
        return dialog, builds, targets

    return opened


def test_an_action_is_shown_with_its_unused_words_and_waits_for_a_name(paste):
    dialog, builds, _ = paste(HORN)
    shown = [words.text() for words in dialog.findChildren(QLabel)]
    assert "× Horn: +6 to hit, 1d8+3 piercing" in shown and "“The mule has Advantage” (Horn)" in shown
    press(dialog, "Add as a build")
    assert not builds and dialog.problem.text() == "Give the monster a name."
    type_into(dialog.name, "Mule")
    assert [(build.name, len(build.rows)) for build in builds] == [("Mule", 1)]


def test_a_monster_with_a_choice_of_actions_is_added_under_its_own_name_once_they_are_chosen(paste):
    dialog, builds, targets = paste(MULE)
    press(dialog, "Add as a build")
    assert not builds and "how often" in dialog.problem.text()
    type_into(dialog.times[1], "2", enter=False)
    press(dialog, "Add as a build")
    (build,) = builds
    assert (build.name, [row.as_line() for row in build.rows]) == ("Kettle Mule", ["2x DC 11 save, 2d6 thunder"])
    assert not targets


def test_a_stat_block_can_become_the_target_which_keeps_its_save_bonus(paste):
    dialog, builds, targets = paste(MULE)
    press(dialog, "Use as the target")
    assert (builds, targets, targets[0].hp) == ([], [Target(14, save="+5", resistant=("fire",))], 52)
