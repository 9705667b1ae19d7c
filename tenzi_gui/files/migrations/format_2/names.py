"""How format 2 read a roll: it took loose words for a name, along with any numbers and signs among them.

Only text that it accepted was ever stored, so none of its refusals are needed here.
"""

import re
from dataclasses import replace

from tenzi_gui.rolls.notation.english import clauses
from tenzi_gui.rolls.notation.english.joining import Joiner
from tenzi_gui.rolls.notation.english.tokens import OPERAND_STARTS, Token, TokenKind
from tenzi_gui.rolls.notation.english.typed_text import assembled, phrased
from tenzi_gui.rolls.notation.parsed import Parsed
from tenzi_gui.rolls.notation.pasted import unwrap
from tenzi_gui.rolls.notation.whole_text import built


def read_with_names(typed: str) -> Parsed:
    """Raises ``InputError`` for text that format 2 could not have held."""
    pasted = unwrap(typed)
    text = re.sub(r"(?<![\w)])d(?=\()", "q", pasted.text)  # Sides could not be rolled, so this d was only a word.
    tokens = phrased(re.sub(r"(?<![^\W\d])doubles\b", "doubled", text))
    tokens = clauses.combined(_without_prose(clauses.settled(_with_numbered_words(tokens), typed)), typed)
    return built(assembled(pasted, _NameJoiner(tokens, typed).joined()))[0]


def _with_numbered_words(tokens: list[Token]) -> list[Token]:
    """Makes one word of "3rd" or "20-foot"."""
    result: list[Token] = []
    for token in tokens:
        is_letters = token.kind is TokenKind.WORD or (token.kind is TokenKind.MODIFIER and token.text == "rd")
        if is_letters and result and result[-1].touches(token):
            hyphen = len(result) > 1 and result[-1].text == "-" and result[-2].touches(result[-1])
            first = len(result) - 1 - hyphen
            opens = not first or not result[first - 1].touches(result[first]) or result[first - 1].text == "("
            if result[first].kind is TokenKind.NUMBER and opens:
                token = replace(token, kind=TokenKind.WORD, start=result[first].start)
                del result[first:]
        result.append(token)
    return result


def _without_prose(tokens: list[Token]) -> list[Token]:
    """Whatever a stat block went on to say after its damage was part of the name."""
    result: list[Token] = []
    stat_block = in_prose = False
    for token in tokens:
        stat_block |= (
            token.kind is TokenKind.OPEN and token.text == "(" and bool(result) and result[-1].kind is TokenKind.NUMBER
        )
        in_prose |= stat_block and token.kind is TokenKind.WORD
        result.append(replace(token, kind=TokenKind.WORD, meanings=()) if in_prose and token.meanings else token)
    return result


class _NameJoiner(Joiner):
    """A joiner that makes a word of any notation that belongs to a name."""

    def settled(self, index: int, token: Token) -> Token:
        if token.is_notation and self._is_in_name(index, token):
            return token.taken_as(TokenKind.WORD)
        if token.text == "=" and self.last is None and self.in_gap(TokenKind.WORD):
            return token.taken_as(TokenKind.STOP)
        return super().settled(index, token)

    def _is_in_name(self, index: int, token: Token) -> bool:
        previous, later = self.tokens[index - 1], self.tokens[index + 1 :]
        kinds = {other.kind for other in later}
        in_a_word = previous.kind is TokenKind.WORD and previous.touches(token)
        if in_a_word and token.kind in (TokenKind.NUMBER, TokenKind.SIGN, TokenKind.MODIFIER):
            return True
        following = later[0] if later else None
        words = self.in_gap(TokenKind.WORD)
        if token.kind in OPERAND_STARTS:
            return self._operand_is_in_name(token, following, kinds)
        if token.kind is TokenKind.CLOSE:
            return self.depth <= 0 and bool(words)
        if token.kind is TokenKind.MODIFIER:
            leading = self.last is None and TokenKind.DICE in kinds and token.text.isalpha()
            among_words = leading or self.in_gap(TokenKind.WORD, TokenKind.DAMAGE, TokenKind.SMALL, TokenKind.JOIN)
            return bool(among_words) and not self.opens_member(token, None) and not re.search(r"\d", token.text)
        if token.spoken and kinds.isdisjoint(OPERAND_STARTS):
            return True
        opens_word = following and following.kind is TokenKind.WORD and token.touches(following) and not token.spoken
        if opens_word and token.text not in "+-;" and self.typed[token.start - 1].isspace():
            return True
        trails = (
            self.after_operand
            and self.in_gap(TokenKind.WORD, TokenKind.DAMAGE)
            and not self.opens_member(token, following)
        )
        return (
            bool(trails)
            and token.text not in ("+", "*")
            and kinds.isdisjoint((TokenKind.DICE, TokenKind.NUMBER, TokenKind.NAME))
        )

    def _operand_is_in_name(self, token: Token, following: Token | None, later: set[TokenKind]) -> bool:
        is_number, next_kind = token.kind is TokenKind.NUMBER, following and following.kind
        before_word = is_number and next_kind is TokenKind.WORD
        if self.last is None:
            return (
                before_word or (is_number and following is not None and following.text == ":")
            ) and TokenKind.DICE in later
        if not self.after_operand:
            return False
        if not self.gap:
            return (
                is_number and token.spoken and not (self.last.kind is TokenKind.MODIFIER and self.last.text.isalpha())
            )
        if self.counts_past_a_word(token) or ((self.depth or not before_word) and self._would_join(token, following)):
            return False
        if is_number:
            return next_kind is not TokenKind.DICE
        return token.kind is TokenKind.OPEN and later.isdisjoint((TokenKind.DICE, TokenKind.NAME))

    def _would_join(self, token: Token, following: Token | None) -> bool:
        """Outside brackets, only a comma, "and" or "or" after the last word joined a roll on."""
        trial = Joiner(self.tokens, self.typed)
        trial.depth, trial.gap = self.depth, self.gap
        if not self.depth:
            last_word = max((index for index in self.gap if self.tokens[index].kind is TokenKind.WORD), default=-1)
            trial.gap = [index for index in self.gap if index > last_word]
        return trial.join(token, following)
