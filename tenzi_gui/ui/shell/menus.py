"""The menu bar, which also holds every keyboard shortcut."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QMainWindow, QMenu, QPushButton

from tenzi_gui.engine.runner import Snapshot, new_seed
from tenzi_gui.kinds import GENERAL_MODE, KINDS, Kind
from tenzi_gui.ui.controls.labels import as_menu_text
from tenzi_gui.ui.plots.filling import Filler
from tenzi_gui.ui.shell import lessons, manual, run_files
from tenzi_gui.ui.shell.modes import PAGES
from tenzi_gui.ui.shell.pages import Pages
from tenzi_gui.ui.theme import THEME_CHOICES

_Standard = QKeySequence.StandardKey


def build(window: QMainWindow, pages: Pages) -> None:
    bar = window.menuBar()
    _fill_file(bar.addMenu("&File"), pages)
    _fill_edit(bar.addMenu("&Edit"), pages)
    _fill_view(bar.addMenu("&View"), pages)
    _fill_run(bar.addMenu("&Run"), pages)
    _fill_help(bar.addMenu("&Help"), window)
    pages.context.lesson_picked.connect(partial(lessons.start, pages))


def _fill_file(menu: QMenu, pages: Pages) -> None:
    _add(menu, "&Open…", partial(run_files.ask_to_open, pages), "Ctrl+O")
    recent = menu.addMenu("Open &recent")
    menu.aboutToShow.connect(partial(_fill_recent, pages, recent))
    _add(menu, "&Save run…", partial(run_files.ask_to_save, pages), "Ctrl+S")
    _add(menu, "Save as a &lesson…", partial(_save_lesson, pages), "Ctrl+Shift+S")
    _add(menu, "&Worksheet…", partial(_show_worksheet, pages), "Ctrl+P")
    menu.addSeparator()
    _add(menu, "&Quit", pages.window().close, "Ctrl+Q")


def _fill_edit(menu: QMenu, pages: Pages) -> None:
    undo = pages.context.undo
    action = _add(menu, "&Undo", undo.undo, "Ctrl+Z")

    def follow(_: str = "") -> None:
        action.setText(f"&Undo {as_menu_text(undo.name)}".strip())
        action.setEnabled(bool(undo.name))

    undo.offered.connect(follow)
    undo.undone.connect(follow)
    follow()
    _add(menu, "Type a &roll", partial(_type_a_roll, pages), "Ctrl+L")


def _fill_view(menu: QMenu, pages: Pages) -> None:
    context, look = pages.context, pages.context.look
    for number, page in enumerate(PAGES, 1):
        _add(menu, as_menu_text(page), partial(pages.show_page, page), f"Ctrl+{number}")
    for kind in KINDS:
        if kind.mode == GENERAL_MODE:
            _add(menu, as_menu_text(kind.title), partial(_start, pages, kind))
    menu.addSeparator()
    _add(menu, "Sam&ples of this run", partial(lessons.show_samples, pages))
    _add(menu, "Why: &every roll, sorted", partial(lessons.show_why, pages))
    hide = _add(
        menu, "&Hide exact answers", lambda: context.set_concealed(not context.concealed), "Ctrl+G", checked=False
    )
    context.shown_changed.connect(lambda: hide.setChecked(context.concealed))
    menu.addSeparator()
    themes = QActionGroup(menu)
    for choice in THEME_CHOICES:
        change = partial(look.change, "choice", choice)
        themes.addAction(_add(menu, f"&{choice.capitalize()} theme", change, checked=choice == look.choice))
    menu.addSeparator()
    _add(menu, "Large t&ype", lambda: look.change("large_type", not look.large_type), checked=look.large_type)
    still = look.reduced_motion
    _add(menu, "Reduced &motion", lambda: look.change("reduced_motion", not look.reduced_motion), checked=still)
    _add(menu, "S&ound", context.speaker.toggle, "Ctrl+M", checked=context.speaker.on)
    _add(menu, "Fill the &window with the table", partial(_fill_window, pages))
    full_screen = _add(menu, "&Full screen", partial(_toggle_full_screen, pages))
    full_screen.setShortcuts(
        list(dict.fromkeys([*QKeySequence.keyBindings(_Standard.FullScreen), QKeySequence("F11")]))
    )


def _fill_run(menu: QMenu, pages: Pages) -> None:
    bar = pages.run_bar
    _add(menu, "&One roll", partial(_press_space, pages), "Space")
    _add(menu, "&Run or pause", partial(_if_there_is_a_run, pages, bar.toggle), "Ctrl+R")
    _add(menu, "Run at &full speed", partial(_if_there_is_a_run, pages, bar.run_at_full_speed), "Ctrl+Shift+R")
    menu.addSeparator()
    _add(menu, "Add one &trial", partial(_if_there_is_a_run, pages, lambda: bar.add_trials(1)), "Ctrl+T")
    _add(menu, "Add a &hundred trials", partial(_if_there_is_a_run, pages, lambda: bar.add_trials(100)), "Ctrl+Shift+T")


def _fill_help(menu: QMenu, window: QMainWindow) -> None:
    _add(menu, "&User guide", partial(manual.show_help, window, "guide.md"), "F1")
    _add(menu, "Dice &notation", partial(manual.show_help, window, "notation.md"))
    _add(menu, "The &maths", partial(manual.show_help, window, "maths.md"))
    _add(menu, "&About Tenzi Lab", partial(manual.show_about, window))


def _fill_recent(pages: Pages, menu: QMenu) -> None:
    menu.clear()
    for path in pages.context.library.recent():
        _add(menu, as_menu_text(path.name), partial(run_files.open_paths, pages, path))
    menu.setEnabled(not menu.isEmpty())


def _add(menu: QMenu, text: str, act: Callable[[], object], key: str = "", *, checked: bool | None = None) -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(key))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: act())
    return action


def _save_lesson(pages: Pages) -> None:
    from tenzi_gui.ui.shell import lesson_form

    lesson_form.ask_to_save(pages)


def _show_worksheet(pages: Pages) -> None:
    from tenzi_gui.ui.puzzles import worksheet

    worksheet.open_preview(pages.mode, pages.lesson)


def _press_space(pages: Pages) -> None:
    """Space rolls the dice, unless Tab has reached a control that Space works."""
    focused = pages.window().focusWidget()
    if isinstance(focused, QPushButton | QCheckBox):
        focused.click()
    elif isinstance(focused, QComboBox):
        focused.showPopup()
    else:
        pages.mode.step()


def _if_there_is_a_run(pages: Pages, act: Callable[[], None]) -> None:
    if pages.mode.session and pages.mode.session.run.active:
        act()


def _type_a_roll(pages: Pages) -> None:
    pages.leave_lesson()
    pages.show_mode("Rolls").start_typing()


def _start(pages: Pages, kind: Kind) -> None:
    """Begin a run of a kind that has no mode of its own, as its fields' defaults set it up."""
    restore = pages.open_run(Snapshot.empty(kind.experiment(), new_seed()))
    pages.context.undo.offer(f"starting {kind.title}", restore)


def _fill_window(pages: Pages) -> None:
    if filler := pages.mode.table.findChild(Filler):
        filler.toggle()


def _toggle_full_screen(pages: Pages) -> None:
    window = pages.window()
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
