"""The list of players, which Play and Race odds fill with rows of their own."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from tenzi_gui.tenzi.play.seating import MAX_NAME
from tenzi_gui.tenzi.rules import MAX_DICE, Rules
from tenzi_gui.ui.controls.boxes import Box, NumberBox
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import Line, label
from tenzi_gui.ui.controls.layout import STRETCH, Item, column, holding, row
from tenzi_gui.ui.theme import DICE_COLOURS

Typed = TypeVar("Typed")

_GAP = 3
_FEWEST_IN_VIEW = 2
_PART_OF_A_ROW = 0.4  # It shows that there are more.


class PlayerRow(QWidget):
    """One player's name and number of dice. A subclass adds its own fields, and says what an edit does."""

    def __init__(self, place: int, notify: Callable[[str], None]) -> None:
        super().__init__()
        self.place, self.who, self.notify = place, f"player {place + 1}", notify
        self.name = self.box("Name", "Name", lambda name: self.set_name(" ".join(name.split())))
        self.name.setMaxLength(MAX_NAME)
        self.name.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.dice = NumberBox("The number of dice", (1, MAX_DICE), self._while_shown(self.set_dice), notify)
        self.dice.setAccessibleName(f"Dice of {self.who}")
        self.remove = button("×", self.leave, "flat", name=f"Remove {self.who}")

    def box(self, what: str, sample: str, accept: Callable[[str], None], kind: type[Box] = Box) -> Box:
        return kind(f"{what} of {self.who}", sample, self._while_shown(accept), self.notify)

    def card_button(self, fields: Mapping[str, QWidget]) -> QPushButton:
        """A button that opens a card of these fields, each beside its name."""
        name = f"Settings of {self.who}"
        more = button("▾", lambda: card.pop_up(), "small", name=name, tip=", ".join(fields).capitalize())
        card = Card(more, name, kept=True)
        for line, (caption, field) in enumerate(fields.items()):
            card.grid.addWidget(label(caption, "quiet"), line, 0)
            card.grid.addWidget(field, line, 1)
        return more

    def show_player(self, typed_name: str, name: str, rules: Rules, *, removable: bool) -> None:
        self.name.setPlaceholderText(name)
        self.name.show_text(typed_name)
        self.dice.show_text(str(rules.dice))
        self.dice.step = 2 if rules.aim.equal_groups == 2 else 1
        self.remove.setVisible(removable)

    def refresh(self) -> None:
        raise NotImplementedError

    def set_name(self, name: str) -> None:
        raise NotImplementedError

    def set_dice(self, dice: int) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def _while_shown(self, accept: Callable[[Typed], None]) -> Callable[[Typed], None]:
        """A box also commits as its row is hidden, when there is no player left to change."""
        return lambda typed: None if self.isHidden() else accept(typed)


class PlayerList(QFrame):
    """A panel with a row for each player, which scrolls once the window has no height to spare.

    ``reserved`` is the height of the window, in pixels, that other things need.
    """

    def __init__(self, rows: Sequence[PlayerRow], reserved: int) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.setProperty("compact", True)
        self.rows = rows
        self._reserved, self._shown = reserved, 0
        self._scroller = _RowScroller(rows)

    def lay_out(self, buttons: Sequence[QWidget], *below: Item) -> None:
        top = row((Line("heading", "Players"), 1), *buttons, gap=6)
        self.setLayout(column(top, self._scroller, *below, gap=5, margin=9))

    def show_rows(self, shown: int) -> None:
        """Bring the first so many up to date, and hide the rest."""
        self._shown = shown
        for player_row in self.rows:
            if player_row.place < shown:
                player_row.refresh()
            player_row.setVisible(player_row.place < shown)
        self.fit()

    def fit(self) -> None:
        """Follow a change in the window's height."""
        height = self.rows[0].sizeHint().height() + _GAP
        in_view = max(_FEWEST_IN_VIEW, (self.window().height() - self._reserved) // height) + _PART_OF_A_ROW
        self._scroller.setFixedHeight(round(height * min(self._shown, in_view)) + _GAP)
        self._scroller.updateGeometry()

    def reveal_last(self) -> PlayerRow:
        last = self.rows[self._shown - 1]
        QTimer.singleShot(0, self, lambda: self._scroller.ensureWidgetVisible(last, 0, 0))  # Once it is laid out.
        return last


class _RowScroller(QScrollArea):
    """A column of rows that scrolls up and down, and is wide enough that none is cut off."""

    def __init__(self, rows: Sequence[QWidget]) -> None:
        super().__init__(widgetResizable=True)
        self._rows = rows
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._holder = holding(column(*rows, STRETCH, gap=_GAP), "panel")
        self.setWidget(self._holder)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Base)

    def minimumSizeHint(self) -> QSize:
        widest = max((each.minimumSizeHint().width() for each in self._rows if not each.isHidden()), default=0)
        return QSize(widest + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth(), 0)


def swatch(colour: int) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(QColor(DICE_COLOURS[colour]))
    return QIcon(picture)
