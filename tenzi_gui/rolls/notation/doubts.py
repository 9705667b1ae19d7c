"""Notices for an English phrase that does nothing, or that might have been meant otherwise."""

from collections.abc import Iterator, Sequence

from tenzi_gui.rolls.notation import effects, groups, tree
from tenzi_gui.rolls.notation.meanings import Aim, Check, Critical, Effect, KeepMiddle, KeepSome, OnFaces, Said, Scale
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.tree import Choice, Explode, Keep, Node, Number, Operation, Pool, Reroll


def restates(effect: Effect, node: Node) -> bool:
    """Whether the words only describe the notation before them, as in "4d6kh3, drop the lowest"."""
    pools = tree.pools(node)
    if isinstance(effect, Scale) and not effect.damage_types:
        return isinstance(node, Operation) and (node.name, node.right) == (effect.operation, Number(effect.number))
    if isinstance(effect, KeepSome) and len(pools) == 1 and isinstance(pools[0].count, Number):
        keeps = [modifier for modifier in pools[0].modifiers if isinstance(modifier, Keep)]
        return bool(keeps) and tree.surviving(keeps, pools[0].count.value) == effect.keep.ranks(pools[0].count.value)
    return isinstance(effect, OnFaces) and bool(pools) and all(_already_does(pool, effect) for pool in pools)


def contradicts(denied: Effect, node: Node) -> bool:
    """Whether the notation does what the words rule out, as in "2d6!, not exploding"."""
    if isinstance(denied, Aim):
        keep = Keep(1, highest=denied.best)
        aimed = Choice((tree.D20,), keep.ranks(denied.rolls), denied.rolls)
        return aimed in tree.walk(node) or any(keep in pool.modifiers for pool in effects.d20s_of(node))
    return restates(denied, node)


def _already_does(pool: Pool, effect: OnFaces) -> bool:
    if "reroll" in effect.action:
        written = [modifier.conditions for modifier in pool.modifiers if isinstance(modifier, Reroll)]
    elif effect.action != "count":
        written = [(modifier.condition,) for modifier in pool.modifiers if isinstance(modifier, Explode)]
    else:
        return False
    if not effect.conditions:
        return bool(written)
    named = effects.faces_meeting(pool.die, effect.conditions)
    return any((effects.faces_meeting(pool.die, conditions) == named).all() for conditions in written)


def doubts_about(said: Said, covered: Sequence[tuple[int, Node]], *, leads: bool) -> Iterator[str]:
    """Notices for a phrase that covers these signed terms. It ``leads`` if it comes before them."""
    effect, words, node = said.effect, f"“{said.words}”", groups.sum_of(covered)
    with_dice = sum(bool(tree.pools(term)) for _, term in covered)
    if isinstance(effect, Scale):
        might_cover_less = with_dice > 1 or (leads and len(covered) > 1)
    elif isinstance(effect, KeepSome | KeepMiddle):
        might_cover_less = with_dice > 1 and effects.candidates(node) != with_dice
    else:
        might_cover_less = with_dice > 1 and isinstance(effect, OnFaces)
    if might_cover_less:
        yield f"{words} covers all of {spelling(node)}. Use brackets to cover less."
    if isinstance(effect, KeepSome):
        yield from _doubts_about_keeping(effect, said.words, node)
    if isinstance(effect, OnFaces) and effect.conditions:
        for pool in tree.pools(node):
            if not all(effects.faces_meeting(pool.die, [condition]).any() for condition in effect.conditions):
                yield f"{words} names a face that a {pool.die.name} does not have."
    if isinstance(effect, Critical | Scale) and any(pool.dice_kept == 1 for pool in effects.d20s_of(node)):
        yield f"{words} treats the d20 as damage. For attacks and saves, see the Turn page."
    if isinstance(effect, Check) and effect.against == "ac":
        yield "A natural 20 or 1 is nothing special here. The Turn page counts them against an AC."
    elif isinstance(effect, Check) and effect.against == "dc" and not effects.d20s_of(node):
        yield f"{words} is a total for these dice to reach. For damage that is saved against, see the Turn page."


def _doubts_about_keeping(effect: KeepSome, words: str, node: Node) -> Iterator[str]:
    size = effects.candidates(node)
    if size is not None and effect.keep.count >= size:
        yield f"“{words}” has only {size} to choose from, so everything is {'dropped' if effect.keep.drop else 'kept'}."
    elif effect.bare and words.isalpha() and words.lower() not in ("highest", "lowest"):
        yield f"“{words}” keeps only the {'highest' if effect.keep.highest else 'lowest'} die. Put a name after a #."
