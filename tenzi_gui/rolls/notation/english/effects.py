"""What each English phrase does to the part of a roll that it covers. ``scopes`` decides which part that is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

import numpy as np
from numpy.typing import NDArray

from tenzi_gui.rolls.notation import groups, tree
from tenzi_gui.rolls.notation.english.meanings import (
    Aim,
    Bound,
    Check,
    Critical,
    Effect,
    KeepMiddle,
    KeepSome,
    OnFaces,
    RollAgain,
    Rounding,
    Scale,
    Sort,
)
from tenzi_gui.rolls.notation.limits import MAX_REPEATS
from tenzi_gui.rolls.notation.tree import (
    Choice,
    Condition,
    Die,
    Explode,
    Keep,
    Let,
    Modifier,
    Node,
    Number,
    Operation,
    Pool,
    Reroll,
    Successes,
    Sum,
)
from tenzi_gui.text.errors import InputError, require_range


def applied(effect: Effect, node: Node, *, in_order: bool = False) -> Node:
    """The roll with an effect on it. Dice are rerolled and explode before any are kept, unless ``in_order``."""
    if tree.has_rolled_sides(node) and not isinstance(effect, RollAgain | Scale | Rounding | Bound | Check):
        raise InputError("Dice with a rolled number of sides cannot be changed.")
    match effect:
        case KeepSome():
            return keeping(node, [effect.keep])
        case KeepMiddle():
            return _keeping_the_middle(node, effect.count)
        case OnFaces():
            return _changed(node, tree.replace_pools(node, lambda pool: _on_faces(pool, effect, in_order)))
        case Sort():
            return tree.replace_pools(
                node, lambda pool: replace(pool, order="descending" if effect.descending else "ascending")
            )
        case Aim():
            return with_aim(node, effect)
        case Critical():
            return critical(node)
        case RollAgain():
            require_range("The number of rolls", effect.times, 1, MAX_REPEATS)
            if effect.keep.count == 1 and node == Pool(Number(effect.times), _only_die(node)):
                return keeping(node, [effect.keep])  # "2d20, best of two" names the same two dice again.
            return Choice((node,), effect.keep.ranks(effect.times), effect.times)
        case Scale():
            return Operation(effect.operation, node, Number(effect.number))
        case Rounding():
            return _rounded(node, effect.division)
        case Bound():
            return Choice((node, Number(effect.number)), Keep(1, highest=effect.floor).ranks(2))
        case Check():
            return Operation(effect.comparison, node, Number(effect.number))
        case _:
            assert_never(effect)


def _only_die(node: Node) -> Die:
    return node.die if isinstance(node, Pool) else Die(0)


def _changed(before: Node, after: Node) -> Node:
    if before == after:
        raise InputError("There are no dice here for it to change. Put it straight after its dice.")
    return after


def d20s_of(node: Node) -> list[Pool]:
    return [pool for pool in tree.pools(node) if pool.die == Die(20)]


def with_aim(node: Node, aim: Aim) -> Node:
    """Advantage or disadvantage on the only d20, or else on the only die."""
    pools = d20s_of(node) or tree.pools(node)
    if len(pools) != 1 or not (d20s_of(node) or pools[0].count == Number(1)):
        problem = "there are several" if d20s_of(node) else "there is none"
        raise InputError(f"It applies to the only d20, and {problem}. Write adv(…) or dis(…) around a roll.")
    (pool,) = pools
    keep = Keep(1, highest=aim.best)
    aimed: Node
    if pool.count == Number(1):
        aimed = Choice((pool,), keep.ranks(aim.rolls), aim.rolls)
    elif pool.count == Number(aim.rolls) and pool.modifiers[-1:] == (keep,):
        return node
    elif pool.count == Number(aim.rolls) and pool.dice_kept == aim.rolls:
        aimed = replace(pool, modifiers=(*pool.modifiers, keep))
    else:
        raise InputError("It applies to the only d20, and there are several. Write adv(…) or dis(…) around a roll.")

    def change(part: Node) -> Node:
        return aimed if part == pool else tree.map_children(part, change)

    return _changed(node, change(node))


def critical(node: Node) -> Node:
    """The dice twice, and the flat bonus once."""
    if any(isinstance(part, Let) for part in tree.walk(node)) or tree.is_check(node):
        raise InputError("A critical doubles the dice of a damage roll. Put it straight after those dice.")

    def twice(pool: Pool) -> Node:
        on_their_own = not any(
            isinstance(modifier, Keep) or (isinstance(modifier, Reroll) and modifier.limit is not None)
            for modifier in pool.modifiers
        )
        if isinstance(pool.count, Number) and on_their_own:
            return replace(pool, count=Number(2 * pool.count.value))
        return Sum(((1, pool), (1, pool)))

    return tree.replace_pools(node, twice)


def keeping(node: Node, keeps: Sequence[Keep]) -> Node:
    """Keeps among a group's members, or else among all the dice."""
    if isinstance(node, Choice) and len(node.ranks) == node.size > 1:
        return replace(node, ranks=tree.surviving(keeps, node.size))
    if len(tree.pools(node)) == 1:
        return _changed(node, tree.replace_pools(node, lambda pool: replace(pool, modifiers=(*pool.modifiers, *keeps))))
    with_dice = [(sign, term) for sign, term in groups.terms_of(node) if groups.constant(term) is None]
    if len(with_dice) == 1 and isinstance(with_dice[0][1], Choice) and isinstance(node, Sum):
        return tree.map_children(node, lambda term: keeping(term, keeps) if tree.pools(term) else term)
    return groups.keeping_dice(node, keeps)


def candidates(node: Node) -> int | None:
    """How many members or dice ``keeping`` has to choose from, or None if that can vary."""
    for _, term in groups.terms_of(node):
        if isinstance(term, Choice) and len(term.ranks) == term.size > 1:
            return term.size
    sizes = [pool.dice_kept for pool in tree.pools(node)]
    return None if None in sizes else sum(size or 0 for size in sizes)


def _keeping_the_middle(node: Node, count: int) -> Node:
    size = candidates(node)
    if size is None or size < count or (size - count) % 2:
        raise InputError("These dice have no middle. Say how many to drop from each end, as in 4d6dl1dh1.")
    spare = (size - count) // 2
    return keeping(node, [Keep(spare, highest=False, drop=True), Keep(spare, highest=True, drop=True)])


def _rounded(node: Node, division: str) -> Node:
    """Rounds the roll's last division in this way. Every division already rounds down."""
    if isinstance(node, Operation) and node.name in tree.DIVISIONS:
        return replace(node, name=division)
    if division == "floor" and not any(getattr(part, "name", "") in ("ceil", "round") for part in tree.walk(node)):
        return node
    divided = [term for _, term in groups.terms_of(node) if isinstance(term, Operation) and term.name in tree.DIVISIONS]
    if len(divided) != 1 or not isinstance(node, Sum):
        raise InputError("It needs one division to round, as in 3d6/2. For several, write ceil(…) around each.")
    return tree.map_children(node, lambda term: _rounded(term, division) if divided[0] in tree.walk(term) else term)


def one_condition(die: Die, conditions: Sequence[Condition]) -> Condition | None:
    """One condition that the same faces meet as meet any of these, if there is one."""
    if len(conditions) == 1:
        return conditions[0]
    faces, met = np.asarray(die.faces), faces_meeting(die, conditions)
    if not met.any():
        return None
    low, high = int(faces[met][0]), int(faces[met][-1])
    simpler = (Condition("=", low), Condition("<=", high), Condition(">=", low))
    return next((condition for condition in simpler if np.array_equal(condition.matches(faces), met)), None)


def faces_meeting(die: Die, conditions: Sequence[Condition]) -> NDArray[np.bool_]:
    """For each face, whether it meets any of these conditions. There must be at least one."""
    met: NDArray[np.bool_] = Reroll(tuple(conditions), once=True).matches(np.asarray(die.faces))
    return met


def _on_faces(pool: Pool, effect: OnFaces, in_order: bool) -> Pool:
    conditions = effect.conditions or (Condition("=", pool.die.faces[-1]),)
    condition = one_condition(pool.die, conditions)
    modifier: Modifier
    if effect.action == "keep rerolling":
        modifier = Reroll((condition,) if condition else conditions, once=False)
    elif condition is None:
        raise InputError("Name one face, or all the faces up to one or from one, as in “1s and 2s” or “5 or more”.")
    elif effect.action == "count":
        if pool.successes:
            raise InputError("These dice are already being counted.")
        return replace(pool, successes=Successes(condition))
    elif effect.action == "reroll":
        modifier = _reroll_once(pool.die, condition, effect.limit)
    else:
        modifier = Explode(condition, effect.action)
    place = len(pool.modifiers)
    while place and not in_order and isinstance(pool.modifiers[place - 1], Keep):
        place -= 1
    return replace(pool, modifiers=(*pool.modifiers[:place], modifier, *pool.modifiers[place:]))


def _reroll_once(die: Die, condition: Condition, limit: int | None) -> Reroll:
    if limit is not None and (die != Die(die.sides) or condition.matches(die.sides) or ">" in condition.comparison):
        raise InputError("Only so many of an ordinary die’s low faces can be rerolled, as in “reroll one 1”.")
    return Reroll((condition,), once=True, limit=limit)
