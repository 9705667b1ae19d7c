import json

import pytest


def test_several_rolls_share_one_table_with_the_best_marked(tenzi):
    printed = tenzi("odds d20 dis(adv(d20))")
    rows = {words[0]: words[1:] for words in map(str.split, printed.splitlines()) if words and words[0].isdigit()}
    assert printed.count("At least") == 1
    assert (rows["1"], rows["9"], rows["20"]) == (["100%", "100%"], ["60.00%", "*70.56%"], ["*5.00%", "0.95%"])


def test_a_table_too_wide_for_the_terminal_goes_on_below(tenzi, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    printed = tenzi("odds d2 d3 d4 --trials 100")
    assert printed.count("At least") == 3
    assert "…" not in printed


def test_yes_or_no_rolls_show_their_chance(tenzi):
    alone, both = tenzi("odds", ["d20+5 vs DC 15"]), tenzi("odds d20>=11 2d20kh1>=11")
    assert "Chance of success: 55.0000%" in alone
    assert "2d20kh1>=11 succeeds most often: 75.0% of the time." in both
    assert "At least" not in alone + both


def test_a_repeated_roll_prints_every_result(tenzi):
    shown = json.loads(tenzi("roll 6x 4d6kh3 --seed 3 --json"))
    totals = [result["total"] for result in shown["results"]]
    assert (len(totals), totals[0]) == (6, json.loads(tenzi("roll 4d6kh3 --seed 3 --json"))["total"])
    assert f"Totals: {', '.join(map(str, totals))}\n" in tenzi("roll 6x 4d6kh3 --seed 3")
    assert len(tenzi("roll 6x 4d6kh3 --seed 3 --csv").splitlines()) == 7


@pytest.mark.parametrize("option", ["-v", "-seed", "--sead"])
def test_an_unknown_option_is_never_a_name(tenzi, option):
    assert f"no option {option}" in tenzi(f"roll d20 {option}", status=2)


def test_a_negative_roll_is_no_option(tenzi):
    assert "minus a Fate die" in tenzi("roll d20 -dF")


def test_odds_out_of_reach_are_null_with_a_notice(tenzi):
    (result,) = json.loads(tenzi("odds match(10000d6) --json --trials 5"))["results"]
    assert (result["exact"], result["simulated"]["trials"]) == (None, 5)
    assert "out of reach" in result["notices"][0]
    assert "simulated" in tenzi("odds d6 match(10000d6) --trials 5")


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_loose_words_are_refused_with_the_spelling_that_makes_them_a_name(tenzi, command):
    assert "write: 8d6 # Fireball" in tenzi(command, ["8d6 Fireball"], status=2)
