import dataclasses

import numpy as np

from tenzi_gui.engine.series import Bins
from tenzi_gui.engine.tally import OPENING, Batch, Tally
from tenzi_gui.ui.plots.chips import Chip, stack_chips

BINS = Bins(0, 5, 2)
TALLY = Tally().extended(Batch(np.array([3, 7]))).extended(Batch(np.array([4])))


def test_a_tally_keeps_only_its_first_values_however_they_arrive():
    values = np.random.default_rng(1).integers(-5, 50, 3 * OPENING)
    tally = Tally()
    for batch in np.split(values, [1, 64, OPENING + 7]):
        tally = tally.extended(Batch(batch))
    assert tally.opening == tuple(values[:OPENING])


def test_chips_stack_in_the_order_of_the_run_with_the_uncounted_on_top():
    assert stack_chips(TALLY, BINS, {5: 2, 1: 7}) == [
        Chip(bin=0, level=0, value=3, trial=0),
        Chip(bin=1, level=0, value=7, trial=1),
        Chip(bin=0, level=1, value=4, trial=2),
        Chip(bin=0, level=2, value=2, trial=5, counted=False),
    ]


def test_a_run_saved_without_its_order_has_chips_with_no_numbers():
    continued = dataclasses.replace(TALLY, opening=()).extended(Batch(np.array([9])))
    chips = stack_chips(continued, BINS, {})
    assert [(chip.value, chip.trial) for chip in chips] == [(3, None), (4, None), (7, None), (9, None)]
