"""What a person does to choose a goal."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from user import click, leave_card, press


def open_deck(window):
    setup = window.pages.setup
    click(setup.goal)
    QApplication.processEvents()
    return setup.deck


def close_card(control):
    QTest.keyClick(control, Qt.Key.Key_Escape)
    leave_card(control)


def choose_goal(window, name):
    press(open_deck(window), name)
