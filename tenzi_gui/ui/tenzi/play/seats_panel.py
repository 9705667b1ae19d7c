"""Who is playing, one row each, and the kind of match."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from tenzi_gui.state.tenzi.play.evener import Evener
from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.match import MAX_FIRST_TO
from tenzi_gui.tenzi.play.seating import LEVELS, MAX_PEOPLE, TEAM_NAMES, Format
from tenzi_gui.tenzi.race import MAX_PLAYERS
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import Box, NumberBox, when_entered
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import Line, as_tip, label
from tenzi_gui.ui.controls.layout import STRETCH, holding, row
from tenzi_gui.ui.tenzi.player_list import PlayerList, PlayerRow, swatch

_COLOUR_NAMES = ("Blue", "Orange", "Pink", "Mint", "Yellow", "Red", "Violet", "Brown")
_FORMATS = {Format.RACE: "Classic", Format.TEAMS: "Teams", Format.CLOCK: "Against the clock"}
_PLAYERS: dict[int | None, str] = {None: "Person"}
_PLAYERS.update((pace_ms, level) for level, pace_ms in LEVELS.items())
_ROOM_FOR_RECORDS = 470


class KeyBox(Box):
    """A box that takes the key that is pressed in it."""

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


class SeatRow(PlayerRow):
    """A person or the computer, with their colour, key and team."""

    def __init__(self, place: int, play: MatchState, notify: Callable[[str], None]) -> None:
        super().__init__(place, notify)
        self._play = play
        self.colour = button("", role="flat", name=f"Colour of {self.who}")
        self.colour.setMenu(self._colour_menu())
        self.player = Choice(f"Who plays as {self.who}", _PLAYERS)
        self.player.setToolTip(as_tip("A person, or the computer at Easy, Medium or Hard"))
        self.player.picked.connect(self._set_player)
        self.key = self.box("Key", "W", lambda key: self._set(key=key), KeyBox)
        self.key.setToolTip(as_tip("Click here, then press the key that this person will use"))
        self.team = Choice(f"Team of {self.who}", dict(enumerate(TEAM_NAMES)))
        self.team.picked.connect(lambda team: self._set(team=team))
        self.lay_out(self.colour, self.key, self.player, self.team)

    def refresh(self) -> None:
        seating, place = self._play.seating, self.place
        seat = seating.seats[place]
        self.show_player(
            seat.name, seating.names[place], seating.rules_of(place), removable=place != seating.lone_person
        )
        self.colour.setIcon(swatch(seat.colour))
        self.colour.setAccessibleDescription(_COLOUR_NAMES[seat.colour])
        self.player.offer(_PLAYERS)
        self.player.choose(seat.pace_ms, f"{(seat.pace_ms or 0) / 1000:g} s")
        self.key.show_text(seat.key)
        self.key.setVisible(seat.is_person and seating.lone_person is None)
        self.team.choose(seat.team)
        self.team.setVisible(seating.format is Format.TEAMS)
        self.unit.setVisible(seating.format is not Format.TEAMS)

    def set_name(self, name: str) -> None:
        self._set(name=name)

    def set_dice(self, dice: int) -> None:
        self._set(dice=None if dice == self._play.seating.rules.dice else dice)

    def leave(self) -> None:
        self._play.replace_seats(self._play.seating.without_seat(self.place))

    def _colour_menu(self) -> QMenu:
        menu = QMenu(self)
        for colour, name in enumerate(_COLOUR_NAMES):
            menu.addAction(swatch(colour), name, functools.partial(self._set, colour=colour))
        return menu

    def _set(self, **changes: Any) -> None:
        self._play.set_seating(self._play.seating.with_seat(self.place, **changes))

    def _set_player(self, pace_ms: int | None) -> None:
        try:
            self._play.set_seating(self._play.seating.with_player(self.place, pace_ms))
        except InputError as error:
            self.notify(str(error))
            self.refresh()


class SeatsPanel(PlayerList):
    """The list of who is playing, over the kind of match."""

    entered = Signal()
    """A box was finished with Enter, so the keys can go back to the table."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__([SeatRow(place, play, context.notify) for place in range(MAX_PLAYERS)], _ROOM_FOR_RECORDS)
        self._play, self._evener = play, Evener(context, play)
        self.add_person = button("+ Person", lambda: self._add(None).name.setFocus(), "small", name="Add a person")
        self.add_computer = button(
            "+ Computer", lambda: self._add(LEVELS["Medium"]), "small", name="Add a computer player"
        )
        self.format = Choice("Kind of match", _FORMATS)
        self.format.picked.connect(lambda chosen: self._change(format=chosen))
        self.first_to = NumberBox(
            "The number of wins", (1, MAX_FIRST_TO), lambda wins: self._change(first_to=wins), context.notify
        )
        self.even = button("Even it up", self._evener.ask, "small", tip="Set each player’s dice for the fairest race")
        self.same = button("Same dice", self._evener.same_dice, "small", tip="Give everyone the table’s dice again")
        self._first_to_field = holding(row(label("First to", "quiet"), self.first_to, gap=5))
        self._handicaps = holding(row((Line("quiet", "Some players have their own number of dice."), 1), self.same))
        match = row(self.format, self._first_to_field, STRETCH, self.even, gap=6)
        self.lay_out([self.add_person, self.add_computer], match, self._handicaps)
        when_entered(self, self.entered.emit)
        play.seating_changed.connect(self.refresh)
        play.changed.connect(self._show_evening)
        context.look.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        seating = self._play.seating
        self.show_rows(len(seating.seats))
        room = len(seating.seats) < MAX_PLAYERS
        self.add_person.setEnabled(room and len(seating.people) < MAX_PEOPLE)
        self.add_computer.setEnabled(room)
        self.format.choose(seating.format)
        self.first_to.show_text(str(seating.first_to))
        self._first_to_field.setVisible(seating.is_match)
        self.even.setVisible(seating.is_match)
        self._handicaps.setVisible(any(seat.dice for seat in seating.seats))

    def _show_evening(self) -> None:
        self.even.setText("Working…" if self._evener.working else "Even it up")

    def _change(self, **changes: Any) -> None:
        self._play.set_seating(replace(self._play.seating, **changes))

    def _add(self, pace_ms: int | None) -> PlayerRow:
        self._play.set_seating(self._play.seating.with_new_seat(pace_ms))
        return self.reveal_last()
