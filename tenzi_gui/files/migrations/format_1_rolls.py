"""How release 1.0.0 read a roll, so that what people saved with it keeps its meaning.

That release knew no English but a trailing "adv" or "dis", took any other words for a label, and added up braces
before it kept or compared. The rest of its notation is read as format 2 has it.
"""

import re
from dataclasses import dataclass

from tenzi_gui.files.migrations.format_2.names import read_with_names
from tenzi_gui.rolls.notation.english.effects import Aim
from tenzi_gui.rolls.notation.english.typed_text import TypedText
from tenzi_gui.rolls.notation.parsed import labelled
from tenzi_gui.rolls.notation.pasted import MAX_LENGTH, in_lower_case, overwritten
from tenzi_gui.rolls.notation.reader import Reader
from tenzi_gui.rolls.notation.spelling import spelling
from tenzi_gui.rolls.notation.syntax import Branch, branches_of, syntax_of
from tenzi_gui.rolls.notation.tree import Condition, Node, Operation
from tenzi_gui.rolls.notation.words import reading
from tenzi_gui.text.errors import InputError

_COMMAND = re.compile(r"\s*(/(?:gmroll|roll|r)|!(?:roll|r))(?![a-ce-z])")
_WORDS = "disadvantage|advantage|floor|round|ceil|abs|min|max|adv|dis|kh|kl|dh|dl|ph|pl|ro|rr|xo|mi|ma|cs|df|[kdrxefp]"
_ADVANTAGE = re.compile(r"(?:\b(?:with|w/)\s+)?(?<![a-z])(disadvantage|advantage|adv|dis)(?![a-z])(?!\s*\()")


def as_released(text: str) -> str:
    """Text that in format 2 has the reading, the seeded dice and the label that this had in release 1.0.0.

    That is the text itself if they are unchanged, or if that release could not read it.
    """
    then = _read_as_released(text)
    if then is None:
        return text
    try:
        now = read_with_names(text)
        if (now.node, now.repeats, now.label) == (then.node, 1, then.label):
            return text
    except InputError:
        pass
    return labelled(spelling(then.node), then.label or " ".join(text.split()))[:MAX_LENGTH]


def still_readable(text: str) -> str:
    """The text of a roll saved by release 1.0.0, or if it is now refused, a spelling of what it meant then."""
    try:
        read_with_names(text)
    except InputError:
        return as_released(text)
    return text


def what_changed(text: str) -> str:
    """How the reading of a roll saved by release 1.0.0 has changed. Empty if it has not."""
    then = _read_as_released(text)
    if then is None:
        return ""
    quoted, explicit = f"“{' '.join(text.split())}”", spelling(then.node)
    try:
        now = read_with_names(text)
    except InputError as error:
        return f"{quoted} is now refused, so it is kept as {explicit}, which is how it was read before. {error}"
    if (now.node, now.repeats) == (then.node, 1):
        return ""
    return f"{quoted} used to be read as {explicit}. It now means: {reading(now.node, now.repeats)}"


@dataclass(frozen=True)
class _FirstReading:
    """A roll as release 1.0.0 read it."""

    node: Node
    label: str


class _ReleasedReader(Reader):
    """The reader of release 1.0.0, which never looked inside braces."""

    def is_die_by_die(self, braces: Branch, roll: Node) -> bool:
        return False

    def counted_braces(self, braces: Branch, total: Operation, failure: Condition | None) -> None:
        return None

    def average(self, branch: Branch) -> Node:
        return self.visit(branches_of(branch)[0])


def _read_as_released(typed: str) -> _FirstReading | None:
    if len(typed) > MAX_LENGTH:
        return None
    text, comment = _unwrapped(typed)
    advantage = _ADVANTAGE.search(text)
    if advantage and text[: advantage.start()].strip():
        text = overwritten(text, advantage.span())
    else:
        advantage = None
    words = list(re.finditer(r"\S+", text))
    start = next((word.start() for word in words[1:] if not _was_notation(word[0])), len(text))
    label = "".join(
        letter for letter, kept in zip(typed[start:], text[start:], strict=True) if letter == " " or kept != " "
    )
    notation = TypedText(typed, overwritten(text, (start, len(text))))
    try:
        node = _ReleasedReader(notation).visit(syntax_of(notation))
        if advantage:
            node = Aim(best="dis" not in advantage[0]).applied(node)
    except InputError:
        return None
    return _FirstReading(node, " ".join(f"{label} {comment}".split()))


def _unwrapped(typed: str) -> tuple[str, str]:
    """The text without its command, square brackets and comment; and the comment."""
    text, comment = in_lower_case(typed), ""
    if command := _COMMAND.match(text):
        text = overwritten(text, command.span())
    if inline := re.match(r"\s*(\[\[).*?(\]\])(?!\])", text, re.DOTALL):
        text = overwritten(overwritten(text, inline.span(1)), inline.span(2))
    for found in re.finditer(r"\[[^\[\]]*\]|#(.*)", text, re.DOTALL):
        if found[1] is not None:
            comment = typed[found.start(1) :]
        text = overwritten(text, found.span())
    return text, comment


def _was_notation(word: str) -> bool:
    """Without a digit or bracket, “red” and “dex” were English, though their letters are all modifiers."""
    if re.fullmatch(r"[a-z]+[&'’?:;][a-z]*", word):
        return False
    pattern = f"(?>{_WORDS})+" if re.search(r"[\d(]", word) else _WORDS
    return all(re.fullmatch(pattern, letters) for letters in re.findall(r"[^\W\d_]+", word))
