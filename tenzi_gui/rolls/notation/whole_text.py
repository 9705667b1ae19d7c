"""Reads any roll: ``typed_text`` sorts the text, ``syntax`` parses its notation, and ``reader`` builds the tree."""

from dataclasses import replace

from tenzi_gui.rolls.notation import limits, tree
from tenzi_gui.rolls.notation.meanings import OnFaces
from tenzi_gui.rolls.notation.parsed import Parsed
from tenzi_gui.rolls.notation.products import Product, notice_of_repeats
from tenzi_gui.rolls.notation.reader import Reader, repeats_in
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.syntax import Branch, branch_of, syntax_of
from tenzi_gui.rolls.notation.tree import Let, Node, Number
from tenzi_gui.rolls.notation.typed_text import TypedText, separate
from tenzi_gui.text.errors import InputError


def read(typed: str) -> Parsed:
    text = separate(typed)
    parsed, products = _read(text)
    notice = notice_of_repeats(text, products, lambda reworded: _read(separate(reworded))[0])
    return replace(parsed, notices=(*parsed.notices, notice)) if notice else parsed


def _read(text: TypedText) -> tuple[Parsed, list[Product]]:
    syntax = syntax_of(text)
    reader = Reader(text)
    node = reader.visit(syntax)
    repeats = _repeats(text, syntax, node)
    notices = [*_notices_of_words(text, node), *reader.notices]
    return Parsed(node, text.label, text.tags, tuple(dict.fromkeys(notices)), repeats), reader.products


def _repeats(text: TypedText, syntax: Branch, node: Node) -> int:
    repeats, place = text.repeat or (repeats_in(syntax), (0, len(text.typed)))
    if text.repeat and branch_of(syntax, "repeat"):
        raise InputError("Say only once how often to repeat the roll.", place)
    if text.repeat and text.notation[: place[0]].strip() and text.notation[place[1] :].strip():
        raise InputError("Only a whole roll can be repeated. For a part, use braces, as in {2x 1d6}+3.", place)
    try:
        limits.check_repeats(node, repeats)
    except InputError as error:
        raise InputError(str(error), place) from None
    return repeats


def _notices_of_words(text: TypedText, node: Node) -> list[str]:
    notices = [text.notice_of_names()] if text.names else []
    if text.names and not tree.pools(node) and text.notation.strip().startswith(("+", "-")):
        notices.append("Did you mean to add a d20?")
    if text.from_anydice and any(isinstance(said.effect, OnFaces) for said in text.effects):
        notices.append("Explosions have no depth limit here. AnyDice stops after two, unless told otherwise.")
    if text.repeat and text.repeat[0] > 1 and not isinstance(node, Let | Number):
        times, place = text.repeat
        notices.append(
            f"“{text.quote(place)}” gives separate results. To add them, write {{{times}x {spelling(node)}}}."
        )
    return notices
