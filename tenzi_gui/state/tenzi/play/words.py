"""What the table says: what is happening, what to do next, and how a race ended."""

from dataclasses import dataclass
from typing import assert_never

from tenzi_gui.state.tenzi.lane_words import LaneWords, rolls_or_pace, shout
from tenzi_gui.state.tenzi.play.match_state import MatchPhase, MatchState
from tenzi_gui.state.tenzi.play.person import Person
from tenzi_gui.tenzi.advice import held_in_words
from tenzi_gui.tenzi.play.ranks import SLOWEST_RANK, best_rank_left, rank_name, ranks
from tenzi_gui.tenzi.play.records import finished_games
from tenzi_gui.tenzi.play.seating import LEVELS, TEAM_NAMES, Format, Seating, by_hand
from tenzi_gui.tenzi.rules import PRESETS
from tenzi_gui.text.writing import count, listing, percent

NEW_RECORD = "New record!"


@dataclass(frozen=True)
class TableWords:
    """All that is written on the felt, but its clock. ``advice``, if there is any, takes the place of the prompt."""

    heading: str
    rule: str
    rank: str
    lanes: list[LaneWords]
    prompt: str
    advice: str


def table_words(table: MatchState, *, coaching: bool) -> TableWords:
    lanes = [lane_words(table, seat) for seat in range(len(table.seating.seats))]
    coach = advice(table, coaching=coaching)
    return TableWords(heading(table), table.seating.rule, rank_in_reach(table), lanes, prompt(table), coach)


def lane_words(table: MatchState, seat: int) -> LaneWords:
    seating, person = table.seating, table.heat.people.get(seat)
    side, name = seating.side_of(seat), seating.names[seat]
    return LaneWords(
        key=seating.key_of(seat),
        key_waiting=bool(person and person.waiting) and not table.heat.over,
        name=f"{name} · {TEAM_NAMES[seating.seats[seat].team]}" if seating.format is Format.TEAMS else name,
        status=_status(table, seat),
        to_move=bool(person and not person.flying) and _racing_together(table, seat),
        figures=honour_of(table, side) or (chances_of(table, side) if seating.is_match else best_to_beat(table, seat)),
        race_chance=round(table.race_chances[side], 2) if table.race_chances else None,
        wins=table.score[side],
        first_to=seating.first_to if seating.is_match else 0,
    )


def call(table: MatchState) -> str:
    """What is shown in large across the table: 3, 2, 1, Go! or Paused."""
    if table.phase is MatchPhase.COUNTDOWN:
        return str(table.count)
    if table.phase is MatchPhase.PAUSED:
        return "Paused"
    return "Go!" if table.just_started and table.seating.counts_down else ""


def game_name(seating: Seating) -> str:
    """``Tenzi``, or ``7 d8s`` for a game with no name."""
    rules = seating.rules
    if by_hand(rules).changed(face=None) in map(by_hand, PRESETS.values()):
        return seating.title
    kind = "Splitzi, " if rules.splitzi else ""
    return f"{kind}{rules.dice} × d{rules.sides}" + (", Target" if rules.opening() else "")


def seconds_in_words(milliseconds: int) -> str:
    """``14.2 s``, rounded down as a stopwatch shows it."""
    return f"{milliseconds // 100 / 10:,.1f} s"


def heading(table: MatchState) -> str:
    seating = table.seating
    if not seating.is_match:
        return f"{seating.title} against the clock" if seating.format is Format.CLOCK else seating.title
    return f"{seating.title} · race {table.race_number} · first to {seating.first_to}"


def rank_in_reach(table: MatchState) -> str:
    """Against the clock, the best rank that can still be had."""
    if table.seating.format is not Format.CLOCK or table.heat.over:
        return ""
    rank = best_rank_left(table.seating.rules, table.heat.now_ms)
    return f"{rank.name}: finish in {rank.seconds} s" if rank else f"{SLOWEST_RANK}: take your time"


def main_action(table: MatchState) -> str:
    """What Space and the big button do."""
    person, is_match = table.lone_person, table.seating.is_match
    match table.phase:
        case MatchPhase.READY:
            return "Start" if table.seating.counts_down else "Roll"
        case MatchPhase.COUNTDOWN | MatchPhase.RACING:
            return next_move(person) if person else "Pause"
        case MatchPhase.PAUSED:
            return "Carry on"
        case MatchPhase.WON | MatchPhase.SCORES:
            if not is_match:
                return "Play again"
            return "Next race" if table.champion is None else "Rematch"
        case _:
            assert_never(table.phase)


def next_move(person: Person) -> str:
    return "Set aside" if person.has_matches else "Roll"


def prompt(table: MatchState) -> str:
    """What to do next."""
    seating, person = table.seating, table.lone_person
    match table.phase:
        case MatchPhase.READY:
            if seating.format is Format.TEAMS and not seating.is_match:
                return "Teams need a player on each side. Add one, or press Space to play anyway."
            if seating.format is Format.CLOCK:
                times = ", ".join(f"{rank.name} {rank.seconds} s" for rank in ranks(seating.rules))
                return f"Press Space to start. Times to beat: {times}."
            if person:
                return "Press Space to start." if seating.counts_down else "Press Space to roll."
            return "Put a finger on your key. Press Space to start."
        case MatchPhase.COUNTDOWN:
            return "Get ready…"
        case MatchPhase.RACING:
            return _lone_prompt(person) if person else "Tap your key to roll. Tap it again to set your matches aside."
        case MatchPhase.PAUSED:
            return "Press Space to carry on."
        case MatchPhase.WON:
            return verdict(table) if seating.is_match else honour_of(table, 0) or "Well done!"
        case MatchPhase.SCORES:
            if not seating.is_match:
                return "Press Space to play again."
            return f"{verdict(table)} Press Space for {'the next race' if table.champion is None else 'a rematch'}."
        case _:
            assert_never(table.phase)


def advice(table: MatchState, *, coaching: bool) -> str:
    """Why a lone person's pick was refused, or else what the coach has to say of their choice."""
    person = table.lone_person
    if not person or table.phase is not MatchPhase.RACING:
        return ""
    outlook = table.outlooks.get(person.rules)
    if person.refusal or not (coaching and outlook and person.rolls):
        return person.refusal
    if person.flying:
        return outlook.coach(person.held, person.passed_over or person.held, too_late=True)
    return "" if person.has_matches else outlook.coach(person.held, person.game.best)


def verdict(table: MatchState) -> str:
    """Who won a race of a match."""
    seating, winners = table.seating, table.heat.winners
    if len(winners) > 1:
        return f"{listing(map(seating.side_name, winners))} tied, so no one scores."
    return f"{seating.side_name(winners[0])} wins the {'race' if table.champion is None else 'match'}!"


def cheer(table: MatchState) -> tuple[str, str]:
    """The shout on the winner's lane, and the line under it."""
    seating, winners = table.seating, table.heat.winners
    result = result_of(table, winners[0])
    if len(winners) > 1:
        return "A tie!", result
    if table.champion is not None:
        return verdict(table), result
    if not seating.is_match and honour_of(table, 0):
        return NEW_RECORD, result
    return shout(seating.rules), result


def result_of(table: MatchState, side: int) -> str:
    """``11 rolls in 14.2 s``, with its rank against the clock; or how many dice were left."""
    seats = [table.heat.contestants[seat] for seat in table.seating.sides[side]]
    if left := sum(seat.rules.dice - seat.kept for seat in seats):
        return f"{count(left, 'die', 'dice')} to go"
    time_ms = max(seat.landed_ms for seat in seats)
    result = f"{count(sum(seat.rolls for seat in seats), 'roll')} in {seconds_in_words(time_ms)}"
    return f"{rank_name(table.seating.rules, time_ms)}: {result}" if table.seating.format is Format.CLOCK else result


def honour_of(table: MatchState, side: int) -> str:
    """``New record! Best time``; in a team, whose it is."""
    seats = table.seating.sides[side]
    holders = [seat for seat in seats if table.new_records.get(seat)]
    if not holders:
        return ""
    if len(seats) > 1:
        return f"{NEW_RECORD} {listing(table.seating.names[seat] for seat in holders)}"
    return f"{NEW_RECORD} {listing(table.new_records[seats[0]]).capitalize()}"


def best_to_beat(table: MatchState, seat: int) -> str:
    """``best: 9 rolls, 11.4 s``, for someone who has finished this game before."""
    games = finished_games(table.records.games_of(table.seating.names[seat]), table.seating.rules_of(seat))
    if not games:
        return ""
    fewest, quickest = min(game.rolls for game in games), min(game.milliseconds for game in games)
    return f"best: {count(fewest, 'roll')}, {seconds_in_words(quickest)}"


def chances_of(table: MatchState, side: int) -> str:
    """``race 62% · match 70%``, less whatever has been decided."""
    if not table.race_chances or table.champion is not None:
        return ""
    race = "" if table.heat.over else f"race {percent(table.race_chances[side], 0)} · "
    return f"{race}match {percent(table.match_chances[side], 0)}"


def description(table: MatchState) -> str:
    """The whole table, for a screen reader."""
    parts = [f"{heading(table)}.", table.seating.rule]
    for seat, contestant in enumerate(table.heat.contestants):
        lane = lane_words(table, seat)
        parts.append(f"{lane.name} has set aside {contestant.kept} of {contestant.rules.dice}.")
        if table.heat.over:
            parts += [f"{lane.status}.", f"{count(lane.wins, 'win')}." if lane.first_to else "", lane.figures]
    return " ".join(filter(None, [*parts, prompt(table)]))


def _racing_together(table: MatchState, seat: int) -> bool:
    """Whether a seat is still racing, at a keyboard that several people share."""
    sharing = table.seating.lone_person is None
    return sharing and table.phase is MatchPhase.RACING and not table.heat.contestants[seat].finished


def _status(table: MatchState, seat: int) -> str:
    """How the race went; or what a key at a shared keyboard does next; or the rolls so far; or the level."""
    seating, contestant = table.seating, table.heat.contestants[seat]
    if table.heat.over:
        return result_of(table, seating.side_of(seat))
    if contestant.finished and seating.format is Format.CLOCK:
        return f"{rank_name(seating.rules, contestant.landed_ms)}, {seconds_in_words(contestant.landed_ms)}"
    if isinstance(contestant, Person) and _racing_together(table, seat):
        return "Rolling…" if contestant.flying else f"{next_move(contestant)}!"
    if contestant.rolls:
        return rolls_or_pace(contestant)
    levels = {pace_ms: level for level, pace_ms in LEVELS.items()}
    return "Ready" if isinstance(contestant, Person) else levels.get(contestant.pace_ms, rolls_or_pace(contestant))


def _lone_prompt(person: Person) -> str:
    game = person.game
    if person.flying:
        return "Rolling…"
    if person.finished:
        return "All done! Your team is still rolling."
    if not person.has_matches:
        return "Press Space to roll again." if person.rolls else "Press Space to roll."
    more = {face: dice - person.held.get(face, 0) for face, dice in game.best.items()}
    keeps_face = all(face in game.best for face, dice in person.held.items() if dice)
    matches = held_in_words(more, game.rules)
    return f"Press Space to {'set aside' if keeps_face else 'change to'} {matches}, or click the dice that you want."
