import contextlib
import io
import os
import re
from unittest import mock

import pytest

from tenzi_gui.cli.report import Result, Timing, show
from tenzi_gui.engine.runner import run
from tenzi_gui.engine.series import Series
from tenzi_gui.rolls.roll import Roll


def shown(text, trials, width=80):
    roll, output = Roll(text), io.StringIO()
    series = Series(text, run(roll, 1, trials).tallies[0], roll.exact()[0])
    with contextlib.redirect_stdout(output), mock.patch.dict(os.environ, COLUMNS=str(width)):
        show(Result(series, "Total", Timing(1, 1.0)))
    return output.getvalue()


def test_a_rare_chance_has_an_interval_that_holds_its_exact_value():
    assert "Simulated mean: 0.000, from 0.000 to 0.037 (95%)" in shown("adv(d20)+0<=1", 100)


def test_three_trials_have_no_interval():
    assert re.search(r"Simulated mean: [\d.]+\n", shown("d20", 3))


@pytest.mark.parametrize("width", [32, 40, 50, 60, 70, 80])
def test_a_narrow_terminal_cuts_no_figure_short(width):
    text = shown("d6", 1000, width)
    table = text[text.index("a second") :]
    assert "…" not in table and max(map(len, table.splitlines())) <= width
    assert (table.count("100%"), len(re.findall(r"\d%", table))) == (2, 24)
    assert "Exactly" not in table


def test_trials_beyond_the_last_row_are_counted_under_the_table():
    last_row, beyond = re.search(r"(\d+) .*%.*\s*Not listed: (\d+) trials over \1\.", shown("d6!", 20_000)).groups()
    counts = run(Roll("d6!"), 1, 20_000).tallies[0].by_value()
    assert int(beyond) == sum(count for value, count in counts.items() if value > int(last_row))
