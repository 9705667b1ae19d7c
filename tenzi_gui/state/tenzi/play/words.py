"""What the table says: what is happening, what to do next, and how a race ended."""

from dataclasses import dataclass
from typing import assert_never

from tenzi_gui.state.tenzi.play.contestants import Person
from tenzi_gui.state.tenzi.play.match_state import MatchState, Phase
from tenzi_gui.tenzi.advice import held_in_words
from tenzi_gui.tenzi.play.lineup import LEVELS, TEAM_NAMES, Format, Lineup, by_hand
from tenzi_gui.tenzi.play.ranks import SLOWEST_RANK, best_rank_left, rank_name, ranks
from tenzi_gui.tenzi.play.records import finished_games
from tenzi_gui.tenzi.rules import PRESETS
from tenzi_gui.text.writing import count, listing, percent

NEW_RECORD = "New record!"


@dataclass(frozen=True)
class ScoreLine:
    """One side on the scoreboard. ``result`` is how its race went, and ``honour`` is any record that it set."""

    name: str
    colours: list[int]
    wins: int
    result: str
    honour: str
    chance: str


@dataclass(frozen=True)
class LaneWords:
    """What heads a seat's lane. ``first_to`` is 0 where there is no match, and ``key`` is empty for the computer."""

    key: str
    key_waiting: bool
    name: str
    status: str
    to_move: bool
    figures: str
    race_chance: float | None
    wins: int
    first_to: int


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
    lanes = [lane_words(table, seat) for seat in range(len(table.lineup.seats))]
    coach = advice(table, coaching=coaching)
    return TableWords(heading(table), table.lineup.rule, rank_in_reach(table), lanes, prompt(table), coach)


def lane_words(table: MatchState, seat: int) -> LaneWords:
    lineup, person = table.lineup, table.heat.people.get(seat)
    side, name = lineup.side_of(seat), lineup.names[seat]
    return LaneWords(
        key=lineup.key_of(seat),
        key_waiting=bool(person and person.waiting) and not table.heat.over,
        name=f"{name} · {TEAM_NAMES[lineup.seats[seat].team]}" if lineup.format is Format.TEAMS else name,
        status=_status(table, seat),
        to_move=bool(person and not person.rolling) and _racing_together(table, seat),
        figures=chances_of(table, side) if lineup.is_match else best_to_beat(table, seat),
        race_chance=round(table.race_chances[side], 2) if table.race_chances else None,
        wins=table.score[side],
        first_to=lineup.first_to if lineup.is_match else 0,
    )


def call(table: MatchState) -> str:
    """What is shown in large across the table: 3, 2, 1, Go! or Paused."""
    if table.phase is Phase.COUNTDOWN:
        return str(table.count)
    if table.phase is Phase.PAUSED:
        return "Paused"
    return "Go!" if table.just_started and table.lineup.counts_down else ""


def game_name(lineup: Lineup) -> str:
    """``Tenzi``, or ``7 d8s`` for a game with no name."""
    rules = lineup.rules
    if by_hand(rules).changed(face=None) in map(by_hand, PRESETS.values()):
        return lineup.title
    kind = "Splitzi, " if rules.splitzi else ""
    return f"{kind}{rules.dice} × d{rules.sides}" + (", Target" if rules.opening() else "")


def seconds_in_words(milliseconds: int) -> str:
    """``14.2 s``, rounded down as a stopwatch shows it."""
    return f"{milliseconds // 100 / 10:,.1f} s"


def heading(table: MatchState) -> str:
    lineup = table.lineup
    if not lineup.is_match:
        return f"{lineup.title} against the clock" if lineup.format is Format.CLOCK else lineup.title
    return f"{lineup.title} · race {table.race_number} · first to {lineup.first_to}"


def rank_in_reach(table: MatchState) -> str:
    """Against the clock, the best rank that can still be had."""
    if table.lineup.format is not Format.CLOCK or table.heat.over:
        return ""
    rank = best_rank_left(table.lineup.rules, table.heat.now_ms)
    return f"{rank.name}: finish in {rank.seconds} s" if rank else f"{SLOWEST_RANK}: take your time"


def main_action(table: MatchState) -> str:
    """What Space and the big button do."""
    person, is_match = table.lone_person, table.lineup.is_match
    match table.phase:
        case Phase.READY:
            return "Start" if table.lineup.counts_down else "Roll"
        case Phase.COUNTDOWN | Phase.RACING:
            return next_move(person) if person else "Pause"
        case Phase.PAUSED:
            return "Carry on"
        case Phase.WON | Phase.SCORES:
            if not is_match:
                return "Play again"
            return "Next race" if table.champion is None else "Rematch"
        case _:
            assert_never(table.phase)


def next_move(person: Person) -> str:
    return "Set aside" if person.has_matches else "Roll"


def prompt(table: MatchState) -> str:
    """What to do next."""
    lineup, person = table.lineup, table.lone_person
    match table.phase:
        case Phase.READY:
            if lineup.format is Format.TEAMS and not lineup.is_match:
                return "Teams need a player on each side. Add one, or press Space to play anyway."
            if lineup.format is Format.CLOCK:
                times = ", ".join(f"{rank.name} {rank.seconds} s" for rank in ranks(lineup.rules))
                return f"Press Space to start. Times to beat: {times}."
            if person:
                return "Press Space to start." if lineup.counts_down else "Press Space to roll."
            return "Put a finger on your key. Press Space to start."
        case Phase.COUNTDOWN:
            return "Get ready…"
        case Phase.RACING:
            return _lone_prompt(person) if person else "Tap your key to roll. Tap it again to set your matches aside."
        case Phase.PAUSED:
            return "Press Space to carry on."
        case Phase.WON:
            return verdict(table) if lineup.is_match else honour_of(table, 0) or "Well done!"
        case Phase.SCORES:
            if not lineup.is_match:
                return "Press Space to play again."
            return "Press Space for the next race." if table.champion is None else "Press Space for a rematch."
        case _:
            assert_never(table.phase)


def advice(table: MatchState, *, coaching: bool) -> str:
    """Why a lone person's pick was refused, or else what the coach has to say of their choice."""
    person = table.lone_person
    if not person or table.phase is not Phase.RACING:
        return ""
    outlook = table.outlooks.get(person.game.rules)
    if person.refusal or not (coaching and outlook and person.rolls):
        return person.refusal
    if person.rolling:
        return outlook.coach(person.held, person.passed_over or person.held, too_late=True)
    return "" if person.has_matches else outlook.coach(person.held, person.game.best)


def verdict(table: MatchState) -> str:
    """Who won; or, with no one to beat, how the game went."""
    lineup, winners = table.lineup, table.heat.winners
    if not lineup.is_match:
        return result_of(table, 0)
    if len(winners) > 1:
        return f"{listing(map(lineup.side_name, winners))} tied, so no one scores."
    return f"{lineup.side_name(winners[0])} wins the {'race' if table.champion is None else 'match'}!"


def cheer(table: MatchState) -> tuple[str, str]:
    """The shout on the winner's lane, and the line under it."""
    lineup, winners = table.lineup, table.heat.winners
    result = result_of(table, winners[0])
    if len(winners) > 1:
        return "A tie!", result
    if not lineup.is_match and honour_of(table, 0):
        return NEW_RECORD, result
    return f"{lineup.title if lineup.title in ('Threezi', 'Splitzi') else 'Tenzi'}!", result


def result_of(table: MatchState, side: int) -> str:
    """``11 rolls in 14.2 s``, with its rank against the clock; or how many dice were left."""
    seats = [table.heat.contestants[seat] for seat in table.lineup.sides[side]]
    if left := sum(seat.game.rules.dice - sum(seat.held.values()) for seat in seats):
        return f"{count(left, 'die', 'dice')} to go"
    time_ms = max(seat.landed_ms for seat in seats)
    result = f"{count(sum(seat.rolls for seat in seats), 'roll')} in {seconds_in_words(time_ms)}"
    return f"{rank_name(table.lineup.rules, time_ms)}: {result}" if table.lineup.format is Format.CLOCK else result


def honour_of(table: MatchState, side: int) -> str:
    """``New record! Best time``; in a team, whose it is."""
    seats = table.lineup.sides[side]
    holders = [seat for seat in seats if table.new_records.get(seat)]
    if not holders:
        return ""
    if len(seats) > 1:
        return f"{NEW_RECORD} {listing(table.lineup.names[seat] for seat in holders)}"
    return f"{NEW_RECORD} {listing(table.new_records[seats[0]]).capitalize()}"


def best_to_beat(table: MatchState, seat: int) -> str:
    """``best: 9 rolls, 11.4 s``, for someone who has finished this game before."""
    games = finished_games(table.records.games_of(table.lineup.names[seat]), table.lineup.rules_of(seat))
    if not games:
        return ""
    fewest, quickest = min(game.rolls for game in games), min(game.milliseconds for game in games)
    return f"best: {count(fewest, 'roll')}, {seconds_in_words(quickest)}"


def chances_of(table: MatchState, side: int) -> str:
    """``race 62% · match 70%``."""
    if not table.race_chances:
        return ""
    return f"race {percent(table.race_chances[side], 0)} · match {percent(table.match_chances[side], 0)}"


def scoreboard(table: MatchState) -> list[ScoreLine]:
    """The leader comes first."""
    lineup = table.lineup
    open_match = bool(table.match_chances) and table.champion is None
    lines = [
        ScoreLine(
            lineup.side_name(side),
            [lineup.seats[seat].colour for seat in seats],
            table.score[side],
            result_of(table, side),
            honour_of(table, side),
            percent(table.match_chances[side], 0) if open_match else "",
        )
        for side, seats in enumerate(lineup.sides)
    ]
    return sorted(lines, key=lambda line: -line.wins)


def description(table: MatchState) -> str:
    """The whole table, for a screen reader."""
    parts = [f"{heading(table)}.", table.lineup.rule]
    for name, seat in zip(table.lineup.names, table.heat.contestants, strict=True):
        parts.append(f"{name} has set aside {sum(seat.held.values())} of {seat.game.rules.dice}.")
    if table.phase is Phase.SCORES:
        parts.append(verdict(table).removesuffix(".") if table.lineup.is_match else f"{verdict(table)}.")
        for line in scoreboard(table):
            parts += [f"{line.name} has {count(line.wins, 'win')}." if table.lineup.is_match else "", line.honour]
    return " ".join(filter(None, [*parts, prompt(table)]))


def _racing_together(table: MatchState, seat: int) -> bool:
    """Whether a seat is still racing, at a keyboard that several people share."""
    sharing = table.lineup.lone_person is None
    return sharing and table.phase is Phase.RACING and not table.heat.contestants[seat].finished


def _status(table: MatchState, seat: int) -> str:
    """With several people, what each one's key does next. Otherwise the rolls so far, or the computer's level."""
    lineup, contestant = table.lineup, table.heat.contestants[seat]
    if contestant.finished and lineup.format is Format.CLOCK:
        return f"{rank_name(lineup.rules, contestant.landed_ms)}, {seconds_in_words(contestant.landed_ms)}"
    if isinstance(contestant, Person) and _racing_together(table, seat):
        return "Rolling…" if contestant.rolling else f"{next_move(contestant)}!"
    if contestant.rolls:
        return count(contestant.rolls, "roll")
    if isinstance(contestant, Person):
        return "Ready"
    levels = {pace_ms: level for level, pace_ms in LEVELS.items()}
    return levels.get(contestant.pace_ms, f"{contestant.pace_ms / 1000:g} s a roll")


def _lone_prompt(person: Person) -> str:
    game = person.game
    if person.rolling:
        return "Rolling…"
    if person.finished:
        return "All done! Your team is still rolling."
    if not person.has_matches:
        return "Press Space to roll again." if person.rolls else "Press Space to roll."
    more = {face: dice - person.held.get(face, 0) for face, dice in game.best.items()}
    keeps_face = all(face in game.best for face, dice in person.held.items() if dice)
    matches = held_in_words(more, game.rules)
    return f"Press Space to {'set aside' if keeps_face else 'change to'} {matches}, or click the dice that you want."
