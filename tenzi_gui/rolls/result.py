"""What a roll came to, in words."""

from tenzi_gui.rolls.attack import ThrownAttack
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.text.writing import count


def total_in_words(roll: Roll, total: int) -> str:
    """One total: ``17``, or for a yes-or-no roll ``Success`` or ``Failure``."""
    if is_check(roll.parsed.node):
        return "Success" if total else "Failure"
    return f"{total:,}"


def result_in_words(roll: Roll, thrown: RollBreakdown) -> str:
    """The total; or for a repeated roll, ``12, 9, 14`` or ``2 successes in 3``; or for an attack, both its totals."""
    if isinstance(thrown, ThrownAttack):
        if thrown.critical:
            return f"{thrown.total:,} to hit, {thrown.damage:,} critical damage"
        return f"{thrown.total:,} to hit, {thrown.damage:,} damage"
    if thrown.results and is_check(roll.parsed.node):
        return f"{count(sum(thrown.totals), 'success', 'successes')} in {len(thrown.totals)}"
    return ", ".join(total_in_words(roll, total) for total in thrown.totals)
