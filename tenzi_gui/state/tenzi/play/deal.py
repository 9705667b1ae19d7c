"""The goal and the dice of the next game."""

import datetime
import secrets

from tenzi_gui.engine.dice import Dice
from tenzi_gui.tenzi.deck import DECK
from tenzi_gui.tenzi.play.seating import Format, Seating
from tenzi_gui.tenzi.rules import Rules


def deal(seating: Seating, last: Rules) -> tuple[Rules, Dice]:
    """The table's own rules with fresh dice, unless it is the goal of the day, or a surprise other than the last."""
    if seating.format is Format.DAILY:
        return goal_of_the_day(datetime.date.today())
    dice = Dice(secrets.randbits(63))
    if not seating.surprise:
        return seating.rules, dice
    cards = [card for card in DECK if card.name != last.name and not (card.within and seating.timed)]
    return Rules.for_card(cards[secrets.randbelow(len(cards))]), dice


def goal_of_the_day(day: datetime.date) -> tuple[Rules, Dice]:
    """The same for everyone, everywhere, on that date. The days go through the whole deck."""
    return Rules.for_card(DECK[day.toordinal() % len(DECK)]), Dice(day.toordinal())
