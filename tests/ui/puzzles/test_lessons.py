import itertools
from collections import Counter
from fractions import Fraction

import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication
from user import add, click, keys, menu_item, pick, press, rows, type_into, until

from tenzi_gui.engine.runner import run
from tenzi_gui.tenzi.games import Game
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.ui.shell.lessons import LESSONS
from tenzi_gui.ui.shell.manual import Manual


def draw(window, name):
    press(window, name)
    sampling = window.pages.mode.sampling
    until(lambda: not sampling.drawing and sampling.total_odds)


def test_samples_of_the_run_on_screen_pile_up_and_their_intervals_are_counted(window):
    pick(window.pages.mode.overview.measure, "Dice thrown")
    menu_item(window.menuBar(), "View", "Samples")
    mode = window.pages.mode
    type_into(mode.size_box, "40")
    draw(window, "Draw 100")
    assert mode.sampling.samples.totals.sum() == run(Game(Rules()), 1, 4000).tally("dice-thrown").total
    press(mode.intervals, "Table")
    table = rows(mode.intervals.data_table)
    assert all((float(low) <= 49.33152 <= float(high)) == (covers == "yes") for *_, low, high, covers in table)
    assert mode.covering.figure.text() == f"{sum(row[-1] == 'yes' for row in table)} of 100 cover"
    draw(window, "Draw 1,000")
    keys(window, "Space")
    until(lambda: mode.drawn.figure.text() == "1,101")
    pile = mode.averages.pile()
    assert pile.counts.sum() == 1101 and pile.counts / 1101 == pytest.approx(pile.chances, abs=0.03)
    type_into(mode.size_box, "10001")
    assert "1 to 10,000" in window.toast.words.text() and len(mode.sampling.samples) == 1101
    press(window, "Back to the page")
    assert window.pages.name == "Watch"


@pytest.mark.parametrize("page", ["Race", "Rolls", "Turn", "Play"])
def test_every_page_can_be_sampled(window, page):
    window.pages.show_mode(page)
    menu_item(window.menuBar(), "View", "Samples")
    draw(window, "Draw 1,000")
    assert window.pages.mode.sampling.coverage().covers.mean() > 0.88


@pytest.mark.parametrize(
    ("topic", "counts", "working"),
    [
        ("Threezi", [120, 90, 6], "(120 + 180 + 18)/216 = 318/216 = 53/36"),
        ("Advantage", list(range(1, 40, 2)), "5,530/400 = 553/40 = 13.825"),
    ],
)
def test_every_roll_is_laid_out_sorted_and_added_up(window, topic, counts, working):
    menu_item(window.menuBar(), "View", "Why")
    mode = window.pages.mode
    press(window, topic)
    assert rows(mode.kinds.data_table)[0][1] == "–"
    keys(window, "Space")
    assert [Fraction(row[1]) * sum(counts) for row in rows(mode.kinds.data_table)] == counts
    click(mode.next)
    assert working in mode.table.accessibleDescription()
    for places in (mode.table.listed, mode.table.sorted):
        assert len(places) == sum(counts) and all(mode.table.rect().contains(box.toRect()) for box in places.values())
        assert not any(one.intersects(other) for one, other in itertools.combinations(places.values(), 2))


def test_patterns_are_listed_with_their_counts_for_1_to_20_dice(window):
    menu_item(window.menuBar(), "View", "Why")
    mode = window.pages.mode
    press(window, "More dice")
    until(lambda: "The average is" in mode.patterns.words.text())
    assert [rows(mode.means.data_table)[dice - 1][2].strip() for dice in (3, 10)] == ["53/36", "17357555/5038848"]
    type_into(mode.dice, "4")
    every_roll = itertools.product(range(6), repeat=4)
    expected = Counter(" + ".join(map(str, sorted(Counter(roll).values(), reverse=True))) for roll in every_roll)
    assert {row[0]: Fraction(row[3]) * 6**4 for row in rows(mode.patterns.data_table)} == expected


def test_hiding_the_exact_answers_from_a_box_hides_the_averages_of_the_patterns(window):
    menu_item(window.menuBar(), "View", "Why")
    mode = window.pages.mode
    press(window, "More dice")
    until(lambda: "The average is" in mode.patterns.words.text())
    type_into(mode.dice, "3")
    keys(window, "Ctrl+G")
    assert rows(mode.means.data_table)[2] == ["3", "–", "–"] and "318" not in mode.patterns.words.text()
    keys(window, "Ctrl+G")
    assert rows(mode.means.data_table)[2][1] == "1.4722" and "318/216" in mode.patterns.words.text()


@pytest.mark.parametrize(
    ("entry", "page"), [("Surviving death", "D&D"), ("Lesson: Where", "Tenzi"), ("Lesson: Why", "Tenzi")]
)
def test_a_question_or_lesson_lights_the_page_that_it_belongs_to(window, entry, page):
    keys(window, "Ctrl+3")
    menu_item(window.menuBar(), "Questions", entry)
    assert window.pages.page_switch.choice == page


def test_a_fraction_is_guessed_and_the_run_heeds_its_stop_and_shows_the_published_mistake(window):
    type_into(window.pages.run_bar.stop_at, "300")
    menu_item(window.menuBar(), "Questions", "Rolls to win")
    mode, quiz = window.pages.mode, window.pages.quiz
    type_into(quiz.number, "15/2")
    assert window.context.guess == 7.5

    def revealed():
        assert not window.context.concealed or mode.session.snapshot.trials == 300 or mode.session.run.moving
        return not window.context.concealed

    until(revealed)
    assert mode.session.snapshot.trials == 300 and "7.5 is 7.85 too low" in quiz.words.text()
    faulty = window.context.rival.distribution
    assert (faulty.maximum, float(faulty.mean)) == (9, pytest.approx(7.555, abs=5e-4))
    press(quiz, "Close the question")
    assert (window.context.guess, window.context.rival) == (None, None)


def test_the_exact_answer_is_hidden_and_revealed_and_trials_are_added_by_ones_and_hundreds(window):
    mode = window.pages.mode
    add(window, "Add 10 trials")
    keys(window, "Ctrl+G")
    assert mode.overview.plots.tiles.exact.figure.text() == "?"
    keys(window, "Ctrl+T", "Ctrl+Shift+T", "Ctrl+G")
    until(lambda: not mode.session.run.moving)
    assert mode.session.snapshot.trials == 111 and "15.3" in mode.overview.plots.tiles.exact.figure.text()


@pytest.mark.parametrize(("lesson", "mode"), list(zip(LESSONS, ["Why", "Samples", "Real dice"], strict=True)))
def test_each_lesson_opens_ready_to_run_and_leads_to_its_page_of_the_manual(window, lesson, mode):
    menu_item(window.menuBar(), "Questions", f"Lesson: {lesson.title}")
    assert (window.pages.name, window.pages.quiz.words.text()) == (mode, lesson.steps)
    press(window, "Read the lesson")
    QApplication.processEvents()
    browser = window.findChild(Manual).browser
    heading = browser.document().find(lesson.title, 0, QTextDocument.FindFlag.FindCaseSensitively)
    assert heading.blockFormat().headingLevel() and browser.viewport().rect().contains(browser.cursorRect(heading))
