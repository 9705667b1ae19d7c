from fractions import Fraction

import icepool
import pytest
from fit import assert_fits, pmf
from icepool import d

from tenzi_gui.dnd.short_form import D20Roll, attack_rows, save_rows
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.runner import run
from tenzi_gui.text.errors import InputError


def attack(bonus="7", ac=15, damage="2d6+4", attacks=1, crit=20, aim=D20Roll.NORMAL, extra=""):
    return Turn(attack_rows(bonus, damage, attacks, crit, aim, extra), Target(ac), short_form=True)


def save(bonus, dc, damage, half=True, aim=D20Roll.NORMAL):
    return Turn(save_rows(dc, damage, half, aim), Target(save=bonus), short_form=True)


AWKWARD = (
    attack("3+1d4", 18, "1d4-3", 3, 19, D20Roll.DISADVANTAGE, "1d6"),
    attack("-5", 30, "1d6!", 2),
    attack("30", 5, "7"),
    save("1d4", 12, "2d8-4", half=False, aim=D20Roll.ADVANTAGE),
)


@pytest.mark.parametrize(
    ("attacks", "aim", "mean", "nothing", "twenty"),
    [
        (1, D20Roll.NORMAL, "15/2", "7/20", 0.016782),
        (2, D20Roll.NORMAL, "15", "49/400", 0.347542),
        (2, D20Roll.ADVANTAGE, "2067/100", "2401/160000", 0.630989),
        (2, D20Roll.ELVEN, "46107/2000", "117649/64000000", 0.759205),
    ],
)
def test_published_attacks(attacks, aim, mean, nothing, twenty):
    damage = attack("7", 15, "2d6+4", attacks, aim=aim).exact()[0]
    assert (damage.mean, damage.chance(0), round(float(damage.at_least(20)), 6)) == (
        Fraction(mean),
        Fraction(nothing),
        twenty,
    )


def test_each_halving_of_a_fireball_rounds_down():
    peer = icepool.map(lambda save, damage: damage // 2 if save + 2 >= 15 else damage, d(20), 8 @ d(6))
    damage = save("2", 15, "8d6").exact()[0]
    assert damage.mean == Fraction(223, 10)
    assert pmf(damage) == {value: peer.probability(value) for value in peer}


def test_extra_damage_on_the_first_hit_matches_icepool():
    def swing(dealt, has_hit, natural, bless):
        if natural == 1 or (natural < 19 and natural + 3 + bless < 18):
            return dealt, has_hit
        times = 2 if natural >= 19 else 1
        damage = times @ d(4) - 3 + (0 if has_hit else times @ d(6))
        return damage.map(lambda rolled: (dealt + max(0, rolled), True))

    turn = icepool.Die([(0, False)])
    for _ in range(3):
        turn = icepool.map(lambda state, natural, bless: swing(*state, natural, bless), turn, d(20).lowest(2), d(4))
    peer = turn.marginals[0]
    assert pmf(AWKWARD[0].exact()[0]) == {value: peer.probability(value) for value in peer}


@pytest.mark.parametrize("build", AWKWARD, ids=lambda build: build.label)
def test_simulation_fits_and_each_replay_is_the_turn_counted(build):
    for tally, exact in zip(run(build, 9, 10_000).tallies, build.exact(), strict=True):
        assert_fits(tally, exact)
    assert [story.total for story in build.replay(Dice(2), 60, range(60))] == build.simulate(Dice(2), 60)[0].tolist()


def test_damage_types_are_added_up_before_the_total_is_held_at_0():
    assert pmf(attack(damage="1d4[fire]-1d4[cold]").exact()[0]) == pmf(attack(damage="1d4-1d4").exact()[0])
    typed, untyped = attack(damage="1d4-3 fire", extra="1d6 cold"), attack(damage="1d4-3", extra="1d6")
    assert pmf(typed.exact()[0]) == pmf(untyped.exact()[0])
    assert attack(damage="1d4+3 fire", extra="1d6 cold").rows[0].damage == "1d4+3 fire"


def test_a_bonus_typed_with_its_d20_rolls_one_d20():
    assert pmf(attack("1d20+7").exact()[0]) == pmf(attack("7").exact()[0])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"damage": "2d"}, "The damage: "),
        ({"bonus": " "}, "attack bonus"),
        ({"crit": 1}, "2 to 20"),
        ({"damage": "6000d6"}, "10,000 dice"),
    ],
)
def test_a_bad_attack_names_its_field(changes, reason):
    with pytest.raises(InputError, match=reason):
        attack(**changes)
