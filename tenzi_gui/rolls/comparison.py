"""Set-ups that are being compared, and the one that is being edited."""

from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Self, TypeVar

from tenzi_gui.rolls.roll import MAX_COMPARED
from tenzi_gui.text.errors import InputError

Setup = TypeVar("Setup")

TOO_MANY = f"At most {MAX_COMPARED} can be compared at once. Remove one first."


@dataclass(frozen=True)
class Comparison(Generic[Setup]):
    """The set-ups that were ``kept``, and the ``current`` one, which is shown with them whether kept or not."""

    kept: tuple[Setup, ...]
    current: Setup

    most_kept: ClassVar[int] = MAX_COMPARED

    def __post_init__(self) -> None:
        if len(self.kept) > self.most_kept:
            raise InputError(TOO_MANY)

    @classmethod
    def of(cls, shown: tuple[Setup, ...]) -> Self:
        """A comparison that shows these set-ups, with the last as the current one."""
        return cls(shown[: cls.most_kept], shown[-1])

    @property
    def shown(self) -> tuple[Setup, ...]:
        return self.kept if self.current in self.kept else (*self.kept, self.current)

    @property
    def focus(self) -> int:
        """The place of the current set-up among those shown. Copies are equal, so it is told from them by identity."""
        places = (place for place, setup in enumerate(self.shown) if setup is self.current)
        return next(places, self.shown.index(self.current))

    def focused(self, index: int) -> Self:
        return replace(self, current=self.shown[index])

    def showing(self, setup: Setup) -> Self:
        """With another set-up as the current one. If it is kept already, it keeps the name that it has."""
        return replace(self, current=next((kept for kept in self.kept if kept == setup), setup))

    def keeping(self) -> Self:
        """With the current set-up kept."""
        return replace(self, kept=self.shown)

    def renaming(self, setup: Setup) -> Self:
        """With another set-up as the current one. If it is kept already, it takes the new name."""
        return replace(self, kept=tuple(setup if kept == setup else kept for kept in self.kept), current=setup)

    def without(self, index: int) -> Self:
        """Without one of those shown. If that was the current one, the last that is kept takes its place."""
        kept = (*self.kept[:index], *self.kept[index + 1 :])
        return replace(self, kept=kept, current=kept[-1] if index == self.focus and kept else self.current)
