"""Settles what a roll's phrases mean for one another: asides, negations, and phrases that belong together."""

from dataclasses import replace

from tenzi_gui.rolls.notation.english import effects
from tenzi_gui.rolls.notation.english.effects import Aim, Check, KeepSome, Repeats, RollAgain, Unreadable
from tenzi_gui.rolls.notation.english.tokens import OPERAND_ENDS, OPERAND_STARTS, Token, TokenKind
from tenzi_gui.text.errors import InputError

_PLAIN_WORDS = (TokenKind.SMALL, TokenKind.DAMAGE)
_WORDS = (*_PLAIN_WORDS, TokenKind.WORD, TokenKind.PHRASE, TokenKind.NEGATION)


def settled(tokens: list[Token], typed: str) -> list[Token]:
    return _without_saves(_with_negations(_with_asides(tokens), typed))


def combined(tokens: list[Token], typed: str) -> list[Token]:
    """The tokens with phrases that belong together made one. Refuses any phrase that cannot be carried out."""
    tokens = _with_phrases_joined(tokens)
    for token in tokens:
        for meaning in token.meanings:
            if isinstance(meaning, Unreadable):
                raise InputError(f"“{typed[slice(*token.place)]}” cannot be read. {meaning.advice}", token.place)
    return tokens


def _with_asides(tokens: list[Token]) -> list[Token]:
    """Brackets round words, as in ``d20+5 (advantage)``, are only punctuation."""
    result = list(tokens)
    opened = []
    for index, token in enumerate(tokens):
        if token.kind is TokenKind.OPEN:
            opened.append(index)
        elif token.kind is TokenKind.CLOSE and opened:
            first = opened.pop()
            before = result[first - 1] if first else None
            if not _is_aside(result[first + 1 : index], before):
                continue
            result[first], result[index] = result[first].taken_as(TokenKind.STOP), token.taken_as(TokenKind.STOP)
    return result


def _is_aside(inside: list[Token], before: Token | None) -> bool:
    if any(token.kind in (TokenKind.DICE, TokenKind.NAME) for token in inside) or (
        before and before.kind is TokenKind.FUNCTION
    ):
        return False
    if before and before.kind in (TokenKind.WORD, TokenKind.DAMAGE):
        return True
    if not any(token.kind in _WORDS or (token.kind is TokenKind.SIGN and token.spoken) for token in inside):
        return False
    return inside[0].kind in _WORDS or bool(before and before.kind in OPERAND_ENDS)


def _cancelled(token: Token) -> Token:
    return replace(token, kind=TokenKind.PHRASE, meanings=())


def _with_negations(tokens: list[Token], typed: str) -> list[Token]:
    """A negation cancels the phrase next to it. If it may be meant for one further off, the roll is refused."""
    result = list(tokens)
    for index, token in enumerate(tokens):
        if token.kind is not TokenKind.NEGATION:
            continue
        negated = _negated_after(result, index, typed) or _negated_before(result, index, typed)
        for place in negated:
            phrase = result[place]
            if not _can_be_left_out(phrase, typed):
                raise _unclear_negation(token, typed)
            result[place] = replace(_cancelled(phrase), denied=phrase.meanings)
        result[index] = _cancelled(token) if negated else token.taken_as(TokenKind.WORD)
    return result


def _can_be_left_out(phrase: Token, typed: str) -> bool:
    """False where the negation asks for something else, as "no less than 10" and "not the highest" do."""
    match phrase.meanings[-1]:
        case Check() | effects.Bound() | effects.Rounding() | KeepSome(bare=True):
            return False
        case Unreadable():
            return not typed[phrase.end - 1].isdigit()
        case _:
            return True


def _negated_after(tokens: list[Token], index: int, typed: str) -> list[int]:
    """The phrases of "no advantage" or "without advantage or disadvantage"."""
    negated: list[int] = []
    adjacent = True  # Whether nothing but small words has come since the negation, or since its "or".
    for place, token in enumerate(tokens[index + 1 :], index + 1):
        opens_with = typed[token.start :].lower().startswith(("with ", "w/"))
        if token.kind in (TokenKind.STOP, TokenKind.CLOSE) or token.text == "but":
            break
        if not adjacent and (opens_with or token.kind is TokenKind.NEGATION):
            break
        if token.meanings and adjacent:
            negated.append(place)
        elif token.meanings or (adjacent and token.kind in (TokenKind.SIGN, TokenKind.NEGATION)):
            raise _unclear_negation(tokens[index], typed)
        if token.text == "or":
            adjacent = bool(negated)
        elif token.kind not in _PLAIN_WORDS and token.text not in ("any", "longer"):
            adjacent = False
    return negated


def _negated_before(tokens: list[Token], index: int, typed: str) -> list[int]:
    """The phrase of "advantage: no" or "resistance is ignored"."""
    negation = tokens[index]
    following = tokens[index + 1 : index + 2]
    last_word = not following or following[0].kind not in (TokenKind.WORD, TokenKind.NUMBER, *_PLAIN_WORDS)
    if not last_word and negation.text != "not":
        return []  # It belongs to the words after it, as in "no cover".
    adjacent = True
    for place in reversed(range(index)):
        token = tokens[place]
        if token.meanings:
            if adjacent and last_word:
                return [place]
            raise _unclear_negation(negation, typed)
        if token.kind in OPERAND_ENDS or (token.kind is TokenKind.STOP and token.text not in ":?(" and not last_word):
            break
        adjacent &= token.kind in (TokenKind.STOP, TokenKind.SMALL)
    return []


def _unclear_negation(negation: Token, typed: str) -> InputError:
    message = f"It is not clear what “{typed[slice(*negation.place)]}” rules out. Leave out whatever does not apply."
    return InputError(message, negation.place)


def _without_saves(tokens: list[Token]) -> list[Token]:
    """A DC beside damage is no total for the dice to reach, so it is not a phrase."""
    has_d20 = any(token.kind is TokenKind.DICE and "d20" in token.text for token in tokens)
    if has_d20 or not any(token.kind is TokenKind.DAMAGE or token.text in ("save", "saving") for token in tokens):
        return tokens
    return [
        replace(token, kind=TokenKind.WORD, meanings=())
        if any(isinstance(meaning, Check) and meaning.against for meaning in token.meanings)
        else token
        for token in tokens
    ]


def _with_phrases_joined(tokens: list[Token]) -> list[Token]:
    """Reads "twice and keep the higher" as one phrase, and "drop the highest and the lowest" as two drops.

    Advantage and disadvantage cancel.
    """
    result = list(tokens)
    last: int | None = None
    for index, token in enumerate(tokens):
        if token.kind in OPERAND_STARTS:
            last = None
        if not token.meanings:
            continue
        if last is not None:
            match result[last].meanings[0], token.meanings[0]:
                case Repeats(times), KeepSome(keep, of_dice=False):
                    result[last] = _cancelled(result[last])
                    result[index] = replace(token, start=result[last].start, meanings=(RollAgain(times, keep),))
                case KeepSome(earlier), KeepSome(keep, bare=True) if earlier.drop:
                    result[index] = replace(token, meanings=(KeepSome(replace(keep, drop=True)),))
                case Aim(first), Aim(second) if first != second and tokens[index - 1].text in ("and", ","):
                    result[last], result[index] = _cancelled(result[last]), _cancelled(token)
                case KeepSome(), KeepSome(bare=True):
                    result[index] = replace(token, meanings=(Unreadable("Keep from one end, or say what to drop."),))
        last = index if result[index].meanings else None
    return result
