"""Sorts typed text into notation, the effects of its English, and a name. Every character goes to one of them.

The notation is as long as the typed text, with each part in its own place, so that errors can point at what was typed.
"""

import itertools
import re
from dataclasses import dataclass

from tenzi_gui.rolls.notation import clauses, english
from tenzi_gui.rolls.notation.meanings import Aim, Meaning, Repeat, Said, Unreadable
from tenzi_gui.rolls.notation.pasted import DICE, Place, overwritten, refuse_action, unwrap
from tenzi_gui.rolls.notation.sorting import Sorter
from tenzi_gui.rolls.notation.tokens import Kind, Token, tokens_of
from tenzi_gui.rolls.notation.vocabulary import DAMAGE_TYPES, DAMAGE_WORDS
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import listing

MAX_LENGTH = 1000

_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class TypedText:
    """``names`` are the words that were not used, and ``denied`` the phrases that were negated.

    ``damage_types`` gives the place of each type that is named, and ``places`` that of each piece of notation as it was
    typed, which is longer for "two" than for its 2.
    """

    typed: str
    notation: str
    label: str = ""
    tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    effects: tuple[Said, ...] = ()
    denied: tuple[Said, ...] = ()
    repeat: tuple[int, Place] | None = None
    damage_types: tuple[tuple[int, str], ...] = ()
    from_anydice: bool = False
    places: tuple[Place, ...] = ()

    def as_typed(self, place: Place) -> Place:
        """A place in the notation, widened to the end of the word that it stands for."""
        return place[0], next((end for start, end in self.places if start < place[1] <= end), place[1])

    def quote(self, place: Place) -> str:
        return " ".join(self.typed[slice(*self.as_typed(place))].split())

    def notice_of_names(self) -> str:
        """Points out the unused words, and says which other words were used, in case they were part of a name."""
        verbs = "is only a name, and does" if len(self.names) == 1 else "are only names, and do"
        notice = f"{listing(map(_quoted, self.names))} {verbs} not change the roll."
        if used := dict.fromkeys(said.words for said in self.effects):
            notice += f" {listing(map(_quoted, used))} {'does' if len(used) == 1 else 'do'}."
        return notice


def _quoted(words: str) -> str:
    return f"“{words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"


def separate(typed: str) -> TypedText:
    refuse_action(typed[:MAX_LENGTH])
    if len(typed) > MAX_LENGTH:
        message = f"A roll can have at most {MAX_LENGTH:,} characters, and this has {len(typed):,}."
        raise InputError(message, (MAX_LENGTH, len(typed)))
    pasted = unwrap(typed)
    tokens = english.with_phrases(tokens_of(pasted.text, english.known_words()))
    tokens = Sorter(clauses.settled(english.with_x_settled(tokens), typed), typed).sort()
    notation = " " * len(typed)
    for token in tokens:
        if token.is_notation:
            notation = overwritten(notation, token.place, token.text)
    shown = "".join(" " if kept.isspace() else letter for letter, kept in zip(typed, pasted.text, strict=True))
    runs = _unused_runs(tokens)
    names = [_name(run, shown) for run in runs if any(token.kind is Kind.WORD for token in run)]
    tags = [tag for place in pasted.tags if (tag := typed[slice(*place)].strip())]
    words = [_text_of(run, shown) for run in runs] if _only_trailing_words(tokens) else []
    return TypedText(
        typed,
        notation,
        " ".join(" ".join([*words, pasted.comment]).split()),
        tuple(dict.fromkeys(tags)),
        tuple(dict.fromkeys(names + [tag for tag in tags if not _is_damage(tag)])),
        _said(typed, [(token, meaning) for token in tokens for meaning in token.meanings]),
        _said(typed, [(token, meaning) for token in tokens for meaning in token.denied]),
        _repeat(tokens),
        _damage_types(typed, tokens, pasted.tags),
        pasted.from_anydice,
        tuple(token.place for token in tokens if token.is_notation and token.kind is not Kind.DICE),
    )


def _is_damage(words: str) -> bool:
    return set(re.split(r"[\s,/]+", words.lower())) <= DAMAGE_WORDS


def _unused_runs(tokens: list[Token]) -> list[list[Token]]:
    """The stretches between the notation and its phrases that hold more than punctuation."""
    stretches = itertools.groupby(tokens, lambda token: token.is_notation or token.kind is Kind.PHRASE)
    runs = [list(run) for used, run in stretches if not used]
    return [run for run in runs if any(token.kind is not Kind.STOP for token in run)]


def _text_of(run: list[Token], shown: str) -> str:
    return " ".join(shown[run[0].start : run[-1].end].split())


def _name(run: list[Token], shown: str) -> str:
    """A stretch of unused words, without the punctuation and small words round it."""
    words = [index for index, token in enumerate(run) if token.kind in (Kind.WORD, Kind.DAMAGE)]
    name = _text_of(run[words[0] : words[-1] + 1], shown)
    if DICE.search(name.lower()):
        raise InputError(f"“{name}” holds dice that cannot be read. Put a name after a #.", (run[0].start, run[-1].end))
    return name + ")" if name.count("(") > name.count(")") else name


def _only_trailing_words(tokens: list[Token]) -> bool:
    """Whether the text is notation and then a label, with at most an "adv" or "dis". If not, it is its own label."""
    rest = list(itertools.dropwhile(lambda token: token.is_notation and not token.spoken, tokens))
    if rest and rest[0].kind is Kind.STOP and rest[0].text not in '("“':
        return False
    return not any(
        token.is_notation or (token.kind is Kind.PHRASE and [type(meaning) for meaning in token.meanings] != [Aim])
        for token in rest
    )


def _said(typed: str, meanings: list[tuple[Token, Meaning]]) -> tuple[Said, ...]:
    return tuple(
        Said(meaning, " ".join(typed[slice(*token.place)].split()), token.place)
        for token, meaning in meanings
        if not isinstance(meaning, Repeat | Unreadable)
    )


def _repeat(tokens: list[Token]) -> tuple[int, Place] | None:
    found = [
        (meaning.times, token.place) for token in tokens for meaning in token.meanings if isinstance(meaning, Repeat)
    ]
    if len(found) > 1:
        raise InputError("Say only once how often to repeat the roll.", found[1][1])
    return found[0] if found else None


def _damage_types(typed: str, tokens: list[Token], tags: list[Place]) -> tuple[tuple[int, str], ...]:
    """Each type that describes the dice. That of "fire resistance" does, and that of "resistance to fire" does not."""
    starts = [token.start for token in tokens if token.kind in (Kind.DAMAGE, Kind.PHRASE)] + [tag[0] for tag in tags]
    words = {start: re.split(r"\W", typed[start:].lstrip().lower())[0] for start in sorted(starts)}
    return tuple((start, word) for start, word in words.items() if word in DAMAGE_TYPES)
