"""Decides whether a comparison tests a total, or counts the dice or the members that pass."""

from dataclasses import replace

from tenzi_gui.rolls.notation import groups, tree
from tenzi_gui.rolls.notation.english.typed_text import TypedText
from tenzi_gui.rolls.notation.notices import Notice
from tenzi_gui.rolls.notation.pool_reader import MODIFIERS, PoolReader
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.syntax import (
    Branch,
    branch_of,
    branches_of,
    comparison_of,
    lone_term,
    place_of,
    tokens_in,
)
from tenzi_gui.rolls.notation.tree import Choice, Condition, Node, Number, Operation, Pool, Successes
from tenzi_gui.text.errors import InputError


class Comparisons:
    """The reader of a roll's comparisons. Braces count their members, or the dice of their only member."""

    def __init__(self, text: TypedText, notices: list[Notice], pools: PoolReader) -> None:
        self._text, self._notices, self._pools = text, notices, pools
        self._die_by_die: set[Branch] = set()

    def is_die_by_die(self, braces: Branch, first_member: Node) -> bool:
        """Whether the braces hold one roll of several dice, with no round brackets to make it a total."""
        members = branches_of(braces, "member")
        if len(members) > 1 or branch_of(members[0], "repeat"):
            return False
        if lone_term(branches_of(members[0])[0]).data == "brackets" or not groups.has_several_dice(first_member):
            return False
        self._die_by_die.add(braces)
        return True

    def read(self, branch: Branch, roll: Node, target: Node) -> Node:
        left, name = lone_term(branches_of(branch)[0]), comparison_of(tokens_in(branch)[0])
        modifiers, failure = branches_of(branch, *MODIFIERS), self._pools.failure(branch)
        total = Operation(name, roll, target)
        counted = None
        if left.data == "pool" and isinstance(roll, Pool) and not roll.successes:
            counted = self._pool(branch, self._pools.modified(roll, modifiers), total, failure)
        elif left.data == "braces" and not (modifiers or branch_of(left, "count")):
            counted = self.counted_braces(branch, total, failure)
        if counted:
            return counted
        if failure:
            message = "Failures can be counted only along with successes, as in 10d10>=8f1."
            raise InputError(message, place_of(branches_of(branch, "failures")[0]))
        if modifiers:
            raise InputError("This must follow dice, as in 6d10!>=9cs>=8.", place_of(modifiers[0]))
        if left.data not in ("brackets", "call", "name") and isinstance(target, Number) and tree.pools(roll):
            self._notice_of_strictness(branch, target.value)
        return total

    def _pool(self, branch: Branch, pool: Pool, total: Operation, failure: Condition | None) -> Node | None:
        """Several dice are counted if one of them can show the target."""
        number = groups.constant(total.right)
        if number is None or self._text.from_anydice:
            return None
        counted = replace(pool, successes=Successes(Condition(total.name, number), failure))
        if not branches_of(branch, *MODIFIERS) and (pool.count == Number(1) or number not in pool.die.faces):
            return None
        if not isinstance(total.right, Number):
            words = f"Comparing the total. To count the dice that pass, write {spelling(counted)}."
            self._notices.append(Notice(words, self._text.respelled(place_of(branch), spelling(counted))))
            return None
        if pool.dice_kept != 1:
            self._notice_of_counting(branch, "dice", replace(total, left=pool))
        self._notice_of_strictness(branch, number)
        return counted

    def counted_braces(self, branch: Branch, total: Operation, failure: Condition | None) -> Node | None:
        braces = lone_term(branches_of(branch)[0])
        roll, number = total.left, groups.constant(total.right)
        die_by_die = braces in self._die_by_die
        if not die_by_die and not (isinstance(roll, Choice) and (len(roll.ranks) > 1 or failure)):
            several_dice = any(pool.dice_kept != 1 for pool in tree.pools(roll))
            if several_dice and isinstance(roll, Choice) and roll.size == 1 and not _is_bracketed(braces):
                self._notices.append(Notice("Comparing the total, since this roll cannot be taken die by die."))
            return None
        if number is None:
            raise InputError(f"Braces count what reaches a fixed number. For their total, write {spelling(total)}.")
        successes = Successes(Condition(total.name, number), failure)
        self._notice_of_counting(branch, "dice" if die_by_die else "members", total)
        self._notice_of_strictness(branch, number)
        if isinstance(roll, Choice) and not die_by_die:
            return replace(roll, successes=successes)
        return self.dice_counted(roll.options[0] if isinstance(roll, Choice) and roll.size == 1 else roll, successes)

    def dice_counted(self, roll: Node, successes: Successes) -> Node:
        if bonus := groups.bonus_of(roll):
            self._notices.append(Notice(f"The {bonus:+} goes to each die, as in Roll20."))
        return groups.counting_dice(roll, successes)

    def _notice_of_counting(self, branch: Branch, what: str, total: Operation) -> None:
        if isinstance(total.left, Choice) and total.left.size == 1:
            total = replace(total, left=total.left.options[0])
        words = f"Counting the {what} that pass. To compare the total, write {spelling(total)}."
        self._notices.append(Notice(words, self._text.respelled(place_of(branch), spelling(total))))

    def _notice_of_strictness(self, branch: Branch, number: int) -> None:
        if not self._text.from_anydice and not any(map(str.isupper, self._text.notation)):
            self._pools.notice_of_strictness(tokens_in(branch)[0], number)


def _is_bracketed(braces: Branch) -> bool:
    return lone_term(branches_of(branches_of(braces)[0])[-1]).data == "brackets"
