"""Refusals that the window can act on."""

from collections.abc import Sequence

from tenzi_gui.text.errors import InputError


class ActionError(InputError):
    """A refusal of a whole attack or saving throw, such as a stat block's action. It can be opened as a turn."""


class TwoReadingsError(InputError):
    """A refusal of text that could mean two things. Any ``spellings`` of them are whole rolls."""

    def __init__(self, message: str, place: tuple[int, int] | None = None, spellings: Sequence[str] = ()) -> None:
        super().__init__(message, place)
        self.spellings = tuple(spellings)


class LooseWordsError(InputError):
    """A refusal of ``words`` that are no part of a roll. ``named`` is the text with them as its name, if that reads."""

    def __init__(
        self, message: str, place: tuple[int, int] | None = None, words: Sequence[str] = (), named: str = ""
    ) -> None:
        super().__init__(message, place)
        self.words, self.named = tuple(words), named
