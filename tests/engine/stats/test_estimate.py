import numpy as np
import pytest

from tenzi_gui.engine.series import Series
from tenzi_gui.engine.stats.estimate import Estimate
from tenzi_gui.engine.tally import Batch, Tally


@pytest.mark.parametrize(
    ("values", "as_percent", "figure"),
    [
        ((24, 8, 9, 17), False, "14.5"),
        ((24, 8, 9, 16), False, "14.25"),
        ((-24, -8, -9, -16), False, "-14.25"),
        ((24, 8, 11), False, "14.3"),
        ((1000, 1301), False, "1,150.5"),
        ((1, 0, 0, 0, 0, 0, 0, 0), True, "12.5%"),
        ((1, 0, 0), True, "33%"),
        ((), False, "–"),
    ],
)
def test_the_average_of_a_few_trials_is_the_one_worked_out_by_hand(values, as_percent, figure):
    tally = Tally().extended(Batch(np.array(values))) if values else Tally()
    assert Estimate.of(Series("", tally, None), as_percent=as_percent).figure == figure
