import json

import tenzi_gui


def result(tenzi, *words):
    (only,) = json.loads(tenzi(["until", *words, "--json"]))["results"]
    return only


def test_all_six_faces_take_14_7_rolls(tenzi):
    found = result(tenzi, "d6", "all", "--trials", "20000", "--seed", "1")
    assert found["exact"]["mean"] == "147/10"
    assert abs(found["simulated"]["mean"] - 14.7) < 0.2


def test_which_gives_each_condition_its_chance_by_name(tenzi):
    assert result(tenzi, "2d6", "4", "7", "--measure", "which")["exact"]["pmf"] == {"1": "1/3", "2": "2/3"}
    assert "24 rolls are made" in tenzi(["until", "2d6", "12", "24 rolls", "--measure", "which"])


def test_a_negative_result_is_not_an_option(tenzi):
    assert result(tenzi, "dF", "-1")["exact"]["mean"] == "3"


def test_bad_input_names_its_cause(tenzi):
    assert "never gives 7" in tenzi("until d6 7", status=2)
    assert "is not a condition" in tenzi("until d6 sixes", status=2)
    assert "from 1 to 4" in tenzi("until d6 1 2 3 4 5", status=2)
    assert "no option --trails" in tenzi("until d6 6 --trails 5", status=2)


def test_python_and_the_terminal_count_the_same_for_a_seed(tenzi):
    counts = tenzi_gui.simulate(tenzi_gui.Until("2d6", 4, 7), trials=500, seed=3, measure="last").counts
    found = result(tenzi, "2d6", "4", "7", "--measure", "last", "--trials", "500", "--seed", "3")
    assert found["simulated"]["counts"] == {"4": counts[4], "7": counts[7]}
