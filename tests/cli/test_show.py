import json

import pytest
from places import FIXTURES

SAMPLES = FIXTURES / "format-1"


@pytest.mark.parametrize("name", ["game", "decay", "strategies", "race", "rolls", "attacks"])
def test_show_gives_every_measure_of_a_released_run_exact_beside_simulated(tenzi, name):
    path = SAMPLES / f"{name}.tenzi"
    results = json.loads(tenzi("show --json", [str(path)]))["results"]
    stored = json.loads(path.read_text(encoding="utf-8"))["measures"]
    assert [result["simulated"]["counts"] for result in results] == [measure["counts"] for measure in stored]
    assert all(result["simulated"]["counts"].keys() <= result["exact"]["pmf"].keys() for result in results)
    assert "12 trials, seed 5" in tenzi("show", [str(path)])


def test_show_names_a_file_that_it_cannot_read(tenzi, tmp_path):
    assert "gone.tenzi cannot be read" in tenzi("show", [str(tmp_path / "gone.tenzi")], status=2)


def test_show_gives_no_exact_odds_beside_counts_of_the_old_vex(tenzi):
    (result,) = json.loads(tenzi("show --json", [str(FIXTURES / "format-2" / "fight.tenzi")]))["results"]
    assert (result["simulated"]["counts"], result["exact"]) == ({"1": 2, "2": 9, "3": 1}, None)
    assert "rule for Vex" in result["notices"][0]
