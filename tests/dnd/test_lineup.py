import pytest

from tenzi_gui.dnd.attack import Attack, Save
from tenzi_gui.dnd.lineup import Lineup
from tenzi_gui.dnd.ready_made import ready_made
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.target import Target
from tenzi_gui.text.errors import InputError

OLD = (Attack(ac=15), Attack(ac=18), Save(bonus="5"))


def acs(lineup):
    return [lineup.faced_by(index).ac for index in range(len(lineup.builds))]


def test_no_two_builds_get_one_name():
    lineup = Lineup.of(OLD, 20)
    assert lineup.names[:2] == ["+7 for 2d6+4", "+7 for 2d6+4 2"]
    lineup = lineup.alone().renamed("Rogue")
    for _ in range(2):
        lineup = lineup.adding(lineup.current)
    assert lineup.names == ["Rogue", "Rogue 2", "Rogue 3"]
    assert lineup.renamed(" rogue ").names[2] == "rogue 3"


def test_an_added_turn_faces_the_one_target_and_an_old_build_keeps_its_own():
    lineup = Lineup((ready_made("Fighter", Target(12)),), Target(12)).adding(ready_made("Rogue", Target(20)))
    assert (acs(lineup), lineup.own_targets_notice()) == ([12, 12], "")
    lineup = lineup.adding(Attack(ac=18, name="Smite"))
    assert acs(lineup) == [12, 12, 18]
    assert lineup.own_targets_notice() == "“Smite” (AC 18) was saved with a target of its own, and keeps it."
    assert acs(lineup.with_rows([Row()])) == [12, 12, 18]
    assert acs(lineup.with_one_target()) == [12, 12, 12]


def test_only_what_is_changed_in_the_target_changes_for_old_builds():
    lineup = Lineup.of(OLD, 20)
    assert lineup.facing(Target(15, 99, "+5")).builds == OLD
    resisting = lineup.facing(Target(15, 20, "+5", resistant=("fire",)))
    assert acs(resisting)[:2] == [15, 18]
    assert all(build.plan.resistant == {"fire"} for build in resisting.builds)
    assert acs(lineup.facing(Target(16, 20, "+5"))) == [16, 16, 16]


def test_a_ninth_build_is_refused_and_removing_one_keeps_the_focus_on_its_build():
    lineup = Lineup.of(OLD[:1], 20)
    for _ in range(7):
        lineup = lineup.adding(ready_made("Monk", Target()))
    with pytest.raises(InputError, match="At most 8"):
        lineup.adding(lineup.current)
    assert lineup.focused(3).without(1).current.label == lineup.names[3]
    assert lineup.without(7).focus == 6
