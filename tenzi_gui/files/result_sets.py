"""Named sets of results, kept in ``results.json``."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from tenzi_gui.engine.stats.fit.results import Results
from tenzi_gui.files.expected_roll import ExpectedRoll
from tenzi_gui.files.saver import Saver
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.files.store import Store
from tenzi_gui.text.errors import InputError

MAX_KEPT = 5_000_000
"""Results in all the sets together, which keeps the file within its own limit."""

_Value = Annotated[int, Meta(gt=-(10**15), lt=10**15)]


@dataclass(frozen=True)
class NamedSet:
    """``credit`` says whose results they are, for the examples that come with the app."""

    name: str
    should_be: ExpectedRoll = field(default_factory=ExpectedRoll)
    results: Results = field(default_factory=Results)
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    credit: str = ""


class _Stored(Struct):
    """The rolls are one text, between spaces, which is far quicker to save than a list of a million numbers."""

    id: str
    name: str
    should_be: ExpectedRoll
    rolls: str = ""
    tally: tuple[tuple[_Value, int], ...] = ()
    floor: _Value | None = None
    ceiling: _Value | None = None


class _Entry(Struct):
    id: str


class _File(Struct):
    sets: tuple[_Entry, ...] = ()


class ResultsStore:
    """A set that cannot be read, as from a later version, is left in the file. ``problems`` says why."""

    def __init__(self, saver: Saver) -> None:
        self._store = Store("results", saver, merge=_merged, check=lambda fields: checked(fields, _File))
        self._decoded: dict[str, tuple[Fields, NamedSet]] = {}
        self.problems: list[str] = []

    def sets(self) -> list[NamedSet]:
        """Oldest first."""
        found, self.problems = [], []
        for entry in self._store.fields.get("sets", []):
            try:
                if entry["id"] not in self._decoded or self._decoded[entry["id"]][0] != entry:
                    self._decoded[entry["id"]] = (entry, _decode(entry))
                found.append(self._decoded[entry["id"]][1])
            except InputError as error:
                self.problems.append(f"The set “{entry.get('name')}” cannot be opened, and is left as it is. {error}")
        return found

    def keep(self, *sets: NamedSet) -> None:
        """Add sets, or replace those with the same ids. Raises ``InputError`` if there is no room for them."""
        entries = {one.id: _encode(one) for one in sets}
        others = [one for one in self.sets() if one.id not in entries]
        if sum(len(one.results.rolls) for one in (*others, *sets)) > MAX_KEPT:
            raise InputError(f"At most {MAX_KEPT:,} results can be kept. Export and delete a large set first.")
        self._decoded |= {one.id: (entries[one.id], one) for one in sets}

        def put(stored: list[Fields]) -> list[Fields]:
            known = {entry["id"] for entry in stored}
            added = [entry for entry in entries.values() if entry["id"] not in known]
            return [*(entry | entries.get(entry["id"], {}) for entry in stored), *added]

        self._edit(put)

    def forget(self, *sets: NamedSet) -> None:
        ids = {one.id for one in sets}
        self._decoded = {id_: decoded for id_, decoded in self._decoded.items() if id_ not in ids}
        self._edit(lambda stored: [entry for entry in stored if entry["id"] not in ids])

    def _edit(self, edit: Callable[[list[Fields]], list[Fields]]) -> None:
        self._store.change(lambda fields: fields.update(sets=edit(fields.get("sets", []))))


def _encode(named: NamedSet) -> Fields:
    results = named.results
    rolls = " ".join(map(str, results.rolls))
    entry: Fields = plain(
        _Stored(named.id, named.name, named.should_be, rolls, results.tally, results.floor, results.ceiling)
    )
    return entry


def _decode(entry: Fields) -> NamedSet:
    stored = checked(entry, _Stored)
    try:
        rolls = tuple(map(int, stored.rolls.split()))
    except ValueError:
        raise InputError("Its rolls should be whole numbers.") from None
    return NamedSet(
        stored.name, stored.should_be, Results(rolls, stored.tally, stored.floor, stored.ceiling), stored.id
    )


def _merged(fields: Fields, spare: Fields) -> Fields:
    by_id = {entry["id"]: entry for entry in (*fields.get("sets", []), *spare.get("sets", []))}
    return spare | fields | {"sets": list(by_id.values())}
