"""Changes a whole roll as a button does. Its label and repeats stay; a change that makes no sense is refused."""

from collections.abc import Callable

from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.notation.english.effects import Aim, Critical
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.notation.spelling import spelling_with_types
from tenzi_gui.rolls.notation.tree import Node
from tenzi_gui.text.errors import InputError


def with_advantage(text: str) -> str:
    """``d20+5`` gives ``adv(d20)+5``."""
    return _edited(text, Aim(best=True).applied)


def with_disadvantage(text: str) -> str:
    return _edited(text, Aim(best=False).applied)


def as_critical(text: str) -> str:
    """``2d6+4`` gives ``4d6+4``."""
    return _edited(text, Critical().applied)


def _edited(text: str, change: Callable[[Node], Node]) -> str:
    parsed = parse(text)
    if tree.has_rolled_sides(parsed.node):
        raise InputError("Dice with a rolled number of sides cannot be changed.")
    edited = parsed.respelled(spelling_with_types(change(parsed.node)))
    parse(edited)
    return edited
