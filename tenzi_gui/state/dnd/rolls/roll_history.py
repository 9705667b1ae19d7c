"""The rolls that were made by hand."""

from dataclasses import replace

from tenzi_gui.engine.distribution import Distribution
from tenzi_gui.files.library import HISTORY, MAX_HISTORY, PastRoll
from tenzi_gui.rolls.luck import luck
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.result import result_in_words
from tenzi_gui.rolls.roll import D20_ROLLS, READY_MADE, Roll
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.events import Event
from tenzi_gui.text.errors import InputError


class RollHistory:
    """The list of rolls that were made by hand. Its ``entries`` are newest first."""

    def __init__(self, state: AppState) -> None:
        self.changed: Event[[]] = Event()
        self.entries = state.library.history()
        self._state = state

    def refresh(self) -> None:
        self.entries = self._state.library.history()
        self.changed.emit()

    def add(self, roll: Roll, thrown: RollBreakdown, damage: str = "") -> None:
        result = result_in_words(roll, thrown) if damage or not _is_one_number(roll) else ""
        past = PastRoll(roll.label, thrown.dice_in_words(), thrown.total, "", roll.text, result, damage)
        self._state.library.add_roll(past)
        self.refresh()

    def judge(self, roll: Roll, odds: Distribution) -> None:
        """Fill in the luck of this roll's throws. Its odds may not be known until after they are made."""
        waiting = [past for past in self.entries if past.text == roll.text and not past.luck]
        if waiting and _is_one_number(roll):
            judged = {past: replace(past, luck=luck(odds, past.total)) for past in waiting}
            self._state.library.edit(HISTORY, lambda history: [judged.get(past, past) for past in history])
            self.refresh()

    def clear(self) -> None:
        cleared = self.entries

        def restore() -> None:
            self._state.library.edit(HISTORY, lambda since: [*since, *cleared][:MAX_HISTORY])
            self.refresh()

        self._state.library.clear_history()
        self.refresh()
        self._state.undo.offer("clearing the history", restore, "Cleared the history.")


def _is_one_number(roll: Roll) -> bool:
    return roll.parsed.repeats == 1 and not is_check(roll.parsed.node)


def roll_of(past: PastRoll, saved: list[Roll]) -> Roll:
    """The roll that an entry was made with. Raises ``InputError`` if that is not known.

    An entry without its text is known only by its label, which must be a roll's name or bare notation.
    """
    if past.text:
        return Roll(past.text, past.label)
    texts = READY_MADE | D20_ROLLS | {"Bless": "d20+d4", "Bane": "d20-d4"} | {roll.label: roll.text for roll in saved}
    if past.label in texts:
        return Roll(texts[past.label], past.label)
    unknown = InputError(f"The history does not say how “{past.label}” was rolled, so it cannot roll it again here.")
    try:
        roll = Roll(past.label)
    except InputError:
        raise unknown from None
    if roll.parsed.label or roll.parsed.notices:
        raise unknown
    return roll
