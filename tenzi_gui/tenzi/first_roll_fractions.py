"""The first roll's average as a fraction, for numbers of dice small enough to check by hand."""

from tenzi_gui.engine.distribution import Exact
from tenzi_gui.tenzi.rules import Rules
from tenzi_gui.tenzi.sweep import game_sizes

LISTED_DICE = range(1, 21)


def first_roll_fractions(rules: Rules) -> dict[int, Exact]:
    """The exact mean number set aside under these rules, for each of the ``LISTED_DICE`` that they allow."""
    from tenzi_gui.tenzi.exact import first_roll

    sizes = [dice for dice in LISTED_DICE if dice in game_sizes(rules)]
    return {dice: first_roll(rules.changed(dice=dice)).mean for dice in sizes}
