from user import click, press, until

from tenzi_gui.ui.real_dice.reading_dialog import ReadingDialog
from tenzi_gui.ui.shell.results_files import ResultsFilesDialog


def test_many_files_of_results_each_make_a_set_and_one_in_doubt_is_shown_on_its_own(window, tmp_path):
    files = {
        "Ana": "1\n5\n6\n",
        "Ben": "face;count\n1;4\n2;9\n3;7\n4;12\n5;8\n6;10\n",
        "Cy": "2\n9\n3\n",
        "Dee": "throw,result\n1,4\n2,4\n3,6\n4,1\n5,2\n6,2\n7,5\n",
        "Eve d20": "2\n4\n3\n",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.csv").write_text(text)
    window.open_paths(list(tmp_path.glob("*.csv")))
    dialog = window.findChild(ResultsFilesDialog)
    until(dialog.keep.isEnabled)
    lines = [line.split(": ", 1)[1] for line in dialog.files.toPlainText().splitlines()]
    assert [line.split()[0] for line in lines] == ["3", "50", "needs", "7", "needs"] and "throw" in lines[3]
    click(dialog.keep)
    kept = {one.name: one.results.mean * one.results.size for one in window.pages.mode.result_sets.kept}
    assert {name: round(total) for name, total in kept.items()} == {"Ana": 12, "Ben": 191, "Dee": 24}
    for name in ("Cy", "Eve d20"):
        (shown,) = (child for child in window.findChildren(ReadingDialog) if child.isVisible())
        assert name in shown.windowTitle()
        press(shown, "Cancel")
