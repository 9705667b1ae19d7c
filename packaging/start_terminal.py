"""The packaged ``tenzi``. With no Python beside it, it is also its own exact worker."""

import sys

from tenzi_gui.cli.commands import main
from tenzi_gui.engine.jobs import process

if sys.argv[1:] == process.SERVE_ARGUMENTS:
    process.serve()
main()
