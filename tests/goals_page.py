"""What a person does to choose a goal."""

from PySide6.QtWidgets import QApplication
from user import click, press


def open_deck(window):
    setup = window.pages.setup
    click(setup.goal)
    QApplication.processEvents()
    return setup.deck


def choose_goal(window, name):
    press(open_deck(window), name)
