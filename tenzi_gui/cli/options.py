"""Options that several commands share."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

# So that -1d4 is a roll. Any short option would be picked out of such a word, as -h is from -2d20kh1.
DASHES_ALLOWED = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


class OneOf(click.ParamType):  # type: ignore[type-arg]  # It is not generic in click 8.2.
    """A member of an enumeration, given by its value."""

    name = "choice"

    def __init__(self, choices: type[StrEnum]) -> None:
        self._choices = choices
        self._values = click.Choice([choice.value for choice in choices])

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return self._values.get_metavar(param, ctx)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> StrEnum:
        return self._choices(self._values.convert(str(value), param, ctx))


sides_option = click.option("--sides", default=6, help="Sides on each die, 2 to 20.")
splitzi_option = click.option("--splitzi", is_flag=True, help="Half the dice on one face, and half on another.")
seed_option = click.option("--seed", metavar="K", help="The same seed gives the same dice.")


def output_options(command: Command) -> Command:
    """Adds ``as_json`` and ``as_csv``."""
    command = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")(command)
    return click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)


def run_options(command: Command) -> Command:
    """Adds what ``Output.read`` takes: the trials, seed and threads of a simulation, and the form of the output."""
    command = output_options(command)
    command = click.option("--threads", type=int, metavar="T", help="Worker threads; every core by default.")(command)
    command = seed_option(command)
    return click.option("--trials", metavar="N", help="Simulate this many trials too, such as 1e6.")(command)
