"""``tenzi check``."""

import csv
import io
import json
import shlex

import pytest

RED = "face,count\n1,5\n2,8\n3,9\n4,8\n5,10\n6,20\n"


@pytest.fixture
def check(tenzi, tmp_path):
    def call(text, options, status=0):
        (tmp_path / "my rolls.csv").write_text(text, encoding="utf-8")
        return tenzi("check", [str(tmp_path / "my rolls.csv")], options, status=status)

    return call


def test_the_json_has_the_usual_fields_and_two_more(check):
    (result,) = json.loads(check(RED, "--roll d6 --json"))["results"]
    counts = {"1": 5, "2": 8, "3": 9, "4": 8, "5": 10, "6": 20}
    assert result["observed"] == {"trials": 60, "mean": pytest.approx(250 / 60), "counts": counts}
    assert result["fit"] == {"chi_square": pytest.approx(13.4), "df": 5, "p_value": pytest.approx(0.0203, abs=1e-4)}
    assert (result["label"], result["exact"]["mean"], result["simulated"], result["notices"]) == ("d6", "7/2", None, [])


def test_several_sets_come_in_the_order_of_the_file_with_a_warning(check):
    text = "white,red\n" + "1,6\n2,6\n3,6\n4,1\n5,6\n6,6\n3,6\n" * 3 + "2,5\n5,6\n1,5"
    assert [result["label"] for result in json.loads(check(text, "--roll d6 --json"))["results"]] == ["white", "red"]
    words = check(text, "--roll d6")
    assert words.index("No sign of bias") < words.index("very likely biased") < words.index("one set in twenty")
    (red,) = json.loads(check(text, "--roll d6 --column RED --json"))["results"]
    assert red["observed"]["counts"] == {"1": 3, "5": 2, "6": 19}


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("Name,My guess,Actual\nAna,3,2\nBo,6,4\nCy,2,2", [[3], [3, 3], [3]]),
        ("3,1\n3,2\n1,2", [[6], [3, 3], [2, 2, 2], [3], [3]]),
        ("Name,Roll\nAna,3\nBo,off sick\nCy,2", [[2]]),
        ("Name,Roll\nAna,3\nBo,5\nMax,5", [[3], [2]]),
    ],
)
def test_each_option_that_a_question_lists_can_be_given_as_it_stands(check, text, sizes):
    options = [line for line in check(text, "--roll d6", status=2).splitlines() if line.startswith("  --")]
    answers = [
        json.loads(check(text, ["--roll", "d6", "--json", *shlex.split(option)]))["results"] for option in options
    ]
    assert [[result["observed"]["trials"] for result in results] for results in answers] == sizes


def test_standard_input_is_read_as_a_file_is(tenzi, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RED.replace(",", ";").encode("utf-16"))))
    assert "Chi-square 13.4 with 5 degrees of freedom, p = 0.020" in tenzi("check - --roll d6")


def test_games_are_compared_under_their_own_rules_and_measure(check):
    options = "--game --dice 3 --measure first-roll --json"
    (result,) = json.loads(check("kept,games\n1,120\n2,90\n3,6", options))["results"]
    assert result["exact"]["mean"] == "53/36"
    assert result["fit"] == pytest.approx({"chi_square": 0, "df": 2, "p_value": 1})


def test_trials_throw_the_same_dice_as_the_odds_command(check, tenzi):
    mine, usual = (
        json.loads(output)["results"][0]["simulated"]["counts"]
        for output in (
            check(RED, "--roll d6 --trials 500 --seed 4 --json"),
            tenzi("odds d6 --trials 500 --seed 4 --json"),
        )
    )
    assert mine == usual


def test_the_csv_has_each_value_beside_its_expected_count(check):
    last = list(csv.DictReader(io.StringIO(check(RED, "--roll d6 --csv"))))[-1]
    assert [last[key] for key in ("value", "observed_count", "expected_count", "chi_square")] == [
        "6",
        "20",
        "10",
        "13.4",
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("roll,my score\n3,1\n3,2\n1,2", "--roll d6", "--column 'my score'"),
        ("3,1\n3,2\n1,2", "--roll d6", "--layout columns"),
        ("Die 1,Die 2\n2,6\n5,3\n4,4", "--roll 2d6", "--layout sum"),
        ("red,blue\n2,7\n5,8\n5,2\n2,9", "--roll d6", "--column red"),
        ("roll\n3\n7", "--roll d6", "Line 3: “7” is not a result that d6 can give."),
        (RED, "", "either --roll EXPRESSION or --game"),
        (RED, "--roll d6 --game", "either --roll EXPRESSION or --game"),
        (RED, "--roll d6 --dice 3", "go with --game"),
        (RED, "--roll d6+", "^"),
        (RED, "--roll d6 --sheet Red", "Only a workbook has sheets"),
    ],
)
def test_what_is_unclear_or_impossible_exits_with_two(check, text, options, message):
    assert message in check(text, options, status=2)


def test_a_missing_file_is_named(tenzi, tmp_path):
    assert "gone.csv cannot be opened" in tenzi("check", [str(tmp_path / "gone.csv")], "--roll d6", status=2)
