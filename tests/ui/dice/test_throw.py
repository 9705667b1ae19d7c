import numpy as np
import pytest
from PySide6.QtCore import QRectF
from scipy.spatial.distance import cdist, pdist

from tenzi_gui.ui.dice import physics, solids
from tenzi_gui.ui.dice.motion import Piece, Spot
from tenzi_gui.ui.dice.painting import IVORY
from tenzi_gui.ui.dice.throw import die_radius, moved, throw_dice, vacancy

TABLE = QRectF(10, 20, 620, 320)


def thrown(count, seed, area=TABLE, lying=(), solid=None, face=0):
    dice = [Piece(solid or solids.die(6), face, IVORY, Spot(0, 0, 1)) for _ in range(count)]
    return dice, throw_dice(dice, area, die_radius(area, count + len(lying), 45), seed, lying)


def centres(dice, flights, progress):
    return np.array([flight.pose(die, progress).spot[:2] for die, flight in zip(dice, flights, strict=True)])


@pytest.mark.parametrize("area", [TABLE, QRectF(0, 0, 300, 600), QRectF(5, 5, 230, 60)])
@pytest.mark.parametrize("count", [2, 10, 37, 100])
def test_dice_stay_within_the_rails_never_pass_through_one_another_and_stop_apart(count, area):
    for seed in range(3):
        dice, flights = thrown(count, seed, area)
        radius = dice[0].spot.radius
        for progress in np.linspace(0, 1, 25):
            places = centres(dice, flights, progress)
            assert (places >= np.array(area.topLeft().toTuple()) + radius - 1e-6).all()
            assert (places <= np.array(area.bottomRight().toTuple()) - radius + 1e-6).all()
            assert pdist(places).min() > 1.4 * radius  # A cube is 1.35 radii wide.
        assert places == pytest.approx(np.array([die.spot[:2] for die in dice]))
        assert pdist(places).min() >= 2 * radius


def test_dice_leave_one_hand_together_and_spread_over_the_table():
    throws = [thrown(6, seed) for seed in range(20)]
    starts, ends = (np.array([centres(*throw, progress) for throw in throws]) for progress in (0, 1))
    assert starts[..., 0].max() < TABLE.center().x()
    assert np.mean([pdist(places).mean() for places in ends]) > 1.3 * np.mean(
        [pdist(places).mean() for places in starts]
    )
    assert 0.25 < (ends[..., 0] > TABLE.center().x()).mean() < 0.8


def test_a_die_rolls_the_way_that_it_travels():
    for seed in range(5):
        (die,), (flight,) = thrown(1, seed)
        for frame in range(0, physics.FRAMES - 8, 3):
            before, after = (flight.pose(die, (frame + share) / physics.FRAMES) for share in (0.2, 0.8))
            travel = np.array((after.spot.x - before.spot.x, before.spot.y - after.spot.y))
            top_moves = (after.rotation @ before.rotation.T)[:2, 2]
            assert travel @ top_moves > 0.9 * np.linalg.norm(travel) * np.linalg.norm(top_moves)


@pytest.mark.parametrize("sides", [*solids.REAL_DICE, 2, 7, 1000])
def test_a_throw_ends_on_the_face_that_it_was_given(sides):
    for face in range(1, min(sides, 20) + 1):
        solid, index = solids.showing(sides, face)
        (die,), (flight,) = thrown(1, face, solid=solid, face=index)
        rotation = [
            rotation for share in np.linspace(0, 1, 200) if (rotation := flight.pose(die, share).rotation) is not None
        ][-1]
        assert rotation == pytest.approx(die.resting(), abs=0.05)
        assert solid.labels[solid.uppermost(rotation)].rstrip(".") == str(face)


def test_a_seed_is_a_throw():
    first = centres(*thrown(10, 5), 0.6)
    assert (centres(*thrown(10, 5), 0.6) == first).all()
    assert (centres(*thrown(10, 6), 0.6) != first).any()


def test_a_second_throw_keeps_clear_of_the_dice_that_lie_there():
    for seed in range(10):
        lying = [die.spot for die in thrown(4, seed)[0]]
        dice, flights = thrown(3, seed + 100, lying=lying)
        assert cdist(centres(dice, flights, 1), [spot[:2] for spot in lying]).min() >= 2 * 45


def test_dice_stay_apart_when_the_table_is_resized_or_one_is_put_back():
    spots = [die.spot for die in thrown(10, 1)[0]]
    spots.append(vacancy(TABLE, spots[0].radius, spots, Spot(300, 0, 1)))
    resized = np.array([moved(spot, TABLE, QRectF(0, 0, 300, 500)) for spot in spots])
    assert pdist(resized[:, :2]).min() >= 2 * resized[0, 2]
    assert vacancy(QRectF(0, 0, 100, 100), 40, [Spot(50, 50, 40)], Spot(0, 0, 1)) is None


@pytest.mark.parametrize("count", [1, 4, 12, 50])
def test_dice_too_large_for_their_area_are_shrunk_until_they_just_fit(count):
    area = QRectF(0, 0, 140, 55)
    for seed in range(6):
        dice = [Piece(solids.die(20), 0, IVORY, Spot(0, 0, 1)) for _ in range(count)]
        throw_dice(dice, area, 100, seed, stock=seed % 2 == 0)
        spots = np.array([die.spot for die in dice])
        assert all(
            area.adjusted(-0.01, -0.01, 0.01, 0.01).contains(QRectF(x - r, y - r, 2 * r, 2 * r)) for x, y, r in spots
        )
        assert (pdist(spots[:, :2]) >= 1.98 * spots[0, 2]).all()
