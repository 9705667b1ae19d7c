"""The green cloth, with a clock that runs only while something on it is happening."""

import functools
import heapq
import itertools
import math
import time
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QRadialGradient,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tenzi_gui.state.events import Event
from tenzi_gui.ui.controls.labels import fitted
from tenzi_gui.ui.controls.speech import Valued, Voice, joined
from tenzi_gui.ui.dice.motion import Motion, Piece, Pose
from tenzi_gui.ui.dice.pictures import draw_poses
from tenzi_gui.ui.theme import Look, smooth_painter

CHALK = QColor("#f2f6f3")
SOFT_CHALK = QColor("#c4dbcf")
GOLD = QColor("#ffd45e")
WELL = QColor(0, 14, 8, 72)

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter

_FRAME_MS = 16
_MARGIN = 14
_TITLE_SIZE = 1.35
_REACH = 1.9  # Of a bouncing die and its shadow, in radii.


class Felt(QWidget, Valued):
    """A cloth for dice, with a heading, a body and a footer. Subclasses lay out in ``arrange`` and paint in ``draw``.

    What ``draw`` paints is kept as a picture until the next ``update``, all but the dice that are moving. Each frame
    paints only those, over the picture.

    Screen readers are told of changes to ``accessibleDescription``, which a subclass may work out when asked, or
    if it has none, to its heading and footer.
    """

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self.look = look
        self.set_off: Event[[Piece, Motion]] = Event()
        """A die has been given a motion, and the times of its start and end."""
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.voice = Voice(self)
        self._description = self._heading_words = self._footer_words = self._urgent_words = ""
        self._tabbed_to = False
        self.hovered: int | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(260, 150)
        self._cloth = QPixmap()
        self._cues: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._skipped = 0.0
        self._moving_until = 0.0
        self._animated_until = 0.0
        self._still = QPixmap()
        self._stale = True
        self._moving: list[Piece] = []
        self._poses: list[tuple[Pose, Piece]] = []
        self._disturbed = QRect()  # The part of the picture that moving dice cover.
        self._measured: tuple[QSize, float] | None = None
        self._fitted = functools.lru_cache(maxsize=512)(self._fit)
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._frame)
        look.changed.connect(self._refit)

    @property
    def now(self) -> float:
        return time.monotonic() + self._skipped

    @property
    def busy(self) -> bool:
        return bool(self._cues)

    @property
    def line(self) -> float:
        """The height of a line of ordinary text."""
        if not self._measured or self._measured[0] != self.size():
            self._measured = (self.size(), QFontMetricsF(self.look.font(self._zoom)).height())
        return self._measured[1]

    @property
    def heading_box(self) -> QRectF:
        top = (0.25 if self._low else 0.45) * self.line
        return QRectF(_MARGIN + 2, top, self.width() - 2 * _MARGIN - 4, 1.8 * self.line)

    @property
    def footer_box(self) -> QRectF:
        height = (1.45 if self._low else 2.3) * self.line
        return QRectF(_MARGIN + 2, self.height() - height, self.width() - 2 * _MARGIN - 4, height - 2)

    @property
    def body(self) -> QRectF:
        """The room between the heading and the footer."""
        top = self.heading_box.bottom() + (0 if self._low else 0.25 * self.line)
        return QRectF(_MARGIN, top, self.width() - 2 * _MARGIN, self.footer_box.top() - top)

    @property
    def _low(self) -> bool:
        """Whether the footer has only one line, to leave room for the dice."""
        return self.height() < 20 * self.line

    @property
    def _zoom(self) -> float:
        """Words grow with a large table. On a low one, large type gives way to the dice."""
        grown = min(1.35, max(1.0, min(self.width() / 680, self.height() / 560)))
        return min(grown, max(1 / self.look.scale, self.height() / 380))

    def arrange(self) -> None:
        """Lay things out for its present size."""

    def targets(self) -> Sequence[QRectF]:
        """The boxes that can be clicked. The one under the mouse is ``hovered``."""
        return ()

    def click_target(self, index: int) -> None:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def setAccessibleDescription(self, description: str) -> None:
        """Kept from Qt, which would send every change to screen readers, at any speed."""
        self._description = description
        self._speak()

    def accessibleDescription(self) -> str:
        return self._description

    def spoken_value(self) -> str:
        return joined(self.accessibleDescription() or self._heading_words, self._footer_words)

    def _speak(self) -> None:
        description = self.accessibleDescription()
        self.voice.say(joined(description, self._urgent_words) if description else self.spoken_value())

    def after(self, seconds: float, cue: Callable[[], None]) -> None:
        heapq.heappush(self._cues, (self.now + seconds, next(self._order), cue))
        self._wake()

    def update(self) -> None:  # type: ignore[override]
        """Draw everything afresh."""
        self._stale = True
        super().update()

    def animate(self, seconds: float) -> None:
        """Draw everything afresh now, and on every frame for this long."""
        if not self.look.reduced_motion:
            self._animated_until = max(self._animated_until, self.now + seconds)
        self._wake()

    def set_moving(self, die: Piece, motion: Motion, seconds: float, delay: float = 0) -> None:
        """Have a die reach its spot by a motion. With a negative ``delay``, that is already under way."""
        die.motion = None if self.look.reduced_motion or seconds <= 0 else motion
        die.start = self.now + delay
        die.end = die.start + seconds
        self.set_off.emit(die, motion)
        if die.motion:
            self._moving_until = max(self._moving_until, die.end)
        self._wake()

    def hurry(self) -> None:
        """Skip to the end of whatever is happening."""
        while self._cues:
            self._skipped += max(0.0, self._cues[0][0] - self.now)
            if self._fire():
                break

    def cancel(self) -> None:
        self._cues.clear()
        self.update()

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        align: Qt.AlignmentFlag = LEFT,
        size: float = 1.0,
        colour: QColor = SOFT_CHALK,
        *,
        bold: bool = False,
        lines: int = 1,
    ) -> None:
        """Draw text, made smaller or cut short if it would not fit its box."""
        if not text or box.width() <= 0:
            return
        room = box.width() * (1 if lines == 1 else lines - 0.3)
        font, text, _ = self._fitted(text, size, bold, room)
        painter.setFont(font)
        painter.setPen(colour)
        flow = Qt.TextFlag.TextWordWrap if lines > 1 else Qt.TextFlag.TextSingleLine
        painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | flow | Qt.TextFlag.TextDontClip, text)

    def draw_heading(
        self, painter: QPainter, title: str, status: str = "", *, result: QColor | None = None, spare: float = 0
    ) -> None:
        """Draw a title, and at the right how things stand. A status that is a ``result`` is large, in that colour.

        ``spare`` is a width to leave clear at the far right.
        """
        self._heading_words = joined(title, status)
        box, size, bold = self.heading_box.adjusted(0, 0, -spare, 0), _TITLE_SIZE if result else 1.0, bool(result)
        wanted = self.width_of(status, size, bold=bold) + 12 if status else 0
        used = min(self.width_of(title, _TITLE_SIZE, bold=True), box.width() - min(wanted, 0.45 * box.width()))
        self.write(painter, box.adjusted(0, 0, used - box.width(), 0), title, LEFT, _TITLE_SIZE, CHALK, bold=True)
        self.write(painter, box.adjusted(used + 12, 0, 0, 0), status, RIGHT, size, result or SOFT_CHALK, bold=bold)

    def draw_footer(self, painter: QPainter, text: str, tag: str = "", *, gold: bool = False) -> None:
        """Say what is happening or what to press, in ``gold`` if it must be noticed. A short ``tag`` goes beside it."""
        self._footer_words, self._urgent_words = text, text if gold else ""
        box = self.footer_box
        words = box.adjusted(0, 0, -self.width_of(tag, 0.9) - 10 if tag else 0, 0)
        size = 1.15 if gold and self.width_of(text, 1.15) < words.width() else 0.95
        self.write(painter, words, text, LEFT, size, GOLD if gold else SOFT_CHALK, lines=1 if self._low else 2)
        self.write(painter, box, tag, RIGHT, 0.9, GOLD)

    def width_of(self, text: str, size: float = 1.0, *, bold: bool = False) -> float:
        return self._fitted(text, size, bold, math.inf)[2]

    def draw_dice(self, painter: QPainter, dice: Iterable[Piece]) -> None:
        """Draw the dice that are at rest. Those that are moving are drawn last, over everything else."""
        now, resting = self.now, []
        for die in dice:
            if die.motion and now < die.end:
                self._moving.append(die)
            else:
                resting.append((die.pose(now), die))
        draw_poses(painter, resting)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._cloth.size() != self.size() * self.devicePixelRatioF():
            self._cloth, self._stale = self._woven(), True
        if self._stale:
            self._draw_still()
            self._pose_dice()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            draw_poses(painter, self._poses)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._target_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._target_at(event.position())
        if index is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        else:
            self.click_target(index)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._cloth = self._still = QPixmap()  # Megabytes each, and most tables are out of sight.

    def _target_at(self, point: QPointF) -> int | None:
        return next((index for index, box in enumerate(self.targets()) if box.contains(point)), None)

    def _hover(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _refit(self) -> None:
        self._cloth, self._measured = QPixmap(), None
        self._fitted.cache_clear()
        self.arrange()
        self.update()

    def _fit(self, text: str, size: float, bold: bool, room: float) -> tuple[QFont, str, float]:
        """The font and the text that fit in this room, and the width that they take."""
        font, text = fitted(self.look.font(size * self._zoom, bold=bold), text, room)
        return font, text, QFontMetricsF(font).horizontalAdvance(text) + 2

    def _wake(self) -> None:
        self.update()
        if not self._frames.isActive():
            self._frames.start()

    def _draw_still(self) -> None:
        self._still, self._moving, self._stale = self._cloth.copy(), [], False
        with smooth_painter(self._still) as painter:
            if self._tabbed_to and self.hasFocus():
                painter.setPen(QPen(GOLD, 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 10, 10)
            self.draw(painter)
        self._speak()

    def _pose_dice(self) -> None:
        """Work out where the moving dice are now, from the lowest to the highest."""
        now = self.now
        self._poses = sorted(((die.pose(now), die) for die in self._moving), key=lambda pair: pair[0].lift)
        self._disturbed = QRect()
        if self._poses:
            across, down, radii = zip(*(pose.spot for pose, _ in self._poses), strict=True)
            reach = _REACH * max(radii) + 2
            box = QRectF(min(across), min(down), max(across) - min(across), max(down) - min(down))
            self._disturbed = box.adjusted(-reach, -reach, reach, reach).toAlignedRect()

    def _woven(self) -> QPixmap:
        cloth = QPixmap(self.size() * self.devicePixelRatioF())
        cloth.setDevicePixelRatio(self.devicePixelRatioF())
        cloth.fill(QColor(self.look.theme.window))
        with smooth_painter(cloth) as painter:
            draw_cloth(painter, QRectF(self.rect()))
        return cloth

    def _fire(self) -> bool:
        """Run the first cue. Returns whether it was the last one then waiting."""
        cue = heapq.heappop(self._cues)[2]
        last = not self._cues
        cue()
        self.update()
        return last

    def _frame(self) -> None:
        now = self.now
        while self._cues and self._cues[0][0] <= now:
            self._fire()
        if self._animated_until:
            self.update()
            if now >= self._animated_until:
                self._animated_until = 0.0
        if self._moving_until and not self._stale:
            vacated = self._disturbed
            self._pose_dice()
            super().update(vacated | self._disturbed)
        if now >= self._moving_until:
            self._moving_until = 0.0
        if not (self._cues or self._moving_until or self._animated_until):
            self._frames.stop()
            self.update()


def rounded(painter: QPainter, box: QRectF, fill: QColor | QRadialGradient, radius: float = 10) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def draw_cloth(painter: QPainter, box: QRectF, radius: float = 10) -> None:
    """Green felt, lit from above its middle."""
    light = QRadialGradient(box.center(), 0.72 * max(box.width(), box.height()))
    light.setColorAt(0, QColor("#20724f"))
    light.setColorAt(1, QColor("#11402e"))
    rounded(painter, box, light, radius)


def draw_meter(painter: QPainter, box: QRectF, share: float, colour: QColor, track: QColor = WELL) -> None:
    """A bar that is filled from the left, to a share of its length."""
    radius = min(4, box.height() / 2)
    rounded(painter, box, track, radius)
    if share > 0:
        rounded(painter, box.adjusted(0, 0, (min(1, share) - 1) * box.width(), 0), colour, radius)
