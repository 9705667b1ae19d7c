"""The builds of the Turn page, as the settings keep them between launches."""

from dataclasses import dataclass

from tenzi_gui.dnd.lineup import BuildLineup
from tenzi_gui.dnd.ready_made import ready_made
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.files.settings import Settings

_SETTING = "turns"


@dataclass(frozen=True)
class _StoredBuilds:
    """The builds, and the place of the one being edited."""

    builds: tuple[Turn, ...]
    focus: int


def read(settings: Settings) -> BuildLineup:
    """The builds as they were left, or else two to start from."""
    first = BuildLineup.named(ready_made(name, Target()) for name in ("Fighter", "Rogue"))
    return settings.read(_SETTING, _lineup, first)


def as_settings(lineup: BuildLineup) -> Fields:
    return {_SETTING: plain(_StoredBuilds(lineup.kept, lineup.focus))}


def _lineup(fields: object) -> BuildLineup:
    stored = checked(fields, _StoredBuilds)
    return BuildLineup.named(stored.builds, stored.focus)
