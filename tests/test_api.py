import doctest
import json
import subprocess
import sys
from fractions import Fraction

import pytest
from places import ROOT

import tenzi_gui as t
from tenzi_gui.cli.commands import main


def test_the_examples_in_the_docs_hold():
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed
    assert all(f"`{name}" in text for name in t.__all__)


def test_exact_answers_are_fractions():
    assert t.exact(t.Game(dice=3), measure="first-roll").mean == Fraction(53, 36)
    assert t.exact(t.Roll("dis(adv(d20))")).at_least(14) == (1 - Fraction(13, 20) ** 2) ** 2
    assert t.exact(t.Game(600, strategy="fixed"), measure="first-roll").mean == 100
    assert dict(t.exact(t.Roll("d2")).items()) == {1: Fraction(1, 2), 2: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("setup", "measure", "command"),
    [
        (t.Roll("4d6kh3"), None, "odds 4d6kh3"),
        (t.Game(), None, "game"),
        (t.Game(goal="AABBCCDDEE"), "rolls", "game --goal AABBCCDDEE"),
        (t.Game(goal="AAABB", within=3), "finished", "game --goal AAABB --within 3 --dice 5"),
        (t.Game(goal="AAAAABBBBB"), None, "game --splitzi --strategy best"),
        (
            t.Game(4, 8, "switch", True),
            "last-die",
            "game --dice 4 --sides 8 --strategy switch --splitzi --measure last-die",
        ),
    ],
)
def test_a_seed_gives_the_terminals_counts(setup, measure, command, capfd):
    with pytest.raises(SystemExit):
        main([*command.split(), "--trials", "5000", "--seed", "4", "--json"])
    counts = json.loads(capfd.readouterr().out)["results"][0]["simulated"]["counts"]
    simulated = t.simulate(setup, trials=5000, seed=4, measure=measure)
    assert {str(value): count for value, count in simulated.counts.items()} == counts


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: t.Game(0), "1 to 100"),
        (lambda: t.Game(2.5), "whole number"),
        (lambda: t.Game(strategy="wise"), "stick, switch, fixed or best"),
        (lambda: t.Game(goal="AAABB", dice=6), "5 marks"),
        (lambda: t.Game(goal=""), "a mark for each die"),
        (lambda: t.Game(goal=123), "must be text"),
        (lambda: t.Game(goal="AABB", splitzi=True), "one or the other"),
        (lambda: t.exact(t.Game(), measure="finished"), "give a limit"),
        (lambda: t.Roll("d6/0"), "zero"),
        (lambda: t.exact(t.Game(200)), "1 to 100"),
        (lambda: t.exact(t.Game(), measure="luck"), "first-roll"),
        (lambda: t.exact("d6"), "a Game, a Roll or an Until"),
        (lambda: t.simulate(t.Game(), trials=0), "number of trials"),
    ],
)
def test_bad_input_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(t.InputError, match=cause):
        attempt()


def test_importing_loads_nothing_and_using_it_loads_no_qt():
    script = (
        "import sys, tenzi_gui as t; assert 'numpy' not in sys.modules;"
        "t.exact(t.Roll('d6')); assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
