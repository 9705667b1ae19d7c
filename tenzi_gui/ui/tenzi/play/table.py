"""Play's table: it draws a lane for each seat, and forwards keys, clicks and taps."""

import random

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QEventPoint, QKeyEvent, QMouseEvent, QPainter, QTouchEvent

from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.match_state import WINNERS_SECONDS, MatchPhase, MatchState
from tenzi_gui.state.tenzi.play.person import Move, PickDie, PickFace, Press
from tenzi_gui.text.writing import clock
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice.felt import Felt
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.play.die_buttons import DieButtons
from tenzi_gui.ui.tenzi.play.overlays import CallSheet, ClockFace
from tenzi_gui.ui.tenzi.track import Track
from tenzi_gui.ui.tenzi.trail import Trail
from tenzi_gui.ui.theme import DICE_COLOURS

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_TOUCHES = (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd)
_RULE_LINES = 1.1
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class PlayTable(Felt):
    """The table on which people play."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__(context.look, "Dice table")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.play = play
        self.coaching = False
        self.words = words.table_words(play, coaching=False)
        self.dice = DieButtons(self, lambda die: self._press_alone(PickDie(die)))
        self.trail = Trail(self)
        self.trail.hint = "Click or drag to go back"
        self.trail.picked.connect(self._look_back)
        self.clock = ClockFace(self)
        self.overlay = CallSheet(self)
        play.lined_up.connect(self._line_up)
        play.seating_changed.connect(self._recolour)
        play.changed.connect(self.refresh)
        play.won.connect(self._celebrate)
        self._line_up()
        self.refresh()

    def refresh(self) -> None:
        """Follow the state. The felt is drawn afresh only if its words have changed."""
        self.clock.show_time(clock(self.play.heat.now_ms / 1000))
        self.overlay.show_call(words.call(self.play), veiled=self.play.phase is MatchPhase.PAUSED)
        said = words.table_words(self.play, coaching=self.coaching)
        if said != self.words:
            self.words = said
            self.update()
        self.setAccessibleDescription(words.description(self.play))

    def arrange(self) -> None:
        whole, heading = self.body.adjusted(0, _RULE_LINES * self.line, 0, 0), self.heading_box
        heading.setLeft(heading.right() - self.width_of("00:00.0", 1.4, bold=True))
        self.clock.setGeometry(heading.toRect())
        self.overlay.setGeometry(whole.toRect())
        self.trail.setVisible(len(self.track.lanes) == 1)
        if len(self.track.lanes) == 1:
            height = self.trail.height_for(self.play.seating.rules_of(0), 0.28 * whole.height())
            self.trail.setGeometry(QRectF(whole.left(), whole.bottom() - height, whole.width(), height).toRect())
            whole.setBottom(whole.bottom() - height - 8)
        self.track.arrange(whole)
        self._follow_lone_person()

    def draw(self, painter: QPainter) -> None:
        said, rule = self.words, self.heading_box.translated(0, 1.5 * self.line)
        self.draw_heading(painter, said.heading, said.rank, spare=self.clock.width() + 8)
        self.write(painter, rule, said.rule)
        self.track.draw(painter, said.lanes)
        self.draw_footer(painter, said.advice or said.prompt, gold=bool(said.advice) or self.play.heat.over)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowDeactivate:
            self.play.pause()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Space:  # As a shortcut, it would repeat while it is held down.
                event.accept()
                return True
        elif isinstance(event, QTouchEvent) and event.type() in _TOUCHES:
            for point in event.points():
                if point.state() == QEventPoint.State.Pressed:
                    self._tap(point.position())
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, seating = event.key(), self.play.seating
        typed = "" if event.modifiers() & _COMMAND_KEYS else event.text().casefold()
        if key in _STEPS and seating.lone_person is not None:
            self._step(event)
        elif event.isAutoRepeat():
            return
        elif key == Qt.Key.Key_Space:
            self.play.press_main()
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Pause) and self.play.under_way:
            self.play.pause()
        elif seating.lone_person is None and (seat := seating.seat_with_key(typed)) is not None:
            self.play.press(seat)
        elif typed == "a":
            self._press_alone(Press.MATCHES)
        elif typed.isdecimal():
            self._press_alone(PickFace(int(typed) or 10))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tap(event.position())

    def _tap(self, point: QPointF) -> None:
        """During a race, a person's lane is their key. At other times, any lane goes on."""
        tapped = next((seat for seat, lane in enumerate(self.track.lanes) if lane.box.contains(point)), None)
        if tapped is not None and not self.play.under_way:
            self.play.press_main()
        elif tapped in self.play.heat.people:
            self.play.press(tapped)

    def _step(self, event: QKeyEvent) -> None:
        """The arrows move among the dice during a game, and along the trail after it."""
        if self.play.phase is MatchPhase.RACING:
            self.dice.move_focus(_STEPS[Qt.Key(event.key())])
        elif self.trail.isVisible():
            self.trail.press(event)

    def _press_alone(self, move: Move) -> None:
        if (seat := self.play.seating.lone_person) is not None:
            self.play.press(seat, move)

    def _line_up(self) -> None:
        self.cancel()
        self.dice.hide()
        seating, heat = self.play.seating, self.play.heat
        self.track = Track(self, heat, [seat.colour for seat in seating.seats], random.getrandbits(32))
        if person := self.play.lone_person:
            person.threw.connect(lambda _: self._follow_lone_person())
            person.moved.connect(self._follow_lone_person)
            person.moved.connect(lambda: self.trail.show_turns(person.rules, person.turns))
        self.trail.show_turns(seating.rules_of(0), ())
        # Several fingers need touch events. A lone person's taps stay clicks, which reach the dice.
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, seating.lone_person is None)
        self.words = words.table_words(self.play, coaching=self.coaching)
        self.arrange()

    def _recolour(self) -> None:
        for lane, seat in zip(self.track.lanes, self.play.seating.seats, strict=True):
            lane.recolour(DICE_COLOURS[seat.colour])
        self.update()

    def _follow_lone_person(self) -> None:
        seat, heat = self.play.seating.lone_person, self.play.heat
        if seat is not None and heat.people[seat].game.rolls and not (heat.over or self.track.lanes[seat].looking_back):
            self.dice.follow(self.track.lanes[seat])
        else:
            self.dice.hide()

    def _look_back(self, roll: int) -> None:
        (lane,) = self.track.lanes
        if lane.contestant.flying:
            self.trail.mark(lane.contestant.rolls)
            return
        lane.look_at(roll)
        self._follow_lone_person()
        self.update()

    def _celebrate(self) -> None:
        self.dice.hide()
        self.track.flourish = Flourish(self, *words.cheer(self.play), WINNERS_SECONDS)
