"""The manual, shipped as ``tenzi_gui.manual`` for the app's help."""
