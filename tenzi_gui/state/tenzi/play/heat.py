"""One race of a match, in its own time. Everything happens at its exact moment, however late it is asked for."""

from collections.abc import Mapping, Sequence

from tenzi_gui.engine.dice import Dice
from tenzi_gui.state.tenzi.play.contestants import Computer, Contestant, Move, Person
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.match import match_chances, match_chances_mid_race
from tenzi_gui.tenzi.play.lineup import Format, Lineup
from tenzi_gui.tenzi.prospect import Prospect, last_of, win_chances, without_ties
from tenzi_gui.tenzi.rules import Rules


class Heat:
    """``paces_ms`` has one pace for each seat: the computer's, or what is known of a person's."""

    def __init__(self, lineup: Lineup, dice: Dice, paces_ms: Sequence[int]) -> None:
        self.now_ms = 0
        self.contestants: list[Contestant] = [
            (Person if seat.is_person else Computer)(lineup.rules_of(index), dice.fork(index), paces_ms[index])
            for index, seat in enumerate(lineup.seats)
        ]
        self.people = {index: seat for index, seat in enumerate(self.contestants) if isinstance(seat, Person)}
        self._sides = lineup.sides
        self._everyone_finishes = lineup.format is Format.CLOCK

    @property
    def winners(self) -> list[int]:
        """The sides that finished first; several in a tie."""
        finished_ms = {
            side: max(self.contestants[seat].landed_ms for seat in seats)
            for side, seats in enumerate(self._sides)
            if all(self.contestants[seat].finished for seat in seats)
        }
        return [side for side, time_ms in finished_ms.items() if time_ms == min(finished_ms.values())]

    @property
    def over(self) -> bool:
        """Against the clock, every person plays on for their rank."""
        if self._everyone_finishes:
            return all(person.finished for person in self.people.values())
        return bool(self.winners)

    def next_ms(self) -> int | None:
        """When something next happens, if no one makes a move."""
        return min((due for seat in self.contestants if (due := seat.due_ms()) is not None), default=None)

    def advance(self, time_ms: int) -> None:
        """Plays on to this time, or to the end of the race."""
        while not self.over and (moment := self.next_ms()) is not None and moment <= time_ms:
            self.now_ms = moment
            for contestant in self.contestants:
                while contestant.due_ms() == moment:
                    contestant.act(moment)
        if not self.over:
            self.now_ms = max(self.now_ms, time_ms)

    def move(self, seat: int, move: Move, time_ms: int) -> None:
        self.advance(time_ms)
        if not self.over:
            self.people[seat].move(move, self.now_ms)

    def chances(self, outlooks: Mapping[Rules, Outlook], needed: Sequence[int]) -> tuple[list[float], list[float]]:
        """Each side's chance of this race, ties apart, and of the match, given the wins that each still needs."""
        in_hand, from_start = [], []
        for seat in self.contestants:
            outlook, pace_ms = outlooks[seat.game.rules], seat.pace_now(self.now_ms)
            in_hand.append(seat.prospect(outlook, self.now_ms))
            from_start.append(outlook.prospect({}, pace_ms, pace_ms))
        shares = without_ties(self._side_chances(from_start)[1:])
        if self.over:
            return [float(self.winners == [side]) for side in range(len(needed))], match_chances(shares, needed)
        race = self._side_chances(in_hand)
        return without_ties(race[1:]), match_chances_mid_race(race, shares, needed)

    def _side_chances(self, prospects: Sequence[Prospect]) -> list[float]:
        return win_chances([last_of([prospects[seat] for seat in seats]) for seats in self._sides])
