"""How the first roll and the length of a game depend on the number of dice."""

import dataclasses
from dataclasses import dataclass

from tenzi_gui.engine.experiment import Together
from tenzi_gui.tenzi.games import MAX_FIRST_ROLL_DICE, FirstRoll, Length
from tenzi_gui.tenzi.rules import MAX_DICE, MAX_SPLITZI_DICE, Rules, Strategy

_FIRST_ROLLS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 300, 500, 700, MAX_FIRST_ROLL_DICE)
_GAMES = (1, 2, 3, 5, 10, 20, 30, 50, 75, MAX_DICE)


def game_sizes(rules: Rules) -> range:
    return range(2, MAX_SPLITZI_DICE + 1, 2) if rules.splitzi else range(1, MAX_DICE + 1)


@dataclass(frozen=True)
class Sweep(Together[Length | FirstRoll]):
    """The game as it is set up, then the same with other numbers of dice, then first rolls alone."""

    rules: Rules

    @classmethod
    def of(cls, rules: Rules) -> "Sweep":
        sizes = dict.fromkeys((rules.dice, *(game_sizes(rules) if rules.splitzi else _GAMES)))
        games = [Length(dataclasses.replace(rules, dice=dice)) for dice in sizes]
        named = rules.strategy is Strategy.FIXED
        return cls((*games, *(FirstRoll(dice, rules.sides, named) for dice in _FIRST_ROLLS)), rules)


def first_roll_curve(sides: int, named: bool) -> dict[int, float]:
    """The exact mean number set aside, for each number of dice."""
    from tenzi_gui.tenzi.groups import largest_group_means

    sizes = range(1, MAX_FIRST_ROLL_DICE + 1)
    means = [dice / sides for dice in sizes] if named else largest_group_means(sizes[-1], sides)[1:]
    return dict(zip(sizes, means, strict=True))


def rolls_curve(sides: int, strategy: Strategy, splitzi: bool) -> dict[int, float]:
    """The exact mean number of rolls, for each number of dice."""
    from tenzi_gui.tenzi.exact import mean_rolls

    rules = Rules(2, sides, strategy, splitzi)
    return {dice: mean_rolls(dataclasses.replace(rules, dice=dice)) for dice in game_sizes(rules)}
