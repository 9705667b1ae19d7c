"""Shows what was read from a file or a paste before it is used, and asks about whatever is unclear."""

import dataclasses
import functools
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QFormLayout,
    QLayout,
    QRadioButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from tenzi_gui.engine.jobs.worker import job
from tenzi_gui.engine.stats.fit.verdict import among_many
from tenzi_gui.files.expected_roll import ExpectedRoll, die_named_in
from tenzi_gui.files.sheets.hints import LAYOUT_NAMES, Hints, Place
from tenzi_gui.files.sheets.reading import FileReading
from tenzi_gui.state.job_queue import Query
from tenzi_gui.state.real_dice.preview import READING_LIMITS, FileQuestion, Preview, Source, preview
from tenzi_gui.state.real_dice.result_sets import ResultSets
from tenzi_gui.text.errors import InputError
from tenzi_gui.text.writing import count
from tenzi_gui.ui.context import AppContext
from tenzi_gui.ui.controls.buttons import Choice, button
from tenzi_gui.ui.controls.labels import as_menu_text, label
from tenzi_gui.ui.controls.layout import STRETCH, column, holding, row
from tenzi_gui.ui.plots.data_table import Column, DataTable
from tenzi_gui.ui.real_dice.should_be_choice import ShouldBeChoice
from tenzi_gui.ui.theme import faded

_AUTOMATIC = "Work it out"
_MOST_NOTICES = 4
_ELIDE = Qt.TextElideMode.ElideMiddle


class ReadingDialog(QDialog):
    """A file’s cells beside the sets that were read from them, and any question, with its likeliest answer chosen."""

    def __init__(self, parent: QWidget, context: AppContext, result_sets: ResultSets, source: Source) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(f"Results in {source.path.name}" if source.path else source.name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context, self._result_sets, self._source = context, result_sets, source
        self._hints = Hints()
        self._answers: tuple[int, ...] = ()
        self._seen = Preview()
        self._query: Query[Preview] = context.query(self, self._show, secret=False)

        self.cells = QTableWidget()
        self.cells.setAccessibleName("The first rows")
        self.cells.itemChanged.connect(self._take_edit)
        self.cells.setTabKeyNavigation(False)
        self.cells.horizontalHeader().setMinimumSectionSize(56)
        self.expected_roll = ShouldBeChoice()
        current = result_sets.current
        self.expected_roll.show_value(
            die_named_in(source.name) or (ExpectedRoll() if current.credit else current.should_be)
        )
        self.expected_roll.changed.connect(self._compare_with)
        self.sheet, self.column, self.by = Choice("Sheet", {}), Choice("Column", {}), Choice("A set for each", {})
        self.layouts = Choice("Layout", {None: _AUTOMATIC, **LAYOUT_NAMES})
        self._form = QFormLayout()
        self._form.addRow("Should be", self.expected_roll)
        for choice in (self.sheet, self.layouts, self.column, self.by):
            self._form.addRow(choice.accessibleName(), choice)
            choice.picked.connect(self._take_choices)
        self.another_way = button("Read it another way…", self._show_choices)
        for choice in (self.layouts, self.column, self.by):
            self._form.setRowVisible(choice, False)
        self.message = label(role="notice", wrap=True)
        self.notices = label(role="notice", wrap=True)
        self._questions, self._remedies = column(gap=4), column(gap=4)
        self._lines: list[int] = []
        self.sets = DataTable("The sets that were read")
        self.add = button("Keep", lambda: self._finish(extending=False), "primary", name="Keep these results")
        extend = functools.partial(self._finish, extending=True)
        self.extend = button(f"Add to {as_menu_text(current.name)}", extend, name="Add them to the open set")
        cancel = button("Cancel", self.reject)
        side = holding(column(self._form, self._questions, self.message, self._remedies, self.notices, STRETCH))
        buttons = row(self.another_way, STRETCH, cancel, self.extend, self.add, gap=6)
        self.setLayout(column((row((self.cells, 1), (side, 1), gap=14), 1), self.sets, buttons, margin=14))
        self.resize(
            min(int(860 * context.look.scale), parent.window().width() - 40), min(600, parent.window().height() - 40)
        )
        self._offer()
        self._read()

    @property
    def pending(self) -> bool:
        return self._query.pending

    def _compare_with(self, expected_roll: ExpectedRoll) -> None:
        self.expected_roll.show_value(expected_roll)
        self._answers = ()
        self._read()

    def _show_choices(self) -> None:
        for choice in (self.layouts, self.column, self.by):
            self._form.setRowVisible(choice, True)
        self.layouts.setFocus()
        self.another_way.hide()

    def _take_choices(self) -> None:
        hints, self._answers = self._hints, ()
        if self.sheet.value != hints.sheet:  # Columns are known by their places, which mean nothing on another sheet.
            self._use(Hints(sheet=self.sheet.value))
            return
        columns = (self.column.value,) if self.column.value else ()
        self._use(Hints(self.layouts.value, columns, self.by.value, hints.sheet, hints.leave_out))

    def _use(self, hints: Hints) -> None:
        self._hints = hints
        self._read()

    def _remedy(self, hints: Hints) -> None:
        if hints.sheet != self._hints.sheet:
            self._answers = ()
        self._use(dataclasses.replace(self._hints, sheet=hints.sheet, leave_out=hints.leave_out))

    def _answer(self, asked: int, option: int) -> None:
        self._answers = (*(question.chosen for question in self._seen.questions[:asked]), option)
        self._read()

    def _edit(self, edits: dict[Place, str]) -> None:
        changed = dict(self._source.edits) | {(self._seen.sheet, place): text for place, text in edits.items()}
        self._source = dataclasses.replace(self._source, edits=tuple(changed.items()))
        self._read()

    def _take_edit(self, item: QTableWidgetItem) -> None:
        edit = {(self._lines[item.row()], item.column()): item.text()}
        QTimer.singleShot(0, self, lambda: self._edit(edit))  # Once the editor has closed, as this refills the table.

    def _read(self) -> None:
        reading = job(preview, self._source, self.expected_roll.should_be, self._hints, self._answers)
        self._query.ask(reading.within(READING_LIMITS))
        self._show()

    def _show(self) -> None:
        if self.pending:
            self._say("Reading…")
            self._show_sets(None, [])
            return
        failed = Preview(problem="It could not be read in time. Try a smaller file, or a simpler roll.")
        self._seen = seen = self._query.value or failed
        advice = " Double-click a red cell to correct it, or choose another roll." if seen.wrong else ""
        self._say(seen.reading.how if seen.reading else seen.problem + advice, wrong=not seen.reading)
        self.message.setVisible(not (seen.reading and seen.questions))
        self._offer()
        self._show_cells(seen)
        self._show_questions(seen.questions)
        self._show_remedies(seen)
        self._show_sets(seen.reading, seen.headlines)

    def _say(self, message: str, *, wrong: bool = False) -> None:
        theme = self._context.look.theme
        self.message.setText(message)
        self.message.setStyleSheet(f"color: {theme.error if wrong else theme.text};")
        self.message.show()

    def _offer(self) -> None:
        """Fill the lists with the file's sheets and columns, and show the hints in them."""
        hints, seen = self._hints, self._seen
        top = max(seen.rows.values(), key=lambda texts: sum(map(bool, texts)), default=[])
        columns = {str(place): f"{place}: {text[:24]}" for place, text in enumerate(top, 1) if text}
        self.sheet.offer({"": "Every sheet", **{name: name for name in seen.sheets}})
        self.column.offer({"": _AUTOMATIC, **columns})
        self.by.offer({"": _AUTOMATIC, **columns})
        for choice, value in ((self.sheet, hints.sheet), (self.column, "".join(hints.columns)), (self.by, hints.by)):
            choice.choose(value, f"Column {value}")
        self.layouts.choose(hints.layout)
        self._form.setRowVisible(self.sheet, len(seen.sheets) > 1)

    def _show_cells(self, seen: Preview) -> None:
        """The cells in use are tinted, and wrong cells are red. Any filled cell can be typed over."""
        used, theme = seen.reading.used if seen.reading else (), self._context.look.theme
        self._lines = list(seen.rows)
        with QSignalBlocker(self.cells):
            self.cells.clear()
            self.cells.setRowCount(len(seen.rows))
            self.cells.setColumnCount(max(map(len, seen.rows.values()), default=0))
            self.cells.setVerticalHeaderLabels([str(line) for line in seen.rows])
            for place, (line, texts) in enumerate(seen.rows.items()):
                for index, text in enumerate(texts):
                    item = QTableWidgetItem(text[:40])
                    if not text:
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    if (line, index) in seen.wrong:
                        item.setBackground(faded(theme.error, 0.5))
                    elif any(line in lines and index + 1 in columns for lines, columns in used):
                        item.setBackground(faded(theme.accent, 0.22))
                    self.cells.setItem(place, index, item)
        self.cells.resizeColumnsToContents()
        for line, index in seen.wrong[:1]:
            if line in seen.rows and (first := self.cells.item(self._lines.index(line), index)):
                self.cells.scrollToItem(first, QAbstractItemView.ScrollHint.PositionAtCenter)

    def _show_questions(self, questions: list[FileQuestion]) -> None:
        _empty(self._questions)
        for asked, question in enumerate(questions):
            options = column(label(question.text, role="notice", wrap=True), gap=4)
            box = holding(options)
            for place, words in enumerate(question.options):
                option = QRadioButton(
                    self.fontMetrics().elidedText(as_menu_text(words), _ELIDE, self.width() // 2 - 50)
                )
                option.setAccessibleName(words)
                option.setChecked(place == question.chosen)
                option.clicked.connect(functools.partial(self._answer, asked, place))
                options.addWidget(option)
                if option.isChecked() and asked == len(self._answers) - 1:
                    QTimer.singleShot(0, option, option.setFocus)
            self._questions.addWidget(box)
            box.show()

    def _show_remedies(self, seen: Preview) -> None:
        _empty(self._remedies)
        remedies: dict[str, Callable[[], None]] = {
            words: functools.partial(self._remedy, hints) for words, hints in list(seen.remedies.items())[:3]
        }
        if seen.all_wrong_marked and all(hints.leave_out == self._hints.leave_out for hints in seen.remedies.values()):
            words = "Leave it out" if len(seen.wrong) == 1 else f"Leave these {len(seen.wrong)} out"
            remedies[words] = functools.partial(self._edit, dict.fromkeys(seen.wrong, ""))
        for words, action in remedies.items():
            remedy = button(as_menu_text(words if len(words) < 50 else f"{words[:48]}…"), action, name=words)
            self._remedies.addWidget(remedy)
            remedy.show()

    def _show_sets(self, reading: FileReading | None, headlines: list[str]) -> None:
        sets = reading.sets if reading else ()
        notices = list(
            dict.fromkeys([*(reading.notices if reading else ()), *(n for one in sets for n in one.notices)])
        )
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"There are {len(notices) - _MOST_NOTICES} more notices like these."]
        if edits := self._source.edits:
            notices.append(f"You changed or left out {count(len(edits), 'cell')}, here and not at the source.")
        if len(sets) > 1:
            notices.append(among_many(len(sets)))
        self.notices.setText("\n".join(notices))
        self.notices.setVisible(bool(notices))
        columns = [
            Column("Set", [one.name or self._source.name for one in sets]),
            Column("Should be", [one.should_be.name for one in sets]),
            Column("Results", [one.results.size for one in sets], "{:,}".format, "0,000,000"),
            Column("Average", [one.results.mean for one in sets], "{:,.2f}".format, "00,000.00"),
        ]
        if not self._context.concealed:
            columns.insert(2, Column("Verdict", headlines))
        self.sets.fill(columns, None)
        self.sets.setVisible(bool(sets))
        self.sets.setFixedHeight((min(len(sets), 5) + 1) * (self.fontMetrics().height() + 12) + 4)
        self.add.setText(f"Keep {count(len(sets), 'set')}" if len(sets) > 1 else "Keep as a new set")
        self.add.setEnabled(bool(sets))
        self.add.setDefault(True)
        current = self._result_sets.current
        joins = len(sets) == 1 and self._result_sets.is_kept and sets[0].should_be == current.should_be
        self.extend.setVisible(joins)

    def _finish(self, *, extending: bool) -> None:
        assert self._seen.reading
        try:
            if extending:
                self._result_sets.extend(self._seen.reading.sets[0].results)
            else:
                self._result_sets.add(self._seen.reading.sets, self._source.name)
        except InputError as error:
            self._say(str(error), wrong=True)
        else:
            self.accept()


def _empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) and (old := item.widget()):
        old.hide()
        old.deleteLater()
