"""The one target that every build faces."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy, QWidget

from tenzi_gui.dnd.fields import read_bonus
from tenzi_gui.dnd.target import DAMAGE_TYPES, MAX_AC, MAX_HP, Target
from tenzi_gui.text.errors import InputError
from tenzi_gui.ui.controls.boxes import Box, NumberBox
from tenzi_gui.ui.controls.card import Card
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import holding, row
from tenzi_gui.ui.dnd.turn.options import SummaryButton

_DEFENCES = {
    "resistant": ("Resists", "half"),
    "vulnerable": ("Vulnerable to", "double"),
    "immune": ("Immune to", "none"),
}


class _ArmourBox(NumberBox):
    """The box for the AC. Left empty, or given a question mark, it stands for one that is secret."""

    def __init__(self, accept: Callable[[int | None], object], refuse: Callable[[str], None]) -> None:
        super().__init__("AC", (0, MAX_AC), accept, refuse)
        self._accept = lambda text: accept(self.read() if text.strip(" ?") else None)
        self.setAccessibleName("The target’s AC")
        self.setPlaceholderText("?")
        self.setToolTip("Armour class. Leave it empty if the DM keeps it secret.")


class TargetBar(QFrame):
    """The boxes that describe the target. If ``retarget`` raises ``InputError``, the box that changed is marked."""

    entered = Signal()

    def __init__(self, retarget: Callable[[Target], None], notify: Callable[[str], None]) -> None:
        super().__init__()
        self._target, self._retarget, self._notify = Target(), retarget, notify
        self.ac = _ArmourBox(lambda ac: retarget(replace(self._target, ac=ac)), notify)
        self.hp = NumberBox(
            "The target’s hit points", (1, MAX_HP), lambda hp: retarget(replace(self._target, hp=hp)), notify
        )
        self.save = Box("The target’s save bonus", "+000", self._set_save, notify)
        self.save.setToolTip("The target’s saving throw bonus, such as +2 or +2-1d4")
        self.defences = SummaryButton("The target’s resistances, vulnerabilities and immunities")
        self.defences.setStyleSheet("text-align: left;")
        self.defences.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.defences.clicked.connect(self._open_defences)
        layout = row(label("Target", "heading"), gap=9)
        controls = {"AC": self.ac, "HP": self.hp, "Save bonus": self.save, "Defences": self.defences}
        self._fields = {
            control: holding(row(label(name, "quiet"), control, gap=6)) for name, control in controls.items()
        }
        for field in self._fields.values():
            layout.addWidget(field)
        layout.addStretch(1)
        self.setLayout(layout)
        for box in (self.ac, self.hp, self.save):
            box.returnPressed.connect(box.commit)
            box.returnPressed.connect(self._enter)

    def show_target(self, target: Target, *, saves: bool) -> None:
        """The save bonus is shown only if some build ``saves``."""
        self._fields[self.save].setVisible(saves)
        self._target = target
        for box, text in (
            (self.ac, "" if target.ac is None else str(target.ac)),
            (self.hp, str(target.hp)),
            (self.save, target.save),
        ):
            if not box.isModified():
                box.show_text(text)
        self.hp.setMinimumWidth(self.hp.fontMetrics().horizontalAdvance(str(target.hp)) + 22)
        self.defences.say(", ".join(target.defences) or "none")

    def _enter(self) -> None:
        if not any(box.property("invalid") for box in (self.ac, self.hp, self.save)):
            self.entered.emit()

    def _set_save(self, text: str) -> None:
        read_bonus(text, "The save bonus")
        self._retarget(replace(self._target, save=text.strip()))

    def _open_defences(self) -> None:
        card = Card(self.defences, "Defences")
        boxes: list[QWidget] = []
        for column, (title, effect) in enumerate(_DEFENCES.values(), 1):
            heading = label(f"{title.removesuffix(' to')}\n({effect})", "quiet")
            heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
            card.grid.addWidget(heading, 0, column)
        for line, damage_type in enumerate(DAMAGE_TYPES, 1):
            card.grid.addWidget(label(damage_type.capitalize()), line, 0)
            for column, (defence, (title, _)) in enumerate(_DEFENCES.items(), 1):
                box = QCheckBox()
                box.setAccessibleName(f"{title} {damage_type}")
                box.setChecked(damage_type in getattr(self._target, defence))
                box.clicked.connect(functools.partial(self._toggle, box, defence, damage_type))
                card.grid.addWidget(box, line, column, Qt.AlignmentFlag.AlignHCenter)
                boxes.append(box)
        card.pop_up(boxes[0])

    def _toggle(self, box: QCheckBox, defence: str, damage_type: str, *_: object) -> None:
        types: Any = tuple(sorted(set(getattr(self._target, defence)) ^ {damage_type}))
        try:
            self._retarget(replace(self._target, **{defence: types}))
        except InputError as error:
            box.toggle()
            self._notify(str(error))
