"""The list of commands. Each is a function of its own name in a module of that name, which is imported on use."""

import pkgutil

import click

from tenzi_gui import __version__
from tenzi_gui.engine.kernel import simulator_name

_COMMANDS = ["game", "odds", "race", "until", "turn", "attack", "roll", "check", "show"]


class _Commands(click.Group):
    """The commands, each imported only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"tenzi_gui.cli.{cmd_name}:{cmd_name}") if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would print "Aborted!", and exit with 1.
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.version_option(
    __version__, message=f"tenzi %(version)s (simulator: {simulator_name()})", help="Print the version."
)
def app() -> None:
    """Exact odds and simulations of Tenzi and D&D dice. For the window, run tenzi-gui."""
