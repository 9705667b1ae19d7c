"""Decides which tokens of a roll are notation, now that there may be words among them.

Without its words, ``8d6 fire 3`` would read as ``8d6 3``, and ``d20 + Str + 2`` as ``d20 + + 2``. So wherever words
come between two pieces of notation, the second must carry on from the first, or else it is only part of a name.
"""

import re
from dataclasses import replace

from tenzi_gui.rolls.notation.meanings import KeepSome, OnFaces
from tenzi_gui.rolls.notation.tokens import OPERAND_ENDS, OPERAND_STARTS, Kind, Token
from tenzi_gui.text.errors import InputError

_ADVICE = "Join it on with + or −, or put a name after a #."


class Sorter:
    def __init__(self, tokens: list[Token], typed: str) -> None:
        self._tokens = list(tokens)
        self._typed = typed
        self._last: Token | None = None  # The last piece of notation.
        self._gap: list[int] = []  # The indexes of the tokens since then.
        self._depth = 0

    def sort(self) -> list[Token]:
        """The tokens, with whatever is only part of a name made a word, and whatever joins two rolls made a sign."""
        for index, token in enumerate(self._tokens):
            token = self._tokens[index] = self._settled(index, token)
            if not token.is_notation:
                self._gap.append(index)
                continue
            self._last, self._gap = token, []
            self._depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        self._require_no_word_for_a_number()
        return self._tokens

    @property
    def _after_operand(self) -> bool:
        return self._last is not None and self._last.kind in OPERAND_ENDS

    def _in_gap(self, *kinds: Kind) -> list[Token]:
        return [self._tokens[index] for index in self._gap if self._tokens[index].kind in kinds]

    def _following(self, index: int) -> Token | None:
        return self._tokens[index + 1] if index + 1 < len(self._tokens) else None

    def _any_later(self, index: int, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self._tokens[index + 1 :])

    def _error(self, token: Token, problem: str) -> InputError:
        return InputError(f"“{self._typed[slice(*token.place)]}” {problem}", token.place)

    def _settled(self, index: int, token: Token) -> Token:
        previous = self._tokens[index - 1] if index else None
        joined_to = previous if previous and previous.touches(token) else None
        if token.kind is Kind.WORD:
            return self._word(index, token, joined_to)
        if token.kind is Kind.STOP:
            return self._stop(index, token, joined_to)
        if not token.is_notation:
            return token
        if joined_to and joined_to.kind is Kind.WORD and token.kind in (Kind.NUMBER, Kind.SIGN, Kind.MODIFIER):
            return token.taken_as(Kind.WORD)
        if token.kind in OPERAND_STARTS:
            return self._operand(index, token)
        if token.kind is Kind.MODIFIER:
            return self._modifier(index, token)
        if token.kind is Kind.CLOSE:
            return token.taken_as(Kind.WORD) if self._depth <= 0 and self._in_gap(Kind.WORD) else token
        return self._sign(index, token)

    def _word(self, index: int, token: Token, joined_to: Token | None) -> Token:
        following = self._following(index)
        if token.text == "let" and following and following.kind is Kind.NAME:
            return replace(token, kind=Kind.SIGN, spoken=False)
        if joined_to and joined_to is self._last and joined_to.kind in (Kind.DICE, Kind.NUMBER, Kind.MODIFIER):
            raise self._error(token, "cannot be read here. The manual’s page on dice notation lists what can be typed.")
        modifier = re.match(r"[a-zA-Z]{1,3}[<>=]*\d+", self._typed[token.start :])
        if modifier and not (joined_to and joined_to.kind is Kind.WORD):
            raise self._like_notation(replace(token, end=token.start + modifier.end()))
        return token

    def _like_notation(self, token: Token) -> InputError:
        return self._error(token, "looks like part of the roll, but cannot be read here. Put a name after a #.")

    def _stop(self, index: int, token: Token, joined_to: Token | None) -> Token:
        """Some punctuation is notation: the semicolon of a let, and a comma inside a number or before a bracket."""
        following = self._following(index)
        if token.text == ";" and following and self._any_named(index):
            return token.taken_as(Kind.SIGN)
        if token.text == "," and following and not self._gap:
            in_number = joined_to and following.kind is Kind.NUMBER and token.touches(following) and not self._depth
            if (in_number and not self._keeps()) or (self._depth and not self._after_operand):
                return token.taken_as(Kind.SIGN)
            if following.kind is Kind.CLOSE or following.text == ",":
                return token.taken_as(Kind.SIGN)
        return token

    def _any_named(self, index: int) -> bool:
        """Whether a let is waiting for its semicolon."""
        signs = [token.text for token in self._tokens[:index] if token.kind is Kind.SIGN]
        return signs.count("let") > signs.count(";")

    def _keeps(self) -> bool:
        return any(isinstance(meaning, KeepSome) for token in self._tokens for meaning in token.meanings)

    def _operand(self, index: int, token: Token) -> Token:
        following = self._following(index)
        is_number = token.kind is Kind.NUMBER
        before_word = is_number and following is not None and following.kind is Kind.WORD
        if self._last is None:
            heading = before_word or (is_number and following is not None and following.text == ":")
            return token.taken_as(Kind.WORD) if heading and self._any_later(index, Kind.DICE) else token
        if not self._after_operand:
            return token
        if not self._gap:
            in_words = (
                is_number and token.spoken and not (self._last.kind is Kind.MODIFIER and self._last.text.isalpha())
            )
            return token.taken_as(Kind.WORD) if in_words else token
        if self._counts_past_a_word(token):
            return token
        bare_number = is_number and not (following and following.kind in (Kind.DICE, Kind.OPEN))
        if (self._depth or not before_word) and self._join(bare_number=bare_number):
            return token
        if is_number and not (following and following.kind is Kind.DICE):
            return token.taken_as(Kind.WORD)
        if token.kind is Kind.OPEN and not self._any_later(index, Kind.DICE, Kind.NAME):
            return token.taken_as(Kind.WORD)
        dice = next((later for later in self._tokens[index:] if later.kind in (Kind.DICE, Kind.NAME)), token)
        raise self._error(dice, f"is left over, and would not be rolled. {_ADVICE}")

    def _counts_past_a_word(self, dice: Token) -> bool:
        """Whether these are the dice of "two exploding d6s". After a sign, digits may be a bonus instead."""
        count, between = self._last, self._tokens[self._gap[0]]
        if count is None or count.kind is not Kind.NUMBER or dice.kind is not Kind.DICE or len(self._gap) > 1:
            return False
        explodes = any(isinstance(meaning, OnFaces) and not meaning.conditions for meaning in between.meanings)
        opens = not any(token.is_notation and token.end <= count.start for token in self._tokens)
        return explodes and dice.text.startswith("d") and (count.spoken or opens)

    def _join(self, *, bare_number: bool) -> bool:
        """Makes a sign of the comma, "and" or "or" that leads up to a further roll. Returns whether there is one."""
        for index in reversed(self._gap):
            token = self._tokens[index]
            if token.text == "," and self._depth:
                sign = ","
            elif token.kind is Kind.WORD and not self._depth:
                return False
            elif token.text == "and":
                sign = "&"
            elif token.text in ("or", ",") and (not bare_number or self._keeps()):
                sign = "&" if token.text == "," and self._in_gap(Kind.DAMAGE) else "|"
            else:
                continue
            self._tokens[index] = replace(token, kind=Kind.SIGN, text=sign)
            return True
        return False

    def _modifier(self, index: int, token: Token) -> Token:
        if self._opens_member(token, None):
            self._join(bare_number=False)
            return token
        leading = self._last is None and self._any_later(index, Kind.DICE) and token.text.isalpha()
        if not leading and not self._in_gap(Kind.WORD, Kind.DAMAGE, Kind.SMALL, Kind.JOIN):
            return token
        if not any(map(str.isdigit, token.text)):
            return token.taken_as(Kind.WORD)
        if self._in_gap(Kind.WORD):
            raise self._like_notation(token)
        return token

    def _sign(self, index: int, token: Token) -> Token:
        following = self._following(index)
        words = self._in_gap(Kind.WORD)
        if token.spoken and not self._any_later(index, *OPERAND_STARTS):
            return token.taken_as(Kind.WORD)
        opens_word = following and following.kind is Kind.WORD and token.touches(following) and not token.spoken
        if opens_word and token.text not in "+-;" and self._typed[token.start - 1].isspace():
            return token.taken_as(Kind.WORD)
        if self._last is None and words:
            if token.text == "=":
                return token.taken_as(Kind.STOP)
            if token.text == "-" and not (following and token.touches(following)):
                raise self._error(token, "could be a dash or a minus. Write a colon, or close up the minus: -1d4.")
        elif not self._after_operand:
            self._require_no_word_for_a_number()
        elif self._opens_member(token, following):
            self._join(bare_number=False)
        elif (words or self._in_gap(Kind.DAMAGE)) and token.text not in ("+", "*"):
            return token if self._any_later(index, Kind.DICE, Kind.NUMBER, Kind.NAME) else token.taken_as(Kind.WORD)
        return token

    def _opens_member(self, sign: Token, following: Token | None) -> bool:
        """Whether a sign begins the next of several rolls, as in ``max(d6, -1)`` or "the higher of d6 and -1"."""
        if self._depth and any(stop.text == "," for stop in self._in_gap(Kind.STOP)):
            return True
        return sign.text == "-" and bool(self._in_gap(Kind.JOIN)) and following is not None and sign.touches(following)

    def _require_no_word_for_a_number(self) -> None:
        words = self._in_gap(Kind.WORD) or self._in_gap(Kind.DAMAGE, Kind.SMALL)
        if words and self._last is not None and not self._after_operand:
            raise self._error(words[0], "is not a number or a roll. Type its number instead.")
