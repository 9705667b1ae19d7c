import pytest

from tenzi_gui.engine.dice import Dice
from tenzi_gui.rolls.notation import builder
from tenzi_gui.rolls.notation.completion import completions
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.notation.tree import Die, is_check
from tenzi_gui.rolls.roll import Roll, named
from tenzi_gui.rolls.switches import Switch, Switches, without_edge


def on(*switches):
    return Switches(frozenset(switches))


ROLLS = [
    "7",
    "-d4",
    "d20-1",
    "3+2d6-1",
    "8d6/2",
    "4d6 drop lowest",
    "2d6+4 crit",
    "d20+5 with advantage",
    "7 (2d6) fire damage",
    "6d10>=8",
    "5d6!",
    "{2d6, 2d6}>=10",
    "6x 4d6kh3",
    "match(5d6)",
    "if(d20>=11, 2d6, 0)",
    "let a = d6; a*a",
    "d{1,1,2,3} # luck",
]


def same_roll(text, expected):
    return (parse(text).node, parse(text).repeats) == (parse(expected).node, parse(expected).repeats)


def mean(roll):
    return float(roll.exact()[0].mean)


def test_dice_of_one_kind_are_counted_up_and_the_bonus_stays_last():
    text = ""
    for sides in (6, 6, 8):
        text = builder.add_die(text, Die(sides))
    assert same_roll(text, "2d6+d8")
    assert same_roll(builder.add_die(builder.add_bonus("2d6+3", 1), Die(4)), "2d6+d4+4")
    assert same_roll(builder.add_die("adv(d6+1)", Die(6)), "adv(d6+1)+d6")
    assert same_roll(builder.add_die("d20-d4", Die(4)), "d20-d4+d4")
    assert same_roll(builder.add_bonus("d20+1", -1), "d20")


def test_text_that_cannot_be_rolled_starts_a_new_roll():
    assert same_roll(builder.add_die("nonsense(", Die(20)), "d20")
    assert builder.add_bonus("", -1) == "-1"


def test_nesting_keeps_the_bonus_outside():
    assert same_roll(builder.nest(builder.nest("d20+5", best=False), best=True), "adv(dis(d20))+5")
    assert same_roll(builder.nest("", best=True), "adv(d20)")


def test_in_a_check_the_buttons_change_the_roll_and_not_the_number_to_reach():
    text = builder.add_die(builder.add_bonus("d20+5 vs DC 15", 1), Die(4))
    assert is_check(parse(text).node) and same_roll(text, "d20+d4+6>=15")
    assert same_roll(builder.add_bonus("2d20kh1>=15", 1), "2d20kh1+1>=15")
    assert same_roll(without_edge(Roll("2d20kh1>=15")).text, "d20>=15")


@pytest.mark.parametrize("text", ROLLS)
def test_adding_one_adds_one_to_every_result_and_keeps_the_label_and_repeats(text):
    before, after = Roll(text), Roll(builder.add_bonus(text, 1))
    totals = [roll.simulate(Dice(1), 50)[0].astype(int) for roll in (before, after)]
    assert (totals[1] - totals[0]).tolist() == [1] * 50
    assert (after.parsed.label, after.parsed.repeats) == (before.parsed.label, before.parsed.repeats)


@pytest.mark.parametrize(
    ("text", "switches", "expected"),
    [
        ("d20+5", on(Switch.ADVANTAGE), 13.825 + 5),
        ("d20+d4+5", on(Switch.DISADVANTAGE), 7.175 + 2.5 + 5),
        ("d20+4 vs DC 15", on(Switch.ADVANTAGE), 0.75),
        ("2d6+4", on(Switch.CRITICAL), 18),
        ("d20+5", on(Switch.BLESS), 18),
        ("d20+5", on(Switch.BANE), 13),
        ("d20+5", on(Switch.BLESS, Switch.BANE, Switch.ADVANTAGE), 18.825),
        ("2d20kh1+5", on(Switch.BLESS), 21.325),
        ("d20+4 vs DC 15", on(Switch.BLESS), 0.625),
        ("1d8+2d6+3", on(Switch.CRITICAL), 26),
    ],
)
def test_a_switch_changes_the_dice_and_leaves_the_bonus(text, switches, expected):
    switched = switches.apply(Roll(text))
    assert mean(switched.roll) == pytest.approx(expected) and not switched.remark


def test_with_both_on_an_attack_gets_the_edge_and_its_damage_the_critical():
    both = on(Switch.ADVANTAGE, Switch.CRITICAL)
    attack, damage = both.apply(Roll("d20+5", "Sword")), both.apply(Roll("1d8+3", "Slash"))
    assert (attack.roll.label, mean(attack.roll)) == ("Sword with advantage", pytest.approx(18.825))
    assert (damage.roll.label, mean(damage.roll)) == ("Slash as a critical", 12)
    assert attack.remark.startswith("Critical is not used") and damage.remark.startswith("Advantage is not used")


@pytest.mark.parametrize("text", ["adv(d20)+2", "dis(adv(d20))+2", "2d20kl1+2", "3d20kh1+2", "d20+2 advantage"])
def test_a_switch_never_nests_with_an_edge_that_is_written_in_the_roll(text):
    switched = on(Switch.ADVANTAGE).apply(Roll(text))
    assert switched.roll == Roll(text) and "has its own" in switched.remark
    assert same_roll(without_edge(Roll(text)).text, "d20+2")


def test_rolls_of_one_type_of_damage_can_be_told_apart():
    texts = ["8d6 fire", "10d6  Fire damage", "8d6 # Fire", "2d4+2 // Healing"]
    assert [named(text).label for text in texts] == ["8d6 fire", "10d6 Fire damage", "Fire", "Healing"]
    assert on(Switch.CRITICAL).apply(named("8d6 fire")).roll.label == "8d6 fire as a critical"


def test_a_lone_d20_with_a_switch_takes_its_usual_name():
    assert on(Switch.DISADVANTAGE).apply(named("d20")).roll.label == "Disadvantage"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("4d6 drop lo", [("drop lowest", 4)]),
        ("d20 AD", [("advantage", 4)]),
        ("lo", [("Longsword", 0), ("lowest", 0)]),
        ("4d6dr", []),
        ("d", []),
        ("d20 advantage", []),
        ("d20 # ad", []),
    ],
)
def test_completion_finishes_names_and_words_but_leaves_notation_and_labels_alone(typed, expected):
    assert completions(typed, ["advantage", "drop lowest", "lowest"], ["Longsword"]) == expected


@pytest.mark.parametrize("text", ["1d8+4 slashing", "1d8[slashing]+4", "8d6 slashing", "8d6 slashing, halved"])
def test_a_critical_keeps_its_type_of_damage(text):
    (thrown,) = on(Switch.CRITICAL).apply(Roll(text)).roll.replay(Dice(1), 1, [0])
    assert [tray.damage_type for tray in thrown.trays] == ["slashing"]
