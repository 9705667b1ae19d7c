"""Opening runs and results, and saving runs."""

from functools import partial
from pathlib import Path

from tenzi_gui.files import runs
from tenzi_gui.files.document import FileProblem
from tenzi_gui.state.puzzles.pool import MAX_RUNS
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count
from tenzi_gui.ui.controls import dialogs
from tenzi_gui.ui.shell.pages import Pages

_KIND = "Tenzi Lab run"


def ask_to_open(pages: Pages) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in (runs.SUFFIX, ".json", *_result_suffixes()))
    kinds = f"Runs and results ({patterns});;All files (*)"
    dialogs.ask_what_to_open(pages.window(), kinds, partial(open_paths, pages))


def open_paths(pages: Pages, *paths: Path) -> None:
    """Several runs are pooled, and more join them while the class is on screen. Files of results each make a set."""
    results = [path for path in paths if path.suffix.lower() in _result_suffixes()]
    try:
        if len(paths) > MAX_RUNS:
            raise InputError(f"At most {MAX_RUNS} files can be opened together, and these are {len(paths):,}.")
        if len(results) == len(paths) > 1:
            from tenzi_gui.ui.shell.results_files import ResultsFilesDialog

            ResultsFilesDialog(pages.show_mode("Real dice"), paths).open()
        elif len(paths) > 1 or (pages.name == "Class" and len(paths) > len(results)):
            if pages.name != "Class":
                pages.show_mode("Class").pool.clear()
            pages.show_mode("Class").pool.add(paths)
        elif paths:
            open_path(pages, paths[0])
    except InputError as error:
        dialogs.tell(pages.window(), "Open", str(error))


def open_path(pages: Pages, path: Path) -> None:
    """Open a spreadsheet or a text file as results of real dice, and anything else as a saved run."""
    if path.suffix.lower() in _result_suffixes():
        pages.show_mode("Real dice").open_file(path)
        return
    try:
        snapshot = runs.load(path)
    except FileProblem as problem:
        dialogs.tell(pages.window(), "Open", str(problem))
        return
    restore = pages.open_run(snapshot)
    pages.context.library.add_recent(path)
    message = f"Opened {path.name}, with {count(snapshot.trials, 'trial')}. {snapshot.outdated or 'Run continues it.'}"
    if snapshot.replayable_from and not snapshot.outdated:
        message += " Its trials so far came from another version’s dice, so they cannot be replayed."
    if any(tally.start for tally in snapshot.tallies):
        message += " It was saved without some of today’s measures, which cover only its later trials."
    pages.context.undo.offer(f"opening {path.name}", restore, message)


def ask_to_save(pages: Pages) -> None:
    context, session = pages.context, pages.mode.saved_session()
    if not session:
        pages.mode.ask_to_export()
        return
    session.run.pause()
    snapshot = session.snapshot

    def save(path: Path) -> None:
        runs.save(path, snapshot)
        context.library.add_recent(path)
        context.notify(f"Saved {count(snapshot.trials, 'trial')} in {path.name}.")

    dialogs.ask_where_to_save(pages.window(), f"{pages.name} {snapshot.seed}{runs.SUFFIX}", _KIND, save)


def _result_suffixes() -> list[str]:
    from tenzi_gui.files.sheets.sheets import TEXT_SUFFIXES, WORKBOOK_SUFFIXES

    return [*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES]
