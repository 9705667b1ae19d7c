"""Advantage, Disadvantage and Critical, as switches that can be set before the roll that they are for."""

from dataclasses import dataclass
from enum import Enum

from tenzi_gui.rolls.notation import edits, tree
from tenzi_gui.rolls.notation.builder import as_comparison
from tenzi_gui.rolls.notation.english.effects import d20s_of
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.tree import D20, Choice, Keep, Node, Number, Pool
from tenzi_gui.rolls.roll import D20_ROLLS, Roll, named
from tenzi_gui.text.errors import InputError


class Edge(Enum):
    ADVANTAGE = "Advantage"
    DISADVANTAGE = "Disadvantage"


@dataclass(frozen=True)
class Switched:
    """A roll with the switches worked in. The ``remark`` names any switch that is on, but left it alone."""

    roll: Roll
    remark: str = ""


@dataclass(frozen=True)
class Switches:
    """The ``edge`` is for a roll with one d20, and ``critical`` for a roll with none.

    So both can be left on for an attack and then its damage.
    """

    edge: Edge | None = None
    critical: bool = False

    def doubles(self, roll: Roll) -> bool:
        """Whether Critical is on, and suits this roll."""
        return self.critical and _is_damage(roll)

    def apply(self, roll: Roll) -> Switched:
        remarks = []
        switched = roll
        if self.edge:
            try:
                switched = _with_edge(roll, self.edge)
            except InputError as error:
                remarks.append(f"{self.edge.value} is not used. {error}")
        if self.critical:
            try:
                switched = _as_critical(roll)
            except InputError as error:
                remarks.append(f"Critical is not used. {error}")
        return Switched(switched, " ".join(remarks))


def without_edge(roll: Roll) -> Roll:
    """The roll less any advantage or disadvantage that is written round its d20: ``adv(d20)+5`` gives ``d20+5``."""
    node = as_comparison(roll.parsed.node)
    plain = _plain(node)
    return roll if plain == node else named(roll.parsed.respelled(spelling(plain)))


def _with_edge(roll: Roll, edge: Edge) -> Roll:
    node = as_comparison(roll.parsed.node)
    if _plain(node) != node:
        raise InputError("This roll has its own.")
    if [pool.count for pool in d20s_of(node)] != [Number(1)]:
        raise InputError("It needs a roll with one d20.")
    edit = edits.with_advantage if edge is Edge.ADVANTAGE else edits.with_disadvantage
    return _named_after(roll, edit(roll.text), f"with {edge.value.lower()}")


def _is_damage(roll: Roll) -> bool:
    node = roll.parsed.node
    return roll.parsed.repeats == 1 and bool(tree.pools(node)) and not d20s_of(node)


def _as_critical(roll: Roll) -> Roll:
    if not _is_damage(roll):
        raise InputError("It is for damage dice.")
    return _named_after(roll, edits.as_critical(roll.text), "as a critical")


def _named_after(roll: Roll, text: str, how: str) -> Roll:
    """The five d20 rolls have names of their own. Any other says what it was made from."""
    usual = named(text)
    if usual.name and (not roll.name or roll.name in D20_ROLLS):
        return usual
    return Roll(text, f"{roll.label} {how}")


def _plain(node: Node) -> Node:
    """The tree with each best or worst of several d20 rolls made one roll."""
    match node:
        case Choice(options=(inner,), times=2, successes=None) if len(node.ranks) == 1 and d20s_of(inner):
            return _plain(inner)
        case Pool(Number(2 | 3), D20.die, (Keep(1, drop=False),), None):
            return D20
        case _:
            return tree.map_children(node, _plain)
