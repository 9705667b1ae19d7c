from collections import Counter

import numpy as np
import pytest

from tenzi_gui.engine import kernel
from tenzi_gui.engine.dice import Dice
from tenzi_gui.games.walker import StateTable, walk


@pytest.mark.parametrize("switched_off", ["", "1"])
@pytest.mark.parametrize(("sides", "trials"), [(6, 1), (6, 9000), (1, 5), (2, 7000), (129, 99), (256, 99)])
def test_kernel_and_numpy_walk_as_a_plain_loop_does(monkeypatch, switched_off, sides, trials):
    chance = np.random.default_rng(sides)
    after, gains = chance.integers(0, 43, (40, sides)), chance.integers(-(10**12), 10**12, (40, sides))
    after[:, 0] = np.arange(3, 43)
    table, watched = StateTable(after, gains), range(0, trials, 37)
    usual = walk(table, Dice(1), trials)
    monkeypatch.setenv(kernel.ENVIRONMENT_SWITCH, switched_off)
    walks = walk(table, Dice(1), trials, watched)
    assert (walks.places.tolist(), walks.fields.tolist()) == (usual.places.tolist(), usual.fields.tolist())
    endings = walks.at_endings(np.arange(40, 43))
    for trial, faces in zip(watched, walks.seen, strict=True):
        state = score = 0
        for face in faces:
            state, score = after[state, face], score + gains[state, face]
        assert (endings[trial], walks.fields[:, trial].copy().view(np.int64)[0]) == (state, score)


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 7, 16, 20, 129, 256])
def test_every_throw_is_held_by_as_many_bytes_as_any_other(sides):
    table = StateTable(np.zeros((1, sides), int), 0)
    held = Counter(faces for byte in range(256) if (faces := tuple(table.faces_in([byte]))))
    assert len(held) == sides ** len(min(held))
    assert len(set(held.values())) == 1
