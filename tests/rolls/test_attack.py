"""An attack's damage, and the types of damage in a roll."""

import pytest

from tenzi_gui.engine.dice import Dice
from tenzi_gui.rolls.attack import require_attack, with_damage
from tenzi_gui.rolls.notation import builder, tree
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import account
from tenzi_gui.text.errors import InputError


@pytest.mark.parametrize(
    ("to_hit", "faces", "damage_dice"),
    [("d20+7", [20], 4), ("d20+7", [19], 2), ("d20+7", [13], 2), ("adv(d20)", [3, 20], 4), ("dis(d20)", [3, 20], 2)],
)
def test_only_a_natural_20_that_is_kept_doubles_the_dice_and_never_the_bonus(to_hit, faces, damage_dice):
    hit = account(Roll(to_hit).parsed.node, iter(faces))
    attack = with_damage(hit, "2d6+3", Dice(1), critical=False)
    damage = [die.face for die in attack.dice[len(faces) :]]
    assert (len(damage), attack.damage, attack.total) == (damage_dice, sum(damage) + 3, hit.total)


@pytest.mark.parametrize(
    ("to_hit", "damage", "reason"),
    [("2d6", "d8", "d20"), ("d20+5 vs AC 15", "d8", "no number"), ("d20", "2x d8", "separate"), ("d20", "d0", "sides")],
)
def test_what_is_not_an_attack_is_refused_with_its_reason(to_hit, damage, reason):
    with pytest.raises(InputError, match=reason):
        require_attack(Roll(to_hit), damage)


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("2d6 fire + 2d6 cold", ["fire", "cold"]),
        ("2d6[fire]+2d6[cold]", ["fire", "cold"]),
        ("1d8+3 slashing + 2d6 radiant", ["slashing", "radiant"]),
        ("1d8 + 2d6 fire", ["", "fire"]),
        ("(1d8+1d6) fire + (1d4 + 1d4 cold)", ["fire", "fire", "", "cold"]),
    ],
)
def test_dice_have_the_type_that_is_written_beside_them_and_a_button_keeps_it(text, types):
    for typed in (text, builder.add_bonus(text, 1))[: 1 if "(" in text else 2]:
        assert [pool.damage_type for pool in tree.pools(Roll(typed).parsed.node)] == types
