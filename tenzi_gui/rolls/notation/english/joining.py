"""Makes signs of the commas, "and"s and "or"s that join rolls, and refuses any roll or number that nothing joins on."""

from dataclasses import replace

from tenzi_gui.rolls.notation.english.effects import KeepSome, OnFaces
from tenzi_gui.rolls.notation.english.tokens import OPERAND_ENDS, OPERAND_STARTS, Token, TokenKind
from tenzi_gui.text.errors import InputError

HOW_TO_JOIN = "To add it, write + before it. If it is a target, write >= or = before it."


class Joiner:
    """One pass over a roll's tokens, which looks at the words between each two pieces of notation."""

    def __init__(self, tokens: list[Token], typed: str) -> None:
        self.tokens = list(tokens)
        self.typed = typed
        self.last: Token | None = None  # The last piece of notation.
        self.gap: list[int] = []  # The indexes of the tokens since then.
        self.depth = 0

    def joined(self) -> list[Token]:
        for index, token in enumerate(self.tokens):
            token = self.tokens[index] = self.settled(index, token)
            if not token.is_notation:
                self.gap.append(index)
                continue
            self.last, self.gap = token, []
            self.depth += (token.kind is TokenKind.OPEN) - (token.kind is TokenKind.CLOSE)
        return self.tokens

    @property
    def after_operand(self) -> bool:
        return self.last is not None and self.last.kind in OPERAND_ENDS

    def in_gap(self, *kinds: TokenKind) -> list[Token]:
        return [self.tokens[index] for index in self.gap if self.tokens[index].kind in kinds]

    def settled(self, index: int, token: Token) -> Token:
        following = self.tokens[index + 1] if index + 1 < len(self.tokens) else None
        if token.kind is TokenKind.STOP and following and self._is_sign(token, following):
            return token.taken_as(TokenKind.SIGN)
        if token.kind in OPERAND_STARTS and self.after_operand and self.gap:
            if not (self.counts_past_a_word(token) or self.join(token, following)):
                operand = next((later for later in self.tokens[index:] if later.kind is not TokenKind.OPEN), token)
                raise self._error(operand, f"is left over. {HOW_TO_JOIN}")
        elif token.kind in (TokenKind.SIGN, TokenKind.MODIFIER):
            words = self.in_gap(TokenKind.WORD, TokenKind.DAMAGE, TokenKind.SMALL)
            if self.after_operand and self.opens_member(token, following):
                self.join(token, following)
            elif words and self.last and not self.after_operand:
                raise self._error(words[0], "is not a number or a roll. Type its number or its dice instead.")
            elif (
                token.kind is TokenKind.MODIFIER
                and (words or self.in_gap(TokenKind.JOIN))
                and not token.text[-1].isdigit()
            ):
                raise self._error(token, "must come straight after its dice.")
        return token

    def counts_past_a_word(self, dice: Token) -> bool:
        """Whether these are the dice of "two exploding d6s". After a sign, digits may be a bonus instead."""
        count, between = self.last, self.tokens[self.gap[0]]
        if count is None or count.kind is not TokenKind.NUMBER or dice.kind is not TokenKind.DICE or len(self.gap) > 1:
            return False
        explodes = any(isinstance(meaning, OnFaces) and not meaning.conditions for meaning in between.meanings)
        opens = not any(token.is_notation and token.end <= count.start for token in self.tokens)
        return explodes and dice.text.startswith("d") and (count.spoken or opens)

    def join(self, start: Token, following: Token | None) -> bool:
        """Makes a sign of the comma, "and" or "or" that leads up to a further roll. Returns whether there is one."""
        bare_number = start.kind is TokenKind.NUMBER and not (
            following and following.kind in (TokenKind.DICE, TokenKind.OPEN)
        )
        for index in reversed(self.gap):
            token = self.tokens[index]
            if token.text == "," and self.depth:
                sign = ","
            elif token.text == "and":
                sign = "&"
            elif token.text in ("or", ",") and (not bare_number or self._keeps()):
                sign = "&" if token.text == "," and self.in_gap(TokenKind.DAMAGE) else "|"
            else:
                continue
            self.tokens[index] = replace(token, kind=TokenKind.SIGN, text=sign)
            return True
        return False

    def opens_member(self, sign: Token, following: Token | None) -> bool:
        """Whether a sign begins the next of several rolls, as in ``max(d6, -1)`` or "the higher of d6 and -1"."""
        if self.depth and any(stop.text == "," for stop in self.in_gap(TokenKind.STOP)):
            return True
        return (
            sign.text == "-" and bool(self.in_gap(TokenKind.JOIN)) and following is not None and sign.touches(following)
        )

    def _is_sign(self, stop: Token, following: Token) -> bool:
        """Some punctuation is notation: the semicolon of a let, and a comma inside a number or before a bracket."""
        if stop.text == ";":
            signs = [token.text for token in self.tokens if token.kind is TokenKind.SIGN and token.end <= stop.start]
            return signs.count("let") > signs.count(";")
        if stop.text != "," or self.gap:
            return False
        tight = self.last is not None and self.last.touches(stop) and stop.touches(following)
        in_number = tight and following.kind is TokenKind.NUMBER and not (self.depth or self._keeps())
        return in_number or bool(self.depth and not self.after_operand) or following.text in (")", "}", ",")

    def _keeps(self) -> bool:
        return any(isinstance(meaning, KeepSome) for token in self.tokens for meaning in token.meanings)

    def _error(self, token: Token, problem: str) -> InputError:
        return InputError(f"“{self.typed[slice(*token.place)]}” {problem}", token.place)
