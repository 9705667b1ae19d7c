"""Every change that the Turn page makes to its builds, and what there is to say about them."""

from collections.abc import Callable, Sequence

from tenzi_gui.dnd.lineup import BuildLineup
from tenzi_gui.dnd.rows import Row
from tenzi_gui.dnd.simulate.story import TurnStory
from tenzi_gui.dnd.target import Target
from tenzi_gui.dnd.turn import Turn
from tenzi_gui.files import stored_lineup
from tenzi_gui.files.library import PastRoll
from tenzi_gui.files.saved_setups import SavedSetup
from tenzi_gui.state.app_state import AppState
from tenzi_gui.state.dnd.saved_list import SavedList
from tenzi_gui.state.dnd.turn.runs import Story, TurnRuns
from tenzi_gui.state.events import Event
from tenzi_gui.state.run.stage import Trial
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count


class BuildEditor:
    """The editor of the builds. While typed rows are refused, ``refusal`` says why, and the last result stays.

    Any other change that is refused is told in a passing message.
    """

    def __init__(self, state: AppState) -> None:
        self.runs = TurnRuns(state, stored_lineup.read(state.settings))
        self.saved = SavedList(state, Turn)
        self.refusal: InputError | None = None
        self.rows_replaced: Event[[]] = Event()
        """The current rows are no longer those that were typed."""
        self.said: Event[[]] = Event()
        """The ``refusal`` or the ``message`` has changed."""
        self._state = state
        self._typed = _as_typed(self.lineup)
        self.runs.changed.connect(self._follow_lineup)
        self.runs.session.playback.rolled.connect(self._remember)

    @property
    def lineup(self) -> BuildLineup:
        return self.runs.lineup

    @property
    def rows(self) -> list[Row]:
        return list(self.lineup.current.rows)

    @property
    def message(self) -> str:
        return str(self.refusal or " ".join(self.runs.notices()))

    def type_rows(self, read: Callable[[], Sequence[Row]]) -> None:
        """Take in the rows as they are filled in. ``read`` may raise ``InputError``."""
        try:
            lineup = self.lineup.with_rows(read())
        except InputError as error:
            self.refusal = error
        else:
            self.refusal = None
            if _as_typed(lineup) != self._typed:
                self._typed = _as_typed(lineup)
                self.runs.show(lineup)
        self.said.emit()

    def add_row(self, row: Row) -> bool:
        """Returns whether it was added."""
        return not self.refusal and self._change_rows([*self.rows, row])

    def remove_row(self, index: int) -> None:
        rows = self.rows
        removed = rows.pop(index)
        self._change_rows(rows, f"removing {removed.title}", f"Removed “{removed.title}”.")

    def move_row(self, index: int, places: int) -> None:
        rows = self.rows
        if not self.refusal and 0 <= index + places < len(rows):
            rows.insert(index + places, rows.pop(index))
            self._change_rows(rows)

    def paste_rows(self, pasted: Sequence[Row], over: int | None) -> None:
        """Add rows to the build, in place of the row at ``over`` if there is one."""
        rows = self.rows
        rows[slice(len(rows), None) if over is None else slice(over, over + 1)] = pasted
        self._change_rows(rows, "pasting", f"Pasted {count(len(pasted), 'row')}.")

    def paste_build(self, rows: Sequence[Row]) -> None:
        name = rows[0].name if len(rows) == 1 else ""
        self._change(lambda: self.lineup.adding(Turn(tuple(rows), self.lineup.target, name or "Pasted")))

    def forget_typing(self) -> None:
        """Go back to the last rows that were accepted."""
        self._typed = None
        self._follow_lineup()

    def choose(self, index: int) -> None:
        self.runs.show(self.lineup.focused(index))

    def add_build(self, build: Turn) -> bool:
        """Returns whether it was added."""
        return self._change(lambda: self.lineup.adding(build))

    def add_monster(self, monster: Turn) -> None:
        """Raises ``InputError`` if it cannot be added."""
        self.runs.show(self.lineup.adding(monster))

    def remove_build(self, index: int) -> None:
        name = self.lineup.names[index]
        if len(self.lineup.kept) > 1:
            self._change(lambda: self.lineup.without(index), f"removing {name}", f"Removed “{name}”.")

    def keep_only_current(self) -> None:
        self._change(lambda: BuildLineup.named([self.lineup.current]), "removing builds", "Removed the other builds.")

    def rename(self, name: str) -> None:
        self.runs.show(self.lineup.renamed(name))

    def retarget(self, target: Target) -> None:
        """Raises ``InputError`` if any build cannot be rolled against it."""
        self.runs.show(self.lineup.facing(target))

    def use_one_target(self) -> None:
        self._change(self.lineup.with_one_target, "using one target")

    def save_current(self, name: str) -> None:
        self.rename(name)
        self._state.notify("Saved. It is now in the list under “+ Build”.")
        self.saved.save(self.lineup.current, name)

    def open_saved(self, entry: SavedSetup) -> None:
        if not isinstance(entry.setup, Turn):
            self._state.notify(f"“{entry.name}” cannot be read. {entry.problem}")
        elif self.add_build(entry.setup) and entry.note:
            self._state.notify(self.saved.take_note(entry))

    def as_text(self) -> str:
        """The current build, as lines that can be pasted."""
        return "\n".join(f"{row.name}: {row.as_line()}" if row.name else row.as_line() for row in self.rows)

    def _change_rows(self, rows: Sequence[Row], undo_name: str = "", message: str = "") -> bool:
        def change() -> BuildLineup:
            lineup, self._typed = self.lineup.with_rows(rows), None
            return lineup

        return self._change(change, undo_name, message)

    def _change(self, change: Callable[[], BuildLineup], undo_name: str = "", message: str = "") -> bool:
        """Returns whether the change was accepted."""
        try:
            lineup = change()
        except InputError as error:
            self._state.notify(str(error))
            return False
        if undo_name:
            self._state.undo.offer(undo_name, self.runs.keepsake(), message)
        self.runs.show(lineup)
        return True

    def _follow_lineup(self) -> None:
        if _as_typed(self.lineup) != self._typed:
            self._typed, self.refusal = _as_typed(self.lineup), None
            self.rows_replaced.emit()
        self.said.emit()

    def _remember(self, trial: Trial[Story]) -> None:
        if isinstance(story := trial.story, TurnStory):
            dice = "; ".join(swing.check.caption for swing in story.swings)
            self._state.library.add_roll(PastRoll(self.lineup.labels[self.runs.on_table], dice, story.total, ""))


def _as_typed(lineup: BuildLineup) -> object:
    """What tells one filling of the form from another. Rows alone would not, as their names are not compared."""
    return lineup.focus, [(row, row.name) for row in lineup.current.rows]
