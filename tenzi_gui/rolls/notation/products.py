"""Points out a multiplication that may have been meant as a repeat, as in "6 x 4d6kh3"."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tenzi_gui.rolls.notation import tree
from tenzi_gui.rolls.notation.english import effects
from tenzi_gui.rolls.notation.english.typed_text import TypedText
from tenzi_gui.rolls.notation.notices import Notice
from tenzi_gui.rolls.notation.parsed import Parsed, labelled
from tenzi_gui.rolls.notation.pasted import Place, overwritten
from tenzi_gui.rolls.notation.tree import Keep, Node, Number
from tenzi_gui.text.errors import InputError

_ABILITY_SCORES = 6


@dataclass(frozen=True)
class Product:
    """A multiplication that is written with x, × or a word."""

    left: Node
    right: Node
    left_place: Place
    sign_place: Place
    right_place: Place


def notice_of_repeats(text: TypedText, products: Sequence[Product], read: Callable[[str], Parsed]) -> Notice | None:
    """A notice for the first such product, if any. The spelling on offer is read from the text, reworded."""
    for product in products:
        if offer := _offer(text, product):
            purpose, repeat, reworded = offer
            with contextlib.suppress(InputError):
                other = read(reworded)
                spelling = repeat + other.notation
                if other.repeats == 1 and read(spelling).node == other.node:
                    return Notice(f"Multiplying one roll. {purpose}, write {spelling}.", labelled(spelling, text.label))
            return Notice("Multiplying one roll.")
    return None


def _offer(text: TypedText, product: Product) -> tuple[str, str, str] | None:
    """What the other reading is for, its repeat, and the text of the roll that is repeated."""
    typed, left, right = text.typed, product.left, product.right
    start, sign, end = product.left_place[0], product.sign_place, product.right_place[1]
    opens, closes = not text.notation[:start].strip(), not text.notation[end:].strip()
    if isinstance(left, Number) and tree.pools(right) and typed[sign[0]] in "xX×":
        if opens:
            return "For separate results", f"{left.value}x ", overwritten(typed, (start, sign[1]))
        return "To add up several", "", f"{typed[:start]}{{{left.value}x {typed[sign[1] : end]}}}{typed[end:]}"
    if isinstance(right, Number) and opens and closes and _is_often_repeated(left, right.value):
        without_sign = overwritten(typed, sign)
        return "For separate results", f"{right.value}x ", overwritten(without_sign, product.right_place)
    return None


def _is_often_repeated(roll: Node, times: int) -> bool:
    """Damage and treasure are multiplied, as in "8d6 x2" and "3d6 x 10". Scores and checks are repeated."""
    pools = tree.pools(roll)
    keeps = any(isinstance(modifier, Keep) for pool in pools for modifier in pool.modifiers)
    return bool(pools) and (times == _ABILITY_SCORES or (1 < times < 10 and bool(keeps or effects.d20s_of(roll))))
