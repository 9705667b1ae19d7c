"""The start of the ``tenzi`` command, and how it ends. It imports little, so that Ctrl+C is caught at once."""

import codecs
import contextlib
import sys
from collections.abc import Sequence

from tenzi_gui.text.errors import InputError

_PLAIN_SIGNS = {
    "−": "-",
    "–": "-",
    "×": "x",
    "÷": "/",
    "≈": "~",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "…": "...",
    "±": "+/-",
}
_PLAIN_SIGNS |= {"“": '"', "”": '"', "’": "'", "·": "-", "χ": "chi", "²": "^2"}


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0 on success, 1 if the work or its output fails, 2 for bad input and 130 on Ctrl+C."""
    try:
        _run(arguments)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        sys.exit(1)
    except ChildProcessError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        print(f"Error: The output could not be written: {error.strerror}.", file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: Sequence[str] | None) -> None:
    from tenzi_gui.cli.app import app
    from tenzi_gui.engine.jobs.worker import start_by_forking

    if arguments is None:  # This process is the command's own.
        start_by_forking()
    codecs.register_error("plain", _in_plain_signs)
    if hasattr(sys.stderr, "reconfigure"):
        sys.stderr.reconfigure(errors="plain")
    # Always buffered, since an unbuffered stream may write only part of what it is given, and say nothing.
    with (
        open(sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, errors="plain", closefd=False) as output,
        contextlib.redirect_stdout(output),
    ):
        app(arguments, prog_name="tenzi", windows_expand_args=False)  # In "d6*2", the star is no wildcard.


def _in_plain_signs(error: UnicodeError) -> tuple[str, int]:
    """Stands in for characters that the output's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end
