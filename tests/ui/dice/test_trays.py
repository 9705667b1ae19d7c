import itertools
import math

import pytest
from PySide6.QtCore import QRectF

from tenzi_gui.engine.dice import Dice
from tenzi_gui.rolls.notation.tree import Die
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import ShownDie, Tray
from tenzi_gui.rolls.tabletop import thrown_trays, waiting_trays
from tenzi_gui.ui.dice.pieces import Paints, faces_of, note_on
from tenzi_gui.ui.dice.tray_layout import TrayStyle, abridged, lay_out


def labels(die, face):
    return [solid.labels[index] for solid, index in faces_of(die, face)]


def test_percentile_and_fate_dice_show_their_values():
    assert [labels(Die(100), face) for face in (7, 40, 100)] == [["00", "7"], ["40", "0"], ["00", "0"]]
    assert [labels(Die(3, fate=True), face) for face in (-1, 0, 1)] == [["−"], [""], ["+"]]


@pytest.mark.parametrize("faces", [(0, 1), (-1, 0, 5), (1, 1, 2, 3), (2, 4, 6, 8, 10), range(10), range(0, 200, 2)])
def test_a_die_with_its_own_faces_shows_each_of_them(faces):
    die = Die.with_faces(faces)
    assert [labels(die, face) for face in faces] == [[str(face).replace("-", "−")] for face in faces]


@pytest.mark.parametrize(
    "text", ["d20", "dis(adv(d20))", "10000d6", "30d100", "+".join(["d4"] * 90), "8d6!ro1", "100x 4d6kh3"]
)
@pytest.mark.parametrize("style", [TrayStyle(), TrayStyle(pad=0, flush=True)])
def test_any_roll_fits_on_the_table(text, style):
    thrown, area = Roll(text).replay(Dice(1), 1, [0])[0], QRectF(0, 0, 430, 170)
    trays, left_off = abridged(thrown_trays(Roll(text), thrown), 60)
    placed = lay_out(trays, area, 16, lambda caption: 7 * len(caption), style)
    spots = [spot for tray in placed for die_spots in tray.spots for spot in die_spots]
    assert sum(len(tray.dice) for tray in trays) + left_off == len(thrown.dice)
    assert all(area.adjusted(-1, -1, 1, 1).contains(tray.box) for tray in placed)
    assert all(math.dist(a[:2], b[:2]) >= a.radius + b.radius for a, b in itertools.combinations(spots, 2))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("dis(adv(d20))+d4", [["d20"] * 4 + ["d4"]]),
        ("2x 2d6", [["d6", "d6"]] * 2),
        ("if(d20>=11, 2d6, d8)", [["d20"]]),
        ("(d4)d6", [["d4"]]),
        ("7", []),
    ],
)
def test_the_dice_that_wait_are_those_that_are_sure_to_be_thrown(text, dice):
    assert [[shown.die.name for shown in tray.dice] for tray in waiting_trays(Roll(text))] == dice


@pytest.mark.parametrize(
    ("die", "note"),
    [
        (ShownDie(Die(100), 74, 74, (4,)), "74 (was 4)"),
        (ShownDie(Die(100), 74, 74), "74"),
        (ShownDie(Die(6), 2, 3, (1,)), "as 3 (was 1)"),
        (ShownDie(Die(6), 5, 5, (1,)), "was 1"),
        (ShownDie(Die(6), 5, 5, extra=True), "extra"),
        (ShownDie(Die(6), 5, 5), ""),
    ],
)
def test_a_note_gives_what_a_die_is_worth_before_what_it_was(die, note):
    assert note_on(die, Tray((die,), "")) == note


@pytest.mark.parametrize("own", ["#56b4e9", "#e8642c"])
def test_each_kind_of_die_and_damage_type_keeps_a_colour_of_its_own(own):
    paints = Paints(own)
    kinds = [(Die(20), ""), *itertools.product((Die(6), Die(8)), ("fire", "cold", "acid", "poison"))]
    colours = [paints.colour_of(*kind) for kind in kinds]
    assert colours[0] == own and len(set(colours)) == len(kinds)
    assert [paints.colour_of(*kind) for kind in kinds] == colours
