"""The builds of the Turn page, as the settings keep them between launches."""

import msgspec

from tenzi_gui.dnd.lineup import Build, Lineup
from tenzi_gui.dnd.ready_made import ready_made
from tenzi_gui.dnd.target import MAX_HP, Target
from tenzi_gui.files import setups
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.files.settings import Settings
from tenzi_gui.text.errors import InputError


class _Turns(msgspec.Struct):
    builds: list[Fields]
    target: Target
    focus: int


class _Attacks(msgspec.Struct):
    """The Attack page of release 1. Its ``target`` is hit points."""

    kept: list[Fields]
    current: Fields
    target: int


def read(settings: Settings) -> Lineup:
    """The builds as they were left; or else those of the Attack page; or else two to start from."""
    lineup = settings.read("turns", _from_turns, None) or settings.read("attacks", _from_attacks, None)
    return lineup or Lineup((ready_made("Fighter", Target()), ready_made("Rogue", Target())), Target(), 1)


def as_settings(lineup: Lineup) -> Fields:
    builds = [setups.encode(build) for build in lineup.builds]
    return {"turns": {"builds": builds, "target": plain(lineup.target), "focus": lineup.focus}}


def _from_turns(stored: object) -> Lineup | None:
    turns = checked(stored, _Turns)
    return Lineup(tuple(map(_build, turns.builds)), turns.target, turns.focus)


def _from_attacks(stored: object) -> Lineup | None:
    attacks = checked(stored, _Attacks)
    current = _build(attacks.current)
    builds = list(dict.fromkeys((*map(_build, attacks.kept), current)))
    return Lineup.of(builds, min(max(1, attacks.target), MAX_HP)).focused(builds.index(current))


def _build(stored: Fields) -> Build:
    build = setups.decode(stored)
    if not isinstance(build, Build):
        raise InputError("It holds a set-up of another kind.")
    return build
