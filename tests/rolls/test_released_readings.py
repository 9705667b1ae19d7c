"""The records were made by release 1.0.0: each text's label, its effort, and twelve totals from seed 1."""

import json

import pytest
from places import FIXTURES

from tenzi_gui.engine.dice import Dice
from tenzi_gui.rolls.notation.released import as_released, still_readable, what_changed
from tenzi_gui.rolls.roll import Roll

RECORDS = json.loads((FIXTURES / "stream-1/readings.json").read_text(encoding="utf-8"))

every_record = pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["text"])


@every_record
def test_a_saved_run_keeps_its_label_and_its_dice(record):
    roll = Roll(as_released(record["text"]))
    totals = roll.simulate(Dice(1), 12)[0].tolist()
    assert (roll.label, roll.effort, totals) == (record["label"], record["effort"], record["totals"])


@every_record
def test_only_a_changed_reading_is_respelled_or_remarked_on(record):
    text, same = record["text"], record["today"] == "same"
    assert (as_released(text) == text) == (what_changed(text) == "") == same
    assert still_readable(text) == (as_released(text) if record["today"] == "refused" else text)


def test_the_old_reading_is_spelled_out_and_the_change_is_explained():
    assert as_released("4d6 drop lowest") == "4d6 # drop lowest"
    assert what_changed("4d6 drop lowest") == (
        "“4d6 drop lowest” used to be read as 4d6. It now means: Roll 4 d6s, dropping the lowest."
    )


@pytest.mark.parametrize("text", ["", "nonsense(", "d0", "d6" + "+1" * 600])
def test_text_that_was_never_a_roll_is_left_alone(text):
    assert (as_released(text), still_readable(text), what_changed(text)) == (text, text, "")
