"""What the table says: what is happening, what to do next, and how a race ended."""

from dataclasses import dataclass
from typing import assert_never

from tenzi_gui.state.tenzi.lane_words import LaneWords, rolls_or_pace, shout
from tenzi_gui.state.tenzi.play.match_state import MatchPhase, MatchState
from tenzi_gui.state.tenzi.play.person import Person
from tenzi_gui.tenzi.advice import face_name
from tenzi_gui.tenzi.deck import DECK
from tenzi_gui.tenzi.play.ranks import SLOWEST_RANK, best_rank_left, rank_name
from tenzi_gui.tenzi.play.records import finished_games
from tenzi_gui.tenzi.play.seating import LEVELS, TEAM_NAMES, Format, Seating
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.text.writing import count, listing, percent

NEW_RECORD = "New record!"


@dataclass(frozen=True)
class TableWords:
    """All that is written on the felt, but its clock. ``advice``, if there is any, takes the place of the prompt."""

    heading: str
    rule: str
    rank: tuple[str, str]
    lanes: list[LaneWords]
    prompt: str
    advice: str


def table_words(table: MatchState) -> TableWords:
    lanes = [lane_words(table, seat) for seat in range(len(table.dealt.seats))]
    lifted = " A race has no limit of rolls." if table.seating.rules.within and not table.dealt.rules.within else ""
    return TableWords(
        heading(table), rule(table.dealt) + lifted, rank_in_reach(table), lanes, prompt(table), advice(table)
    )


def lane_words(table: MatchState, seat: int) -> LaneWords:
    seating = table.dealt
    side, name = seating.side_of(seat), seating.names[seat]
    return LaneWords(
        name=f"{name} · {TEAM_NAMES[seating.seats[seat].team]}" if seating.format is Format.TEAMS else name,
        status=_status(table, seat),
        figures=honour_of(table, side) or (chances_of(table, side) if seating.is_match else best_to_beat(table, seat)),
        race_chance=round(table.race_chances[side], 2) if chances_of(table, side) else None,
        wins=table.score[side],
        first_to=seating.first_to if seating.is_match else 0,
    )


def rule(seating: Seating) -> str:
    """How to win, in one line."""
    rules = seating.rules
    named = [face_name(face, rules) for face in rules.opening()]
    if rules.aim.equal_groups == 2:
        first, second = named or ("one number", "another")
        goal = f"half your dice on {first} and half on {second}"
    elif rules.aim.equal_groups or named:
        goal = f"all your dice on {named[0] if named else 'the same number'}"
    else:
        goal = rules.aim.in_words.lower()
    match seating.format:
        case Format.RACE:
            return f"Be the first to get {goal}." if seating.is_match else f"Get {goal}."
        case Format.TEAMS:
            return f"Get {goal}. The first team to all finish wins."
        case Format.CLOCK:
            return f"Get {goal}, as fast as you can."
        case Format.BEST | Format.DAILY:
            return f"Get {goal}, {'within ' + count(rules.within, 'roll') if rules.within else 'in the fewest rolls'}."
        case _:
            assert_never(seating.format)


def call(table: MatchState) -> str:
    """What is shown in large across the table: 3, 2, 1, Go! or Paused."""
    if table.phase is MatchPhase.COUNTDOWN:
        return str(table.count)
    if table.phase is MatchPhase.PAUSED:
        return "Paused"
    return "Go!" if table.just_started and table.dealt.counts_down else ""


def game_name(rules: Rules) -> str:
    """``Splitzi``, or ``Tenzi, 7 d8`` with other dice than the deck's."""
    usual = rules.sides == 6 and any((card.name, card.dice) == (rules.name, rules.dice) for card in DECK)
    return rules.name if usual else f"{rules.name}, {rules.dice} d{rules.sides}"


def seconds_in_words(milliseconds: int) -> str:
    """``14.2 s``, rounded down as a stopwatch shows it."""
    return f"{milliseconds // 100 / 10:,.1f} s"


def heading(table: MatchState) -> str:
    seating = table.dealt
    drawn = seating.surprise and seating.format is not Format.DAILY
    name = f"Surprise: {seating.rules.name}" if drawn else seating.rules.name
    if seating.is_match:
        return f"{name} · race {table.race_number} · first to {seating.first_to}"
    kinds = {Format.CLOCK: "against the clock", Format.BEST: "beat the best play", Format.DAILY: "goal of the day"}
    return f"{name} · {kinds[seating.format]}" if seating.format in kinds else name


def rank_in_reach(table: MatchState) -> tuple[str, str]:
    """Against the clock, the best rank that can still be had, and what it takes."""
    if table.dealt.format is not Format.CLOCK or table.heat.over or not table.par:
        return "", ""
    rank = best_rank_left(table.par, table.heat.now_ms)
    return (rank.name, f"{rank.name}: {rank.seconds} s") if rank else (SLOWEST_RANK, "Take your time")


def rank_earned(table: MatchState, seat: int) -> str:
    contestant = table.heat.contestants[seat]
    ranked = table.dealt.format is Format.CLOCK and contestant.finished
    return rank_name(table.par, contestant.landed_ms) if ranked and table.par else ""


def main_action(table: MatchState) -> str:
    """What Space and the big button do."""
    person, is_match = table.in_turn, table.dealt.is_match
    match table.phase:
        case MatchPhase.READY:
            return "Start" if table.dealt.counts_down else "Roll"
        case MatchPhase.COUNTDOWN | MatchPhase.RACING:
            if person and person.rolls and _others_wait(table, person):
                return "End turn"
            return ("Keep" if person.glowing else "Roll") if person else "Pause"
        case MatchPhase.PAUSED:
            return "Carry on"
        case MatchPhase.WON | MatchPhase.SCORES:
            if not is_match:
                return "Play again"
            return "Next race" if table.champion is None else "Rematch"
        case _:
            assert_never(table.phase)


def prompt(table: MatchState) -> str:
    """What to do next."""
    seating, person = table.dealt, table.in_turn
    match table.phase:
        case MatchPhase.READY:
            if seating.format is Format.TEAMS and not seating.is_match:
                return "Teams need a player on each side. Add one, or press Space to play anyway."
            if not seating.timed:
                return "There is no clock, and the stars are for your choices alone. Press Space to roll."
            if person:
                return "Press Space to start." if seating.counts_down else "Press Space to roll."
            return "Put your fingers on your keys. Press Space to start."
        case MatchPhase.COUNTDOWN:
            return "Get ready…"
        case MatchPhase.RACING:
            return _lone_prompt(table, person) if person else "See a match? Keep it. If not, roll again."
        case MatchPhase.PAUSED:
            return "Press Space to carry on."
        case MatchPhase.WON:
            return verdict(table) if seating.is_match else honour_of(table, 0) or _best_choices(table)
        case MatchPhase.SCORES:
            if not seating.is_match:
                return f"{_best_choices(table)} Press Space to play again.".strip()
            return f"{verdict(table)} Press Space for {'the next race' if table.champion is None else 'a rematch'}."
        case _:
            assert_never(table.phase)


def advice(table: MatchState) -> str:
    """Why the last pick of the person in turn was refused, or else what the coach has to say of their choice."""
    person = table.in_turn
    if not person or table.phase is not MatchPhase.RACING:
        return ""
    outlook = person.game.outlook
    if person.refusal or not (table.coaching and outlook and person.rolls):
        return person.refusal
    if person.flying:
        return outlook.coach(person.held, person.passed_over or person.held, too_late=True)
    return outlook.coach(person.held, person.game.best) if person.picked else ""


def verdict(table: MatchState) -> str:
    """Who won a race of a match."""
    seating, winners = table.dealt, table.heat.winners
    if len(winners) > 1:
        return f"{listing(map(seating.side_name, winners))} tied, so no one scores."
    return f"{seating.side_name(winners[0])} wins the {'race' if table.champion is None else 'match'}!"


def cheer(table: MatchState) -> tuple[str, str]:
    """The shout on the winner's lane, and the line under it."""
    seating, winners = table.dealt, table.heat.winners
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
    seats = [table.heat.contestants[seat] for seat in table.dealt.sides[side]]
    if left := sum(seat.rules.dice - seat.kept for seat in seats):
        return f"{count(left, 'die', 'dice')} to go"
    time_ms = max(seat.landed_ms for seat in seats)
    rolls, rank = count(sum(seat.rolls for seat in seats), "roll"), rank_earned(table, table.dealt.sides[side][0])
    result = f"{rolls} in {seconds_in_words(time_ms)}" if table.dealt.timed else rolls
    return f"{rank}: {result}" if rank else result


def honour_of(table: MatchState, side: int) -> str:
    """``New record! Best time``; in a team, whose it is."""
    seats = table.dealt.sides[side]
    holders = [seat for seat in seats if table.results.new_records.get(seat)]
    if not holders:
        return ""
    if len(seats) > 1:
        return f"{NEW_RECORD} {listing(table.dealt.names[seat] for seat in holders)}"
    return f"{NEW_RECORD} {listing(table.results.new_records[seats[0]]).capitalize()}"


def best_to_beat(table: MatchState, seat: int) -> str:
    """``best: 9 rolls, 11.4 s``, for someone who has finished this game before."""
    games = finished_games(table.records.games_of(table.dealt.names[seat]), table.dealt.rules_of(seat))
    if not games or not table.dealt.timed:
        return ""
    fewest, quickest = min(game.rolls for game in games), min(game.milliseconds for game in games)
    return f"best: {count(fewest, 'roll')}, {seconds_in_words(quickest)}"


def chances_of(table: MatchState, side: int) -> str:
    """``race 62% · match 70%``, until the race is decided."""
    if not table.race_chances or table.heat.over:
        return ""
    return f"race {percent(table.race_chances[side], 0)} · match {percent(table.match_chances[side], 0)}"


def description(table: MatchState) -> str:
    """The whole table, for a screen reader."""
    parts = [f"{heading(table)}.", rule(table.dealt)]
    for seat, contestant in enumerate(table.heat.contestants):
        lane = lane_words(table, seat)
        if isinstance(contestant, Person) or table.phase is not MatchPhase.RACING:  # Computers would never be quiet.
            parts.append(f"{lane.name} has set aside {contestant.kept} of {contestant.rules.dice}.")
        if isinstance(contestant, Person) and contestant.rolls and not (contestant.flying or table.heat.over):
            loose = listing(str(contestant.game.faces[die]) for die in contestant.game.loose)
            parts.append(f"{lane.name}, roll {contestant.rolls}: {loose or 'none left'}.")
        if table.heat.over:
            parts += [f"{lane.status}.", f"{count(lane.wins, 'win')}." if lane.first_to else "", lane.figures]
    return " ".join(filter(None, [*parts, prompt(table)]))


def _status(table: MatchState, seat: int) -> str:
    """How the race went; or the rolls so far; or the computer's level."""
    seating, contestant = table.dealt, table.heat.contestants[seat]
    if table.heat.over or (contestant.finished and seating.format is not Format.TEAMS):
        return result_of(table, seating.side_of(seat))
    if contestant.rules.within:
        return f"{count(contestant.rules.within - contestant.rolls, 'roll')} left"
    if contestant.rolls:
        return rolls_or_pace(contestant)
    levels = {pace_ms: level for level, pace_ms in LEVELS.items()}
    return "Ready" if isinstance(contestant, Person) else levels.get(contestant.pace_ms, rolls_or_pace(contestant))


def _lone_prompt(table: MatchState, person: Person) -> str:
    if person.flying:
        return "Rolling…"
    if person.done:
        return "All done! Your team is still rolling." if table.dealt.timed else "Press Space for the next player."
    if person.helped or not person.rolls:
        return "Press Space to keep the dice that glow." if person.glowing else "Press Space to roll."
    if person.spotting:
        return "See a match? Keep it, click it or type its number. If not, roll again."
    then = "to end your turn" if _others_wait(table, person) else "to roll the rest"
    return f"Click dice to keep them, or type their number. Press Space {then}."


def _others_wait(table: MatchState, person: Person) -> bool:
    """Whether the next roll is someone else's."""
    return any(other is not person and not other.done for other in table.heat.people.values())


def _best_choices(table: MatchState) -> str:
    """Where people took turns, whose choices cost least."""
    costs = {table.dealt.names[seat]: round(review.cost, 3) for seat, review in table.results.reviews.items()}
    best = [name for name, cost in costs.items() if cost == min(costs.values())]
    return f"{listing(best)} made the best choices!" if len(costs) > 1 else ""
