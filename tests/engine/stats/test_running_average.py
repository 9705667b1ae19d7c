import math

import numpy as np
import pytest

from tenzi_gui.engine.series import Series
from tenzi_gui.engine.stats.running_average import average_range, followed_decades, funnel
from tenzi_gui.engine.tally import Tally
from tenzi_gui.rolls.roll import Roll

D20 = Roll("d20").exact()[0]


@pytest.mark.parametrize("trials", [100, 4_321, 10**6, 10**9, 10**12])
def test_the_funnel_fills_the_followed_range_at_any_length_of_run(trials):
    decades = followed_decades(trials)
    low, high = average_range([Series("", Tally(), D20)], decades)
    bottom, top = funnel(D20, np.array([math.log10(trials)]))
    assert 0.85 < (math.log10(trials) - decades[0]) / (decades[1] - decades[0]) < 0.95
    assert low < bottom[0] < top[0] < high
    assert (top[0] - bottom[0]) / (high - low) > 0.09


def test_the_funnel_stops_at_what_is_possible():
    bottom, top = funnel(Roll("d20>=20").exact()[0], np.linspace(0, 3, 20))
    assert bottom.min() == 0 and bottom[-1] > 0 and top.max() < 1
