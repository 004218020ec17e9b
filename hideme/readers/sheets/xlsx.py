"""The cells of an Excel workbook, with what openpyxl's streaming reader leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from hideme.readers.tables.headings import is_heading
from hideme_detectors.errors import HidemeError

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")
_FORMULA_START = re.compile(rb"[<:]f[ >]")
_WITHOUT_VALUE = re.compile(
    rb'<(?:\w+:)?c (?![^>]*t="str")[^>]*?r="([A-Z]+)(\d+)"[^>]*>\s*'
    rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)\s*(?!\s*<(?:\w+:)?v>[^<])"
)
"""A formula that was computed to be empty has the type `str`."""
_ESCAPED_BREAK = re.compile("(?:_x000[AD]_)+\n?")


class Sheet:
    def __init__(self, sheet: Any, archive: ZipFile) -> None:
        self.title: str = sheet.title
        self.is_visible: bool = sheet.sheet_state == "visible"
        self._sheet, self._archive = sheet, archive

    @property
    def unsaved(self) -> list[tuple[str, int]]:
        """The column letters and row of each formula that has no saved value."""
        return self._hidden_from_openpyxl[1]

    def rows(self, name_unsaved: bool = False) -> Iterator[list[str]]:
        """A cell that is merged downwards stands in each of its rows.

        A formula without a value is empty, or with `name_unsaved`, holds its own address.
        """
        from openpyxl.utils import column_index_from_string

        starts: dict[int, dict[int, int]] = defaultdict(dict)
        for letters, first, last in self._hidden_from_openpyxl[0]:
            starts[first][column_index_from_string(letters) - 1] = last
        added: dict[int, dict[int, str]] = defaultdict(dict)
        for letters, line in self.unsaved if name_unsaved else ():
            added[line][column_index_from_string(letters) - 1] = f"{letters}{line}"
        merged: dict[int, tuple[int, str]] = {}
        for line, row in enumerate(self._saved_rows(), 1):
            if merged or line in added:
                merged = {c: (last, text) for c, (last, text) in merged.items() if line <= last}
                for c, text in ({c: text for c, (_, text) in merged.items()} | added[line]).items():
                    row += [""] * (c + 1 - len(row))
                    row[c] = text
            for c, last in starts.get(line, {}).items():
                if c < len(row) and not (line < 3 and is_heading(row[c])):
                    merged[c] = last, row[c]
            yield row

    @cached_property
    def _hidden_from_openpyxl(self) -> tuple[list[tuple[str, int, int]], list[tuple[str, int]]]:
        xml = self._archive.read(self._sheet._worksheet_path)
        merged = [(c.decode(), int(first), int(last)) for c, first, last in _MERGED.findall(xml)]
        unsaved = _WITHOUT_VALUE.findall(xml) if _FORMULA_START.search(xml) else []
        return merged, [(letters.decode(), int(line)) for letters, line in unsaved]

    def _saved_rows(self) -> Iterator[list[str]]:
        self._sheet.reset_dimensions()  # Some programs state a wrong size.
        try:
            for values in self._sheet.iter_rows(values_only=True):
                row = list(map(_text, values))
                while row and not row[-1]:
                    row.pop()
                yield row
        except Exception as error:
            raise HidemeError(
                f"the sheet {self.title!r} is damaged. Save it again as .xlsx or CSV."
            ) from error


def sheets_of(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        data = _transitional(data)
        book = load_workbook(BytesIO(data), read_only=True, data_only=True)
    except Exception as error:  # openpyxl has no error class of its own for damage.
        raise HidemeError("the workbook is damaged. Save it again as .xlsx or CSV.") from error
    archive = ZipFile(BytesIO(data))
    return [Sheet(sheet, archive) for sheet in book.worksheets]


def _transitional(data: bytes) -> bytes:
    """A Strict workbook differs in its XML namespaces, which openpyxl does not know."""
    with ZipFile(BytesIO(data)) as source:
        relations = (source.read(name) for name in source.namelist() if name.endswith(".rels"))
        if not any(map(_STRICT.search, relations)):
            return data
        with ZipFile(copy := BytesIO(), "w") as target:
            for name in source.namelist():
                target.writestr(name, _STRICT.sub(_TRANSITIONAL, source.read(name)))
    return copy.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value)
    return _ESCAPED_BREAK.sub("\n", text) if "_x" in text else text
