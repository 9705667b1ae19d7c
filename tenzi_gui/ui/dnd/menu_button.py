"""A button whose menu is filled afresh each time that it opens."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton

from tenzi_gui.ui.controls.buttons import button


def menu_button(text: str, name: str, fill: Callable[[QMenu], None], role: str = "small") -> QPushButton:
    opener = button(f"{text} ▾", role=role, name=name)
    menu = QMenu(opener, toolTipsVisible=True)

    def refill() -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    opener.setMenu(menu)
    return opener
