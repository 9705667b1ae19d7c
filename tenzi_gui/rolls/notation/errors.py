"""A refusal that the window can act on."""

from tenzi_gui.text.errors import InputError


class ActionError(InputError):
    """The text is a whole attack or saving throw, such as a stat block's action. It can be opened as a turn."""
