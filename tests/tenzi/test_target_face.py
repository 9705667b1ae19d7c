import pytest

from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.runner import run
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import Rules, Strategy
from tenzi_gui.text.errors import InputError

TARGET = Rules(strategy=Strategy.FIXED)


@pytest.mark.parametrize("rules", [TARGET, TARGET.changed(goal="AAAAABBBBB")])
@pytest.mark.parametrize("face", [1, 3])
def test_the_target_face_changes_what_is_shown_and_nothing_that_is_counted(rules, face):
    usual, chosen = Game(rules), Game(rules.changed(face=face))
    counts = [[tally.by_value() for tally in run(game, 1, 2000).tallies] for game in (usual, chosen)]
    assert counts[0] == counts[1]
    for before, after in zip(*(game.replay(Dice(1), 20, range(20)) for game in (usual, chosen)), strict=True):
        assert before.measures() == after.measures()
        assert after.turns[-1].faces.count(face) == rules.quick.quota
        assert len(set(after.turns[-1].faces)) == rules.quick.targets


def test_a_face_that_smaller_dice_lack_gives_way_to_their_highest():
    fives = TARGET.changed(face=5)
    assert (fives.changed(sides=4).opening(), fives.changed(sides=20).opening()) == ({4: 0}, {5: 0})
    assert TARGET.changed(face=6) == TARGET
    with pytest.raises(InputError, match="target face must be from 1 to 6"):
        Rules(face=7)
