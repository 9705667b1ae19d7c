"""Splits a text file or a workbook into cells."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tenzi_gui.files.sheets.grid import Grid
from tenzi_gui.files.sheets.workbooks import workbook_sheets
from tenzi_gui.text.errors import InputError

MAX_BYTES = 50 * 2**20
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_WORKBOOK_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENOUGH_TO_FIND_THE_SEPARATOR = 20_000
_MISTAKEN_FOR_WINDOWS = ("johab", "mac-latin2")
_NOT_TEXT = "This is not a text, CSV, Excel or OpenDocument file."
_WORD = re.compile(r"[^\W\d]{2}")
_NAME_AND_NUMBERS = re.compile(r"([^\W\d][^:]*:|[^\W\d]\S*(?:\s+[^\d\s]\S*)*?)\s+(-?\d.*)")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise InputError(f"{path.name or path} cannot be opened: {error.strerror}.") from None


def read_stream(stream: BinaryIO) -> bytes:
    """No more than it takes for ``sheets_in`` to see that it is too much."""
    return stream.read(MAX_BYTES + 1)


def sheets_in(content: bytes | str) -> list[Grid]:
    """The sheets of a file's bytes, or the one sheet of pasted text."""
    import chardet
    import clevercsv

    if len(content) > MAX_BYTES:
        raise InputError(f"That is more than {MAX_BYTES >> 20} MB of results, which is the limit.")
    if isinstance(content, bytes):
        if content.startswith(_WORKBOOK_OPENINGS):
            return workbook_sheets(content)
        encoding = chardet.detect(content, max_bytes=MAX_BYTES, exclude_encodings=_MISTAKEN_FOR_WINDOWS)["encoding"]
        if encoding is None:
            raise InputError(_NOT_TEXT)
        content = content.decode(encoding, errors="replace")
    try:
        dialect = clevercsv.Detector().detect(content[:_ENOUGH_TO_FIND_THE_SEPARATOR], delimiters=",;\t ")
    except clevercsv.Error:
        raise InputError(_NOT_TEXT) from None
    lines = io.TextIOWrapper(
        io.BytesIO(content.encode(errors="replace")), "utf-8"
    )  # A StringIO is four times the size.
    if dialect and (separator := (dialect.delimiter or "").strip(" ")):
        return [Grid.gather("", _separated(lines, separator, plain='"' not in content and ": " not in content))]
    last_lines = [line for line in content[-2000:].splitlines() if any(map(str.isdecimal, line))]
    worded = 2 * sum(bool(_WORD.search(line.partition("#")[0])) for line in last_lines) > len(last_lines)
    return [Grid.gather("", (_spaced(line, worded) for line in lines), spaced=True)]


def _separated(lines: Iterator[str], separator: str, plain: bool) -> Iterator[list[str]]:
    """One row for each line. A row with line breaks in its cells is followed by as many empty ones."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        if plain:  # Then no row needs a look.
            yield from reader
        for row in reader:
            if row and ": " in row[0] and (match := _NAME_AND_NUMBERS.fullmatch(row[0])) and match[1][-1] == ":":
                row[:1] = match.groups()  # Such as "Ana: 3, 6, 1".
            yield row
            done += 1
            while done < reader.line_num:
                yield []
                done += 1
    except csv.Error:
        raise InputError(f"Line {done + 1} cannot be split into cells. Look for a stray quotation mark.") from None


def _spaced(line: str, worded: bool) -> list[str]:
    """The cells of a typed line. "Day 2" is a name and a result if most lines are ``worded`` so, and else a title."""
    line = line.strip('" \t\n')
    if line.isdecimal() or line.startswith("#"):
        return [line]
    line = line.partition(" #")[0]
    words = line.split()
    if _WORD.search(line) and not worded and sum(map(str.isdecimal, words)) <= 2:
        return [line]
    if match := _NAME_AND_NUMBERS.fullmatch(line):
        return [match[1].rstrip(" -–="), *match[2].split()]
    return [line] if line[:1].isalpha() else words
