"""The one table of the window's modes. A mode's code is imported when it is first shown."""

import pkgutil
from typing import NamedTuple

from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.tenzi.setup_bar import SetupBar


class ModeEntry(NamedTuple):
    """A mode's class, as "module:Class" within ``ui``, and the ``page`` that has a button for it.

    A mode with no button has Back, which leads to the page that it is ``behind``, or else to the page before.
    Settings store a mode's name, so that never changes; its button can have another ``title``.
    """

    place: str
    page: str | None = None
    title: str = ""
    behind: str | None = None


ENTRIES = {
    "Watch": ModeEntry("tenzi.watch:WatchMode", "Tenzi"),
    "Play": ModeEntry("tenzi.play.mode:PlayMode", "Tenzi"),
    "Race": ModeEntry("tenzi.race.mode:RaceMode", "Tenzi", "Race odds"),
    "Rolls": ModeEntry("dnd.rolls.mode:RollsMode", "D&D"),
    "Turn": ModeEntry("dnd.turn.mode:TurnMode", "D&D"),
    "Death saves": ModeEntry("dnd.turn.death_saves:DeathSavesMode", behind="D&D"),
    "Real dice": ModeEntry("real_dice.page:RealDiceMode", "Real dice"),
    "Shelf": ModeEntry("puzzles.shelf:ShelfMode", "Puzzles"),
    "Roll until": ModeEntry("puzzles.until.mode:UntilMode", "Puzzles", "Roll until…"),
    "Samples": ModeEntry("puzzles.samples:SamplesMode"),
    "Why": ModeEntry("puzzles.why:WhyMode"),
    "Class": ModeEntry("puzzles.pool:PoolMode"),
}
FIRST_MODE = "Watch"
MODES = {
    entry.page: [name for name, other in ENTRIES.items() if other.page == entry.page]
    for entry in ENTRIES.values()
    if entry.page
}
"""The names of each page's modes."""


def page_of(name: str) -> str | None:
    return ENTRIES[name].page if name in ENTRIES else None


def page_behind(name: str) -> str | None:
    return ENTRIES[name].behind if name in ENTRIES else None


def title_of(name: str) -> str:
    return ENTRIES[name].title or name


def titled(title: str) -> str:
    """The name of the mode whose button says this."""
    return next(name for name in ENTRIES if title_of(name) == title)


def build(name: str, context: AppContext, setup: SetupBar) -> Mode:
    """The modes of the Tenzi page share one bar."""
    make = pkgutil.resolve_name(f"tenzi_gui.ui.{ENTRIES[name].place}")
    mode: Mode = make(context, setup) if page_of(name) == "Tenzi" else make(context)
    return mode
