"""Reads dice and their modifiers, with a notice wherever other dice tools would read them differently."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from lark import Token

from tenzi_gui.rolls.notation import groups
from tenzi_gui.rolls.notation.english.effects import one_condition
from tenzi_gui.rolls.notation.english.typed_text import TypedText
from tenzi_gui.rolls.notation.errors import TwoReadingsError
from tenzi_gui.rolls.notation.limits import MAX_SIDES
from tenzi_gui.rolls.notation.notices import Notice
from tenzi_gui.rolls.notation.pasted import Place
from tenzi_gui.rolls.notation.spelling import modifier_spelling, spelling
from tenzi_gui.rolls.notation.syntax import (
    Branch,
    branch_of,
    branches_of,
    comparison_of,
    place_of,
    tokens_in,
    whole_number,
)
from tenzi_gui.rolls.notation.tree import (
    Clamp,
    Condition,
    Die,
    Explode,
    Keep,
    Modifier,
    Node,
    Number,
    Pool,
    Reroll,
    Successes,
)
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count

MODIFIERS = ("keep", "reroll", "reroll_few", "explode", "clamp", "sort", "count")

_STYLES: dict[str, Literal["compound", "penetrate", "once"]] = {"!!": "compound", "!p": "penetrate", "xo": "once"}
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class PoolReader:
    """The reader of a roll's dice and their modifiers."""

    def __init__(self, text: TypedText, notices: list[Notice], visit: Callable[[Branch], Node]) -> None:
        self._text, self._notices, self._visit = text, notices, visit

    def pool(self, branch: Branch) -> Pool:
        dice = branch_of(branch, "number") or branch_of(branch, "brackets")
        faces = branch_of(branch, "faces")
        die = _listed_die(faces) if faces else _numbered_die(tokens_in(branch)[1])
        pool = Pool(self._visit(dice) if dice else Number(1), die)
        return self.modified(pool, branches_of(branch, *MODIFIERS), place_of(branch)[0])

    def modified(self, pool: Pool, parts: Sequence[Branch], start: int | None = None) -> Pool:
        """The pool, which is written from ``start``, with further modifiers. Counting comes last, wherever it is."""
        for part in parts:
            if part.data == "sort":
                pool = replace(pool, order="descending" if tokens_in(part)[0] == "sd" else "ascending")
            elif part.data == "count":
                start = None
            else:
                written = None if start is None else (start, place_of(part)[1])
                pool = _with_modifier(pool, self._modifier(part, pool, written))
        if counting := self.counting(parts, pool.die):
            failures = counting.failure or counting.called_failures
            if pool.dice_kept == 1 or (pool.die == Die(20) and not failures):
                word = "cf counts failures" if counting.called_failures else "cs counts successes"
                written_count = next(place_of(part) for part in parts if part.data == "count")
                self._notice(f"{word}, as in Foundry. In Roll20 it only highlights the die.", written_count, "")
            return replace(pool, successes=counting)
        return pool

    def counting(self, parts: Sequence[Branch], die: Die | None) -> Successes | None:
        """What the ``cs`` or ``cf`` among these parts counts. By default that is the die's top face, or its bottom."""
        counts = [part for part in parts if part.data == "count"]
        if len(counts) > 1:
            message = "Count only once, as in 5d10cs>=8f1. Roll20’s cs and cf only highlight a die: leave them out."
            raise InputError(message, place_of(counts[1]))
        if not counts:
            return None
        called_failures = tokens_in(counts[0])[0] == "cf"
        if written := branch_of(counts[0], "condition"):
            condition = self._condition(written)
        elif die:
            condition = Condition("=", die.faces[0 if called_failures else -1])
        else:
            raise InputError("Say which totals to count, as in {2d6, 2d6}cs>=10.", place_of(counts[0]))
        return Successes(condition, self.failure(counts[0]), called_failures)

    def failure(self, branch: Branch) -> Condition | None:
        """The condition of the failures that are written in this branch, if any are."""
        failures = branches_of(branch, "failures")
        if len(failures) > 1:
            raise InputError("Give the failures only once.", place_of(failures[1]))
        return self._strict_condition(branches_of(failures[0])[0]) if failures else None

    def keep(self, part: Branch, size: int | None, nouns: tuple[str, str]) -> Keep:
        word, *number = tokens_in(part)
        drop = word[0] != "k"
        keep = Keep(whole_number(number[0]) if number else 1, word in ("k", "kh", "dh", "ph"), drop)
        if size is not None and (keep.count >= size if drop else keep.count > size):
            outcome = "dropped" if drop else "kept"
            self._notice(f"Only {count(size, *nouns)} to choose from, so everything is {outcome}.")
        return keep

    def notice_of_strictness(self, sign: Token, number: int) -> None:
        if sign in ("<", ">"):
            words = f"{sign}{number} leaves out {number}. Roll20 includes it: write {sign}={number}."
            self._notice(words, place_of(sign), f"{sign}=")

    def _notice(self, words: str, place: Place | None = None, other: str = "") -> None:
        """Adds a notice. Writing ``other`` in the ``place`` gives the other reading."""
        self._notices.append(Notice(words, self._text.respelled(place, other) if place else ""))

    def _source(self, part: Branch) -> str:
        return "".join(self._text.quote(place_of(part)).lower().split())

    def _modifier(self, part: Branch, pool: Pool, written: Place | None) -> Modifier:
        """``written`` is the place of the pool up to the end of this modifier, if nothing else stands there."""
        tokens = tokens_in(part)
        modifier: Modifier
        if part.data == "clamp":
            return self._clamp(part, pool)
        if part.data == "keep":
            if tokens[0] == "d" and len(tokens) > 1:
                self._query_drop(part, whole_number(tokens[1]), pool, written)
            modifier = self.keep(part, pool.dice_kept, ("die", "dice"))
        elif part.data == "reroll_few":
            modifier = self._reroll_few(part, pool, written)
        else:
            modifier = self._on_faces(part, pool, written)
        self._notice_of_order(pool, modifier, written, repeats_in_roll20=tokens[0] == "r")
        return modifier

    def _clamp(self, part: Branch, pool: Pool) -> Clamp:
        word, number = tokens_in(part)
        clamp = Clamp(whole_number(number), floor=word.startswith("mi"))
        words, before = self._text.quote(place_of(part)), self._text.typed[: place_of(part)[0]]
        if pool.dice_kept != 1 and (" " in words or before.rstrip().endswith(",")):
            bound = "minimum" if clamp.floor else "maximum"
            of_total = f"{bound} {clamp.number}"
            self._notice(f"“{words}” is for each die. For the total, say “{of_total}”.", place_of(part), f" {of_total}")
        return clamp

    def _reroll_few(self, part: Branch, pool: Pool, written: Place | None) -> Reroll:
        limit, condition = whole_number(tokens_in(part)[0]), self._condition(branches_of(part)[0])
        counted = Pool(pool.count, pool.die, (*pool.modifiers, Reroll((Condition("=", limit),), once=False)))
        in_roll20 = spelling(replace(counted, successes=Successes(_inclusive(condition))))
        self._notice(
            f"Rerolling at most {count(limit, 'die', 'dice')}, as in Foundry. "
            f"Roll20 would reroll every {limit} and then count: for that, write {in_roll20}.",
            written,
            in_roll20,
        )
        return Reroll((condition,), once=True, limit=limit)

    def _on_faces(self, part: Branch, pool: Pool, whole: Place | None) -> Reroll | Explode:
        word, written = tokens_in(part)[0], branch_of(part, "condition")
        usual = Condition("=", pool.die.faces[0 if part.data == "reroll" else -1])
        condition = self._strict_condition(written) if written else usual
        number, source = condition.number, self._source(part)
        if word == "x" and source[1:].isdigit():
            message = f"x{number} has two readings. Write *{number} to multiply, or !{number} to explode on {number}."
            spellings = [self._text.respelled(place_of(word), sign) for sign in "*!"]
            raise TwoReadingsError(message, place_of(part), spellings)
        modifier: Reroll | Explode = Reroll((condition,), once=word != "rr")
        if part.data == "explode":
            modifier = Explode(condition, _STYLES.get(word, "add"))
        if source.startswith("!="):
            unequal = f"{_in_brackets(pool)}!={number}"
            self._notice(f"Exploding on {number}. For “not equal”, write {unequal}.", whole, unequal)
        elif not pool.modifiers and not any(map(condition.matches, pool.die.faces)):
            notice = f"No face of a {pool.die.name} meets {source}."
            if written and not self._source(written).isdigit():
                notice += f" To compare the total, write ({spelling(pool)}{word}){self._source(written)}."
            self._notice(notice)
        if word == "r":
            repeated = modifier_spelling(Reroll((_inclusive(condition),), once=False))
            self._notice(
                f"Rerolling once. Roll20 keeps rerolling: for that, write {repeated}.", place_of(part), repeated
            )
        if word == "!" and self._starts_comment(word):
            self._notice(
                "The ! explodes the dice. In Dice Maiden it starts a comment: for that, write #.", place_of(word), "#"
            )
        return modifier

    def _starts_comment(self, mark: Token) -> bool:
        """Whether a ! has a space before it, and then words."""
        start, end = place_of(mark)
        following = self._text.typed[end:].strip()
        return (
            self._text.typed[start - 1].isspace() and following[:1].isalpha() and not self._text.notation[end:].strip()
        )

    def _notice_of_order(
        self, pool: Pool, modifier: Modifier, written: Place | None, *, repeats_in_roll20: bool
    ) -> None:
        """Other tools do not apply every modifier in turn."""
        last = pool.modifiers[-1] if pool.modifiers else None
        keeps = tuple(earlier for earlier in pool.modifiers if isinstance(earlier, Keep))
        if isinstance(modifier, Keep):
            if any(isinstance(earlier, Explode) and earlier.adds_dice for earlier in pool.modifiers):
                compounding = [
                    replace(old, style="compound") if isinstance(old, Explode) else old for old in pool.modifiers
                ]
                other = spelling(replace(pool, modifiers=(*compounding, modifier)))
                self._notice(
                    "Extra dice join the pool before any are kept. !! keeps them with their die.", written, other
                )
            if isinstance(last, Keep) and not (last.drop or modifier.drop):
                self._notice("The second keep chooses among what the first left. Avrae keeps what either chooses.")
        elif isinstance(modifier, Reroll | Explode) and keeps:
            if isinstance(modifier, Reroll) and modifier.limit is None:
                modifier = Reroll(tuple(map(_inclusive, modifier.conditions)), modifier.once and not repeats_in_roll20)
            others = tuple(earlier for earlier in pool.modifiers if not isinstance(earlier, Keep))
            in_roll20 = spelling(replace(pool, modifiers=(*others, modifier, *keeps)))
            verb = "rerolled" if isinstance(modifier, Reroll) else "exploded"
            self._notice(
                f"Only the kept dice are {verb}. Roll20 keeps last: for that, write {in_roll20}.", written, in_roll20
            )
        elif isinstance(modifier, Explode) and isinstance(last, Explode) and modifier.style == last.style:
            merged = one_condition(pool.die, (last.condition, modifier.condition))
            self._notice_of_merging(pool, written, replace(modifier, condition=merged) if merged else None)
        elif isinstance(modifier, Reroll) and isinstance(last, Reroll) and modifier.once and last.once:
            merged = one_condition(pool.die, last.conditions + modifier.conditions)
            self._notice_of_merging(pool, written, Reroll((merged,), once=True) if merged else None)

    def _notice_of_merging(self, pool: Pool, written: Place | None, merged: Modifier | None) -> None:
        words = "The two act one after the other. Avrae merges them into one"
        if merged:
            other = spelling(replace(pool, modifiers=(*pool.modifiers[:-1], merged)))
            self._notice(f"{words}: for that, write {other}.", written, other)
        else:
            self._notice(f"{words}.")

    def _query_drop(self, part: Branch, number: int, pool: Pool, written: Place | None) -> None:
        rolled = f"{_in_brackets(pool)}d{number}"
        if pool.dice_kept is not None and number >= pool.dice_kept:
            readings = f"Write dl{number} to drop the lowest {number}, or {rolled} to roll that many."
            spellings = [self._text.respelled(written, rolled)] if written else []
            raise TwoReadingsError(f"d{number} has two readings here. {readings}", place_of(part), spellings)
        if number in _COMMON_DICE:
            self._notice(f"Dropping the lowest {number}. To roll that many dice, write {rolled}.", written, rolled)

    def _condition(self, branch: Branch) -> Condition:
        tokens = tokens_in(branch)
        comparison = comparison_of(tokens[0]) if tokens[0].type != "NUMBER" else "="
        if threshold := branch_of(branch, "threshold"):
            number = groups.constant(self._visit(branches_of(threshold)[0]))
            if number is None:
                raise InputError("This must be a fixed number, with no dice in it.", place_of(threshold))
            return Condition(comparison, number)
        return Condition(comparison, _signed(tokens))

    def _strict_condition(self, branch: Branch) -> Condition:
        condition = self._condition(branch)
        self.notice_of_strictness(tokens_in(branch)[0], condition.number)
        return condition


def _in_brackets(pool: Pool) -> str:
    return f"(1{spelling(pool)})" if pool.count == Number(1) else f"({spelling(pool)})"


def _inclusive(condition: Condition) -> Condition:
    """The condition as Roll20 reads it."""
    return (
        replace(condition, comparison=f"{condition.comparison}=") if condition.comparison in ("<", ">") else condition
    )


def _with_modifier(pool: Pool, modifier: Modifier) -> Pool:
    """Rerolls that repeat are made one, so that neither can leave a face that the other forbids."""
    earlier, last = pool.modifiers[:-1], pool.modifiers[-1] if pool.modifiers else None
    if isinstance(modifier, Reroll) and isinstance(last, Reroll) and not (modifier.once or last.once):
        return replace(pool, modifiers=(*earlier, Reroll(last.conditions + modifier.conditions, once=False)))
    return replace(pool, modifiers=(*pool.modifiers, modifier))


def _signed(tokens: Sequence[Token]) -> int:
    return -whole_number(tokens[-1]) if "-" in tokens else whole_number(tokens[-1])


def _numbered_die(sides: Token) -> Die:
    die = Die(3, fate=True) if sides == "f" else Die(100 if sides == "%" else int(sides))
    if not 1 <= die.sides <= MAX_SIDES:
        raise InputError(f"A die must have from 1 to {MAX_SIDES:,} sides, not {sides}.", place_of(sides))
    return die


def _listed_die(branch: Branch) -> Die:
    faces: list[int] = []
    for run in branches_of(branch):
        ends = [_signed(tokens_in(face)) for face in branches_of(run)]
        times = whole_number(tokens_in(run)[0]) if tokens_in(run) else 1
        if ends[0] > ends[-1] or not times:
            raise InputError(
                "This gives no faces. Write a range upwards, as in 1..5, and a weight above 0.", place_of(run)
            )
        if len(faces) + (ends[-1] - ends[0] + 1) * times > MAX_SIDES:
            message = f"A die can have at most {MAX_SIDES:,} faces, counting one that comes twice as often as two."
            raise InputError(message, place_of(run))
        faces += [*range(ends[0], ends[-1] + 1)] * times
    return Die.with_faces(faces)
