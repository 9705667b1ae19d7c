"""What the reader has to say about a roll."""

from dataclasses import dataclass
from enum import Enum, auto


class NoticeKind(Enum):
    """What a notice is about."""

    REMARK = auto()
    ADDED_D20 = auto()  # A bare bonus has advantage, so a d20 was supplied.
    UNCLEAR = auto()  # The words may well have meant something else, so the roll is refused.


@dataclass(frozen=True)
class Notice:
    """One sentence or two about a roll. ``other`` is the whole text respelled for its other reading, if it has one."""

    words: str
    other: str = ""
    kind: NoticeKind = NoticeKind.REMARK
    place: tuple[int, int] | None = None


def unclear(words: str, place: tuple[int, int]) -> Notice:
    return Notice(words, kind=NoticeKind.UNCLEAR, place=place)
