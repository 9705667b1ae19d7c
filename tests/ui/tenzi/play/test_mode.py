import itertools

import pytest
from fake_clock import FakeClock
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget
from user import click, keys, menu_item, pick, press, rows, type_into, until, use_menu

from tenzi_gui.engine.dice import Dice
from tenzi_gui.state.tenzi.play import match_state as table
from tenzi_gui.state.tenzi.play.match_state import COUNT_SECONDS, WINNERS_SECONDS, MatchPhase


@pytest.fixture
def clock(window, monkeypatch):
    """Play's clock, which the test moves. Its dice are seeded."""
    seeds = itertools.count(3)
    monkeypatch.setattr(table, "fresh_dice", lambda: Dice(next(seeds)))
    window.context.clock = FakeClock()
    return window.context.clock


@pytest.fixture
def page(window, clock):
    press(window, "Play")
    return window.pages.mode


@pytest.fixture
def family(window, page):
    """Ann on Q, Ben on P, and the computer."""
    press(page, "Add a person")
    press(page, "Add a computer player")
    type_into(page.seats.rows[0].name, "Ann")
    type_into(page.seats.rows[1].name, "Ben")
    until(page.table.hasFocus)
    return page


def start(window, clock):
    keys(window, "Space")
    clock.advance(3 * COUNT_SECONDS + 0.001)
    assert window.pages.mode.play.phase is MatchPhase.RACING


def race_on(window, clock, *names):
    play = window.pages.mode.play
    for _ in range(1000):
        keys(window, *names)
        clock.advance(0.4)
        if play.phase is MatchPhase.WON:
            clock.advance(WINNERS_SECONDS)
            QApplication.processEvents()
            return
    pytest.fail("The race did not end.")


def wanted(game):
    return [die for die, face in enumerate(game.faces) if face in game.best and die not in game.aside]


def test_two_people_and_the_computer_play_a_whole_match_and_a_rematch(window, clock, family):
    play, felt = family.play, family.table
    type_into(family.seats.first_to, "2")
    until(lambda: play.race_chances)
    assert [(lane.key, lane.name) for lane in felt.words.lanes] == [("Q", "Ann"), ("P", "Ben"), ("", "Computer")]
    assert felt.words.lanes[0].figures == "race 33% · match 33%" and family.records.invitation.isVisible()
    winners = []
    while play.champion is None:
        assert len(winners) < 10
        start(window, clock)
        race_on(window, clock, "Q", "P")
        winners.append(play.heat.winners)
        assert [lane.wins for lane in felt.words.lanes] == play.score and felt.overlay.isHidden()
        assert play.score == [winners.count([side]) for side in range(3)]
        for lane, seat in zip(felt.track.lanes, play.heat.contestants, strict=True):
            assert lane.faces == list((seat.flying or seat.turns[-1]).faces)
            assert set(lane.aside) == set(seat.turns[-1].aside)
    assert max(play.score) == 2 and "wins the match!" in felt.accessibleDescription()
    wins = {row[0]: row[1] for row in rows(family.records.standings.data_table)}
    assert wins == {"Ann": f"{play.score[0]} of {len(winners)}", "Ben": f"{play.score[1]} of {len(winners)}"}
    assert family.main.text() == "Rematch" and window.pages.modes["Watch"].session.snapshot.trials == 0
    keys(window, "Space")
    assert (play.phase, play.score) == (MatchPhase.COUNTDOWN, [0, 0, 0])


def test_keys_pressed_together_all_count_and_a_held_key_counts_once(window, clock, family):
    start(window, clock)
    QTest.keyPress(family.table, Qt.Key.Key_Q)
    QTest.keyPress(family.table, Qt.Key.Key_P)
    for _ in range(30):
        repeat = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Q, Qt.KeyboardModifier.NoModifier, "q", autorep=True)
        QApplication.sendEvent(family.table, repeat)
        clock.advance(0.1)
    assert [(person.rolls, person.game.aside) for person in family.play.heat.people.values()] == [(1, ())] * 2


def test_holding_space_down_does_not_reach_the_menus_shortcut(window, clock, page):
    keys(window, "Space")
    for _ in range(20):
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            repeat = QKeyEvent(kind, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", autorep=True)
            repeat.setAccepted(kind is QEvent.Type.KeyPress)
            QApplication.sendEvent(window.focusWidget(), repeat)
            assert repeat.isAccepted()
        clock.advance(0.1)
    assert (page.play.lone_person.rolls, page.play.lone_person.game.aside) == (1, ())


def test_a_click_or_two_fingers_on_the_lanes_roll_them(window, clock, family):
    felt = family.table
    start(window, clock)
    people = family.play.heat.people
    centres = [lane.box.center().toPoint() for lane in felt.track.lanes]
    for centre in centres[1:]:
        QTest.mouseClick(felt, Qt.MouseButton.LeftButton, pos=centre)
    assert [person.game.rolls for person in people.values()] == [0, 1]
    clock.advance(1)
    fingers = QTest.createTouchDevice()
    QTest.touchEvent(felt, fingers, False).press(0, centres[0], felt).press(1, centres[1], felt).commit()
    QTest.touchEvent(felt, fingers, False).release(0, centres[0], felt).release(1, centres[1], felt).commit()
    assert people[0].flying and people[1].game.aside and not people[1].flying


@pytest.mark.parametrize("interruption", ["another window", "another page", "a text box", "Esc"])
def test_the_clock_stops_when_the_keys_cannot_reach_the_table(window, clock, family, qtbot, interruption):
    start(window, clock)
    clock.advance(1)
    if interruption == "another window":
        other = QWidget()
        qtbot.addWidget(other)
        other.show()
        other.activateWindow()
        until(other.isActiveWindow)
    elif interruption == "another page":
        press(window, "Watch")
    elif interruption == "a text box":
        click(family.seats.rows[0].name)
    else:
        keys(window, "Esc")
    clock.advance(100)
    assert (family.play.phase, family.table.clock.text) == (MatchPhase.PAUSED, "0:01.0")


def test_a_is_not_dropped_while_the_dice_tumble(window, clock, page):
    keys(window, "Space")
    clock.advance(0.5)
    keys(window, "A")
    assert page.table.words.lanes[0].key_waiting and not page.table.track.lanes[0].aside
    clock.advance(0.11)
    assert len(page.table.track.lanes[0].aside) >= 2 and not wanted(page.play.lone_person.game)


def test_a_whole_game_by_mouse_sets_a_record_and_leaves_a_trail(window, clock, page):
    felt, game = page.table, page.play.lone_person.game
    lane = felt.track.lanes[0]
    assert page.records.invitation.isVisible() and not page.records.distribution.isVisible()
    while not game.finished:
        assert game.rolls < 200
        press(window, "Roll")
        clock.advance(1)
        assert lane.faces == list(game.faces)
        face = max(game.held, default=None) or max(game.best)
        for die in [die for die in game.loose if game.faces[die] == face]:
            x, y, _ = lane.dice[die].spot
            QTest.mouseClick(felt.childAt(round(x), round(y)), Qt.MouseButton.LeftButton)
        if page.main.text() == "Set aside":  # A better face has come up, which a click on a die declines.
            keys(window, str(face), str(face))
    assert felt.track.flourish.shout == "New record!" and len(felt.trail.turns) == game.rolls
    assert page.records.distribution.isVisible() and page.records.distribution.mark[0] == game.rolls
    assert rows(page.records.standings.data_table)[0][2] == f"{game.rolls} rolls"
    keys(window, "Left")
    assert lane.faces == list(felt.trail.turns[-2].faces)


def test_looking_back_along_the_trail_does_not_change_the_game(window, clock, page):
    felt, person = page.table, page.play.lone_person
    clock.until(lambda: keys(window, "Space") or person.rolls == 3, step=1)
    QTest.mouseClick(felt.trail, Qt.MouseButton.LeftButton, pos=felt.trail.column(1).center().toPoint())
    assert felt.track.lanes[0].faces == list(person.turns[0].faces)
    assert not any(button.isVisible() for button in felt.dice.buttons)
    keys(window, "Space")
    clock.advance(1)
    assert felt.track.lanes[0].faces == list(person.game.faces) and felt.trail.roll == person.rolls


def test_a_whole_game_of_target_by_arrows_on_a_chosen_face(window, clock, page):
    pick(window.pages.setup.preset, "Target")
    pick(window.pages.setup.face, "2")
    game = page.play.lone_person.game
    assert page.table.words.rule == "Get all your dice on twos."
    while not game.finished:
        assert game.rolls < 200
        keys(window, "Space")
        clock.advance(1)
        for _ in range(200):
            if not wanted(game):
                break
            keys(window, "Right")
            if window.focusWidget().number in wanted(game):
                assert window.focusWidget().accessibleName().endswith("showing 2")
                keys(window, "Return")
        assert not wanted(game)
    assert set(game.faces) == {2}
    clock.advance(WINNERS_SECONDS)
    keys(window, "Space")
    assert page.play.lone_person.game is not game and page.play.lone_person.flying


def test_the_coach_speaks_only_when_asked_and_a_wrong_die_is_refused(window, clock, page):
    felt, game = page.table, page.play.lone_person.game
    until(lambda: page.play.outlooks)
    keys(window, "Space")
    clock.advance(1)
    first, *_ = wanted(game)
    click(felt.dice.buttons[first])
    assert felt.words.advice == "" and felt.dice.buttons[first].isChecked()
    QTest.mouseClick(page.coach, Qt.MouseButton.LeftButton, pos=page.coach.rect().center())
    assert felt.words.advice.startswith("Setting aside")
    other = next(die for die, face in enumerate(game.faces) if face not in game.held)
    click(felt.dice.buttons[other])
    assert "You are collecting" in felt.words.advice and not felt.dice.buttons[other].isChecked()
    keys(window, str(game.faces[first]))
    assert felt.words.advice == "" and not wanted(game)


def test_a_key_is_chosen_by_pressing_it_and_one_that_is_taken_is_refused(window, clock, family):
    box = family.seats.rows[1].key
    click(box)
    keys(window, "Q")
    assert "Q is taken" in window.toast.words.text() and family.play.seating.seats[1].key == "P"
    keys(window, "L")
    start(window, clock)
    keys(window, "P", "L")
    assert family.table.words.lanes[1].key == "L" and family.play.heat.people[1].game.rolls == 1
    assert not family.play.heat.people[1].waiting


def test_even_it_up_gives_the_slower_seats_fewer_dice_and_can_be_undone(window, family):
    pick(family.seats.rows[2].player, "Hard")
    press(family, "Even it up")
    until(lambda: family.seats.same.isVisible() and family.play.race_chances)
    ann, ben, computer = (int(seat_row.dice.text()) for seat_row in family.seats.rows[:3])
    assert ann == ben < computer and family.play.race_chances == pytest.approx([1 / 3] * 3, abs=0.01)
    keys(window, "Ctrl+Z")
    assert [seat_row.dice.text() for seat_row in family.seats.rows[:3]] == ["10"] * 3


def test_the_family_and_their_records_are_there_after_a_restart(window, clock, family, launch):
    pick(family.seats.format, "Teams")
    pick(family.seats.rows[2].player, "Easy")
    use_menu(family.seats.rows[0].colour, "Violet")
    until(lambda: family.play.race_chances)
    start(window, clock)
    race_on(window, clock, "Q", "P")
    seating, shown = family.play.seating, rows(family.records.standings.data_table)
    window.close()
    page = launch().pages.mode
    assert page.play.seating == seating and seating.seats[0].colour == 6
    assert rows(page.records.standings.data_table) == shown


def test_take_a_seat_leads_to_play_with_the_same_players(window, clock):
    press(window, "Race odds")
    roster = window.pages.mode.roster
    type_into(roster.rows[0].name, "Junior")
    type_into(roster.rows[0].dice, "5")
    type_into(roster.rows[1].pace, "600")
    press(roster, "Take a seat")
    page = window.pages.mode
    assert window.pages.name == "Play" and not window.pages.run_bar.isVisible()
    assert [lane.name for lane in page.table.words.lanes] == ["Junior", "Computer"]
    press(window, "Start")
    clock.advance(3 * COUNT_SECONDS + 0.001)
    press(window, "Roll")
    race_on(window, clock, "Space")
    assert "Junior wins the race!" in page.table.accessibleDescription() and len(page.table.track.lanes[0].faces) == 5


def test_records_can_be_given_to_another_name_or_forgotten_and_brought_back(window, clock, page):
    race_on(window, clock, "Space")
    panel = page.records.standings
    (before,) = rows(panel.data_table)
    panel.menu.aboutToShow.emit()
    menu_item(panel.menu, "Rename", "Player 1")
    dialog = window.findChild(QInputDialog)
    dialog.setTextValue("<b>Ann")
    dialog.accept()
    assert rows(panel.data_table) == [["<b>Ann", *before[1:]]]
    panel.menu.aboutToShow.emit()
    menu_item(panel.menu, "Forget", "<b>Ann")
    assert page.records.invitation.isVisible()
    for _ in range(2):
        window.context.undo.undo()
    assert rows(panel.data_table) == [before]


def test_sides_can_be_added_once_the_chances_are_known(page):
    for name, sides in (("Add a person", 2), ("Add a computer player", 3)):
        press(page, name)
        until(lambda sides=sides: len(page.play.race_chances) == sides)
    for kind, sides in (("Teams", 2), ("Against the clock", 3)):
        pick(page.seats.format, kind)
        until(lambda sides=sides: len(page.play.race_chances) == sides)
    assert len({lane.box.size().toTuple() for lane in page.table.track.lanes}) == 1


def test_a_name_that_is_still_being_typed_is_kept_when_a_button_is_clicked(page):
    type_into(page.seats.rows[0].name, "Mia", enter=False)
    press(page, "Add a person")
    assert page.play.seating.names == ["Mia", "Player 2"]
