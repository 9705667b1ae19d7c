"""The packaged ``tenzi-gui``. With no Python beside it, it is also its own exact worker."""

import sys

from tenzi_gui.engine.jobs import process
from tenzi_gui.ui.launch import main

if sys.argv[1:] == process.SERVE_ARGUMENTS:
    process.serve()
sys.exit(main())
