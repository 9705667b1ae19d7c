"""Set-ups that are being compared, and the one that is being edited."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from tenzi_gui.rolls.roll import MAX_COMPARED
from tenzi_gui.text.errors import InputError

Setup = TypeVar("Setup")


@dataclass(frozen=True)
class Comparison(Generic[Setup]):
    """The set-ups that were ``kept``, and the ``current`` one, which is shown with them whether kept or not."""

    kept: tuple[Setup, ...]
    current: Setup

    def __post_init__(self) -> None:
        if len(self.kept) > MAX_COMPARED:
            raise InputError(f"At most {MAX_COMPARED} can be compared at once. Remove one first.")

    @classmethod
    def of(cls, shown: tuple[Setup, ...]) -> "Comparison[Setup]":
        """A comparison that shows these set-ups, with the last as the current one."""
        return cls(shown[:MAX_COMPARED], shown[-1])

    @property
    def shown(self) -> tuple[Setup, ...]:
        return self.kept if self.current in self.kept else (*self.kept, self.current)

    @property
    def focus(self) -> int:
        """The place of the current set-up among those shown."""
        return self.shown.index(self.current)

    def showing(self, setup: Setup) -> "Comparison[Setup]":
        """With another set-up as the current one. If it is kept already, it keeps the name that it has."""
        return Comparison(self.kept, next((kept for kept in self.kept if kept == setup), setup))

    def keeping(self) -> "Comparison[Setup]":
        """With the current set-up kept."""
        return Comparison(self.shown, self.current)

    def renaming(self, setup: Setup) -> "Comparison[Setup]":
        """With another set-up as the current one. If it is kept already, it takes the new name."""
        return Comparison(tuple(setup if kept == setup else kept for kept in self.kept), setup)

    def without(self, index: int) -> "Comparison[Setup]":
        """Without one of those shown. If that was the current one, the last that is kept takes its place."""
        kept = (*self.kept[:index], *self.kept[index + 1 :])
        return Comparison(kept, kept[-1] if index == self.focus and kept else self.current)
