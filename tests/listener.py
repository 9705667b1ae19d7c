"""What a person with a screen reader does to the window: through Qt's accessibility interface alone."""

from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleAnnouncementEvent
from user import type_into, until

from tenzi_gui.ui.controls.speech import Voice


def on_show(interface):
    """Everything that a screen reader finds within this, but the cells of tables."""
    for child in map(interface.child, range(interface.childCount())):
        if child and not child.state().invisible:
            yield child
            if child.role() != QAccessible.Role.Table:
                yield from on_show(child)


class Listener:
    """A screen reader's view of a window. ``heard`` is what has been announced."""

    def __init__(self, window, monkeypatch):
        self.heard = []
        self._window = window
        monkeypatch.setattr(QAccessible, "updateAccessibility", self._hear)

    def everything(self):
        return list(on_show(QAccessible.queryAccessibleInterface(self._window)))

    def find(self, name):
        """The control with the shortest name that starts so."""
        controls = (one for one in self.everything() if one.state().focusable or one.state().checkable)
        named = [one for one in controls if one.text(QAccessible.Text.Name).startswith(name)]
        return min(named, key=lambda one: len(one.text(QAccessible.Text.Name)))

    def value(self, name):
        return self.find(name).text(QAccessible.Text.Value)

    def plots(self):
        return [one.text(QAccessible.Text.Value) for one in self.everything() if one.role() == QAccessible.Role.Chart]

    def press(self, name):
        control = self.find(name)
        control.actionInterface().doAction(QAccessibleActionInterface.pressAction())
        until(lambda: not control.object().isDown())  # Qt holds the button down for a moment.

    def write(self, name, text):
        box = self.find(name)
        box.actionInterface().doAction(QAccessibleActionInterface.setFocusAction())
        type_into(box.object(), text, enter=False)

    def wait_for(self, words, table=None):
        """Returns the first announcement with these words, and forgets it and those before it."""
        until(lambda: any(words in said for said in self.heard), table)
        place = next(place for place, said in enumerate(self.heard) if words in said)
        said, self.heard = self.heard[place], self.heard[place + 1 :]
        return said

    def settled(self):
        """Returns what has been announced, once nothing more is about to be, and forgets it."""
        until(lambda: not any(voice.isActive() for voice in self._window.findChildren(Voice)))
        said, self.heard = self.heard, []
        return said

    def _hear(self, event):
        assert isinstance(event, QAccessibleAnnouncementEvent)
        self.heard.append(event.message())
