"""Play's table: it draws a lane for each seat, and forwards keys, clicks and taps."""

import math
import random

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QEventPoint, QKeyEvent, QMouseEvent, QPainter, QTouchEvent

from tenzi_gui.state.tenzi.play import words
from tenzi_gui.state.tenzi.play.match_state import WINNERS_SECONDS, MatchPhase, MatchState
from tenzi_gui.state.tenzi.play.pads import Pad, pads
from tenzi_gui.state.tenzi.play.person import Move, PickDie, PickFace, Press
from tenzi_gui.text.writing import clock
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.dice.felt import Felt
from tenzi_gui.ui.dice.motion import Piece
from tenzi_gui.ui.sound.cues import Sound
from tenzi_gui.ui.sound.throws import hear_throws
from tenzi_gui.ui.tenzi.flourish import Flourish
from tenzi_gui.ui.tenzi.play.die_buttons import DieButtons
from tenzi_gui.ui.tenzi.play.keyboard import Keyboard
from tenzi_gui.ui.tenzi.play.overlays import CallSheet, ClockFace
from tenzi_gui.ui.tenzi.play.pad_strip import draw_glow, draw_pads, pad_boxes, picture
from tenzi_gui.ui.tenzi.track import Track
from tenzi_gui.ui.tenzi.trail import Trail
from tenzi_gui.ui.theme import DICE_COLOURS

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_TOUCHES = (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd)
_RULE_LINES = 1.1
_PAD_LINES = 4.2
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class PlayTable(Felt):
    """The table on which people play."""

    def __init__(self, context: AppContext, play: MatchState) -> None:
        super().__init__(context.look, "Dice table")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.play = play
        self.keyboard = Keyboard()
        self.words = words.table_words(play)
        self.pads: list[list[Pad]] = []
        self.strips: list[QRectF] = []
        """Where each lane's pads are."""
        self._speaker = context.speaker
        self.dice = DieButtons(self, lambda die: self._press_in_turn(PickDie(die)))
        self.trail = Trail(self)
        self.trail.hint = "Click or drag to go back"
        self.trail.picked.connect(self._look_back)
        self.clock = ClockFace(self)
        self.overlay = CallSheet(self)
        play.lined_up.connect(self._line_up)
        play.seating_changed.connect(self._recolour)
        play.changed.connect(self.refresh)
        play.won.connect(self._celebrate)
        play.counted.connect(lambda count: context.speaker.play(Sound.COUNT if count else Sound.GO))
        hear_throws(context, self, self._is_a_persons)
        self._line_up()

    def refresh(self) -> None:
        """Follow the state. The felt is drawn afresh only if its words have changed."""
        play = self.play
        self.clock.show_time(clock(play.heat.now_ms / 1000) if play.dealt.timed else "")
        self.overlay.show_call(words.call(play), veiled=play.phase is MatchPhase.PAUSED)
        shown = words.table_words(play), [pads(play, seat) for seat in range(len(play.dealt.seats))]
        if shown != (self.words, self.pads):
            self.words, self.pads = shown
            self.update()
        self.setAccessibleDescription(words.description(self.play))

    def arrange(self) -> None:
        whole, heading = self.body.adjusted(0, _RULE_LINES * self.line, 0, 0), self.heading_box
        heading.setLeft(heading.right() - self.width_of("00:00.0", 1.4, bold=True))
        self.clock.setGeometry(heading.toRect())
        self.overlay.setGeometry(whole.toRect())
        self.trail.setVisible(len(self.track.lanes) == 1)
        if len(self.track.lanes) == 1:
            height = self.trail.height_for(self.play.dealt.rules_of(0), 0.28 * whole.height())
            self.trail.setGeometry(QRectF(whole.left(), whole.bottom() - height, whole.width(), height).toRect())
            whole.setBottom(whole.bottom() - height - 8)
        self.track.arrange(whole)
        self.strips = []
        for lane in self.track.lanes:
            box, width = lane.box, min(_PAD_LINES * self.line, 0.18 * lane.box.width())
            self.strips.append(QRectF(box.left(), box.top(), width, box.height()))
            lane.arrange_headed(box.adjusted(width + 5, 0, 0, 0))
        self._follow_turn()

    def draw(self, painter: QPainter) -> None:
        said, rule = self.words, self.heading_box.translated(0, 1.5 * self.line)
        rank, time_allowed = said.rank
        badge = QRectF(self.clock.x() - 2.6 * self.line, 2, 2.4 * self.line, 2.4 * self.line)
        spare = self.clock.width() + (badge.width() if rank else 0) + 8 if self.clock.text else 0
        self.draw_heading(painter, said.heading, time_allowed, spare=spare)
        if rank:
            picture(rank.lower()).paint(painter, badge.toRect())
        self.write(painter, rule, said.rule)
        for seat, person in self.play.heat.people.items():
            lane = self.track.lanes[seat]
            draw_glow(painter, (lane.dice[die].spot for die in person.glowing if not lane.looking_back))
        self.track.draw(painter, said.lanes)
        for lane, strip, lane_pads in zip(self.track.lanes, self.strips, self.pads, strict=False):
            draw_pads(self, painter, strip, lane_pads, lane.colour, self.keyboard.printed)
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
        key, play = event.key(), self.play
        place = "" if event.modifiers() & _COMMAND_KEYS else self.keyboard.place_of(event)
        owners = [seat for seat, keys in play.dealt.keys.items() if place in keys]
        if key in _STEPS and play.in_turn:
            self._step(event)
        elif event.isAutoRepeat():
            return
        elif key == Qt.Key.Key_Space:
            self.play.press_main()
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Pause) and self.play.under_way:
            self.play.pause()
        elif owners:
            play.press(owners[0], Press.ROLL if place == play.dealt.keys[owners[0]][0] else Press.KEEP)
            self.update()  # The key may have told what is printed on it.
        elif place.isdecimal():
            self._press_in_turn(PickFace(int(place) or 10))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tap(event.position())

    def _tap(self, point: QPointF) -> None:
        """Between races, any lane goes on."""
        for seat, (lane, strip) in enumerate(zip(self.track.lanes, self.strips, strict=True)):
            if not (lane.box | strip).contains(point):
                continue
            if not self.play.under_way:
                self.play.press_main()
            elif self.play.heat.in_turn in (None, seat) and (move := self._move_at(seat, point)):
                self.play.press(seat, move)
            return

    def _move_at(self, seat: int, point: QPointF) -> Move | None:
        """A pad is its key, and a loose die keeps its number. The whole of a helped person's lane is their key."""
        person, lane = self.play.heat.people.get(seat), self.track.lanes[seat]
        if not person or person.helped:
            return Press.ROLL if person else None
        for pad, box in zip(self.pads[seat], pad_boxes(self.strips[seat], self.pads[seat]), strict=True):
            if box.contains(point):
                return pad.press
        for die in person.game.loose if person.rolls and not person.flying else ():
            x, y, radius = lane.dice[die].spot
            if math.dist((x, y), (point.x(), point.y())) <= radius:
                return PickFace(person.game.faces[die])
        return None

    def _is_a_persons(self, die: Piece) -> bool:
        return any(die in self.track.lanes[seat].dice for seat in self.play.heat.people)

    def _step(self, event: QKeyEvent) -> None:
        """The arrows move among the dice during a game, and along the trail after it."""
        if self.play.phase is MatchPhase.RACING:
            self.dice.move_focus(_STEPS[Qt.Key(event.key())])
        elif self.trail.isVisible():
            self.trail.press(event)

    def _press_in_turn(self, move: Move) -> None:
        if (seat := self.play.heat.in_turn) is not None:
            self.play.press(seat, move)

    def _line_up(self) -> None:
        self.cancel()
        self.dice.hide()
        seating, heat = self.play.dealt, self.play.heat
        self.track = Track(self, heat, [seat.colour for seat in seating.seats], random.getrandbits(32))
        for person in heat.people.values():
            person.threw.connect(lambda _: self._follow_turn())
            person.moved.connect(self._follow_turn)
            person.chose.connect(lambda kept: self._speaker.play(Sound.KEEP if kept else Sound.MISS))
        first = heat.contestants[0]
        first.moved.connect(lambda: self.trail.show_turns(first.rules, first.turns))
        self.trail.show_turns(seating.rules_of(0), ())
        # Several fingers need touch events. A lone person's taps stay clicks, which reach the dice.
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, seating.shares_keyboard)
        self.arrange()
        self.refresh()

    def _recolour(self) -> None:
        for lane, seat in zip(self.track.lanes, self.play.dealt.seats, strict=True):
            lane.recolour(DICE_COLOURS[seat.colour])
        self.update()

    def _follow_turn(self) -> None:
        seat, heat = self.play.heat.in_turn, self.play.heat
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
        self._follow_turn()
        self.update()

    def _celebrate(self) -> None:
        self.dice.hide()
        heat = self.play.heat
        self._speaker.play(Sound.WIN if heat.winners else Sound.MISS)
        if heat.winners and (self.play.dealt.timed or len(heat.people) == 1):
            self.track.flourish = Flourish(self, *words.cheer(self.play), WINNERS_SECONDS)
