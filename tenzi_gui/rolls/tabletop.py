"""Which trays of dice to put on the table: before a roll is thrown, and after."""

from dataclasses import replace

from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.notation.tree import Die, If, Node, Number, Pool, Ranked
from tenzi_gui.rolls.result import total_in_words
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown, ShownDie, Tray


def waiting_trays(roll: Roll) -> list[Tray]:
    """The dice that a roll begins with, each showing its top face: one tray, or one for each repeat."""
    dice = tuple(ShownDie(die, die.faces[-1], die.faces[-1]) for die in _first_dice(roll.parsed.node))
    return [Tray(dice, "")] * roll.parsed.repeats if dice else []


def thrown_trays(roll: Roll, thrown: RollBreakdown) -> list[Tray]:
    """The trays of a roll; or for a repeated roll, one tray for each result, captioned with it."""
    if not thrown.results:
        return [_with_type(tray) for tray in thrown.trays]
    trays = []
    for result in thrown.results:
        caption = total_in_words(roll, result.total)
        if result.trays and all(tray.counted for tray in result.trays):
            trays.append(Tray(result.dice, caption, counted=True, marks=result.trays[0].marks))
        else:
            trays.append(Tray(result.dice, caption))
    return trays


def _with_type(tray: Tray) -> Tray:
    """``2d6: 7`` becomes ``2d6: 7 fire``."""
    return replace(tray, caption=f"{tray.caption} {tray.damage_type}".strip())


def _first_dice(node: Node) -> list[Die]:
    """The dice that are sure to be thrown. Those that depend on another die's face are left out."""
    match node:
        case Pool(count=Number(count)):
            return [node.die] * count
        case Ranked():
            return [die for option in node.options for die in _first_dice(option)] * node.times
        case If():
            return _first_dice(node.condition)
        case _:
            return [die for child in tree.children(node) for die in _first_dice(child)]
