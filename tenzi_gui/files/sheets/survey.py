"""What is known of a table's columns before any are chosen, and the form that a choice takes."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.files.expected_roll import ExpectedRoll, odds_of
from tenzi_gui.files.sheets import traits
from tenzi_gui.files.sheets.cells import distinct_in
from tenzi_gui.files.sheets.headings import (
    Role,
    labels_dice,
    names_groups,
    plain,
)
from tenzi_gui.files.sheets.hints import Hints, Layout
from tenzi_gui.files.sheets.table import Column, Table
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import listing, printable

TOO_MANY_TO_BE_IN_ORDER = 7  # So many results come sorted by chance once in 2,520 times at most.
MOSTLY = 0.8


@dataclass(frozen=True)
class Selection:
    """Each of ``values`` is a set of results; or, with ``counts``, there is one, and each of those is a set.

    The sets are parted further ``by`` their labels. ``unused`` columns of numbers might have been results.
    """

    values: Sequence[Column]
    counts: Sequence[Column] = ()
    by: Sequence[Column] = ()
    unused: Sequence[Column] = ()
    notices: Sequence[str] = ()


def quoted(columns: Sequence[Column], last: str = "and") -> str:
    return listing((f"“{printable(column.name)}”" for column in columns), last)


class Survey:
    """The hints name the ``wanted`` columns, and any that parts the sets, ``by``. ``numeric`` ones leave that out."""

    def __init__(self, table: Table, should_be: ExpectedRoll, hints: Hints) -> None:
        self.table, self.should_be, self.hints = table, should_be, hints
        self.exact: Distribution = odds_of(should_be)
        self.wanted = [self._find(name) for name in hints.columns]
        self.by = [self._find(hints.by)] if hints.by else []
        self.numeric = [column for column in table.columns if column.numeric and column not in self.by]

    @functools.cached_property
    def row_numbers(self) -> list[Column]:
        """A short run, such as 5, 4, 3, may well be results. It numbers the rows only if it reaches down to 1."""
        return [
            column
            for column in self.numeric
            if (len(column.numbers) >= TOO_MANY_TO_BE_IN_ORDER or column.numbers.values.min() <= 1)
            and traits.numbers_rows(column, self.labels_beside(column))
        ]

    @functools.cached_property
    def candidates(self) -> list[Column]:
        """The columns that may hold results: the first of these groups that has any."""
        usable = [column for column in self.numeric if column.role not in (Role.ASIDE, Role.COUNT_OR_ROW)]
        unnumbered = [column for column in self.numeric if column not in self.row_numbers]
        likely = [column for column in usable if column in unnumbered or self._named_as_a_die(column)]
        return (
            [column for column in likely if not self._labels_rows(column, likely)]
            or likely
            or [column for column in unnumbered if column.role is Role.COUNT_OR_ROW]
            or usable
            or unnumbered
            or self.numeric
        )

    def fit(self, column: Column) -> float:
        return traits.share_likely(column.numbers, self.exact)

    def unused(self, *used: Column) -> list[Column]:
        """Every other column of numbers, but for those headed as something else, and long runs of row numbers."""
        others = [column for column in self.numeric if column not in used and not self._is_aside(column)]
        could_be_results = [column for column in others if column not in self.row_numbers or self.fit(column) == 1]
        return [] if self.wanted else could_be_results

    def sets_apart_from(self, used: Sequence[Column]) -> list[Column]:
        """The columns that part the rows into sets. One with a new label in every row does not."""
        if self.by:
            return self.by
        named = [column for column in self.table.columns if column.role is Role.SET and column not in used]
        names_sets = [column for column in named if not column.numeric or self._numbers_name_sets(column)]
        groups = traits.groups_of(used[0].cells, names_sets)
        return names_sets if len(distinct_in(groups)) < len(groups) else []

    def labels_beside(self, *used: Column) -> list[Column]:
        """The columns that might name sets, whatever their headings."""
        return self.by or [
            column
            for column in self.table.columns
            if column not in used
            and (self._numbers_name_sets(column) if column.numeric else column.role is not Role.ASIDE)
            and column.few_labels
        ]

    def handle(self, column: Column) -> str:
        """Its heading, or its number where the heading does not single it out."""
        alike = [other for other in self.table.columns if plain(other.heading) == plain(column.heading)]
        return column.heading if column.heading and len(alike) == 1 else str(column.number)

    def hints_with(self, *, layout: Layout | None = None, columns: tuple[str, ...] = ()) -> Hints:
        hints = self.hints
        return dataclasses.replace(hints, layout=layout or hints.layout, columns=columns or hints.columns)

    def _is_aside(self, column: Column) -> bool:
        """One word of a longer heading does not settle it: "Game Science" may be a die."""
        if column.role is not Role.ASIDE:
            return False
        return " " not in column.heading or column in self.row_numbers or self.fit(column) < 1

    def _labels_rows(self, column: Column, among: list[Column]) -> bool:
        """Whether its numbers say who rolled, when, or which die."""
        if labels_dice(column.heading) and len(column.numbers) >= TOO_MANY_TO_BE_IN_ORDER:
            varied = any(not traits.in_runs(other) for other in among if other is not column)
            return varied and (traits.in_runs(column) or traits.cycles(column))
        return names_groups(column.heading)

    def _named_as_a_die(self, column: Column) -> bool:
        """Whether a column that counts up is results after all, as 1, 2, 3 under "Die 2" or "Red" is."""
        short = len(column.numbers) < TOO_MANY_TO_BE_IN_ORDER and self.fit(column) == 1
        in_a_series = column.role in (Role.SET, Role.UNKNOWN) or column.heading[-1:].isdecimal()
        return column.role is Role.FACE or (short and in_a_series and bool(column.heading))

    def _numbers_name_sets(self, column: Column) -> bool:
        """Whether its numbers name sets: under "Die", they must come in runs or a fixed order, or be sides."""
        if not labels_dice(column.heading):
            return False
        if plain(column.heading) != "die":
            return True
        return traits.in_runs(column) or traits.cycles(column) or traits.lists_sides(column)

    def _find(self, name: str) -> Column:
        columns = self.table.columns
        found = [column for column in columns if plain(column.name) == plain(name)]
        found = found or [column for column in columns if str(column.number) == name.strip()]
        if len(found) > 1:
            numbers = listing((str(column.number) for column in found), "or")
            raise InputError(f"Several columns are called “{printable(name)}”. Give its number: {numbers}.")
        if not found:
            raise InputError(f"There is no column “{printable(name)}”. The columns are {quoted(columns)}.")
        return found[0]
