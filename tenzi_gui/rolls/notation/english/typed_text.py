"""Sorts typed text into notation, the effects of its English, and a name. Anything else is refused.

The notation is as long as the typed text, with each part in its own place, so that errors can point at what was typed.
"""

import itertools
import re
from dataclasses import dataclass, replace

from tenzi_gui.rolls.notation.english import clauses, loose, matching
from tenzi_gui.rolls.notation.english.doubts import refuse_unclear
from tenzi_gui.rolls.notation.english.effects import Aim, Repeats, Said, Unreadable
from tenzi_gui.rolls.notation.english.joining import Joiner
from tenzi_gui.rolls.notation.english.tokens import Token, TokenKind, tokens_of
from tenzi_gui.rolls.notation.pasted import Place, Unwrapped, overwritten, spliced
from tenzi_gui.rolls.notation.vocabulary import DAMAGE_TYPES
from tenzi_gui.text.errors import InputError


@dataclass(frozen=True)
class TypedText:
    """Typed text, sorted into notation and phrases.

    ``damage_types`` gives the place of each type that is named, and ``places`` that of each piece of notation as it was
    typed, which is longer for "two" than for its 2.
    """

    typed: str
    notation: str
    label: str = ""
    tags: tuple[str, ...] = ()
    effects: tuple[Said, ...] = ()
    repeat: tuple[int, Place] | None = None
    damage_types: tuple[tuple[int, str], ...] = ()
    from_anydice: bool = False
    places: tuple[Place, ...] = ()

    def as_typed(self, place: Place) -> Place:
        """A place in the notation, widened to the end of the word that it stands for."""
        return place[0], next((end for start, end in self.places if start < place[1] <= end), place[1])

    def quote(self, place: Place) -> str:
        return " ".join(self.typed[slice(*self.as_typed(place))].split())

    def respelled(self, place: Place, new: str) -> str:
        """The typed text, with something else for this place in the notation."""
        return spliced(self.typed, self.as_typed(place) if place[0] < place[1] else place, new)


def separate(pasted: Unwrapped) -> TypedText:
    typed, pasted = pasted.typed, _without_heading(pasted)
    tokens = clauses.settled(phrased(pasted.text), typed)
    if places := loose.loose_places(tokens, typed):
        start = places[0][0]
        used = [token.start >= start for token in tokens if token.meanings or token.kind is TokenKind.DICE]
        if not (pasted.from_chat and used and not any(used) and len(places) == 1 and _ends(tokens, places[0])):
            raise loose.refusal(typed, places)
        tokens, pasted = [token for token in tokens if token.start < start], _commented(pasted, places[0])
    tokens = clauses.combined(tokens, typed)
    refuse_unclear(tokens, typed)
    return assembled(pasted, Joiner(tokens, typed).joined())


def phrased(text: str) -> list[Token]:
    return matching.with_x_settled(matching.with_phrases(tokens_of(text, matching.known_words())))


def _without_heading(pasted: Unwrapped) -> Unwrapped:
    """Takes the name off ``Stealth: d20+5``. A heading that holds dice or a phrase is part of the roll."""
    heading, colon, roll = pasted.text.partition(":")
    kinds = {token.kind for token in phrased(heading + colon)} if roll.strip() else set()
    if TokenKind.WORD not in kinds or kinds & {TokenKind.DICE, TokenKind.PHRASE, TokenKind.NAME} or "{" in heading:
        return pasted
    named = _commented(pasted, (len(heading) - len(heading.lstrip()), len(heading)))
    return replace(named, text=overwritten(pasted.text, (0, len(heading + colon))))


def _ends(tokens: list[Token], place: Place) -> bool:
    return not any(token.is_notation and token.start >= place[1] for token in tokens)


def _commented(pasted: Unwrapped, place: Place) -> Unwrapped:
    return replace(pasted, comment=f"{pasted.typed[slice(*place)]} {pasted.comment}")


def assembled(pasted: Unwrapped, tokens: list[Token]) -> TypedText:
    typed, notation = pasted.typed, " " * len(pasted.typed)
    for token in tokens:
        if token.is_notation:
            notation = overwritten(notation, token.place, token.text)
    return TypedText(
        typed,
        notation,
        " ".join(" ".join([*_trailing_words(pasted, tokens), pasted.comment]).split()),
        tuple(dict.fromkeys(tag for place in pasted.tags if (tag := typed[slice(*place)].strip()))),
        _said(typed, tokens),
        _repeat(tokens),
        _damage_types(typed, tokens, pasted.tags),
        pasted.from_anydice,
        tuple(token.place for token in tokens if token.is_notation and token.kind is not TokenKind.DICE),
    )


def _trailing_words(pasted: Unwrapped, tokens: list[Token]) -> list[str]:
    """The words after the notation, such as the "fire damage" of ``8d6 fire damage``."""
    if not _only_trailing_words(tokens):
        return []
    shown = "".join(" " if kept.isspace() else letter for letter, kept in zip(pasted.typed, pasted.text, strict=True))
    stretches = itertools.groupby(tokens, lambda token: token.is_notation or token.kind is TokenKind.PHRASE)
    runs = [list(run) for used, run in stretches if not used]
    return [shown[run[0].start : run[-1].end] for run in runs if any(token.kind is not TokenKind.STOP for token in run)]


def _only_trailing_words(tokens: list[Token]) -> bool:
    """Whether the text is notation and then a label, with at most an "adv" or "dis". If not, it is its own label."""
    rest = list(itertools.dropwhile(lambda token: token.is_notation and not token.spoken, tokens))
    if rest and rest[0].kind is TokenKind.STOP and rest[0].text not in '("“':
        return False
    return not any(
        token.is_notation or (token.kind is TokenKind.PHRASE and [type(meaning) for meaning in token.meanings] != [Aim])
        for token in rest
    )


def _said(typed: str, tokens: list[Token]) -> tuple[Said, ...]:
    return tuple(
        Said(meaning, " ".join(typed[slice(*token.place)].split()), token.place)
        for token in tokens
        for meaning in token.meanings
        if not isinstance(meaning, Repeats | Unreadable)
    )


def _repeat(tokens: list[Token]) -> tuple[int, Place] | None:
    found = [
        (meaning.times, token.place) for token in tokens for meaning in token.meanings if isinstance(meaning, Repeats)
    ]
    if len(found) > 1:
        raise InputError("Say only once how often to repeat the roll.", found[1][1])
    return found[0] if found else None


def _damage_types(typed: str, tokens: list[Token], tags: list[Place]) -> tuple[tuple[int, str], ...]:
    """Each type that describes the dice. That of "fire resistance" does, and that of "resistance to fire" does not."""
    starts = [token.start for token in tokens if token.kind in (TokenKind.DAMAGE, TokenKind.PHRASE)] + [
        tag[0] for tag in tags
    ]
    words = {start: re.split(r"\W", typed[start:].lstrip().lower())[0] for start in sorted(starts)}
    return tuple((start, word) for start, word in words.items() if word in DAMAGE_TYPES)
