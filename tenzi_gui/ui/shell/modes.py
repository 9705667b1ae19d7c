"""Which modes each page has, and how each is built. A mode's code is imported when it is first shown."""

from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.mode import Mode
from tenzi_gui.ui.tenzi.setup_bar import SetupBar
from tenzi_gui.ui.tenzi.watch import WatchMode

MODES = {"Tenzi": ("Watch", "Play", "Race"), "D&D": ("Rolls", "Turn"), "Real dice": ("Real dice",)}
BEHIND_A_PAGE = {"Death saves": "D&D"}
"""Modes that have no button, with the page that Back leads to. Others lead back to the page before."""
FIRST_MODE = "Watch"


def page_of(mode: str) -> str | None:
    return next((page for page, modes in MODES.items() if mode in modes), None)


def build(name: str, context: AppContext, setup: SetupBar) -> Mode:
    match name:
        case "Watch":
            return WatchMode(context, setup)
        case "Play":
            from tenzi_gui.ui.tenzi.play import PlayMode

            return PlayMode(context, setup)
        case "Race":
            from tenzi_gui.ui.tenzi.race import RaceMode

            return RaceMode(context, setup)
        case "Rolls":
            from tenzi_gui.ui.dnd.rolls.mode import RollsMode

            return RollsMode(context)
        case "Turn":
            from tenzi_gui.ui.dnd.turn.mode import TurnMode

            return TurnMode(context)
        case "Death saves":
            from tenzi_gui.ui.dnd.turn.death_saves import DeathSavesMode

            return DeathSavesMode(context)
        case "Real dice":
            from tenzi_gui.ui.real_dice.page import RealDiceMode

            return RealDiceMode(context)
        case "Samples":
            from tenzi_gui.ui.puzzles.samples import SamplesMode

            return SamplesMode(context)
        case "Why":
            from tenzi_gui.ui.puzzles.why import WhyMode

            return WhyMode(context)
    raise LookupError(f"There is no mode called {name}.")
