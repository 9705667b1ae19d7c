"""The builds that are being compared, and the one target that they face."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from tenzi_gui.dnd.attack import Attack, Save
from tenzi_gui.dnd.fields import signed
from tenzi_gui.dnd.rows import Row, RowKind
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.rolls.roll import MAX_COMPARED
from tenzi_gui.text.errors import InputError, require_range
from tenzi_gui.text.writing import listing, printable

Build = Turn | Attack | Save
"""A set-up of release 1 stays as it is until it is changed, so that its saved run can go on."""

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Lineup:
    """No two ``builds`` have one name. That at ``focus`` is being edited.

    A build from release 1 keeps the AC or save bonus that it was saved with, until the target's is changed.
    """

    builds: tuple[Build, ...]
    target: Target
    focus: int = 0

    def __post_init__(self) -> None:
        require_range("The number of builds", len(self.builds), 1, MAX_COMPARED + 1)
        require_range("The build being edited", self.focus, 0, len(self.builds) - 1)

    @classmethod
    def of(cls, builds: Sequence[Build], hp: int) -> "Lineup":
        """The builds of a saved run, facing what they faced then. ``hp`` is for those that did not store theirs."""
        target = next((build.target for build in builds if isinstance(build, Turn)), Target(hp=hp))
        faced = [_faced_by(build, target) for build in builds]
        ac = next(
            (mine.ac for mine, build in zip(faced, builds, strict=True) if _has(build, RowKind.ATTACK)), target.ac
        )
        save = next((mine.save for mine, build in zip(faced, builds, strict=True) if _has(build, RowKind.SAVE)), None)
        named: list[Build] = []
        for build in builds:
            named.append(_with_free_name(build, named))
        return cls(tuple(named), replace(target, ac=ac, save=save or target.save))

    @property
    def current(self) -> Build:
        return self.builds[self.focus]

    @property
    def names(self) -> list[str]:
        return [build.label for build in self.builds]

    @property
    def is_full(self) -> bool:
        return len(self.builds) >= MAX_COMPARED

    def turn(self, index: int) -> Turn:
        """One build as a turn, with the target that it really faces."""
        build = self.builds[index]
        return build if isinstance(build, Turn) else Turn(build.rows, self.faced_by(index), build.label)

    def faced_by(self, index: int) -> Target:
        return _faced_by(self.builds[index], self.target)

    def own_target(self, index: int) -> str:
        """Such as "AC 18", for a build that does not face the target's AC or save; otherwise nothing."""
        build, faced = self.builds[index], self.faced_by(index)
        differences = []
        if _has(build, RowKind.ATTACK) and faced.ac != self.target.ac:
            differences.append("no AC" if faced.ac is None else f"AC {faced.ac}")
        if _has(build, RowKind.SAVE) and signed(faced.save) != signed(self.target.save):
            differences.append(f"save {signed(faced.save)}")
        return ", ".join(differences)

    def own_targets_notice(self) -> str:
        keeping = [f"“{name}” ({own})" for index, name in enumerate(self.names) if (own := self.own_target(index))]
        if not keeping:
            return ""
        if len(keeping) == 1:
            return f"{keeping[0]} was saved with a target of its own, and keeps it."
        return f"{listing(keeping)} were saved with targets of their own, and keep them."

    def focused(self, index: int) -> "Lineup":
        return replace(self, focus=index)

    def with_rows(self, rows: Sequence[Row]) -> "Lineup":
        """The current build with other rows. Raises ``InputError`` if they cannot be rolled."""
        faced = self.faced_by(self.focus) if self.own_target(self.focus) else self.target
        return self._with_current(Turn(tuple(rows), faced, self.current.label))

    def renamed(self, name: str) -> "Lineup":
        others = [build for index, build in enumerate(self.builds) if index != self.focus]
        return self._with_current(_with_free_name(replace(self.current, name=_tidy(name) or "Build"), others))

    def adding(self, build: Build) -> "Lineup":
        """A turn takes on the target. A build of release 1 keeps its own AC or save bonus."""
        if self.is_full:
            raise InputError(f"At most {MAX_COMPARED} builds can be compared at once. Remove one first.")
        if isinstance(build, Turn):
            build = replace(build, target=self.target)
        elif self.target.defences:
            build = Turn(build.rows, _faced_by(build, self.target), build.label)
        return Lineup((*self.builds, _with_free_name(build, self.builds)), self.target, len(self.builds))

    def without(self, index: int) -> "Lineup":
        builds = self.builds[:index] + self.builds[index + 1 :]
        return Lineup(builds, self.target, min(self.focus - 1 if index < self.focus else self.focus, len(builds) - 1))

    def alone(self) -> "Lineup":
        return Lineup((self.current,), self.target)

    def facing(self, target: Target) -> "Lineup":
        """Whatever differs in the new target changes for every build."""
        names = [field.name for field in fields(Target)]
        changes = {name: getattr(target, name) for name in names if getattr(target, name) != getattr(self.target, name)}
        faced = [replace(self.faced_by(index), **changes) for index in range(len(self.builds))]
        return Lineup(tuple(itertools.starmap(self._aimed_at, enumerate(faced))), target, self.focus)

    def with_one_target(self) -> "Lineup":
        return replace(self, builds=tuple(self._aimed_at(index, self.target) for index in range(len(self.builds))))

    def _aimed_at(self, index: int, target: Target) -> Build:
        build = self.builds[index]
        if not isinstance(build, Turn) and target == self.faced_by(index):
            return build
        return Turn(build.rows, target, build.label)

    def _with_current(self, build: Build) -> "Lineup":
        return replace(self, builds=(*self.builds[: self.focus], build, *self.builds[self.focus + 1 :]))


def _has(build: Build, kind: RowKind) -> bool:
    return any(row.kind is kind for row in build.rows)


def _faced_by(build: Build, target: Target) -> Target:
    if isinstance(build, Turn):
        return build.target
    return replace(target, ac=build.ac) if isinstance(build, Attack) else replace(target, save=signed(build.bonus))


def _tidy(name: str) -> str:
    return " ".join(printable(name).split())[:_LONGEST_NAME]


def _with_free_name(build: Build, others: Sequence[Build]) -> Build:
    taken = {other.label.casefold() for other in others}
    if build.label.casefold() not in taken:
        return build
    stem = build.label.rstrip("0123456789").removesuffix(" ") if build.label.split()[-1].isdigit() else build.label
    names = (f"{stem} {number}".strip() for number in itertools.count(2))
    return replace(build, name=next(name for name in names if name.casefold() not in taken))
