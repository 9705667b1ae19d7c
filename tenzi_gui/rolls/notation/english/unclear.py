"""Refuses known words in an order that people also use for something else."""

import itertools
from collections.abc import Iterator

from tenzi_gui.rolls.notation.english.meanings import Check, KeepSome, OnFaces, Repeat, Scale
from tenzi_gui.rolls.notation.english.tokens import Token, TokenKind
from tenzi_gui.rolls.notation.errors import TwoReadingsError

_SCALING = "To multiply or divide, write * or /. For two dice that are alike, write match(2d6)=2."
_LISTING = "Give each phrase its own verb, as in “drop 2 highest, drop 2 lowest”. To add, write +."
_REPEATING = "For separate results, write as in 3x 2d6. To add them, write {3x 2d6}. To count 12s, write {3x 2d6}=12."


def refuse_unclear(tokens: list[Token], typed: str) -> None:
    for first, last, advice in _unclear(tokens, typed):
        place = first.start, last.end
        raise TwoReadingsError(f"It is not clear what “{typed[slice(*place)]}” means. {advice}", place)


def _unclear(tokens: list[Token], typed: str) -> Iterator[tuple[Token, Token, str]]:
    """The first and last token of each unclear stretch, and the advice for it."""
    for first, second in itertools.pairwise(tokens):
        leads_to_dice = typed[slice(*second.place)].lower() in ("on", "in", "for")
        if (first.text == "a" and _means(second, Scale)) or (_means(first, Scale) and leads_to_dice):
            yield first, second, _SCALING  # As in "a double on 2d6".
        if first.kind is TokenKind.NUMBER and second.text == "dice":
            yield first, second, "Say which dice, as in 2d6."
    for index, number in enumerate(tokens[2:], 2):
        phrase, joiner, later = *tokens[index - 2 : index], tokens[index + 1 :]
        is_last = number.kind is TokenKind.NUMBER and all(token.kind is not TokenKind.DICE for token in later)
        end = later[0] if later and _means(later[0], KeepSome) else number
        if is_last and joiner.text in ("and", "or", ",") and (phrase.meanings or end is not number):
            yield number, end, _LISTING  # As in "drop 2 highest and 2 lowest".
    meanings = [meaning for token in tokens for meaning in token.meanings]
    counts = any(isinstance(meaning, OnFaces) and meaning.action == "count" for meaning in meanings)
    if counts or any(_means(token, Check) or token.text == "total" for token in tokens):
        yield from ((token, token, _REPEATING) for token in tokens if _means(token, Repeat))


def _means(token: Token, kind: type) -> bool:
    return any(isinstance(meaning, kind) for meaning in token.meanings)
