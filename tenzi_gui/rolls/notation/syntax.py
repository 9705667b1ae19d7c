"""Parses notation with the grammar, and says in plain words where it cannot."""

import functools
from importlib.resources import files

import lark
from lark import Token, Tree

from tenzi_gui.rolls.notation.english.joining import HOW_TO_JOIN
from tenzi_gui.rolls.notation.english.loose import SEE_MANUAL
from tenzi_gui.rolls.notation.english.typed_text import TypedText
from tenzi_gui.rolls.notation.limits import MAX_DEPTH, MAX_NUMBER
from tenzi_gui.rolls.notation.pasted import Place
from tenzi_gui.text.errors import InputError

Branch = Tree[Token]

_NESTING = ("brackets", "average", "call", "braces", "totals", "operation", "sign")
_COMPARISONS = {"≥": ">=", "≤": "<=", "≠": "!=", "==": "="}


@functools.cache
def _grammar() -> lark.Lark:
    text = files("tenzi_gui.rolls.notation").joinpath("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(text, parser="lalr", propagate_positions=True)


def syntax_of(text: TypedText) -> Branch:
    if not text.notation.strip():
        raise InputError("Type a roll, such as 1d20+5.", (0, len(text.typed)))
    try:
        syntax = _grammar().parse(text.notation)
    except lark.UnexpectedToken as error:
        raise _unfinished(error, text) if error.token.type == "$END" else _unreadable(error, text) from None
    except lark.UnexpectedInput as error:
        raise _unreadable(error, text) from None
    _check_depth(syntax)
    return syntax


def place_of(part: Branch | Token) -> Place:
    if isinstance(part, Token):
        return part.start_pos or 0, part.end_pos or 0
    return part.meta.start_pos, part.meta.end_pos


def branches_of(branch: Branch, *rules: str) -> list[Branch]:
    """The children that are branches, of these rules if any are given."""
    return [child for child in branch.children if isinstance(child, Tree) and (not rules or child.data in rules)]


def branch_of(branch: Branch, rule: str) -> Branch | None:
    return next(iter(branches_of(branch, rule)), None)


def tokens_in(branch: Branch) -> list[Token]:
    return [child for child in branch.children if isinstance(child, Token)]


def lone_term(branch: Branch) -> Branch:
    """The only term of a sum that has one, or else the branch itself."""
    return branches_of(branch)[0] if branch.data == "terms" and len(branch.children) == 1 else branch


def unbracketed(branch: Branch) -> Branch:
    branch = lone_term(branch)
    return unbracketed(branches_of(branch)[0]) if branch.data == "brackets" else branch


def whole_number(token: Token) -> int:
    if int(token) > MAX_NUMBER:
        raise InputError(f"A number can be at most {MAX_NUMBER:,}.", place_of(token))
    return int(token)


def comparison_of(token: Token) -> str:
    return _COMPARISONS.get(token, str(token))


def _unfinished(error: lark.UnexpectedToken, text: TypedText) -> InputError:
    notation = text.notation
    end = len(notation.rstrip())
    unclosed = [pair[1] for pair in ("()", "{}") if notation.count(pair[0]) > notation.count(pair[1])]
    if unclosed and {"RPAR", "RBRACE"} & set(error.accepts):
        missing = f"a closing {unclosed[0]} is missing"
    else:
        missing = "more must follow"
    return InputError(f"The roll is unfinished: {missing}.", (end - 1, end))


def _unreadable(error: lark.UnexpectedInput, text: TypedText) -> InputError:
    notation, typed = text.notation, text.typed
    start = error.pos_in_stream or 0
    stop = start + 1
    while stop < len(typed) and typed[start].isalnum() and typed[stop].isalnum():
        stop += 1
    found = typed[start:stop]
    if found in ".," and notation[stop : stop + 1].isdigit() and not notation[start - 1].isalpha():
        advice = "Dice use whole numbers with no separators: for 1.5 times, write *3/2."
    elif notation[start].isdigit() and start:
        advice = HOW_TO_JOIN
    else:
        advice = SEE_MANUAL if len(found) > 1 else ""
    shown = found if found.isprintable() else ascii(found)
    return InputError(f"“{shown}” cannot be read here. {advice}".strip(), (start, stop))


def _check_depth(syntax: Branch) -> None:
    waiting = [(syntax, len(branches_of(syntax, "let")))]
    while waiting:
        branch, depth = waiting.pop()
        if branch.data in _NESTING:
            depth += 1
        if depth > MAX_DEPTH:
            raise InputError(f"A roll can be at most {MAX_DEPTH} levels deep.", place_of(branch))
        waiting += [(child, depth) for child in branches_of(branch)]
