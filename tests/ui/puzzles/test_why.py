import itertools
import math
from collections import Counter
from fractions import Fraction

import pytest
from user import click, keys, press, rows, type_into, until


@pytest.mark.parametrize(
    ("topic", "counts", "working"),
    [
        ("Threezi", [120, 90, 6], "(120 + 180 + 18)/216 = 318/216 = 53/36"),
        ("Advantage", list(range(1, 40, 2)), "5,530/400 = 553/40 = 13.825"),
    ],
)
def test_every_roll_is_laid_out_sorted_and_added_up(window, topic, counts, working):
    mode = window.pages.show_mode("Why")
    press(window, topic)
    assert rows(mode.kinds.data_table)[0][1] == "–"
    keys(window, "Space")
    for row, rolls in zip(rows(mode.kinds.data_table), counts, strict=True):
        counting, result = row[1].split(" = ")
        terms = [math.prod(map(int, term.split("×"))) for term in counting.split("+")]
        assert sum(terms) == int(result) == rolls
    click(mode.next)
    assert working in mode.table.accessibleDescription()
    for places in (mode.table.listed, mode.table.sorted):
        assert len(places) == sum(counts) and all(mode.table.rect().contains(box.toRect()) for box in places.values())
        assert not any(one.intersects(other) for one, other in itertools.combinations(places.values(), 2))


def test_patterns_are_listed_with_their_counts_for_1_to_20_dice(window):
    mode = window.pages.show_mode("Why")
    press(window, "More dice")
    until(lambda: "The average is" in mode.patterns.words.text() and rows(mode.patterns.data_table))
    assert [rows(mode.means.data_table)[dice - 1][2].strip() for dice in (3, 10)] == ["53/36", "17357555/5038848"]
    type_into(mode.dice, "4")
    every_roll = itertools.product(range(6), repeat=4)
    expected = Counter(" + ".join(map(str, sorted(Counter(roll).values(), reverse=True))) for roll in every_roll)
    assert {row[0]: Fraction(row[3]) * 6**4 for row in rows(mode.patterns.data_table)} == expected


def test_hiding_the_exact_answers_from_a_box_hides_the_averages_of_the_patterns(window):
    mode = window.pages.show_mode("Why")
    press(window, "More dice")
    until(lambda: "The average is" in mode.patterns.words.text() and rows(mode.patterns.data_table))
    type_into(mode.dice, "3")
    keys(window, "Ctrl+G")
    assert rows(mode.means.data_table)[2] == ["3", "–", "–"] and "318" not in mode.patterns.words.text()
    keys(window, "Ctrl+G")
    assert rows(mode.means.data_table)[2][1] == "1.4722" and "318/216" in mode.patterns.words.text()
