"""Tenzi Lab: dice, simulated and solved exactly.

The names in ``__all__`` are the public Python API, and every other name is internal. They are imported on use,
so that the commands start quickly.
"""

from typing import TYPE_CHECKING

__all__ = ["Game", "InputError", "Odds", "OutOfReach", "Roll", "Simulated", "Until", "__version__", "exact", "simulate"]
__version__ = "1.2.0"

if TYPE_CHECKING:
    from tenzi_gui.api import Game, Odds, Roll, Simulated, Until, exact, simulate
    from tenzi_gui.engine.distribution import OutOfReach
    from tenzi_gui.text.errors import InputError
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tenzi_gui import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
