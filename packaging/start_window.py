import sys

from tenzi_gui.ui.launch import main

sys.exit(main())
