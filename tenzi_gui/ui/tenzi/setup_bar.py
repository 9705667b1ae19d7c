"""The game, dice, sides, strategy and target face, which Watch, Play and Race odds share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tenzi_gui.state.tenzi.chosen_rules import ChosenRules
from tenzi_gui.tenzi.rules import MAX_DICE, PRESETS, STRATEGY_NAMES, Rules, Strategy, preset_name
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.boxes import NumberBox
from tenzi_gui.ui.controls.buttons import Choice
from tenzi_gui.ui.controls.labels import label
from tenzi_gui.ui.controls.layout import STRETCH, holding, row
from tenzi_gui.ui.dice.solids import REAL_DICE

OFFERED_STRATEGIES = {
    Strategy.STICK: STRATEGY_NAMES[Strategy.STICK],
    Strategy.SWITCH: STRATEGY_NAMES[Strategy.SWITCH],
    Strategy.FIXED: "Fixed face",
}
"""Those that suit any dice and sides."""


class SetupBar(QWidget):
    """The controls for the rules that are ``chosen``."""

    def __init__(self, chosen: ChosenRules, context: AppContext | Callable[[str], None]) -> None:
        super().__init__()
        notify = context.notify if isinstance(context, AppContext) else context
        self.chosen = chosen
        self.preset = Choice("Game", {name: name for name in (*PRESETS, "Custom")})
        self.dice = NumberBox("The number of dice", (1, MAX_DICE), lambda dice: chosen.change(dice=dice), notify)
        self.sides = Choice("Sides", {sides: f"d{sides}" for sides in REAL_DICE})
        self.strategy = Choice("Strategy", OFFERED_STRATEGIES)
        self.preset.picked.connect(self._pick_preset)
        self.sides.picked.connect(lambda sides: chosen.change(sides=sides))
        self.strategy.picked.connect(lambda strategy: chosen.change(strategy=strategy))
        self.face = Choice("Target face", {})
        self.face.picked.connect(lambda face: chosen.change(face=face))
        self._face_field = _field("Face", self.face)
        fields = (_field("Game", self.preset), _field("Dice", self.dice), _field("Sides", self.sides))
        self.setLayout(row(*fields, self.strategy, self._face_field, STRETCH, gap=12))
        chosen.changed.connect(self._show)
        self._show()

    @property
    def rules(self) -> Rules:
        return self.chosen.rules

    def offer_strategy(self, offered: bool) -> None:
        """People who play by hand make their own choices, so Play hides it."""
        self.strategy.setVisible(offered)

    def _pick_preset(self, name: str) -> None:
        if name in PRESETS:
            self.chosen.pick_preset(name)
        else:
            self._show()
            self.dice.setFocus()
            self.dice.selectAll()

    def _show(self) -> None:
        self.preset.choose(preset_name(self.rules))
        self.dice.show_text(str(self.rules.dice))
        self.dice.step = self.rules.targets
        self.sides.choose(self.rules.sides, f"d{self.rules.sides}")
        self.strategy.choose(self.rules.strategy, STRATEGY_NAMES[self.rules.strategy])
        if self.face.count() != self.rules.sides:
            self.face.offer({face: str(face) for face in range(1, self.rules.sides + 1)})
        self.face.choose(self.rules.face or self.rules.sides)
        self._face_field.setVisible(self.rules.strategy is Strategy.FIXED)


def _field(name: str, control: QWidget) -> QWidget:
    return holding(row(label(name, "quiet"), control, gap=6))
