"""Who is playing, one row each, and the kind of match."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from tenzi_gui.state.tenzi.play.match_state import MatchState
from tenzi_gui.tenzi.match import MAX_FIRST_TO
from tenzi_gui.tenzi.play.keys import ROWS
from tenzi_gui.tenzi.play.seating import LEVELS, MAX_PEOPLE, TEAM_NAMES, Format, dice_step
from tenzi_gui.tenzi.race import MAX_PLAYERS
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import Box, NumberBox, when_entered
from tenzi_gui.ui.controls.buttons import Choice, button, check_box
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import as_tip, label
from tenzi_gui.ui.controls.layout import STRETCH, holding, row
from tenzi_gui.ui.tenzi.play.keyboard import Keyboard
from tenzi_gui.ui.tenzi.player_list import PlayerList, PlayerRow, swatch

_COLOUR_NAMES = ("Blue", "Orange", "Pink", "Mint", "Yellow", "Red", "Violet", "Brown")
_FORMATS = {
    Format.RACE: "Classic",
    Format.TEAMS: "Teams",
    Format.CLOCK: "Against the clock",
    Format.BEST: "Beat the best play",
    Format.DAILY: "Goal of the day",
}
# Each is a pace, which only the computer has, and whether a person is helped.
_PLAYERS: dict[tuple[int | None, bool], str] = {(None, False): "Person", (None, True): "Helped"}
_PLAYERS.update(((pace_ms, False), level) for level, pace_ms in LEVELS.items())
_ROOM_FOR_RECORDS = 470


class KeyBox(Box):
    """A box that takes the place of the key that is pressed in it."""

    keyboard: Keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        place = self.keyboard.place_of(event)
        if place and place in "".join(ROWS):
            self.setText(place)
            self.setModified(True)
            self.commit()
        else:
            event.ignore()


class SeatRow(PlayerRow):
    """A person or the computer. Their colour opens a card, with the things that seldom change."""

    def __init__(self, place: int, play: MatchState, keyboard: Keyboard, notify: Callable[[str], None]) -> None:
        super().__init__(place, notify)
        self._play, self._keyboard = play, keyboard
        self.player = Choice(f"Who plays as {self.who}", _PLAYERS)
        self.player.setToolTip(as_tip("A person; a helped person, whose matches glow; or the computer, Easy to Hard"))
        self.player.picked.connect(self._set_player)
        self.team = Choice(f"Team of {self.who}", dict(enumerate(TEAM_NAMES)))
        self.team.picked.connect(lambda team: self._set(team=team))
        self.colour = Choice(f"Colour of {self.who}", dict(enumerate(_COLOUR_NAMES)))
        self.colour.picked.connect(lambda colour: self._set(colour=colour))
        self.key = KeyBox(f"Keys of {self.who}", "W and W", lambda key: self._set(key=key), notify)
        self.key.keyboard = keyboard
        self.key.setToolTip(as_tip("Click here, then press the key that rolls. The one beside it keeps."))
        self.more = self.card_button({"Colour": self.colour, "Dice": self.dice, "Keys": self.key})
        self.setLayout(row(self.more, (self.name, 1), self.player, self.team, self.remove, gap=4))

    def refresh(self) -> None:
        seating, place = self._play.seating, self.place
        seat = seating.seats[place]
        self.show_player(seat.name, seating.names[place], seating.rules_of(place), removable=seating.people != [place])
        self.remove.setVisible(len(seating.seats) > 1)
        self.dice.setEnabled(seating.timed and dice_step(seating.rules) > 0)
        self.more.setIcon(swatch(seat.colour))
        self.colour.choose(seat.colour)
        self.player.offer(_PLAYERS)
        self.player.choose((seat.pace_ms, seat.helped), f"{(seat.pace_ms or 0) / 1000:g} s")
        self.key.show_text(" and ".join(map(self._keyboard.printed, seating.keys.get(place, ()))))
        self.key.setEnabled(seat.is_person and seating.shares_keyboard)
        self.team.choose(seat.team)
        self.team.setVisible(seating.format is Format.TEAMS)

    def set_name(self, name: str) -> None:
        self._set(name=name)

    def set_dice(self, dice: int) -> None:
        self._set(dice=None if dice == self._play.seating.rules.dice else dice)

    def leave(self) -> None:
        self._play.replace_seats(self._play.seating.without_seat(self.place))

    def _set(self, **changes: Any) -> None:
        self._play.set_seating(self._play.seating.with_seat(self.place, **changes))

    def _set_player(self, player: tuple[int | None, bool]) -> None:
        pace_ms, helped = player
        try:
            self._play.set_seating(self._play.seating.with_player(self.place, pace_ms, helped=helped))
        except InputError as error:
            self.notify(str(error))
            self.refresh()


class SeatsPanel(PlayerList):
    """The list of who is playing, over the kind of match."""

    entered = Signal()
    """A box was finished with Enter, so the keys can go back to the table."""

    def __init__(self, context: AppContext, play: MatchState, keyboard: Keyboard) -> None:
        rows = [SeatRow(place, play, keyboard, context.notify) for place in range(MAX_PLAYERS)]
        super().__init__(rows, _ROOM_FOR_RECORDS)
        self._play = play
        self.add_person = button("+ Person", lambda: self._add(None).name.setFocus(), "small", name="Add a person")
        self.add_computer = button(
            "+ Computer", lambda: self._add(LEVELS["Medium"]), "small", name="Add a computer player"
        )
        self.format = Choice("Kind of match", _FORMATS)
        self.format.picked.connect(lambda chosen: self._change(format=chosen))
        self.first_to = NumberBox(
            "The number of wins", (1, MAX_FIRST_TO), lambda wins: self._change(first_to=wins), context.notify
        )
        self.even = check_box("Even it up: the winner of each race takes a die", self._set_even)
        self.even.setToolTip(as_tip("For Tenzi, Target and Splitzi, which can be played with any number of dice"))
        self.surprise = check_box("A surprise goal each time", lambda: self._change(surprise=self.surprise.isChecked()))
        self.coach = check_box("Coach someone who plays alone or races the computer", self._set_aids)
        self.odds = check_box("Show chances and luck", self._set_aids)
        self.options = button("Options", lambda: card.pop_up(), "small")
        card = Card(self.options, "Options", kept=True)
        card.grid.setVerticalSpacing(8)
        for option in (self.even, self.surprise, self.coach, self.odds):
            card.grid.addWidget(option)
        self._first_to_field = holding(row(label("First to", "quiet"), self.first_to, gap=5))
        match = row(self.format, self._first_to_field, STRETCH, self.options, gap=6)
        self.lay_out([self.add_person, self.add_computer], match)
        when_entered(self, self.entered.emit)
        play.seating_changed.connect(self.refresh)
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
        self.even.setChecked(seating.even)
        self.even.setEnabled(seating.is_match and dice_step(seating.rules) > 0 and not seating.surprise)
        self.surprise.setChecked(seating.surprise)
        self.surprise.setEnabled(seating.format is not Format.DAILY)
        self.coach.setChecked(self._play.coaching)
        self.coach.setEnabled(seating.timed and not seating.shares_keyboard)
        self.odds.setChecked(self._play.showing_odds)

    def _set_even(self) -> None:
        """Once it is off, everyone has the table's dice again."""
        seating = replace(self._play.seating, even=self.even.isChecked())
        self._play.set_seating(seating if seating.even else seating.with_dice((None,) * len(seating.seats)))

    def _set_aids(self) -> None:
        self._play.set_aids(coaching=self.coach.isChecked(), showing_odds=self.odds.isChecked())

    def _change(self, **changes: Any) -> None:
        self._play.set_seating(replace(self._play.seating, **changes))

    def _add(self, pace_ms: int | None) -> PlayerRow:
        self._play.set_seating(self._play.seating.with_new_seat(pace_ms))
        return self.reveal_last()
