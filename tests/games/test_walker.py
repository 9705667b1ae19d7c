from functools import partial

import numpy as np
import pytest

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Dice
from tenzi_gui.games.walker import StateTable, walk


@pytest.mark.parametrize("switched_off", ["", "1"])
@pytest.mark.parametrize(
    ("sides", "trials", "scored"), [(6, 1, True), (6, 9000, True), (2, 7000, False), (300, 99, True)]
)
def test_kernel_and_numpy_walk_as_a_plain_loop_does(monkeypatch, switched_off, sides, trials, scored):
    chance = np.random.default_rng(sides)
    after, ends_roll = chance.integers(0, 43, (40, sides)), chance.random((40, sides)) < 0.3
    after[:, 0] = np.arange(3, 43)
    gains = chance.integers(-(10**12), 10**12, (40, sides))
    table, watched = StateTable(after, ends_roll, gains if scored else None), range(0, trials, 37)
    usual = walk(table, partial(Dice(1).throw, sides), trials)
    monkeypatch.setenv(kernel.ENVIRONMENT_SWITCH, switched_off)
    walks = walk(table, partial(Dice(1).throw, sides), trials, watched)
    for name in ("rolls", "scores", "endings"):
        assert getattr(walks, name).tolist() == getattr(usual, name).tolist()
    for trial, faces in zip(watched, walks.seen, strict=True):
        state = rolls = score = 0
        for face in faces:
            state, rolls, score = after[state, face], rolls + ends_roll[state, face], score + gains[state, face]
        assert (walks.endings[trial], walks.rolls[trial]) == (state - 40, rolls)
        assert not scored or walks.scores[trial] == score


@pytest.mark.skipif(not kernel.in_use(), reason="The kernel is not in use.")
def test_the_kernel_refuses_a_face_that_the_table_lacks():
    with pytest.raises(ValueError, match="do not fit"):
        walk(StateTable(np.array([[0, 1]])), partial(Dice(1).throw, 6), 100)
