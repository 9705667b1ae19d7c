from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox
from user import add, choose_file, click, exact_odds, keys, menu_item, press, type_into, until

from tenzi_gui.files import lessons, runs
from tenzi_gui.files.lessons import Asks, Screen
from tenzi_gui.ui.puzzles.shelf import LessonCard
from tenzi_gui.ui.shell.lesson_bars import QuestionBar, StepsBar
from tenzi_gui.ui.shell.lesson_form import LessonForm
from tenzi_gui.ui.shell.lessons import SCREEN_MODES, plotted, start

PUZZLES = {puzzle.title: puzzle for puzzle in lessons.puzzles()}


def shown(window, kind):
    QApplication.processEvents()
    return [widget for widget in window.findChildren(kind) if widget.isVisible()]


def open_card(window, title):
    window.pages.show_mode("Shelf")
    click(next(card for card in shown(window, LessonCard) if card.accessibleName() == title))
    return next(iter(shown(window, StepsBar)), None)


def run_stage(window, steps, trials):
    click(steps.stages[trials])
    mode = window.pages.mode
    until(lambda: mode.session.snapshot.trials >= trials and not mode.session.run.moving, mode.table)
    assert mode.session.snapshot.trials == trials and not steps.stages[trials].isEnabled()


def reveal(window, steps):
    click(steps.reveal)
    until(lambda: not steps.verdict.text().startswith("Working"))
    return steps.verdict.text()


def save_lesson(window, path, title="Mine", *, same_dice=False):
    menu_item(window.menuBar(), "File", "Save as a lesson")
    (form,) = shown(window, LessonForm)
    form.title.setText(title)
    form.question.setPlainText("<i>How many</i> & why?")
    form.same_dice.setChecked(same_dice)
    click(form.save)
    choose_file(window, path)
    assert not shown(window, LessonForm)
    return lessons.load(path)


def test_every_puzzle_opens_paused_and_hidden_and_is_run_and_revealed(window):
    pages = window.pages
    for puzzle in PUZZLES.values():
        start(pages, puzzle)
        (question,), mode = shown(window, QuestionBar), pages.mode
        assert question.words.text() == puzzle.question and window.size().toTuple() == (1024, 700)
        if puzzle.screen is Screen.RUN:
            (steps,), session = shown(window, StepsBar), mode.session
            assert (session.snapshot.trials, session.run.moving, pages.lesson.astray) == (0, False, False), puzzle.title
            assert plotted(mode).measure == puzzle.measure.removeprefix("roll-of-100/"), puzzle.title
            assert mode.height() >= 525  # As much as the usual bars leave, but for a line.
            session.add(10)
            until(lambda session=session: not session.run.moving and not window.context.job_queue._wanted())
            assert not any(exact_odds(session)) and not steps.verdict.text()
            assert reveal(window, steps).startswith(("The average is", "The chance is", "The likeliest is", "It is “"))
        else:
            assert pages.name == SCREEN_MODES[puzzle.screen]
            click(question.explain)
        assert question.words.text() == f"{puzzle.question}\n{puzzle.explanation}"
    pages.show_mode("Shelf")
    assert [card.accessibleDescription()[:6] for card in shown(window, LessonCard)] == ["Solved"] * len(PUZZLES)


def test_a_puzzle_takes_many_guesses_and_goes_stage_by_stage(window):
    speed, steps = window.context.pace.speed, open_card(window, "Threezi’s first roll")
    assert window.focusWidget() is steps.number and window.pages.run_bar.isHidden()
    for guess in ("3/2", "1", "2,5", "7", "many"):
        type_into(steps.number, guess)
    assert steps.number.text() == "many" and "A guess" in window.toast.words.text()
    type_into(steps.number, "")
    keys(window, "Ctrl+Z")
    assert window.context.guesses == {"first-roll": (1.5, 1, 2.5)}
    for trials in (1, 10, 100):
        run_stage(window, steps, trials)
    assert window.context.concealed
    assert reveal(window, steps).endswith("exactly 53/36. Of 3 guesses, the nearest was 1.5, and the median 1.5.")
    click(steps.explore)
    assert window.context.pace.speed == speed
    assert not window.context.guesses and window.pages.run_bar.isVisible() and not shown(window, QuestionBar)


def test_a_chance_is_guessed_in_percent_or_as_a_fraction_and_a_choice_from_a_list(window):
    steps = open_card(window, "Penney’s coin race")
    for guess in ("50%", "1/4", "101"):
        type_into(steps.number, guess)
    assert window.pages.lesson.guesses == (50, 25) and "0 to 100" in window.toast.words.text()
    steps = open_card(window, "Six, six or five, six?")
    steps.choice.menu().aboutToShow.emit()
    for name in ("Ann (6, 6)", "Ben (5, 6)", "Ann (6, 6)"):
        press(steps, name)
    assert steps.guessed.text() == "2 for Ann (6, 6) · 1 for Ben (5, 6)"
    QApplication.processEvents()
    assert abs(steps.votes[0].width() - 2 * steps.votes[1].width()) <= 2 < steps.votes[1].width()
    assert reveal(window, steps).endswith("with 42, against 36 for “Ben (5, 6)”. 2 of the 3 guesses were right.")


def test_straying_from_a_lesson_shows_no_answer_and_loses_neither_its_run_nor_its_guesses(window):
    pages, steps = window.pages, open_card(window, "Rolls to win")
    type_into(steps.number, "12")
    run_stage(window, steps, 10)
    seed = pages.mode.session.snapshot.seed
    press(window, "Loose dice")
    assert window.context.concealed and pages.attempt is None
    assert "not the lesson’s set-up" in shown(window, QuestionBar)[0].note.text()
    run_stage(window, steps, 100)
    assert (pages.mode.session.snapshot.seed, pages.attempt.guesses) == (seed, (12,))
    keys(window, "Ctrl+3")
    assert not window.context.concealed
    press(window.toast, "Undo")
    assert (pages.name, pages.attempt.guesses, window.context.concealed) == ("Watch", (12,), True)
    keys(window, "Ctrl+G")
    until(lambda: "Your guess of 12 was too low" in shown(window, StepsBar)[0].verdict.text())
    keys(window, "Ctrl+G")
    assert shown(window, QuestionBar)[0].words.text() == PUZZLES["Rolls to win"].question


def test_leaving_a_puzzle_or_quitting_in_it_puts_back_the_page_that_it_borrowed(window, launch):
    pages = window.pages
    add(window)
    own = pages.mode.session.snapshot
    for title in ("Five alike in three rolls", "Threezi’s first roll"):
        start(pages, PUZZLES[title])
    press(shown(window, QuestionBar)[0], "Back to the shelf")
    assert pages.page_switch.choice == "Puzzles"
    keys(window, "Ctrl+1")
    assert (pages.mode.session.experiment, pages.mode.session.snapshot.trials) == (own.experiment, own.trials)
    before = pages.show_mode("Roll until").session.experiment
    open_card(window, "Six, six or five, six?")
    assert pages.show_mode("Shelf") and pages.show_mode("Roll until").session.experiment == before
    steps = open_card(window, "All six faces")
    reveal(window, steps)
    click(steps.explore)
    assert pages.mode.session.experiment == PUZZLES["All six faces"].experiment()
    open_card(window, "Five pairs")
    window.close()
    assert launch().pages.show_mode("Watch").session.experiment == own.experiment


def test_a_saved_lesson_opens_with_fresh_dice_stays_on_the_shelf_and_can_be_removed(window, launch, tmp_path):
    add(window)
    menu_item(window.menuBar(), "File", "Save as a lesson")
    (form,) = shown(window, LessonForm)
    click(form.save)
    assert form.problem.text() == "A lesson needs a title and a question."
    form.reject()
    lesson = save_lesson(window, tmp_path / "mine.tenzi", "<b>A&B</b>")
    assert (lesson.measure, lesson.seed) == ("rolls", None)
    assert save_lesson(window, tmp_path / "fixed.tenzi", same_dice=True).seed == 1
    seeds = []
    for name in ("fixed", "mine", "mine", "mine"):
        window.open_paths([tmp_path / f"{name}.tenzi"])
        seeds.append(window.pages.mode.session.snapshot.seed)
    assert seeds[0] == 1 and len(set(seeds[1:])) > 1 and window.context.concealed
    assert all(words.textFormat().name == "PlainText" for words in shown(window, QuestionBar)[0].findChildren(QLabel))
    lessons.save(tmp_path / "theirs.tenzi", replace(lesson, title="Theirs"))
    window.open_paths([tmp_path / "theirs.tenzi"])
    window.close()

    again = launch()
    again.pages.show_mode("Shelf")
    press(again, "Take “Mine” off the shelf")
    assert [card.accessibleName() for card in shown(again, LessonCard)][:2] == ["<b>A&B</b>", "Theirs"]
    press(again.toast, "Undo")
    assert open_card(again, "Mine") and again.pages.mode.session.snapshot.seed == 1


def test_every_screen_is_saved_as_a_lesson_that_opens_on_it(window, tmp_path):
    pages = window.pages
    for name in ("Race", "Rolls", "Turn", "Death saves", "Roll until", "Samples", "Why", "Play", "Real dice"):
        pages.show_mode(name)
        measure = plotted(pages.mode).measure
        lesson = save_lesson(window, tmp_path / f"{name}.tenzi")
        pages.show_mode("Shelf")
        window.open_paths([tmp_path / f"{name}.tenzi"])
        assert pages.lesson.lesson == lesson and not pages.lesson.astray, name
        if name not in ("Play", "Real dice"):  # These lessons are about the game, and the roll that is expected.
            assert (pages.name, plotted(pages.mode).measure) == (name, measure)
        assert (lesson.asks is Asks.CHANCE) == (name in ("Race", "Death saves"))


def test_the_form_says_that_real_results_are_no_part_of_a_lesson(window):
    for name in ("Real dice", "Rolls"):
        window.pages.show_mode(name)
        menu_item(window.menuBar(), "File", "Save as a lesson")
        (form,) = shown(window, LessonForm)
        assert any("Your results" in words.text() for words in form.findChildren(QLabel)) == (name == "Real dice")
        form.reject()


def test_a_lesson_about_a_d6_has_a_target_that_it_can_reach(window, tmp_path):
    window.pages.show_mode("Real dice")
    save_lesson(window, tmp_path / "fair.tenzi")
    window.pages.show_mode("Rolls").state.set_target(14)
    window.open_paths([tmp_path / "fair.tenzi"])
    until(lambda: window.pages.mode.state.target == 6)


def test_a_comparison_is_saved_with_a_choice_between_its_set_ups(window, tmp_path):
    start(window.pages, puzzle := PUZZLES["The best d20 for a target"])
    lesson = save_lesson(window, tmp_path / "mine.tenzi")
    assert (lesson.choices, lesson.asks) == (puzzle.choices, Asks.CHANCE)


def test_a_run_saved_from_a_lesson_opens_with_its_question_and_guess(window, tmp_path):
    steps = open_card(window, "All six faces")
    type_into(steps.number, "18")
    assert steps.guessed.text() == "1 guess: 18" and steps.guessed.width() > 200
    run_stage(window, steps, 10)
    keys(window, "Ctrl+S")
    choose_file(window, tmp_path / "Ada")
    assert runs.load_with_attempt(tmp_path / "Ada.tenzi")[1].lesson == PUZZLES["All six faces"]
    keys(window, "Ctrl+1")
    window.open_paths([tmp_path / "Ada.tenzi"])
    (steps,) = shown(window, StepsBar)
    assert window.context.concealed and not steps.stages[10].isEnabled()
    assert reveal(window, steps).endswith("Your guess of 18 was too high.")
    (tmp_path / "bad.tenzi").write_text('{"format": "tenzi-lab-lesson", "version": 3}')
    window.open_paths([tmp_path / "bad.tenzi"])
    assert window.findChild(QMessageBox).text() == "bad.tenzi is damaged. “title” is missing."


def test_the_exact_answer_is_hidden_and_revealed_and_trials_are_added_by_ones_and_hundreds(window):
    mode = window.pages.mode
    add(window, "Add 10 trials")
    keys(window, "Ctrl+G")
    assert mode.overview.plots.tiles.exact.figure.text() == "?"
    keys(window, "Ctrl+T", "Ctrl+Shift+T", "Ctrl+G")
    until(lambda: not mode.session.run.moving)
    assert mode.session.snapshot.trials == 111 and "15.3" in mode.overview.plots.tiles.exact.figure.text()
