"""What a person does to choose a goal."""

from user import pick


def choose_goal(window, name):
    pick(window.pages.setup.preset, name)
