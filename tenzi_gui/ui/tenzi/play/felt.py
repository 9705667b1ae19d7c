"""Play's table: it draws a lane for each seat, and forwards keys, clicks and taps."""

import functools

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QEventPoint, QKeyEvent, QMouseEvent, QPainter, QTouchEvent

from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.contestants import Move, PickDie, PickFace, Press
from tenzi_gui.state.tenzi.play.match_state import WINNERS_SECONDS, MatchState, Phase
from tenzi_gui.tenzi.replay import PlayedRoll
from tenzi_gui.text.writing import clock
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice.felt import CENTRE, CHALK, GOLD, LEFT, RIGHT, WELL, Felt, rounded
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.lane_boxes import lane_boxes
from tenzi_gui.ui.tenzi.play.die_buttons import DieButtons
from tenzi_gui.ui.tenzi.play.overlays import ClockFace, Overlay
from tenzi_gui.ui.tenzi.play.seat_lane import SeatLane
from tenzi_gui.ui.tenzi.trail import Trail

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_TOUCHES = (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_MARGIN = 12


class PlayFelt(Felt):
    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__(context.look, "Dice table")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.play = play
        self.coaching = False
        self.lanes: list[SeatLane] = []
        self.flourish: Flourish | None = None
        self.words = words.table_words(play, coaching=False)
        self.dice = DieButtons(self, lambda die: self._press_alone(PickDie(die)))
        self.trail = Trail(self)
        self.trail.hint = "Click or drag to go back"
        self.trail.picked.connect(self._look_back)
        self.clock = ClockFace(self)
        self.overlay = Overlay(self, play)
        play.lined_up.connect(self._line_up)
        play.lineup_changed.connect(self._recolour)
        play.changed.connect(self.refresh)
        play.won.connect(self._celebrate)
        self._line_up()
        self.refresh()

    def refresh(self) -> None:
        """Follow the state. The felt is drawn afresh only if its words have changed."""
        self.clock.show_time(clock(self.play.heat.now_ms / 1000))
        self.overlay.refresh()
        said = words.table_words(self.play, coaching=self.coaching)
        if said != self.words:
            self.words = said
            self.update()
        self.setAccessibleDescription(words.description(self.play))

    def arrange(self) -> None:
        line = self.line
        whole = QRectF(self.rect()).adjusted(_MARGIN, 3.9 * line, -_MARGIN, 0)
        whole.setBottom(self._footer.top() - 8)
        self.overlay.setGeometry(whole.toRect())
        width = self.width_of("00:00.0", 1.4, bold=True)
        self.clock.setGeometry(QRectF(self.width() - 20 - width, 0.5 * line, width, 1.9 * line).toRect())
        self.trail.setVisible(len(self.lanes) == 1)
        if len(self.lanes) == 1:
            height = self.trail.height_for(self.play.lineup.rules_of(0), 0.28 * whole.height())
            self.trail.setGeometry(QRectF(whole.left(), whole.bottom() - height, whole.width(), height).toRect())
            whole.setBottom(whole.bottom() - height - 8)
        for lane, box in zip(self.lanes, lane_boxes(whole, len(self.lanes)), strict=True):
            lane.arrange(box)
        self._follow_lone_person()

    def draw(self, painter: QPainter) -> None:
        line, said = self.line, self.words
        title = QRectF(20, 0.5 * line, self.clock.x() - 24, 1.9 * line)
        self.write(painter, title, said.heading, LEFT, 1.4, CHALK, bold=True)
        rule = QRectF(20, title.bottom(), self.width() - 40, 1.2 * line)
        self.write(painter, rule, said.rank, RIGHT, 1.0, GOLD, bold=True)
        rank_width = self.width_of(said.rank, bold=True) + 10 if said.rank else 0
        self.write(painter, rule.adjusted(0, 0, -rank_width, 0), said.rule)
        for lane, lane_words in zip(self.lanes, said.lanes, strict=True):
            lane.draw(painter, lane_words)
        rounded(painter, self._footer, WELL)
        text, colour = (said.advice, GOLD) if said.advice else (said.prompt, CHALK)
        self.write(painter, self._footer.adjusted(12, 0, -12, 0), text, CENTRE, 1.1, colour, lines=2)
        winner = self._winning_lane
        if self.flourish and winner and not winner.looking_back and not self.overlay.showing_scores:
            self.flourish.draw(painter, winner.lane.area)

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
        key, lineup = event.key(), self.play.lineup
        typed = "" if event.modifiers() & _COMMAND_KEYS else event.text().casefold()
        if key in _STEPS and lineup.lone_person is not None:
            self._step(event)
        elif event.isAutoRepeat():
            return
        elif key == Qt.Key.Key_Space:
            self.play.press_main()
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Pause) and self.play.under_way:
            self.play.pause()
        elif lineup.lone_person is None and (seat := lineup.seat_with_key(typed)) is not None:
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

    @property
    def _footer(self) -> QRectF:
        height = 2.6 * self.line
        return QRectF(_MARGIN, self.height() - _MARGIN - height, self.width() - 2 * _MARGIN, height)

    @property
    def _winning_lane(self) -> SeatLane | None:
        """That of whoever finished the winning side's race."""
        if not (winners := self.play.heat.winners):
            return None
        return max(
            (self.lanes[seat] for seat in self.play.lineup.sides[winners[0]]),
            key=lambda lane: lane.contestant.landed_ms,
        )

    def _tap(self, point: QPointF) -> None:
        """During a race, a person's lane is their key. At other times, any lane goes on."""
        tapped = next((seat for seat, lane in enumerate(self.lanes) if lane.box.contains(point)), None)
        if tapped is not None and not self.play.under_way:
            self.play.press_main()
        elif tapped in self.play.heat.people:
            self.play.press(tapped)

    def _step(self, event: QKeyEvent) -> None:
        """The arrows move among the dice during a game, and along the trail after it."""
        if self.play.phase is Phase.RACING:
            self.dice.move_focus(_STEPS[Qt.Key(event.key())])
        elif self.trail.isVisible():
            self.trail.press(event)

    def _press_alone(self, move: Move) -> None:
        if (seat := self.play.lineup.lone_person) is not None:
            self.play.press(seat, move)

    def _line_up(self) -> None:
        self.cancel()
        self.dice.hide()
        self.flourish, self.lanes = None, []
        lineup = self.play.lineup
        for seat, contestant in enumerate(self.play.heat.contestants):
            self.lanes.append(SeatLane(self, contestant, lineup.seats[seat].colour))
            contestant.threw.connect(functools.partial(self._throw, seat))
            contestant.moved.connect(functools.partial(self._set_aside, seat))
        self.trail.show_turns(lineup.rules_of(0), ())
        # Several fingers need touch events. A lone person's taps stay clicks, which reach the dice.
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, lineup.lone_person is None)
        self.words = words.table_words(self.play, coaching=self.coaching)
        self.arrange()

    def _recolour(self) -> None:
        for index, seat in enumerate(self.play.lineup.seats):
            before = self.lanes[index]
            if before.colour != seat.colour:
                lane = self.lanes[index] = SeatLane(self, before.contestant, seat.colour)
                lane.arrange(before.box)
                lane.catch_up()
                self.update()
        self._follow_lone_person()

    def _throw(self, seat: int, turn: PlayedRoll, seconds: float) -> None:
        self.lanes[seat].throw(turn, seconds)
        if seat == self.play.lineup.lone_person:
            self._follow_lone_person()

    def _set_aside(self, seat: int) -> None:
        lane = self.lanes[seat]
        lane.set_aside()
        if len(self.lanes) == 1:
            self.trail.show_turns(lane.lane.rules, lane.contestant.turns)
        if seat == self.play.lineup.lone_person:
            self._follow_lone_person()

    def _follow_lone_person(self) -> None:
        seat = self.play.lineup.lone_person
        if (
            seat is None
            or self.lanes[seat].looking_back
            or self.play.heat.over
            or not self.play.heat.people[seat].game.rolls
        ):
            self.dice.hide()
        else:
            self.dice.follow(self.lanes[seat].lane)

    def _look_back(self, roll: int) -> None:
        lane = self.lanes[0]
        if lane.contestant.rolling:
            self.trail.mark(lane.contestant.rolls)
            return
        lane.show_roll(roll)
        self._follow_lone_person()
        self.update()

    def _celebrate(self) -> None:
        self.dice.hide()
        self.flourish = Flourish(self, *words.cheer(self.play), WINNERS_SECONDS)
