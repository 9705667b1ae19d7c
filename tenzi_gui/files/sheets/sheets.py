"""Splits a text file or a workbook into cells."""

import csv
import functools
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from tenzi_gui.files.sheets.cells import Cells
from tenzi_gui.files.sheets.table import Table, find_table
from tenzi_gui.text.errors import InputError

MAX_BYTES = 50 * 2**20
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_WORKBOOK_CELLS = 20_000_000
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 5000

# "#" also heads a column of row numbers, numbers a row ("#1"), and starts a spreadsheet's error ("#N/A").
_REMARK = r"#(?![ ]*[,;\t|\"]|\d|N/A|NV|[A-Z/0]+[!?])"
_COMMENTS = re.compile(rf"^[ ]*\"?{_REMARK}.*|(?<=\d)[ ]+{_REMARK}.*", re.MULTILINE)
_DECORATION = re.compile(r"^(?:```.*|sep=.|[ |+:]*[-=_]{3}[-=_ |+:]*)$", re.MULTILINE)
_LABEL = re.compile(r"^([^\W\d][^\n:\",;\t]{0,80}):[ \t]+(?=-?\d[-\d ,;\t]*$)", re.MULTILINE)
_TALLY_BARS = re.compile(r"^\d+[-:.=), ;\t]+\|[| ]*(?=$|[,;])", re.MULTILINE)
_COMMA_THAT_SEPARATES = re.compile(r"(?<!\d),|,(?!0+(?![\d,]|\.\d))")


@dataclass(frozen=True)
class Sheet:
    """``separator`` is what parted the cells of a text; a workbook's sheet has none."""

    name: str
    cells: Cells
    separator: str = ""

    @functools.cached_property
    def table(self) -> Table:
        return find_table(self.cells, spaced=self.separator == " ")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise InputError(f"{path.name or path} cannot be opened: {error.strerror}.") from None


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    _require_size(len(data))
    return data


def sheets_in(content: bytes | str) -> list[Sheet]:
    """The sheets of a file's bytes, or the one sheet of pasted text."""
    _require_size(len(content))
    if isinstance(content, str):
        return [_split(content)]
    return _workbook(content) if content.startswith(_WORKBOOK_OPENINGS) else [_split(_decoded(content))]


def _require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"That is more than {MAX_BYTES >> 20} MB of results, which is the limit.")


def _decoded(data: bytes) -> str:
    import chardet

    # Both are common wrong guesses for Windows text. Johab takes "é;" for one letter, which joins two cells.
    encoding = chardet.detect(data, exclude_encodings=("johab", "mac-latin2"))["encoding"]
    if encoding is None:
        raise InputError("This is not a text, CSV, Excel or OpenDocument file.")
    return data.decode(encoding, errors="replace")


def _split(text: str) -> Sheet:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
    if "#" in text:
        text = _COMMENTS.sub("", text)
    if any(mark in text for mark in ("```", "sep=", "---", "===", "___")):
        text = _DECORATION.sub("", text)
    if "||" in text:  # Bars after a face are tally marks, which must not part cells.
        text = _TALLY_BARS.sub(lambda line: line[0].replace("|", "│"), text)
    separator = _separator(text)
    if ": " in text or ":\t" in text:
        text = _LABEL.sub(rf'"\1"{separator}', text)
    if separator == " ":
        text = text.replace("\t", " ")
    return Sheet("", Cells.gather(_rows(text, separator)), separator)


def _separator(text: str) -> str:
    """It is judged by the last lines that have digits, since titles are at the top."""
    import clevercsv

    lines = text.rstrip(" \t\n,;")[-_SAMPLE_CHARACTERS:].split("\n")
    with_digits = [line.strip(" ") for line in lines if any(map(str.isdecimal, line))]
    if len(with_digits) > 3 and re.fullmatch(r"[^\W\d][\w ]*", with_digits[0]):  # A title such as "Year 7".
        del with_digits[0]
    sample = re.sub(" +", " ", "\n".join(with_digits[-_SAMPLE_LINES:]))
    separators = ";\t| ," if _COMMA_THAT_SEPARATES.search(sample) else ";\t| "  # Not the comma of 12,0.
    dialect = clevercsv.Detector().detect(sample, delimiters=separators)
    return (dialect and dialect.delimiter) or " "


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """One row for each line: a row with line breaks in its cells is followed by as many empty ones."""
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")  # A StringIO is four times the size.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        if '"' not in text:  # Then no cell has a line break.
            yield from reader
        for row in reader:
            yield row
            done += 1
            while done < reader.line_num:
                yield []
                done += 1
    except csv.Error:
        line = done + 1 if '"' in text else reader.line_num
        raise InputError(f"Line {line} cannot be split into cells. Look for a stray quotation mark.") from None


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.height * sheet.width > _MOST_WORKBOOK_CELLS:
                    raise InputError(f"A sheet can span at most {_MOST_WORKBOOK_CELLS:,} cells.")
                if sheet.start:
                    rows = (list(map(_written, row)) for row in sheet.iter_rows())
                    sheets.append(Sheet(about.name, Cells.gather(rows)))
    except CalamineError as error:
        raise InputError(f"This cannot be read as a spreadsheet: {error}.") from None
    return sheets


def _written(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    # Four decimals keep 3.125 from being read as 3125.
    return str(int(cell)) if cell.is_integer() else f"{cell:.4f}"
