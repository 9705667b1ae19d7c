"""What the Rolls page is doing: the roll being made, its switches, and what there is to say about it."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass

from tenzi_gui.engine.blocks import replay
from tenzi_gui.engine.runner import Snapshot
from tenzi_gui.engine.series import bins_for
from tenzi_gui.files.library import PastRoll
from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.files.schema import Fields, checked, plain
from tenzi_gui.rolls.comparison import Comparison
from tenzi_gui.rolls.notation import builder
from tenzi_gui.rolls.notation.errors import ActionError, LooseWordsError, TwoReadingsError
from tenzi_gui.rolls.notation.tree import is_check
from tenzi_gui.rolls.roll import OUT_OF_REACH, READY_MADE, Roll, named, riddle
from tenzi_gui.rolls.simulate.breakdown import RollBreakdown
from tenzi_gui.rolls.switches import Edge, Switches, without_edge
from tenzi_gui.state.answers import NoAnswer
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.dnd.rolls.compared_rolls import ComparedRolls
from tenzi_gui.state.dnd.rolls.roll_history import RollHistory, roll_of
from tenzi_gui.state.dnd.saved_list import SavedList
from tenzi_gui.state.events import Event
from tenzi_gui.text.errors import InputError, require_range

_SETTING = "rolls"
_FIRST_TARGET = 14
_FARTHEST_TARGET = 10**13


@dataclass(frozen=True)
class _StoredRolls:
    """What the settings file holds of this page."""

    kept: tuple[Roll, ...]
    current: Roll
    target: int
    puzzle: bool = True


class Rolls:
    """The state of the Rolls page.

    ``text`` is what the box holds, and ``chosen`` the last roll that it gave, before the switches are worked in.
    While the text cannot be rolled, ``refusal`` says why, and the last good result stays on screen.
    """

    def __init__(self, state: AppState) -> None:
        first = (Comparison.of(riddle()), _FIRST_TARGET, True)
        comparison, self.target, puzzle = state.settings.read(_SETTING, _read_stored, first)
        self.changed: Event[[]] = Event()
        """The text, the switches, the comparison or the target has changed."""
        self.compared = ComparedRolls(state, comparison, puzzle=puzzle)
        self.session = self.compared.session
        self.saved = SavedList(state, Roll)
        self.history = RollHistory(state)
        self.switches = Switches()
        self.chosen = comparison.current
        self.text = self.chosen.text
        self.refusal: InputError | None = None
        self.refused_entry: SavedSetup | None = None
        self.remark = ""
        """Why a switch that is on has left the roll alone."""
        self._note = ""
        self._critical_thrown = False
        self._state = state
        self.session.changed.connect(self._keep_target_in_reach)
        self.session.exact.answered.connect(self._judge_late)

    @property
    def current(self) -> Roll:
        """The roll on the table."""
        return self.compared.current

    @property
    def named_rolls(self) -> dict[str, Roll]:
        """The saved and ready-made rolls, by the names that can be typed for them."""
        ready_made = {name: Roll(text, name) for name, text in READY_MADE.items()}
        return ready_made | {roll.label: roll for roll in self.saved.setups}

    @property
    def holds_action(self) -> bool:
        """Whether the text is a whole attack or saving throw, which is better opened as a turn."""
        return isinstance(self.refusal, ActionError)

    @property
    def notices(self) -> list[str]:
        notices = [self._note] if self._note else []
        notices += self.chosen.parsed.notices
        if self.session.answer(self.compared.key(self.current)) is NoAnswer.OUT_OF_REACH:
            notices.append(OUT_OF_REACH)
        return notices

    @property
    def in_doubt(self) -> bool:
        """Whether the text reads like a roll whose meaning is unknown, which the last odds could be mistaken for."""
        return isinstance(self.refusal, LooseWordsError | TwoReadingsError)

    @property
    def as_named(self) -> str:
        """The text with its loose words marked as its name, if that is all that stops it being rolled."""
        return self.refusal.named if isinstance(self.refusal, LooseWordsError) else ""

    @property
    def other_readings(self) -> list[str]:
        """Spellings of up to two other things that the text may have meant."""
        if self.refusal:
            return list(self.refusal.spellings) if isinstance(self.refusal, TwoReadingsError) else []
        return list(dict.fromkeys(notice.other for notice in self.chosen.parsed.noticed if notice.other))[-2:]

    def enter(self) -> None:
        """Come on screen, once the session has."""
        self.compared.enter()

    def settings(self) -> Fields:
        stored = _StoredRolls(self.compared.comparison.kept, self.current, self.target, self.compared.puzzle)
        return {_SETTING: plain(stored)}

    def type(self, text: str) -> None:
        """Take the text of the box, which is a roll or the name of one."""
        try:
            roll = self._read(text)
        except InputError as error:
            self.text, self.refusal, self.refused_entry = text, error, None
            self.changed.emit()
        else:
            self._show(roll, text)

    def take_words_as_name(self) -> None:
        if self.as_named:
            self.type(self.as_named)

    def build(self, edit: Callable[[str], str]) -> None:
        """Change the roll's text, as a button does. After a refusal, it starts a new roll."""
        self.type(edit("" if self.refusal else self.chosen.text))

    def nest(self, *, best: bool) -> None:
        """Take advantage, or disadvantage, of the roll on the table. Its switches become part of its text."""
        text = "" if self.refusal else self.current.text
        self.switches = Switches()
        self.type(builder.nest(text, best=best))

    def choose(self, roll: Roll) -> None:
        """Put a roll in the box. The switches stay as they are."""
        self._show(roll, roll.text)

    def choose_as_it_is(self, roll: Roll) -> None:
        """Put a roll in the box, with every switch off."""
        self.switches = Switches()
        self.choose(roll)

    def toggle_edge(self, edge: Edge) -> None:
        """Switching it on takes the place of the other edge, and of any that is written in the roll."""
        switching_on = self.switches.edge is not edge
        self.switches = dataclasses.replace(self.switches, edge=edge if switching_on else None)
        self._switch(without_edge(self.chosen) if switching_on else self.chosen)

    def toggle_critical(self) -> None:
        self._critical_thrown = False
        self.switches = dataclasses.replace(self.switches, critical=not self.switches.critical)
        self._switch(self.chosen)

    def throw(self) -> None:
        """Make a roll. It is counted and recorded now, since the table may be cleared before its dice land."""
        run, playback = self.session.run, self.session.playback
        if self.refusal:
            return
        if run.moving:
            run.pause()
        number = run.goal
        playback.clear()
        playback.step()
        run.count_to(number + 1)
        thrown: RollBreakdown = replay(self.session.experiment, run.snapshot.seed, number, playback.part)
        self._critical_thrown = self.switches.doubles(self.chosen)
        self.history.add(self.current, thrown, self.compared.series(self.current).exact)

    def throw_new(self, roll: Roll) -> None:
        self.choose(roll)
        self.throw()

    def throw_saved(self, entry: SavedSetup) -> None:
        if isinstance(entry.setup, Roll):
            self._show(entry.setup, entry.setup.text, self.saved.take_note(entry))
            self.throw()
        else:
            self.refused_entry = entry
            self.changed.emit()

    def throw_again(self, past: PastRoll) -> None:
        try:
            roll = roll_of(past, self.saved.setups)
        except InputError as error:
            self._state.notify(str(error))
        else:
            self.choose_as_it_is(roll)
            self.throw()

    def save_current(self, name: str) -> None:
        """Save the roll as it is on the table, switches included."""
        roll = self.saved.save(self.current, name)
        self.compared.compare(self.compared.comparison.renaming(roll))
        self._follow_comparison()

    def remove_refused_entry(self) -> None:
        entry, self.refused_entry = self.refused_entry, None
        if entry:
            self.saved.remove(entry)
        self.changed.emit()

    def keep(self) -> None:
        try:
            self.compared.keep()
        except InputError as error:
            self._state.notify(str(error))
        self.changed.emit()

    def remove(self, index: int) -> None:
        """Take a roll out of the comparison."""
        comparison = self.compared.comparison
        label = comparison.shown[index].label
        self._discard(comparison.without(index), f"removing “{label}”", f"Took “{label}” out of the comparison.")

    def keep_only_current(self) -> None:
        self._discard(Comparison((), self.current), "“Only this”", "Took the others out of the comparison.")

    def show_puzzle(self) -> None:
        """Compare the single d20 with the two nested rolls, in place of any rolls that were kept."""
        self.compared.show_puzzle()
        self._follow_comparison()

    def offer_puzzle(self) -> None:
        """Show the puzzle, with a way back."""
        restore, displaced = self.keepsake(), self.compared.comparison.kept not in ((), riddle())
        self.show_puzzle()
        message = "The puzzle has taken the place of your comparison." if displaced else ""
        self._state.undo.offer("showing the puzzle", restore, message)

    def set_target(self, target: int) -> None:
        self.target = target
        self.session.changed.emit()
        self.changed.emit()

    def open_run(self, snapshot: Snapshot) -> None:
        self.compared.puzzle = False
        self.compared.open_run(snapshot)
        self._follow_comparison()

    def keepsake(self) -> Callable[[], None]:
        """A function that brings back the comparison, its run, the text, the switches and the target."""
        snapshot, comparison, puzzle = self.session.snapshot, self.compared.comparison, self.compared.puzzle
        editing = (self.text, self.chosen, self.switches, self.remark, self.refusal, self.target)

        def restore() -> None:
            self.text, self.chosen, self.switches, self.remark, self.refusal, self.target = editing
            self.compared.puzzle = puzzle
            self.compared.open_run(snapshot, comparison)
            self.changed.emit()

        return restore

    def _read(self, text: str) -> Roll:
        """Notation wins over a name that looks like it."""
        try:
            return named(text)
        except InputError:
            for name, roll in reversed(self.named_rolls.items()):
                if name.casefold() == text.strip().casefold():
                    return roll
            raise

    def _show(self, roll: Roll, text: str, note: str = "") -> None:
        if self._critical_thrown:  # A critical is a one-off, unlike advantage.
            self.switches, self._critical_thrown = dataclasses.replace(self.switches, critical=False), False
        switched = self.switches.apply(roll)
        self.text, self.chosen, self.remark, self._note = text, roll, switched.remark, note
        self.refusal = self.refused_entry = None
        self.compared.show(switched.roll)
        self.changed.emit()

    def _switch(self, roll: Roll) -> None:
        if self.refusal:  # Text that is being mended is not thrown away.
            self.changed.emit()
        else:
            self._show(roll, self.text if roll == self.chosen else roll.text)

    def _follow_comparison(self) -> None:
        self.choose_as_it_is(self.current)

    def _discard(self, comparison: Comparison[Roll], name: str, message: str) -> None:
        restore, before = self.keepsake(), self.current
        self.compared.compare(comparison)
        if self.current == before:
            self.changed.emit()
        else:
            self._follow_comparison()
        self._state.undo.offer(name, restore, message)

    def _judge_late(self) -> None:
        if exact := self.compared.series(self.current).exact:
            self.history.judge_late(self.current, exact)

    def _keep_target_in_reach(self) -> None:
        """A target that is off the plot could not be dragged, so it moves to the current roll's median."""
        exact = self.compared.series(self.current).exact
        if not exact or self.session.exact.pending or is_check(self.current.parsed.node):
            return
        reach = bins_for([self.compared.series(roll) for roll in self.compared.alike], 1000)
        if reach and not reach.low <= self.target <= reach.lasts[-1]:
            self.target = exact.quantile(0.5)


def _read_stored(fields: object) -> tuple[Comparison[Roll], int, bool]:
    stored = checked(fields, _StoredRolls)
    require_range("The target", stored.target, -_FARTHEST_TARGET, _FARTHEST_TARGET)
    return Comparison(tuple(dict.fromkeys(stored.kept)), stored.current), stored.target, stored.puzzle
