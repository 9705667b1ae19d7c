"""The one table of the kinds of experiment that can be saved, opened and shown."""

import pkgutil
from dataclasses import dataclass

from tenzi_gui.engine.experiment import AnyExperiment, Together
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count

GENERAL_MODE = "Experiment"


@dataclass(frozen=True)
class Kind:
    """A class of experiment, with the ``name`` that files know it by, which never changes.

    ``place`` is the experiment's frozen dataclass, as "module:Class". It is imported on use, and its fields are
    what is stored. The window opens its runs in ``mode``. Kinds of one ``family`` can be compared, and are always
    run inside a comparison.
    """

    name: str
    place: str
    title: str
    mode: str = GENERAL_MODE
    family: str = ""

    @property
    def experiment(self) -> type[AnyExperiment]:
        found: type[AnyExperiment] = pkgutil.resolve_name(self.place)
        return found


KINDS = [
    Kind("game", "tenzi_gui.tenzi.games:Game", "Tenzi games", "Watch"),
    Kind("decay", "tenzi_gui.tenzi.games:Decay", "Loose dice", "Watch"),
    Kind("strategies", "tenzi_gui.tenzi.games:Strategies", "Strategies", "Watch"),
    Kind("sweep", "tenzi_gui.tenzi.sweep:Sweep", "Number of dice", "Watch"),
    Kind("race", "tenzi_gui.tenzi.race:Race", "Races", "Race"),
    Kind("roll", "tenzi_gui.rolls.roll:Roll", "Rolls", "Rolls", family="rolls"),
    Kind("turn", "tenzi_gui.dnd.turn:Turn", "Turns", "Turn", family="turns"),
    Kind("fight", "tenzi_gui.dnd.turn:Fight", "Fights", "Turn", family="fights"),
    Kind("death-saves", "tenzi_gui.dnd.death_saves:DeathSaves", "Death saves", "Death saves"),
    Kind("until", "tenzi_gui.until.experiment:Until", "Roll until", "Roll until", family="waits"),
]


def kind_named(name: str) -> Kind:
    for kind in KINDS:
        if kind.name == name:
            return kind
    raise InputError(f"“{name[:40]}” is not a kind of set-up that this version knows.")


def kind_of(experiment: AnyExperiment) -> Kind:
    """The kind of an experiment. That of a comparison is the kind of its first part."""
    if isinstance(experiment, Together):
        return kind_of(experiment.parts[0])
    place = f"{type(experiment).__module__}:{type(experiment).__qualname__}"
    for kind in KINDS:
        if kind.place == place:
            return kind
    raise LookupError(f"{place} is missing from the table in kinds.py.")


def setup_caption(experiment: AnyExperiment) -> str:
    """``Tenzi games: 10 dice, obvious play``."""
    parts = experiment.parts if isinstance(experiment, Together) else (experiment,)
    return f"{kind_of(experiment).title}: {'; '.join(map(_in_words, parts))}"


def run_caption(run: Snapshot) -> str:
    """``Tenzi games: 10 dice, obvious play · seed 1 · 1,000 trials``."""
    return f"{setup_caption(run.experiment)} · seed {run.seed} · {count(run.trials, 'trial')}"


def _in_words(experiment: AnyExperiment) -> str:
    """Its own ``describe()``, or else its fields."""
    if hasattr(experiment, "describe"):
        return str(experiment.describe()).removesuffix(".")
    return ", ".join(f"{name} {value}" for name, value in vars(experiment).items())
