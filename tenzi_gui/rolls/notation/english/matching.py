"""Finds the phrases of the table among a roll's tokens."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from tenzi_gui.rolls.notation import vocabulary
from tenzi_gui.rolls.notation.english.phrases import PHRASES, Found
from tenzi_gui.rolls.notation.english.tokens import OPERAND_STARTS, Token, TokenKind
from tenzi_gui.rolls.notation.tree import Condition

_BEFORE_A_FACE: dict[tuple[str, ...], str] = {
    ("under",): "<",
    ("less", "than"): "<",
    ("lowest", "than"): "<",
    ("over",): ">",
    ("highest", "than"): ">",
    ("more", "than"): ">",
    ("at", "least"): ">=",
    ("at", "most"): "<=",
    **{(sign,): sign for sign in ("<", "<=", ">", ">=", "=")},
    ("≥",): ">=",
    ("≤",): "<=",
}
_AFTER_A_FACE = {"highest": ">=", "more": ">=", "over": ">=", "up": ">=", "lowest": "<=", "less": "<=", "under": "<="}
_MOST_FACES = 100
_GUARDS = ("END", "ROLL", "ALONE", "LONE", "START", "LAST", "NO_DICE", "NO_TO", "NEW_CLAUSE", "TYPED", "ADDING")


@functools.cache
def known_words() -> frozenset[str]:
    """Every word that is part of some phrase."""
    return frozenset(word for pattern, _ in PHRASES for word in re.split(r"[ |?]+", pattern))


def with_phrases(tokens: list[Token]) -> list[Token]:
    """The tokens, with one in place of each phrase."""
    if not any(token.spoken for token in tokens):
        return tokens
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        fits = _fits(tokens, index, result)
        end, token = max(fits, key=lambda fit: fit[0], default=(index + 1, tokens[index]))
        result.append(token)
        index = end
    return result


def _fits(tokens: list[Token], start: int, earlier: list[Token]) -> Iterator[tuple[int, Token]]:
    """Each phrase that begins here: where it ends, and its token."""
    if tokens[start].kind in (TokenKind.DICE, TokenKind.NAME, TokenKind.STOP):
        return
    word = vocabulary.usual_word(tokens[start].text)
    for pattern, stands in PHRASES:
        first = pattern.partition(" ")[0]
        if first.islower() and "?" not in first and word not in first:  # Most rows are ruled out at a glance.
            continue
        matcher = _Matcher(tokens, start, earlier)
        if all(map(matcher.take, pattern.split())):
            token = Token(TokenKind.PHRASE, "", tokens[start].start, tokens[matcher.index - 1].end, spoken=True)
            match stands(matcher.found) if callable(stands) else stands:
                case str(text):
                    kind = TokenKind.DICE if "d" in text else TokenKind.SIGN
                    yield matcher.index, replace(token, kind=kind, text=text)
                case meant:
                    yield matcher.index, replace(token, meanings=meant if isinstance(meant, tuple) else (meant,))


class _Matcher:
    """One attempt to match a pattern, which takes its parts in turn."""

    def __init__(self, tokens: list[Token], start: int, earlier: list[Token]) -> None:
        self.tokens, self.start, self.earlier = tokens, start, earlier
        self.index = start
        self.found = Found()

    def take(self, part: str) -> bool:
        if part in _GUARDS:
            return self._holds(part)
        before = self.index
        while not self._take_here(part.rstrip("?")):
            if (
                self.index == self.start
                or self._kind(self.index) is not TokenKind.SMALL
                or self._word(self.index) == "of"
            ):
                self.index = before
                return part.endswith("?")
            self.index += 1
        return True

    def _kind(self, index: int) -> TokenKind | None:
        return self.tokens[index].kind if index < len(self.tokens) else None

    def _word(self, index: int) -> str:
        return vocabulary.usual_word(self.tokens[index].text) if index < len(self.tokens) else ""

    def _touches_previous(self, index: int) -> bool:
        return index < len(self.tokens) and self.tokens[index - 1].touches(self.tokens[index])

    def _past_small_words(self, index: int) -> int:
        while self._kind(index) is TokenKind.SMALL:
            index += 1
        return index

    def _holds(self, guard: str) -> bool:
        following = self._past_small_words(self.index)
        if guard == "END":
            return not self._starts_roll(following)
        if guard == "ROLL":
            return self._kind(following) is TokenKind.DICE
        if guard == "ALONE":
            if self._kind(following) is TokenKind.NUMBER:
                return self._kind(following + 1) in (TokenKind.DICE, TokenKind.OPEN) or self._counts_dice(following)
            return self._kind(following) is not TokenKind.WORD or self._word(following) in known_words()
        if guard == "LONE":
            describes_damage = self._kind(self.index + 1) is TokenKind.DAMAGE  # As in "greater healing".
            before = [token.kind for token in self.earlier if token.kind is not TokenKind.SMALL]
            return not describes_damage and before[-1:] != [TokenKind.WORD]
        if guard == "NO_TO":
            return self._word(following) not in ("to", "against") or self._kind(following + 1) is not TokenKind.DAMAGE
        if guard == "LAST":
            return not any(token.kind in OPERAND_STARTS for token in self.tokens[self.index :])
        return self._holds_of_earlier(guard)

    def _holds_of_earlier(self, guard: str) -> bool:
        if guard == "NEW_CLAUSE":
            return bool(self.earlier) and self.earlier[-1].kind is TokenKind.STOP
        if guard == "TYPED":
            return any(token.text in vocabulary.DAMAGE_TYPES for token in self.earlier)
        if guard == "ADDING":
            return self._word(0) == "plus" and all(token.is_notation for token in self.earlier)
        if guard == "START":
            return all(token.kind is TokenKind.SMALL for token in self.earlier)
        return not any(token.kind is TokenKind.DICE or token.text == "sided" for token in self.tokens)

    def _starts_roll(self, index: int) -> bool:
        """Whether a roll begins here, or after an "and"."""
        if self._kind(index) is TokenKind.JOIN and self._kind(self.index - 1) is TokenKind.NUMBER:
            index = self._past_small_words(index + 1)
        while self._kind(index) is TokenKind.OPEN:
            index += 1
        return self._kind(index) in OPERAND_STARTS

    def _counts_dice(self, index: int) -> bool:
        """Whether a number belongs to the dice after it, as in "two d6" or "three six-sided dice"."""
        if self._kind(index + 1) is TokenKind.DICE:
            return not self._word(index + 1)[0].isdigit()
        following = [self._word(index + step) for step in (1, 2, 3) if self._word(index + step) != "-"]
        return "sided" in following[:2] or (following[:1] == ["dice"] and self._holds("NO_DICE"))

    def _belongs_to_next(self, index: int) -> bool:
        """Whether a number after "highest" opens the next phrase, as in "drop the lowest six times"."""
        if self._word(index + 1) == "x" and self._touches_previous(index + 1):
            return not self._starts_roll(index + 2)
        if self._word(index + 1) == "times":
            return self._word(index - 1) != "of" and not self._starts_roll(self._past_small_words(index + 2))
        return self._word(index + 1) != "dice" and self._counts_dice(index)

    def _take_here(self, part: str) -> bool:
        if part == "#":
            return self._take_number()
        if part in ("FACES", "PLURAL"):
            return self._take_faces(plural_only=part == "PLURAL")
        if part == "TYPES":
            return self._take_damage_types()
        is_notation = self._kind(self.index) in (TokenKind.FUNCTION, TokenKind.MODIFIER) and part != "x"
        if self._word(self.index) not in part.split("|") or is_notation:
            return False
        self.found.words.append(self._word(self.index))
        self.index += 1
        return True

    def _take_number(self) -> bool:
        if self._kind(self.index) is not TokenKind.NUMBER or self._face(self.index)[2]:
            return False
        if self.found.has("highest", "lowest", "middle", "keep", "drop") and self._belongs_to_next(self.index):
            return False
        self.found.numbers.append(int(self.tokens[self.index].text))
        self.index += 1
        return True

    def _face(self, index: int) -> tuple[int | None, int, bool]:
        """The face that is named here, if any; the index after it; and whether it is in the plural."""
        if self._word(index) in vocabulary.PLURAL_NUMBERS:
            return vocabulary.PLURAL_NUMBERS[self._word(index)], index + 1, True
        if self._kind(index) is not TokenKind.NUMBER:
            return None, index, False
        end = index + 2 if self._word(index + 1) in ("'", "’") else index + 1
        plural = self._word(end) == "s" and self._touches_previous(end)
        return int(self.tokens[index].text), end + 1 if plural else index + 1, plural

    def _take_faces(self, *, plural_only: bool) -> bool:
        if plural_only and not self._face(self.index)[2]:
            return False
        last = self.index
        conditions, end = self._faces_at(last)
        while conditions:
            following = self._next_in_list(last, end)
            more, after = ([], end) if following is None else self._faces_at(following)
            ends_here = not more or self._word(after) in ("times", "sets", "x")
            if following is None or ends_here or len(conditions) >= _MOST_FACES:
                self.found.faces.append(tuple(conditions))
                self.index = end
                return True
            conditions, last, end = conditions + more, following, after
        return False

    def _next_in_list(self, start: int, end: int) -> int | None:
        """Where a further face would stand after these: past a comma, "and", "or", a slash or only a space."""
        joined = end + 1 if self._word(end) == "," else end
        joined += self._kind(joined) is TokenKind.JOIN
        if joined > end:
            return self._past_small_words(joined)
        following = end + 1 if self._word(end) == "/" else end
        (first, _, plural), (second, _, also_plural) = self._face(start), self._face(following)
        if first is None or second is None or plural != also_plural:
            return None  # As in "reroll 2 1s" and "reroll 1s / 2".
        if following > end:
            tight = self._touches_previous(end) and self._touches_previous(following)
            return following if tight or plural or abs(second - first) == 1 else None
        in_digits = not (self.tokens[start].spoken or self.tokens[following].spoken)
        return following if first != second and (plural or in_digits) else None

    def _faces_at(self, index: int) -> tuple[list[Condition], int]:
        """One of "3", "3s", "below 3", "3 or less", "3+" and "1-3", and the index after it."""
        for words, comparison in _BEFORE_A_FACE.items():
            if all(self._word(index + step) == word for step, word in enumerate(words)):
                face, end, _ = self._face(self._past_small_words(index + len(words)))
                return ([], index) if face is None else ([Condition(comparison, face)], end)
        face, end, plural = self._face(index)
        if face is None or (not plural and self._counts_dice(index)):
            return [], index
        if self._kind(end) is TokenKind.JOIN and self._word(end + 1) in _AFTER_A_FACE:
            return [Condition(_AFTER_A_FACE[self._word(end + 1)], face)], end + 2
        if self._word(end) == "+" and self._touches_previous(end) and not self._starts_roll(end + 1):
            return [Condition(">=", face)], end + 1
        dash = self._word(end) == "-" and not plural and self._touches_previous(end) and self._touches_previous(end + 1)
        if dash or self._word(end) in ("to", "through"):
            last, after, _ = self._face(end + 1)
            if last is not None and 0 < last - face <= _MOST_FACES:
                return [Condition("=", number) for number in range(face, last + 1)], after
        return [Condition("=", face)], end

    def _take_damage_types(self) -> bool:
        named = []
        index = self.index
        while self._word(index) in vocabulary.DAMAGE_TYPES:
            named.append(self._word(index))
            index += 1
            index += self._word(index) == "," and self.found.has("to", "against")
            index += self._word(index) == "and" and self._word(index + 1) in vocabulary.DAMAGE_TYPES
        if named:
            self.found.damage_types = tuple(named)
            self.index = index
        return bool(named)


def with_x_settled(tokens: list[Token]) -> list[Token]:
    """An x after a number that opens the roll, or a member in braces, repeats. Before any other roll it multiplies."""
    result = list(tokens)
    for index, token in enumerate(tokens[1:-1], 1):
        count, following = tokens[index - 1], tokens[index + 1]
        if token.text != "x" or token.kind is not TokenKind.MODIFIER:
            continue
        opens = _opens_roll(tokens[: index - 1])
        has_dice = any(later.kind in (TokenKind.DICE, TokenKind.NAME) for later in tokens[index:])
        counted = count.kind is TokenKind.NUMBER and count.touches(token)
        if counted and opens and (has_dice or not token.touches(following)):
            result[index] = replace(token, kind=TokenKind.SIGN, text="#")
        elif following.kind in OPERAND_STARTS:
            result[index] = replace(token, kind=TokenKind.SIGN, text="*", spoken=True)
    return result


def _opens_roll(before: list[Token]) -> bool:
    if before and before[-1].text == "{":
        return True
    if before and before[-1].text == ",":
        texts = [token.text for token in before]
        if texts.count("{") > texts.count("}"):
            return True
    return not any(token.kind in (*OPERAND_STARTS, TokenKind.SIGN) for token in before)
