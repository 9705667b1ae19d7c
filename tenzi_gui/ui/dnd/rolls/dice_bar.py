"""The row of buttons that builds a roll."""

import functools
from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tenzi_gui.rolls.notation import builder
from tenzi_gui.rolls.notation.tree import Die
from tenzi_gui.rolls.roll import D20_ROLLS, named
from tenzi_gui.state.dnd.rolls.page import Rolls
from tenzi_gui.ui.controls.buttons import button
from tenzi_gui.ui.controls.layout import row

_DICE = (*map(Die, (4, 6, 8, 10, 12, 20, 100)), Die(3, fate=True))


class DiceBar(QWidget):
    """``commit`` is called before each edit, so that the edit takes in any typing."""

    def __init__(self, rolls: Rolls, commit: Callable[[], None]) -> None:
        super().__init__()
        self._rolls, self._commit = rolls, commit
        self.buttons: dict[str, QPushButton] = {}
        for die in _DICE:
            self._add(die.name, f"Add a {die.name} to the roll", functools.partial(builder.add_die, die=die))
        self._add("+1", "Add 1 to the roll", functools.partial(builder.add_bonus, step=1))
        self._add("−1", "Take 1 from the roll", functools.partial(builder.add_bonus, step=-1))
        self.nest = self.buttons["Nest ▾"] = button("Nest ▾", role="tight", name="Nest advantage and disadvantage")
        self.nest.setMenu(self._nest_menu())
        self._add("Clear", "Start a new roll", lambda _: "")
        for key in self.buttons.values():
            key.setMinimumWidth(1)
        # Each button's share of the width follows its text.
        self.setLayout(row(*((key, len(text) + 1) for text, key in self.buttons.items()), gap=3))

    def _add(self, text: str, name: str, edit: Callable[[str], str]) -> None:
        self.buttons[text] = button(text, functools.partial(self._build, edit), "tight", name=name)

    def _nest_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("Advantage of this roll", lambda: self._nest(best=True))
        menu.addAction("Disadvantage of this roll", lambda: self._nest(best=False))
        menu.addSeparator()
        for name, text in D20_ROLLS.items():
            menu.addAction(f"{name}\t{text}", functools.partial(self._choose, text))
        menu.addSeparator()
        menu.addAction("The puzzle: which is best?", self._rolls.offer_puzzle)
        return menu

    def _build(self, edit: Callable[[str], str]) -> None:
        self._commit()
        self._rolls.build(edit)

    def _nest(self, *, best: bool) -> None:
        self._commit()
        self._rolls.nest(best=best)

    def _choose(self, text: str) -> None:
        self._rolls.choose_as_it_is(named(text))
