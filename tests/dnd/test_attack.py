from fractions import Fraction

import icepool
import pytest
from fit import assert_fits, pmf
from icepool import d

from tenzi_gui.dnd.attack import Aim, Attack, Save
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.engine.dice import Dice
from tenzi_gui.engine.runner import run
from tenzi_gui.text.errors import InputError

AWKWARD = (
    Attack("3+1d4", 18, "1d4-3", 3, 19, Aim.DISADVANTAGE, "1d6"),
    Attack("-5", 30, "1d6!", 2),
    Attack("30", 5, "7"),
    Save("1d4", 12, "2d8-4", half=False, aim=Aim.ADVANTAGE),
)


@pytest.mark.parametrize(
    ("attacks", "aim", "mean", "nothing", "twenty"),
    [
        (1, Aim.NORMAL, "15/2", "7/20", 0.016782),
        (2, Aim.NORMAL, "15", "49/400", 0.347542),
        (2, Aim.ADVANTAGE, "2067/100", "2401/160000", 0.630989),
        (2, Aim.ELVEN, "46107/2000", "117649/64000000", 0.759205),
    ],
)
def test_published_attacks(attacks, aim, mean, nothing, twenty):
    damage = Attack("7", 15, "2d6+4", attacks, aim=aim).exact()[0]
    assert (damage.mean, damage.chance(0), round(float(damage.at_least(20)), 6)) == (
        Fraction(mean),
        Fraction(nothing),
        twenty,
    )


def test_each_halving_of_a_fireball_rounds_down():
    peer = icepool.map(lambda save, damage: damage // 2 if save + 2 >= 15 else damage, d(20), 8 @ d(6))
    damage = Save("2", 15, "8d6").exact()[0]
    assert damage.mean == Fraction(223, 10)
    assert pmf(damage) == {value: peer.probability(value) for value in peer}


def test_extra_damage_on_the_first_hit_matches_icepool():
    def attack(dealt, has_hit, natural, bless):
        if natural == 1 or (natural < 19 and natural + 3 + bless < 18):
            return dealt, has_hit
        times = 2 if natural >= 19 else 1
        damage = times @ d(4) - 3 + (0 if has_hit else times @ d(6))
        return damage.map(lambda rolled: (dealt + max(0, rolled), True))

    turn = icepool.Die([(0, False)])
    for _ in range(3):
        turn = icepool.map(lambda state, natural, bless: attack(*state, natural, bless), turn, d(20).lowest(2), d(4))
    peer = turn.marginals[0]
    assert pmf(AWKWARD[0].exact()[0]) == {value: peer.probability(value) for value in peer}


@pytest.mark.parametrize("build", AWKWARD, ids=lambda build: build.label)
def test_simulation_fits_and_each_replay_is_the_turn_counted(build):
    for tally, exact in zip(run(build, 9, 40_000).tallies, build.exact(), strict=True):
        assert_fits(tally, exact)
    assert [story.total for story in build.replay(Dice(2), 60, range(60))] == build.simulate(Dice(2), 60)[0].tolist()


@pytest.mark.parametrize("build", [*AWKWARD, Attack(damage="1d4[fire]-1d4[cold]")], ids=lambda build: build.label)
def test_as_the_rows_of_a_turn_it_throws_the_same_dice_for_the_same_damage(build):
    target = Target(ac=build.ac) if isinstance(build, Attack) else Target(save=build.bonus)
    assert Turn(build.rows, target).simulate(Dice(2), 500)[0].tolist() == build.simulate(Dice(2), 500)[0].tolist()


def test_a_bonus_typed_with_its_d20_rolls_one_d20():
    assert pmf(Attack("1d20+7").exact()[0]) == pmf(Attack("7").exact()[0])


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
        Attack(**changes)
