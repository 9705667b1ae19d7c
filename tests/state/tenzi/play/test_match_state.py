import shutil

import pytest
from places import FIXTURES

from tenzi_gui.files.library import Library
from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.evener import Evener
from tenzi_gui.state.tenzi.play.match_state import COUNT_SECONDS, WINNERS_SECONDS, MatchPhase
from tenzi_gui.state.tenzi.play.person import PickDie, PickFace, Press
from tenzi_gui.state.tenzi.play.record_book import GAMES, RecordBook
from tenzi_gui.tenzi.play.ranks import rank_name
from tenzi_gui.tenzi.play.records import PastGame
from tenzi_gui.tenzi.play.seating import Format, Seat, Seating
from tenzi_gui.tenzi.rules import Rules, Strategy

ANN, BEN = Seat("Ann", 0, "Q"), Seat("Ben", 1, "P", team=1)
HARD = Seat("", 2, pace_ms=1000, team=1)
ASLEEP = Seat("", 2, pace_ms=600_000, team=1)


def start(play, clock):
    play.press_main()
    clock.advance(3 * COUNT_SECONDS + 1e-6)
    assert play.phase is MatchPhase.RACING


def race_on(play, clock, *seats, every=0.25):
    """These people press their keys in rhythm, to the end of the race and of the winner's moment."""
    for _ in range(5000):
        if play.phase is MatchPhase.WON:
            clock.advance(WINNERS_SECONDS)
            return
        for seat in seats:
            play.press(seat)
        clock.advance(every)
    pytest.fail("The race did not end.")


def test_a_race_starts_after_three_two_one_and_early_presses_do_nothing(sit, clock):
    play, calls = sit(ANN, BEN), []
    play.press_main()
    for _ in range(3):
        calls.append(words.call(play))
        play.press(0)
        clock.advance(COUNT_SECONDS + 1e-6)
    assert [*calls, words.call(play)] == ["3", "2", "1", "Go!"]
    clock.advance(2)
    assert (words.call(play), play.heat.now_ms, play.heat.people[0].game.rolls) == ("", 2000, 0)


def test_the_key_rolls_then_sets_the_matches_aside_then_rolls(sit, clock):
    play = sit(ANN, BEN)
    start(play, clock)
    ann = play.heat.people[0]
    play.press(0)
    clock.advance(1)
    assert (ann.rolls, ann.game.aside, words.lane_words(play, 0).status) == (1, (), "Set aside!")
    play.press(0)
    assert len(ann.game.aside) == max(map(ann.game.faces.count, range(1, 7))) and not ann.flying
    play.press(0)
    assert ann.flying and play.heat.people[1].game.rolls == 0


def test_moves_made_during_a_tumble_take_effect_in_order_as_the_dice_land(sit, clock):
    play = sit(ANN)
    ann = play.lone_person
    play.press_main()
    clock.advance(0.5)
    play.press(0, Press.MATCHES)
    play.press_main()
    assert ann.game.aside == () and words.lane_words(play, 0).key_waiting
    clock.advance(0.11)
    assert len(ann.game.aside) >= 2 and not ann.flying
    clock.advance(0.25)
    assert ann.flying and not ann.waiting


def test_however_fast_a_key_is_pressed_the_dice_set_the_pace(sit, clock):
    play = sit(ANN, BEN, rules=Rules(40))
    start(play, clock)
    for step in range(1000):
        play.press(0)
        if step % 25 == 0:
            play.press(1)
        clock.advance(0.005)
    assert play.heat.people[0].rolls == play.heat.people[1].rolls == 6
    clock.advance(10)
    assert play.heat.people[0].rolls == 7


def test_once_someone_has_picked_dice_their_choice_stands_and_the_coach_prices_it(sit, clock):
    play = sit(ANN)
    ann = play.lone_person
    play.press_main()
    clock.advance(1)
    (face,) = ann.game.best
    assert words.prompt(play).startswith("Press Space to set aside")
    play.press(0, PickDie(ann.game.faces.index(face)))
    assert words.prompt(play) == "Press Space to roll again." and words.advice(play, coaching=False) == ""
    assert words.advice(play, coaching=True).startswith("Setting aside")
    play.press(0, PickFace(next(other for other in ann.game.faces if other != face)))
    assert words.advice(play, coaching=False).startswith("You are collecting")
    play.press_main()
    assert ann.flying and len(ann.game.aside) == 1
    assert words.advice(play, coaching=True).startswith("You missed")


def test_the_computer_lands_roll_r_at_r_times_its_pace_however_late_it_is_asked(sit, clock):
    play = sit(ANN, HARD)
    play.heat.advance(10**9)
    computer = play.heat.contestants[1]
    assert play.heat.winners == [1] and play.heat.now_ms == computer.landed_ms == 1000 * computer.rolls
    assert len(set(computer.turns[-1].faces)) == 1


def test_a_match_is_first_to_n_and_one_press_brings_a_rematch(sit, clock):
    play = sit(ANN, BEN, first_to=2)
    for winner, score, action in ((0, [1, 0], "Next race"), (1, [1, 1], "Next race"), (1, [1, 2], "Rematch")):
        start(play, clock)
        race_on(play, clock, winner)
        assert (play.phase, play.score, words.main_action(play)) == (MatchPhase.SCORES, score, action)
    assert words.verdict(play) == "Ben wins the match!" and play.match_chances == [0, 1]
    assert words.lane_words(play, 0).status == "10 dice to go" and words.cheer(play)[0] == "Ben wins the match!"
    play.press_main()
    assert (play.phase, play.score, play.race_number) == (MatchPhase.COUNTDOWN, [0, 0], 1)


def test_a_late_press_does_not_cut_the_winners_moment_short(sit, clock):
    play = sit(ANN, Seat(pace_ms=10))
    start(play, clock)
    clock.until(lambda: play.phase is MatchPhase.WON)
    play.press(0)
    assert play.phase is MatchPhase.WON and words.prompt(play) == "Computer wins the race!"


def test_a_tied_race_counts_for_no_one(sit, clock):
    play = sit(ANN, BEN, rules=Rules(1))
    start(play, clock)
    race_on(play, clock, 0, 1)
    assert play.score == [0, 0] and words.verdict(play) == "Ann and Ben tied, so no one scores."


def test_a_pause_stops_the_clock_and_everyones_dice(sit, clock):
    play = sit(ANN, HARD)
    start(play, clock)
    clock.advance(1.7)
    play.pause()
    clock.advance(60)
    assert (play.heat.now_ms, play.heat.contestants[1].rolls, words.call(play)) == (1700, 1, "Paused")
    start(play, clock)
    clock.advance(0.31)
    assert (play.heat.now_ms, play.heat.contestants[1].rolls) == (2000, 2)


def test_chances_start_at_the_exact_odds_of_the_race_and_the_match(sit):
    play = sit(ANN, Seat(pace_ms=2000))
    assert play.race_chances == pytest.approx([0.685, 0.315], abs=0.002)
    assert play.match_chances == pytest.approx([0.8166, 0.1834], abs=0.002)


def test_chances_do_not_give_away_dice_that_are_still_tumbling(sit, clock):
    seen = set()
    for _ in range(4):
        play = sit(ANN, HARD)
        start(play, clock)
        play.press(0)
        clock.advance(0.55)
        seen.add(round(play.race_chances[0], 9))
        play.pause()
    assert len(seen) == 1


def test_standing_idle_lowers_a_persons_chance(sit, clock):
    play = sit(ANN, BEN)
    start(play, clock)
    for _ in range(12):
        play.press(1)
        clock.advance(0.4)
    assert play.race_chances[0] < 0.2 and sum(play.race_chances) == pytest.approx(sum(play.match_chances))


def test_a_team_wins_when_its_last_player_finishes(sit, clock):
    play = sit(ANN, Seat(pace_ms=10), ASLEEP, format=Format.TEAMS)
    start(play, clock)
    clock.advance(5)
    assert play.heat.contestants[1].finished and play.phase is MatchPhase.RACING
    race_on(play, clock, 0)
    assert play.score == [1, 0] and words.verdict(play) == "Team Suns wins the race!"


def test_against_the_clock_everyone_plays_on_for_a_rank_and_the_quickest_wins(sit, clock):
    play = sit(ANN, BEN, format=Format.CLOCK)
    start(play, clock)
    assert words.rank_in_reach(play) == "Lightning: finish in 8 s"
    clock.until(lambda: play.press(1) or play.heat.people[1].finished, step=0.25)
    clock.advance(30)
    assert play.phase is MatchPhase.RACING
    race_on(play, clock, 0)
    assert play.score == [0, 1] and words.result_of(play, 0).startswith("Tortoise: ")
    assert words.result_of(play, 1).startswith(rank_name(Rules(), play.heat.people[1].landed_ms))


def test_a_personal_best_says_new_record_and_a_worse_game_does_not(sit, clock, state):
    state.library.edit(GAMES, lambda _: [PastGame(Rules(), 1, 500_000, "ann")])
    play = sit(ANN)
    race_on(play, clock, 0)
    assert (words.cheer(play)[0], words.honour_of(play, 0)) == ("New record!", "New record! Best time")
    race_on(play, clock, 0, every=1.7 if play.heat.people[0].rolls < 12 else 1.79)
    assert len(play.records.games_of("Ann")) == 3
    assert words.cheer(play)[0] == "Tenzi!" and "slower" not in words.description(play)


def test_a_race_is_recorded_for_each_person_who_rolled(sit, clock, state):
    play = sit(ANN, BEN, ASLEEP)
    start(play, clock)
    play.press(1)
    race_on(play, clock, 0)
    ann, ben = state.library.entries(GAMES)
    assert (ann.name, ann.won, ann.finished, ben.name, ben.won, ben.finished) == (
        "Ann",
        True,
        True,
        "Ben",
        False,
        False,
    )
    assert ann.luck == pytest.approx(15.2944 - ann.rolls, abs=0.001)
    assert (ben.rolls, ben.milliseconds) == (1, 600)


def test_luck_averages_nothing_even_for_those_who_lose_or_choose_badly(sit, clock):
    play, lucks = sit(ANN, HARD, rules=Rules(4, 2)), []
    outlook = play.outlooks[play.seating.rules_of(0)]
    for _ in range(300):
        play.new_match()
        heat = play.heat
        while not heat.over:
            play.heat.people[0].move(Press.NEXT, heat.now_ms)
            play.heat.people[0].move(PickDie(0), heat.now_ms)
            heat.advance(heat.now_ms + 900)
        lucks.append(play.heat.people[0].luck(outlook))
    assert sum(lucks) / len(lucks) == pytest.approx(0, abs=0.25)


def test_the_releases_records_carry_over_to_the_first_seat(home, state):
    shutil.copytree(FIXTURES / "format-1", home, dirs_exist_ok=True)
    (standing,) = RecordBook(Library(state.saver), state.undo).standings(Seating(), {})
    assert (standing.name, standing.seated, standing.fewest_rolls) == ("Player 1", True, 9)


def test_a_new_name_disturbs_nothing_and_new_dice_keep_the_score(sit, clock):
    play = sit(ANN, BEN)
    start(play, clock)
    race_on(play, clock, 0)
    start(play, clock)
    play.set_seating(play.seating.with_seat(0, name="Annie", key="W"))
    assert play.phase is MatchPhase.RACING
    play.set_seating(play.seating.following(Rules(strategy=Strategy.FIXED, face=2)))
    assert (play.phase, play.score, play.race_number) == (MatchPhase.READY, [1, 0], 2)
    assert play.seating.rule == "Be the first to get all your dice on twos."


@pytest.mark.parametrize(
    "discard",
    [
        lambda play: play.new_match(),
        lambda play: play.replace_seats(play.seating.without_seat(1)),
        lambda play: play.set_seating(play.seating.with_new_seat(1000)),
    ],
)
def test_whatever_discards_a_score_can_be_undone(sit, clock, state, messages, discard):
    play = sit(ANN, BEN)
    start(play, clock)
    race_on(play, clock, 0)
    discard(play)
    assert not any(play.score) and messages[-1]
    state.undo.undo()
    assert (play.seating.seats, play.score, play.race_number) == ((ANN, BEN), [1, 0], 2)


def test_even_it_up_uses_the_pace_that_people_really_play_at(sit, clock, state, messages):
    games = [PastGame(Rules(), 20, 20 * pace_ms, name, won=True) for name, pace_ms in (("Ann", 1000), ("Ben", 1600))]
    state.library.edit(GAMES, lambda _: games)
    play = sit(ANN, BEN)
    evener = Evener(state, play)
    assert play.race_chances[0] > 0.75
    evener.ask()
    clock.advance(1)
    assert play.seating.rules_of(0).dice > play.seating.rules_of(1).dice
    assert play.race_chances == pytest.approx([0.5, 0.5], abs=0.006) and "50%" in messages[-1]
    evener.same_dice()
    assert play.seating.seats == (ANN, BEN)


def test_an_evening_up_that_comes_after_the_start_is_dropped(sit, clock, state):
    play = sit(ANN, HARD)
    evener = Evener(state, play)
    evener.ask()
    start(play, clock)
    assert play.seating.seats == (ANN, HARD) and not evener.working


def test_tapping_on_after_a_win_skips_neither_the_score_nor_the_result_of_the_match(sit, clock):
    play = sit(ANN, BEN)
    play.set_seating(Seating(Rules(2), (ANN, BEN), first_to=2))
    start(play, clock)
    for wins in (1, 2):
        for _ in range(1000):
            play.press(0)
            clock.advance(0.3)
        assert (play.phase, play.score) == (MatchPhase.SCORES, [wins, 0])
        clock.advance(1)
        play.press(0)
    assert (play.phase, play.champion) == (MatchPhase.SCORES, 0)
