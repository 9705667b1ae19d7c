"""One race of a match, between people and the computer."""

from collections.abc import Mapping, Sequence

from tenzi_gui.engine.dice import Dice
from tenzi_gui.state.tenzi.contestant import Contestant
from tenzi_gui.state.tenzi.heat import Heat
from tenzi_gui.state.tenzi.play.person import THROW_MS, Person
from tenzi_gui.tenzi.advice import Outlook
from tenzi_gui.tenzi.games import Length
from tenzi_gui.tenzi.match import match_chances, match_chances_mid_race
from tenzi_gui.tenzi.play.seating import Format, Seating
from tenzi_gui.tenzi.prospect import without_ties
from tenzi_gui.tenzi.rules import Rules


class PlayedHeat(Heat):
    """A race with people in it. ``paces_ms`` has each seat's pace: the computer's, or what is known of a person's."""

    def __init__(self, seating: Seating, dice: Dice, paces_ms: Sequence[int]) -> None:
        contestants = [
            (Person if seat.is_person else _computer)(seating.rules_of(index), dice.fork(index), paces_ms[index])
            for index, seat in enumerate(seating.seats)
        ]
        super().__init__(contestants, seating.sides)
        self.people = {index: seat for index, seat in enumerate(contestants) if isinstance(seat, Person)}
        self._everyone_finishes = seating.format is Format.CLOCK

    @property
    def over(self) -> bool:
        """Against the clock, every person plays on for their rank."""
        return all(person.finished for person in self.people.values()) if self._everyone_finishes else super().over

    def race_and_match_chances(
        self, known: Mapping[Rules, Outlook], needed: Sequence[int]
    ) -> tuple[list[float], list[float]]:
        """Each side's chance of this race, ties apart, and of the match, given the wins that each still needs."""
        outlooks = [known[seat.rules] for seat in self.contestants]
        paces_ms = [seat.pace_now(self.now_ms) for seat in self.contestants]
        from_start = [outlook.prospect({}, pace, pace) for outlook, pace in zip(outlooks, paces_ms, strict=True)]
        race, shares = self.chances(outlooks), without_ties(self._side_chances(from_start)[1:])
        if self.over:
            return race[1:], match_chances(shares, needed)
        return without_ties(race[1:]), match_chances_mid_race(race, shares, needed)


def _computer(rules: Rules, dice: Dice, pace_ms: int) -> Contestant:
    """The computer plays a simulated game."""
    (game,) = Length(rules).replay(dice, 1, [0])
    return Contestant(rules, pace_ms, min(THROW_MS, 2 * pace_ms // 3), game.turns)
