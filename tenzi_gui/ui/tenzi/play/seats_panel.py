"""Who is playing, one row each, and the kind of match."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from tenzi_gui.state.tenzi.play.evener import Evener
from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.match import MAX_FIRST_TO
from tenzi_gui.tenzi.play.lineup import LEVELS, MAX_NAME, MAX_PEOPLE, TEAM_NAMES, Format, Lineup
from tenzi_gui.tenzi.race import MAX_PLAYERS
from tenzi_gui.tenzi.rules import MAX_DICE
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import Box, NumberBox, when_entered
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import Line, as_tip, label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.tenzi.player_list import PlayerList
from tenzi_gui.ui.theme import DICE_COLOURS

_COLOUR_NAMES = ("Blue", "Orange", "Pink", "Mint", "Yellow", "Red", "Violet", "Brown")
_FORMATS = {Format.RACE: "Classic", Format.TEAMS: "Teams", Format.CLOCK: "Against the clock"}
_PLAYERS: dict[int | None, str] = {None: "Person"}
_PLAYERS.update((pace_ms, level) for level, pace_ms in LEVELS.items())
_ROOM_FOR_RECORDS = 470


class KeyBox(Box):
    """It takes the key that is pressed in it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text()
        if len(typed) == 1 and typed.isprintable() and not typed.isspace():
            self.setText(typed.upper() if len(typed.upper()) == 1 else typed)
            self.setModified(True)
            self.commit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()


class SeatRow(QWidget):
    def __init__(self, index: int, play: MatchState, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._index, self._play, self._notify = index, play, notify
        seat = f"seat {index + 1}"
        self.colour = button("", role="flat", name=f"Colour of {seat}")
        self.colour.setMenu(self._colour_menu())
        self.name = Box(f"Name in {seat}", "Name", lambda name: self._set(name=" ".join(name.split())), notify)
        self.name.setMaxLength(MAX_NAME)
        self.name.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.player = Choice(f"Who plays {seat}", _PLAYERS)
        self.player.setToolTip(as_tip("A person, or the computer at Easy, Medium or Hard"))
        self.player.picked.connect(self._set_player)
        self.key = KeyBox(f"Key of {seat}", "W", lambda key: self._set(key=key), notify)
        self.key.setToolTip(as_tip("Click here, then press the key that this person will use"))
        self.dice = NumberBox("The number of dice", (1, MAX_DICE), self._set_dice, notify)
        self.dice.setAccessibleName(f"Dice of {seat}")
        self.team = Choice(f"Team of {seat}", dict(enumerate(TEAM_NAMES)))
        self.team.picked.connect(lambda team: self._set(team=team))
        self.remove = button("×", self._remove, "flat", name=f"Remove {seat}")
        self._unit = label("dice", "quiet")
        fields = (self.key, self.player, self.team, self.dice, self._unit)
        self.setLayout(row(self.colour, (self.name, 1), *fields, self.remove, gap=4))

    def refresh(self) -> None:
        lineup, index = self._play.lineup, self._index
        seat = lineup.seats[index]
        self.colour.setIcon(_swatch(seat.colour))
        self.colour.setAccessibleDescription(_COLOUR_NAMES[seat.colour])
        self.name.setPlaceholderText(lineup.names[index])
        self.name.show_text(seat.name)
        self.player.offer(_PLAYERS)
        self.player.choose(seat.pace_ms, f"{(seat.pace_ms or 0) / 1000:g} s")
        self.key.show_text(seat.key)
        self.key.setVisible(seat.is_person and lineup.lone_person is None)
        self.dice.show_text(str(lineup.rules_of(index).dice))
        self.dice.step = lineup.rules.targets
        self.team.choose(seat.team)
        self.team.setVisible(lineup.format is Format.TEAMS)
        self._unit.setVisible(lineup.format is not Format.TEAMS)
        self.remove.setEnabled(index != lineup.lone_person)

    def _colour_menu(self) -> QMenu:
        menu = QMenu(self)
        for colour, name in enumerate(_COLOUR_NAMES):
            menu.addAction(_swatch(colour), name, functools.partial(self._set, colour=colour))
        return menu

    def _set(self, **changes: Any) -> None:
        if self._index < len(self._play.lineup.seats):  # A box also commits as its row is hidden.
            self._play.set_lineup(self._play.lineup.with_seat(self._index, **changes))

    def _set_dice(self, dice: int) -> None:
        self._set(dice=None if dice == self._play.lineup.rules.dice else dice)

    def _set_player(self, pace_ms: int | None) -> None:
        try:
            self._play.set_lineup(self._play.lineup.with_player(self._index, pace_ms))
        except InputError as error:
            self._notify(str(error))
            self.refresh()

    def _remove(self) -> None:
        self._play.replace_seats(self._play.lineup.without_seat(self._index))


class SeatsPanel(QFrame):
    entered = Signal()
    """A box was finished with Enter, so the keys can go back to the table."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setProperty("compact", True)
        self._play, self._evener = play, Evener(context, play)
        self.rows = [SeatRow(index, play, context.notify) for index in range(MAX_PLAYERS)]
        self.list = PlayerList(self.rows, _ROOM_FOR_RECORDS)
        self.add_person = button("+ Person", self._add_person, "small", name="Add a person")
        self.add_computer = button("+ Computer", self._add_computer, "small", name="Add a computer player")
        self.format = Choice("Kind of match", _FORMATS)
        self.format.picked.connect(lambda chosen: self._change(format=chosen))
        self.first_to = NumberBox(
            "The number of wins", (1, MAX_FIRST_TO), lambda wins: self._change(first_to=wins), context.notify
        )
        self.even = button("Even it up", self._evener.ask, "small", tip="Set each player’s dice for the fairest race")
        self.same = button("Same dice", self._evener.same_dice, "small", tip="Give everyone the table’s dice again")
        self._first_to_field = holding(row(label("First to", "quiet"), self.first_to, gap=5))
        self._handicaps = holding(row((Line("quiet", "Some players have their own number of dice."), 1), self.same))
        top = row((Line("heading", "Players"), 1), self.add_person, self.add_computer, gap=6)
        match = row(self.format, self._first_to_field, STRETCH, self.even, gap=6)
        self.setLayout(column(top, self.list, match, self._handicaps, gap=6, margin=9))
        when_entered(self, self.entered.emit)
        play.lineup_changed.connect(self.refresh)
        play.changed.connect(self._show_evening)
        context.look.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        lineup = self._play.lineup
        for seat_row in self.rows[: len(lineup.seats)]:
            seat_row.refresh()
        self.list.show_rows(len(lineup.seats))
        room = len(lineup.seats) < MAX_PLAYERS
        self.add_person.setEnabled(room and len(lineup.people) < MAX_PEOPLE)
        self.add_computer.setEnabled(room)
        self.format.choose(lineup.format)
        self.first_to.show_text(str(lineup.first_to))
        self._first_to_field.setVisible(lineup.is_match)
        self.even.setVisible(lineup.is_match)
        self._handicaps.setVisible(any(seat.dice for seat in lineup.seats))

    def _show_evening(self) -> None:
        self.even.setText("Working…" if self._evener.working else "Even it up")

    def _change(self, **changes: Any) -> None:
        self._play.set_lineup(replace(self._play.lineup, **changes))

    def _add_person(self) -> None:
        self._add(self._play.lineup.with_new_seat(None)).name.setFocus()

    def _add_computer(self) -> None:
        self._add(self._play.lineup.with_new_seat(LEVELS["Medium"]))

    def _add(self, lineup: Lineup) -> SeatRow:
        self._play.set_lineup(lineup)
        added = self.rows[len(lineup.seats) - 1]
        self.list.reveal(added)
        return added


def _swatch(colour: int) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(QColor(DICE_COLOURS[colour]))
    return QIcon(picture)
