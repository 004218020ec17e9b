"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from hideme.names import fold, listing
from hideme.readers import gephi
from hideme.readers.choices import Choices
from hideme.readers.draft import Draft
from hideme.readers.tables.columns import AmbiguousError
from hideme.readers.tables.grid import Grid
from hideme.readers.tables.inference import read_grid
from hideme_detectors.errors import HidemeError, TooLargeError


def read(data: bytes, choices: Choices) -> Draft:
    """Read the one sheet that has links."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
        try:
            sheets = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
        except Exception as error:  # openpyxl has no error class of its own for damage.
            raise HidemeError("the workbook is damaged. Save it again as .xlsx or CSV.") from error
        drafts = _with_links(_wanted(sheets, choices.sheet), choices)
        if len(drafts) > 1:
            raise HidemeError(
                f"the sheets {listing(map(repr, drafts))} all have links. Choose one with --sheet."
            )
        [(title, draft)] = drafts.items()
        draft.notes.insert(0, f"sheet {title!r}")
        partner = next((sheet for sheet in sheets if gephi.is_partner(title, sheet.title)), None)
        return gephi.with_labels(draft, list(_rows(partner))) if partner else draft


def _with_links(sheets: list[Any], choices: Choices) -> dict[str, Draft]:
    """The sheets that can be read. If none can, the largest one's fault is the workbook's."""
    drafts, failures = {}, []
    for sheet in sheets:
        grid = Grid(_rows(sheet))
        try:
            draft = read_grid(grid, choices)
            draft.finish()
            drafts[sheet.title] = draft
        except (AmbiguousError, TooLargeError) as error:
            raise type(error)(f"in the sheet {sheet.title!r}, {error}") from None
        except HidemeError as error:
            failures.append((grid.cells.size, sheet.title, str(error)))
    if drafts:
        return drafts
    _, title, cause = max(failures, default=(0, "", "the file is empty."))
    raise HidemeError(f"no sheet has links. In {title!r}, {cause}" if len(failures) > 1 else cause)


def _wanted(sheets: list[Any], wanted: str | None) -> list[Any]:
    titles = [sheet.title for sheet in sheets]
    if wanted is None:
        visible = (sheet for sheet in sheets if sheet.sheet_state == "visible")
        return [s for s in visible if not any(gephi.is_partner(t, s.title) for t in titles)]
    by_name = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name |= {fold(sheet.title): sheet for sheet in sheets}
    if fold(str(wanted)) not in by_name:
        raise HidemeError(f"it has no sheet {wanted!r}. It has {listing(map(repr, titles))}.")
    return [by_name[fold(str(wanted))]]


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    try:
        for values in sheet.iter_rows(values_only=True):
            row = list(map(_text, values))
            while row and not row[-1]:
                row.pop()
            yield row
    except Exception as error:
        raise HidemeError(
            f"the sheet {sheet.title!r} is damaged. Save it again as .xlsx or CSV."
        ) from error


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")
