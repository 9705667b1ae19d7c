"""Changes a whole roll as a button does. Its label and repeats stay; a change that makes no sense is refused."""

from collections.abc import Callable

from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.notation.english.effects import Aim, Critical, d20s_of
from tenzi_gui.rolls.notation.parser import parse
from tenzi_gui.rolls.notation.spelling import spelling_with_types
from tenzi_gui.rolls.notation.tree import Let, Node, Number
from tenzi_gui.text.errors import InputError


def with_advantage(text: str) -> str:
    """``d20+5`` gives ``adv(d20)+5``. A roll with no single d20 is made twice, whole."""
    return _edited(text, lambda node: _aimed(node, Aim(best=True)))


def with_disadvantage(text: str) -> str:
    return _edited(text, lambda node: _aimed(node, Aim(best=False)))


def as_critical(text: str) -> str:
    """``2d6+4`` gives ``4d6+4``."""
    return _edited(text, Critical().applied)


def _edited(text: str, change: Callable[[Node], Node]) -> str:
    parsed = parse(text)
    edited = parsed.respelled(spelling_with_types(change(parsed.node)))
    parse(edited)
    return edited


def _aimed(node: Node, aim: Aim) -> Node:
    if tree.has_rolled_sides(node):
        raise InputError("It needs a roll with one d20.")
    if isinstance(node, Let) or [pool.count for pool in d20s_of(node)] == [Number(1)]:
        return aim.applied(node)
    return tree.best_of(node) if aim.best else tree.worst_of(node)
