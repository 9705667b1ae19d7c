"""Reading the lines of a turn, and stat blocks. Every monster here is invented."""

import pytest

from tenzi_gui.dnd.fields import keep_second_d20, read_bonus, read_damage
from tenzi_gui.dnd.reading.lines import is_action, read_rows
from tenzi_gui.dnd.ready_made import READY_MADE
from tenzi_gui.dnd.rows import switches_for
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.text.errors import InputError


def lines_of(text):
    return [row.as_line() for row in read_rows(text).rows]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("2x +7 to hit, 1d8+4 slashing plus 1d6 fire", None),
        ("DC 15 save, 8d6 fire, half", None),
        ("first hit 3d6", None),
        ("+7 to hit, let a = d6; a+a", None),
        ("first crit 2d8 radiant", None),
        ("-1 to hit, max(1d4, 1d6), advantage, disadvantage, elven, lucky, vex, savage, after crit, crit 19", None),
        ("3 × 5 TO HIT with advantage, 1d6 (crit 19-20).", "3x +5 to hit, 1d6, advantage, crit 19"),
        ("+5 to hit for 1d6 cold vex savage graze 2", "+5 to hit, 1d6 cold, vex, savage, graze 2"),
        ("+5 to hit, lucky, 1d6 cold, 1d4 fire", "+5 to hit, 1d6 cold plus 1d4 fire, lucky"),
        ("DC 13 Dex save, 3d6 acid half on a success", "DC 13 save, 3d6 acid, half"),
        ("Smite: on the first critical hit, 2d8", "first crit 2d8"),
        ("Longsword +7 to hit, 1d8+4", "+7 to hit, 1d8+4"),
        ("advantage, +7 to hit, 1d8+4", "+7 to hit, 1d8+4, advantage"),
        ("DC 15 Dex, 8d6, half", "DC 15 save, 8d6, half"),
        ("Con DC 12, 2d8", "DC 12 save, 2d8"),
    ],
)
def test_a_line_reads_back(typed, line):
    assert lines_of(typed) == [line or typed]
    assert is_action(typed)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("+7 to hit, 1d8, no advantage", "+7 to hit, 1d8"),
        ("+7 to hit, 1d8 without advantage, vex", "+7 to hit, 1d8, vex"),
        ("+7 to hit, 1d8, crits on a 19 or 20", "+7 to hit, 1d8, crit 19"),
        ("DC 15 Dex save, 8d6 fire, save for half", "DC 15 save, 8d6 fire, half"),
        ("DC 15 Dex save, 8d6 fire, no half", "DC 15 save, 8d6 fire"),
        ("DC 15 Dex save, 8d6 fire, no damage on a success", "DC 15 save, 8d6 fire"),
    ],
)
def test_an_option_can_be_worded_freely_or_ruled_out(typed, line):
    assert lines_of(typed) == [line]


@pytest.mark.parametrize(
    ("names", "line"),
    [
        ("2x Axe | 2 × Axe | Axe x2 | Axe (x2) | Axe (2 attacks) | Two attacks | Axe twice", "2x +7 to hit, 1d8"),
        ("Advantage | Bow (advantage) | Bow with advantage", "+7 to hit, 1d8, advantage"),
        ("Dagger 2 | Hex 2 | Sword +1 | +1 Xiphos | Two-handed axe | Bow (no advantage)", "+7 to hit, 1d8"),
    ],
)
def test_a_count_or_an_option_in_a_name_is_followed(names, line):
    for name in names.split(" | "):
        text = f"{name}: +7 to hit, 1d8"
        assert (lines_of(text), read_rows(text).notices) == ([line], ()), name


@pytest.mark.parametrize("name", ["2 claws", "Claws (2)", "Double slash", "Elven bow"])
def test_a_name_that_only_looks_like_a_count_or_an_option_is_pointed_out(name):
    text = f"{name}: +7 to hit, 1d8"
    assert lines_of(text) == ["+7 to hit, 1d8"]
    assert f"“{name}” is only a name" in read_rows(text).notices[0]


@pytest.mark.parametrize("name", READY_MADE)
def test_a_ready_made_build_is_named_row_by_row_and_survives_being_written_out(name):
    rows = read_rows(READY_MADE[name]).rows
    assert all(row.name for row in rows)
    assert read_rows("; ".join(row.as_line() for row in rows)).rows == rows


def test_every_option_has_a_name_and_a_line_of_help():
    assert all(
        switch.title and switch.help.endswith(".") for kind in ("attack", "save") for switch in switches_for(kind)
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("+7 to hit, 1d8, vexx", "“vexx” cannot be read"),
        ("+7 to hit, 1d8, never advantage", "“never advantage” cannot be read"),
        ("+7 to hit, 1d8, crit on 18 or 20", "“crit on 18 or 20” cannot be read"),
        ("+7 to hit, prone, 1d8", "“prone” cannot be read"),
        ("+5 to hit vs AC 12, 1d6", "AC belongs to the target"),
        ("2x Axe: 3x +5 to hit, 1d6", "number of attacks twice"),
        ("+7 to hit, 1d8, half", "An attack’s options are"),
        ("DC 12 save, 1d8, vex", "A save’s options are"),
        ("first hit 1d6, savage", "has no options"),
        ("two claws +7 to hit, 1d8", "starts with words"),
        ("swipe with two claws +7 to hit, 1d8", "starts with words"),
        ("Sword +1 +7 to hit, 1d8", "starts with words"),
        ("+7 to hit", "needs its damage"),
        ("2d6+4", "is not an attack"),
        (" ", "nothing to read"),
        ("x" * 30_000, "20,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(InputError, match=reason):
        read_rows(typed)


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("1d8+4 Slashing damage + 1d6 fire", [("1d8+4", "slashing"), ("1d6", "fire")]),
        ("1d8[slashing]-1", [("1d8-1", "slashing")]),
        ("2d6 cold and 3 acid.", [("2d6", "cold"), ("3", "acid")]),
        ("1d8 cold - 1d4 # from the fire sword", [("1d8-1d4", "cold")]),
        ("1 piercing", [("1", "piercing")]),
        ("2d6+1d4", [("2d6+1d4", "")]),
    ],
)
def test_damage_is_split_by_type_without_a_notice(typed, parts):
    damage = read_damage(typed, "The damage")
    assert [(part.roll, part.damage_type) for part in damage.parts] == [
        (parse(roll).node, kind) for roll, kind in parts
    ]
    assert not damage.notices


@pytest.mark.parametrize(("typed", "notice"), [("2d6 slashng", "slashng"), ("1d8 plus 1d6 fire", "no damage type")])
def test_doubtful_damage_gets_a_notice(typed, notice):
    assert notice in " ".join(read_damage(typed, "The damage").notices)


@pytest.mark.parametrize("typed", ["1d20+7", "d20 + 7", "+1D20+7 to hit"])
def test_a_bonus_typed_with_its_d20_does_not_roll_a_second(typed):
    bonus = read_bonus(typed, "The bonus")
    assert bonus.roll == parse("7").node
    assert "rolled already" in bonus.notices[0]


def test_a_second_d20_can_still_be_meant_and_is_pointed_out():
    bonus = read_bonus(keep_second_d20("1d20+7"), "The bonus")
    assert bonus.roll == parse("1d20+7").node
    assert "a second d20" in bonus.notices[0]


def test_no_notice_on_a_bonus_suggests_adding_a_d20():
    assert read_bonus("+6 to hit", "The bonus").notices == ()
    assert "d20" not in read_bonus("+6 strength", "The bonus").notices[0]


def test_advantage_in_a_bonus_is_refused_and_rolls_no_second_d20():
    with pytest.raises(InputError, match="as an option"):
        read_bonus("+6 advantage", "The bonus")


MELEE = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: "


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"Ladle. {MELEE}7 (1d8 + 3) bludgeoning damage.", "+6 to hit, 1d8+3 bludgeoning"),
        (f"Ladle (x2). {MELEE}7 (1d8 + 3) magical piercing damage.", "2x +6 to hit, 1d8+3 piercing"),
        ("+6 to hit, reach 5 ft., one target. Hit: (1d8 + 3) cold damage.", "+6 to hit, 1d8+3 cold"),
        (
            "Anyone near makes a Wisdom saving throw (DC 9), taking 2d6 psychic damage on a failure.",
            "DC 9 save, 2d6 psychic",
        ),
        (f"{MELEE}1 piercing damage plus 7 (2d6) fire damage.", "+6 to hit, 1 piercing plus 2d6 fire"),
        (
            "***Quill (Goose Form Only).*** *Ranged Spell Attack:* −1 to hit, range 20/60 ft., one\n"
            "target. *Hit:* 1 (1d4 − 1) piercing\ndamage, and the target must make a DC 9 Wisdom saving throw or sulk.",
            "-1 to hit, 1d4-1 piercing",
        ),
        ("Nip. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage.", "+4 to hit, 1d6+2 slashing"),
        ("Nip. Melee or Ranged Attack Roll: +4, range 30 ft. 5 (1d6 + 2) Cold damage.", "+4 to hit, 1d6+2 cold"),
        (
            "Kettle Blast (Recharge 5–6). Steam fills a 15-foot cone. Anyone there must make a DC 13 Dexterity saving "
            "throw, taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one.",
            "DC 13 save, 4d6 fire, half",
        ),
        (
            "Clang. Anyone near must succeed on a DC 12 Constitution saving throw or take 9 (2d8) thunder damage.",
            "DC 12 save, 2d8 thunder",
        ),
        (
            "Sleet. Dexterity Saving Throw: DC 14, anyone in a 20-foot Line. Failure: 7 (2d6) Cold damage plus "
            "2 (1d4) Piercing damage. Success: Half damage.",
            "DC 14 save, 2d6 cold plus 1d4 piercing, half",
        ),
        (
            "Glare. Wisdom Saving Throw: DC 11, one creature. Failure: 7 (2d6) Psychic damage, and its Speed is half.",
            "DC 11 save, 2d6 psychic",
        ),
    ],
)
def test_a_plain_action_fills_a_row_with_no_notice(text, line):
    assert (lines_of(text), read_rows(text).notices) == ([line], ())
    assert is_action(text)


@pytest.mark.parametrize(
    ("rest", "counted", "pointed_out"),
    [
        (", or 8 (1d10 + 3) cold damage if it is cross, plus 3 (1d6) acid damage.", " plus 1d6 acid", "1d10 + 3"),
        (" plus 2 (1d4) acid damage if the attack roll had Advantage.", "", "1d4"),
        (", and the target must make a DC 11 Constitution saving throw or take 7 (2d6) acid damage.", "", "2d6"),
        (". The target takes 2 fire damage at the start of each of its turns.", "", "2 fire damage"),
        (" plus 2 (1d4) acid damage on a critical hit.", "", "1d4"),
        (" plus 2 (1d4) acid damage on a failed DC 12 Constitution saving throw.", "", "1d4"),
        (" plus 2 (1d4) acid damage (1/turn).", "", "1d4"),
        (" plus 2 (1d4) acid damage to itself.", "", "1d4"),
        (" plus 2 (1d4) acid damage, but only by moonlight.", "", "1d4"),
        (" plus 2 (1d4) acid damage. A bath negates the acid damage.", " plus 1d4 acid", "A bath negates"),
        (" in goose form.", "", "“in goose form”"),
        (". The target hiccups for 1d4 rounds.", "", "1d4"),
        (" plus 9 (1d4) acid damage.", " plus 1d4 acid", "averages 2.5, not 9"),
        (" plus 2 (1d4) acid or cold damage (the mop's choice).", " plus 1d4 acid", "taken as acid"),
        (" plus 2 (1d4) acid or fire damage.", " plus 1d4 acid", "taken as acid"),
    ],
)
def test_whatever_is_not_counted_is_pointed_out(rest, counted, pointed_out):
    text = f"Mop. {MELEE}7 (1d8 + 3) cold damage{rest}"
    assert lines_of(text) == [f"+6 to hit, 1d8+3 cold{counted}"]
    assert pointed_out in " ".join(read_rows(text).notices)


STEAM = "Steam. Constitution Saving Throw: DC 15, one creature. Failure: 7 (2d6) Fire damage"


@pytest.mark.parametrize(
    ("rest", "half"),
    [
        (", and the kettle regains Hit Points equal to half the damage dealt.", False),
        (", and the target deals half damage with spoons. Success: No effect.", False),
        (". Success: Its Speed is halved.", False),
        (". Success: The target takes only half of the fire damage.", True),
        (". Success: Half.", True),
        (". Success: The damage is halved.", True),
        (". A successful save reduces the damage by half.", True),
        (". Half damage on a successful save.", True),
        (". Otherwise it takes half as much.", True),
        (" (save for half).", True),
    ],
)
def test_only_the_half_that_a_success_takes_halves_the_damage(rest, half):
    read = read_rows(STEAM + rest)
    assert (read.rows[0].half, read.notices) == (half, ())


@pytest.mark.parametrize(
    ("rest", "quoted"),
    [(". Success: A third of the damage.", "A third"), (", or half as much if it is wet.", "if it is wet")],
)
def test_other_words_about_the_damage_of_a_save_are_quoted(rest, quoted):
    read = read_rows(STEAM + rest)
    assert not read.rows[0].half
    assert quoted in read.notices[0]


HORN = f"Horn. {MELEE}7 (1d8 + 3) piercing damage."
HOOF = f"Rear Hoof. {MELEE}5 (1d4 + 3) bludgeoning damage."
BRAY = "Bray (1/Day). Wisdom Saving Throw: DC 11, one creature. Failure: 7 (2d6) Thunder damage."


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_several_actions_fill_several_named_rows(gap):
    read = read_rows(gap.join((HORN, BRAY, HOOF)))
    assert ([row.name for row in read.rows], read.notices) == (["Horn", "Bray", "Rear Hoof"], ())


def test_a_wrapped_line_that_starts_with_a_dc_stays_part_of_its_action():
    assert lines_of(BRAY.replace(": DC 11, one creature. ", ":\nDC 11, one creature within 5\nfeet. ")) == lines_of(
        BRAY
    )


def test_actions_with_no_names_and_lines_can_be_mixed():
    text = f"{MELEE}1 cold damage.\n{MELEE}2 cold damage.\nfirst hit 1d6"
    assert lines_of(text) == ["+6 to hit, 1 cold", "+6 to hit, 2 cold", "first hit 1d6"]


@pytest.mark.parametrize(
    ("multiattack", "times", "notice"),
    [
        ("makes three attacks: one with its horn and two with its rear hoofs.", [1, 2], "left out: Bray"),
        ("can use its Bray. It then makes one attack with its horn and two with its rear hoofs.", [1, 2], "The rest"),
        ("makes two Horn attacks and uses Bray.", [2, 1], "2 × Horn and 1 × Bray"),
        ("makes two attacks, using Horn or Rear Hoof in any combination.", [1, 1, 1], "could not be followed"),
    ],
)
def test_a_multiattack_sets_how_often_each_action_is_made(multiattack, times, notice):
    read = read_rows(f"Actions\nMultiattack. The mule {multiattack}\n{HORN}\n{HOOF}\n{BRAY}")
    assert [row.times for row in read.rows] == times
    assert notice in read.notices[-1]


def test_an_action_whose_hit_does_no_damage_is_left_out_and_named():
    glue = f"Glue. {MELEE}The target is stuck, and takes 3 (1d6) acid damage at the start of each of its turns."
    assert read_rows(f"{glue}\n{HORN}").notices[0].startswith("Glue was left out")
    with pytest.raises(InputError, match="No attack or saving throw with damage"):
        read_rows(glue)


@pytest.mark.parametrize("text", ["1d20+5", "+6 to hit", "Hit: 7 (1d8 + 3) piercing damage.", "1d20+5 vs DC 15"])
def test_a_roll_is_not_taken_for_an_action(text):
    assert not is_action(text)
