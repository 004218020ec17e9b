"""Excel workbooks: choose the sheet with the links, and the one with the people's names."""

import re
import warnings

from hideme.people.names import count, fold, listing
from hideme.people.notes import Note
from hideme.readers.choices import Choices
from hideme.readers.draft import Draft
from hideme.readers.sheets import gephi
from hideme.readers.sheets.xlsx import Sheet, sheets_of
from hideme.readers.tables.grid import Grid
from hideme.readers.tables.inference import read_grid
from hideme.readers.tables.refusals import AmbiguousError
from hideme_detectors.errors import HidemeError, TooLargeError

_LINKS = re.compile(r"(edge|link|tie)s?([ _]?list)?")
_PEOPLE = re.compile(r"nodes?([ _]?list)?|vertices|people|persons|actors|elements")


class _UnsavedError(HidemeError):
    """Formulas without values stand where links could."""


def read(data: bytes, choices: Choices) -> Draft:
    """Read the sheet that is called Edges or the like, or else the one sheet that has links."""
    with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
        sheets = sheets_of(data)
        wanted = _wanted(sheets, choices.sheet)
        named = [sheet for sheet in wanted if _LINKS.fullmatch(fold(sheet.title))]
        drafts, failures = _with_links(named, choices)
        if not drafts:
            drafts, more = _with_links([each for each in wanted if each not in named], choices)
            failures += more
        if not drafts:
            _, title, cause = max(failures, default=(0, "", "the file is empty."))
            raise HidemeError(
                f"no sheet has links. In {title!r}, {cause}" if failures[1:] else cause
            )
        if len(drafts) > 1:
            titles = listing(repr(sheet.title) for sheet in drafts)
            raise HidemeError(f"the sheets {titles} all have links. Choose one with --sheet.")
        [(sheet, draft)] = drafts.items()
        draft.notes.insert(0, Note("sheet {}", repr(sheet.title), routine=True))
        draft, partner = _with_names(draft, sheet, sheets)
        others = (each for each in wanted if each not in (sheet, partner) and any(each.rows()))
        if skipped := [repr(each.title) for each in others]:
            words = f"left out {count(len(skipped), 'other sheet')}: {{}}"
            draft.notes.append(Note(words, listing(skipped, 3)))
        return draft


def _wanted(sheets: list[Sheet], wanted: str | None) -> list[Sheet]:
    titles = [sheet.title for sheet in sheets]
    if wanted is None:
        visible = (sheet for sheet in sheets if sheet.is_visible)
        return [s for s in visible if not any(gephi.is_partner(t, s.title) for t in titles)]
    by_name = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name |= {fold(sheet.title): sheet for sheet in sheets}
    if fold(str(wanted)) not in by_name:
        raise HidemeError(f"it has no sheet {wanted!r}. It has {listing(map(repr, titles))}.")
    return [by_name[fold(str(wanted))]]


def _with_links(
    sheets: list[Sheet], choices: Choices
) -> tuple[dict[Sheet, Draft], list[tuple[int, str, str]]]:
    """The sheets that can be read, and the size, title and fault of each other one."""
    drafts, failures = {}, []
    for sheet in sheets:
        grid = Grid(sheet.rows(), is_sheet=True)
        try:
            drafts[sheet] = _links(sheet, grid, choices)
        except (AmbiguousError, TooLargeError, _UnsavedError) as error:
            raise type(error)(f"in the sheet {sheet.title!r}, {error}") from None
        except HidemeError as error:
            failures.append((grid.cells.size, sheet.title, str(error)))
    return drafts, failures


def _links(sheet: Sheet, grid: Grid, choices: Choices) -> Draft:
    """Formulas without values are harmless only if names in their place change nothing."""
    try:
        draft = read_grid(grid, choices)
        draft.finish()
    except HidemeError as error:
        if not sheet.unsaved:
            raise
        is_mostly_formulas = 4 * len(sheet.unsaved) >= len(grid.cells)
        raise (_UnsavedError if is_mostly_formulas else HidemeError)(_unsaved(sheet)) from error
    if sheet.unsaved:
        try:
            names = read_grid(Grid(sheet.rows(name_unsaved=True), is_sheet=True), choices).names
        except HidemeError:
            names = []
        if set(names) != set(draft.names):
            raise _UnsavedError(_unsaved(sheet))
        draft.notes.append(Note(f"ignored {count(len(sheet.unsaved), 'formula')} without a value"))
    return draft


def _unsaved(sheet: Sheet) -> str:
    letters, line = sheet.unsaved[0]
    return (
        f"no value is saved for {count(len(sheet.unsaved), 'formula')}, the first in"
        f" {letters}{line}. Open the workbook in a spreadsheet program and save it again."
    )


def _with_names(draft: Draft, links: Sheet, sheets: list[Sheet]) -> tuple[Draft, Sheet | None]:
    """Numbered people may be named in any other sheet, and others only in a sheet of people."""
    others = [sheet for sheet in sheets if sheet is not links]
    likely = [
        s
        for s in others
        if gephi.is_partner(links.title, s.title) or _PEOPLE.fullmatch(fold(s.title))
    ]
    for sheet in likely or (others if all(map(str.isdecimal, draft.names)) else []):
        rows = list(sheet.rows())
        labelled = gephi.with_labels(draft, rows)
        if (
            sheet.unsaved
            and gephi.with_labels(draft, list(sheet.rows(True))).names != labelled.names
        ):
            raise HidemeError(f"in the sheet {sheet.title!r}, {_unsaved(sheet)}")
        if labelled is not draft and (likely or not all(map(str.isdecimal, labelled.names))):
            return labelled, sheet
    return draft, None
