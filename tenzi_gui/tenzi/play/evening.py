"""Even it up: after each race, a die passes to the winner from whoever was furthest behind."""

from tenzi_gui.tenzi.play.seating import Seating, dice_step
from tenzi_gui.tenzi.rules import MAX_DICE, MAX_SPLITZI_DICE

_FEWEST = 2


def evened(seating: Seating, winner: int, last: int) -> Seating:
    """The seating after these sides came first and last. Dice stay between two and twice the table's."""
    table, step = seating.rules.dice, dice_step(seating.rules)
    most = min(max(2 * table, 10), MAX_SPLITZI_DICE if step == 2 else MAX_DICE)
    dice = [seat.dice or table for seat in seating.seats]
    for seat in seating.sides[winner]:
        dice[seat] += step if dice[seat] + step <= most else 0
    for seat in seating.sides[last]:
        dice[seat] -= step if dice[seat] - step >= _FEWEST else 0
    return seating.with_dice(tuple(dice))
