from fractions import Fraction

import pytest

from tenzi_gui.text.errors import InputError
from tenzi_gui.text.reading import read_milliseconds, read_whole
from tenzi_gui.text.writing import exact_value, percent


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize(
    "text", ["1000000", "1,000,000", "1 000 000", "1\u202f000\u202f000", "1.000.000", "1e6", "1 M", "0,001e9"]
)
def test_a_million_as_people_type_it(text, mark):
    assert read_whole(text, "N", 1, 10**12, mark) == 1_000_000


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("text", ["1.5", "1,5", "1.50 s"])
def test_seconds_take_either_decimal_mark(text, mark):
    assert read_milliseconds(text, "A pace", mark) == 1500


def test_an_ambiguous_number_is_queried():
    assert read_whole("2.500", "N", 1, 10**6, ",") == read_milliseconds("2,500", "A pace", ",") == 2500
    for read in (lambda: read_whole("2.500", "N", 1, 10**6), lambda: read_milliseconds("2.500", "A pace", ",")):
        with pytest.raises(InputError, match=r"2\.5 or 2500"):
            read()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a number"),
        ("many", "must be a number"),
        ("1.5", "whole"),
        ("1e99", "from 1 to"),
        ("nan", "a number"),
    ],
)
def test_a_bad_number_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_whole(text, "N", 1, 10**6)


def test_only_exact_figures_go_without_an_approximation_sign():
    written = [exact_value(each) for each in (Fraction(53, 36), Fraction(21, 2), Fraction(7), 0.5)]
    assert written == ["53/36 ≈ 1.47222222222", "21/2 = 10.5", "7", "≈ 0.5"]


def test_a_chance_never_rounds_to_certainty():
    assert [percent(each) for each in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
