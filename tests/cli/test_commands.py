import csv
import io
import json
import os
import sys
from fractions import Fraction
from types import SimpleNamespace

import click
import pytest

from tenzi_gui.cli.commands import main
from tenzi_gui.engine.jobs import worker


@pytest.mark.parametrize(
    ("command", "figure"),
    [
        ("game --dice 3 --measure first-roll", "53/36"),
        ("game --measure first-roll", "17357555/5038848"),
        ("game", "15.3484823859"),
        ("game --splitzi --strategy switch", "10.772222"),
        ("game --measure dice-thrown", "49.3315198"),
        ("game --measure last-die", "5.48481"),
        ("game --dice 600 --measure first-roll --strategy fixed", "Exact mean: 100\n"),
        ("odds adv(dis(d20))", "9.8333375"),
        ("odds dis(adv(d20))", "11.1666625"),
        ("odds d20 dis(adv(d20))", "is best for targets 2–13"),
        ("odds 2d6>=7", "Chance of success: 58.3333%"),
        ("odds 1d6r1", "Notice: Rerolling once"),
        ("odds -1d4", "-5/2"),
        ("race --pace 1,5 --pace 2", "67.6404%"),
        ("race --pace 2 --pace 2 --measure winner-rolls", "11.72"),
        ("attack --bonus 7 --ac 15 --damage 2d6+4 --attacks 2 --roll elven --hp 20", "75.9205%"),
        ("attack --bonus 2 --dc 15 --damage 8d6", "223/10"),
        ("--version", "tenzi 1."),
    ],
)
def test_the_readable_answer(tenzi, command, figure):
    assert figure in tenzi(command)


def test_json_has_the_documented_shape(tenzi):
    (result,) = json.loads(tenzi("odds d2 --json --trials 10 --seed 1"))["results"]
    simulated = result.pop("simulated")
    exact = {"mean": "3/2", "sd": 0.5, "min": 1, "max": 2, "pmf": {"1": "1/2", "2": "1/2"}}
    assert result == {"label": "d2", "notices": [], "exact": exact}
    assert list(simulated) == ["trials", "seed", "seconds", "mean", "counts"]
    assert simulated["mean"] == (simulated["counts"]["1"] + 2 * simulated["counts"]["2"]) / 10


@pytest.mark.parametrize("command", ["game", "game --dice 100 --sides 20", "race --pace 1 --pace 2", "odds 3d6!"])
def test_json_chances_are_fractions_that_add_up(tenzi, command):
    (result,) = json.loads(tenzi(command, "--json"))["results"]
    chances = {int(value): Fraction(chance) for value, chance in result["exact"]["pmf"].items()}
    assert float(sum(chances.values())) == pytest.approx(1, abs=1e-12)
    assert float(sum(v * p for v, p in chances.items())) == pytest.approx(float(Fraction(result["exact"]["mean"])))
    assert result["simulated"] is None


def test_a_seed_is_a_run_however_it_is_asked_for(tenzi):
    commands = ("--trials 1e5 --threads 1", "--trials 100,000 --threads 2", "--trials 100000 --threads 5")
    counts = [json.loads(tenzi("game --json --seed 4", each))["results"][0]["simulated"]["counts"] for each in commands]
    assert counts[0] == counts[1] == counts[2] and sum(counts[0].values()) == 100_000


def test_csv_keeps_labels_as_text(tenzi):
    rows = list(csv.DictReader(io.StringIO(tenzi("odds -1d2 --csv --trials 8"))))
    assert [(row["label"], row["value"], row["exact_chance"]) for row in rows] == [
        ("'-1d2", "-2", "0.5"),
        ("'-1d2", "-1", "0.5"),
    ]
    assert sum(int(row["simulated_count"]) for row in rows) == 8


def test_a_label_is_never_markup(tenzi):
    assert "[bold]x[/bold] <b>" in tenzi("odds", ["d2 # [bold]x[/bold] <b>"])


def test_a_roll_shows_its_dice_and_repeats_with_its_seed(tenzi):
    shown = json.loads(tenzi("roll 4d6kh3 --seed 3 --json"))
    assert sum(die["face"] for die in shown["dice"] if not die["dropped"]) == shown["total"]
    assert f"Total: {shown['total']}\n" in tenzi("roll 4d6kh3 --seed 3")
    assert tenzi("roll 4d6kh3 --seed 3 --csv").endswith(f",{shown['total']}\r\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("game --dice 101", "1 to 100"),
        ("game --dice 1001 --measure first-roll", "1 to 1,000"),
        ("game --dice 7 --splitzi", "even"),
        ("game --trials 1e13", "1,000,000,000,000"),
        ("game --trials 1.000", "mean 1 or 1000"),
        ("game --threads 0", "threads"),
        ("game --seed -1", "seed"),
        ("game --json --csv", "not both"),
        ("game --strategy wise", "stick"),
        ("odds 1d20+d0", "  1d20+d0\n        ^"),
        ("odds d6 --trails 5", "no option --trails"),
        ("race --pace 2", "2 to 8"),
        ("race --pace 1 --pace 2 --pace 3 --dice 4 --dice 5", "once for each"),
        ("attack --bonus 7 --damage 1d6", "--ac"),
        ("roll d1!", "never ends"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(tenzi, command, cause):
    assert cause in tenzi(command, status=2)


def test_h_is_help(tenzi):
    assert tenzi("-h") == tenzi("--help") and "--dice" in tenzi("game -h")


def test_a_star_is_no_wildcard_on_windows(tmp_path, monkeypatch, capfd):
    (tmp_path / "d6 rolls 2").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["tenzi", "roll", "d6*2", "--json"])
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(worker, "start_by_forking", lambda: None)
    with pytest.raises(SystemExit):
        main()
    assert json.loads(capfd.readouterr().out)["label"] == "d6*2"
