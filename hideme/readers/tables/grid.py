"""A table held as numbers: each distinct cell is stored, tidied and compared once."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count, islice

import numpy as np

from hideme.people.names import fold, fold_tidy, tidy
from hideme.readers.amounts import in_one_notation
from hideme.readers.draft import favourite
from hideme.readers.limits import MAX_CELLS, MAX_DISTINCT_CELLS, MAX_ROWS, within
from hideme_detectors.core.arrays import Flags, Floats, Ints

BLANK = 0
NUMBERS = ("whole", "number")
MARKS = (*NUMBERS, "flag", "blank")
"""The kinds of cell that can say yes or no."""
_NO_ONE = ("-", "–", "—", "?", "n/a", "#n/a", "#ref!", "#name?", "#value!", "```", "```csv")
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")
_WHOLE_AS_FLOAT = re.compile(r"\d{1,15}\.00?|\d\.\d{9}0{9}e\+0\d")
"""How pandas and numpy write whole numbers once a column has become floating-point."""
_NUMBER = re.compile(r"[-+]?(\d[\d.,' ]*|[.,]\d+)(e[-+]?\d+)? ?%?")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ t,].*)?|\d{1,2}:\d\d.*|\d{1,2}[ -]\w{3,9}[ -]\d{2,4}"
)
_YES = set("true yes y x ✓ ✔ ✅ ☑ ☒ wahr ja oui vrai sí sì sim verdadero vero waar tak да".split())
_NO = set("false no n ✗ ✘ ❌ ☐ falsch nein non faux não falso nee onwaar nej nei nie нет".split())
_FLAGS = _YES | _NO
_MISSING = {"na", "nan", "null", "none", "."}
_RULE = re.compile(r"[-:+=| ]*(--|==|:-|-:)[-:+=| ]*|[][{}]")
"""The lines that Markdown and databases draw in tables, and brackets around a whole list."""
_AS_EMOJI = "\ufe0f"
_SAMPLE = 200


class Grid:
    """`cells` indexes `texts`, and `keys` gives cells that spell one name the same number."""

    def __init__(
        self, rows: Iterable[Sequence[str]], is_sheet: bool = False, prefers_point: bool = False
    ) -> None:
        self.is_sheet = is_sheet
        self.prefers_point = prefers_point or is_sheet
        """Whether a program wrote the numbers, so that `1.234` has decimals."""
        self._code: defaultdict[str, int] = defaultdict(count().__next__)
        self._key: defaultdict[str, int] = defaultdict(count().__next__)
        self._key.update(dict.fromkeys(_NO_ONE, self._key[""]))
        self.texts: list[str] = []
        self._written: list[str] = []
        self.keys: Ints = np.empty(0, np.int32)
        codes, lengths, rows = array("i", [self._code[""]]), array("i"), iter(rows)
        while batch := list(islice(rows, 256)):
            lengths.extend(map(len, batch))
            codes.extend(map(self._code.__getitem__, chain.from_iterable(batch)))
            within(len(codes), MAX_CELLS, "cells")
            within(len(lengths), MAX_ROWS, "rows")
            within(len(self._code), MAX_DISTINCT_CELLS, "different cells")
        self._catch_up()
        widths = np.frombuffer(lengths, np.int32)
        width = int(widths.max(initial=0))
        within(len(widths) * width, MAX_CELLS, "cells")
        self.cells: Ints = np.zeros((len(widths), width), np.int32)
        self.cells[np.arange(width) < widths[:, None]] = np.frombuffer(codes, np.int32)[1:]

    def encode(self, texts: Iterable[str]) -> Ints:
        """Codes for parts of cells."""
        codes = np.fromiter(map(self._code.__getitem__, texts), np.int32)
        self._catch_up()
        return codes

    def key_of(self, text: str) -> int:
        """The key of a cell with this text, or `BLANK` if there is none."""
        return self._key.get(fold(text), BLANK)

    def raw(self, codes: Ints) -> list[str]:
        """Cells as they were written, with their line breaks."""
        return [self._written[code] for code in codes.tolist()]

    def text(self, codes: Ints) -> list[str]:
        return [self.texts[code] for code in codes.tolist()]

    def present(self, codes: Ints) -> Flags:
        """A flag for each key, set if one of these cells has it. A blank is never present."""
        flags = np.zeros(len(self.keys), np.bool_)
        flags[self.keys[codes]] = True
        flags[BLANK] = False
        return flags

    def among(self, codes: Ints, others: Ints) -> Flags:
        """Which of these cells spell a name that one of the others does."""
        return self.present(others)[self.keys[codes]]

    def amounts(self, codes: Ints, missing: float = 0) -> Floats:
        """The number in each of these cells. A no is 0, and any other tick is 1."""
        return self._amount_of_texts(codes, missing)[codes]

    def numbers(self, codes: Ints) -> Floats:
        """The exact number in each cell, or NaN for an empty one. Raises `UnclearError`."""
        is_used = np.zeros(len(self.texts), np.bool_)
        is_used[codes] = True
        used = np.flatnonzero(is_used & (self.keys != BLANK)).astype(np.int32)
        used = used[~np.isin(self.keys[used], list(map(self.key_of, _MISSING)))]
        # As written, since the `.0` that tidying drops shows which sign marks the decimals.
        texts = [text.strip().removeprefix("'") for text in self.raw(used)]
        numbers = np.full(len(self.texts), np.nan)
        numbers[used] = in_one_notation(texts, self.prefers_point)
        return numbers[codes]

    def ticks(self, codes: Ints) -> Flags:
        return np.not_equal(self._amount_of_texts(codes, 0), 0)[codes]

    def _amount_of_texts(self, codes: Ints, missing: float) -> Floats:
        amounts = np.zeros(len(self.texts))
        amounts[codes] = 1
        for code in np.flatnonzero(amounts).tolist():
            is_missing = self.keys[code] == BLANK or self.texts[code].lower() in _MISSING
            amounts[code] = missing if is_missing else _amount(self.texts[code])
        return amounts

    def spellings(self, codes: Ints) -> tuple[list[str], Ints, int]:
        """The people in these cells, each cell's person, and how many spellings were merged."""
        uses = np.bincount(codes.ravel(), minlength=len(self.texts))
        used = np.flatnonzero(uses)
        _, first, people, n_spellings = np.unique(self.keys[used], True, True, True)
        names = self.text(used[first].astype(np.int32))
        variants: dict[int, Counter[str]] = defaultdict(Counter)
        for i in np.flatnonzero(n_spellings[people] > 1).tolist():
            variants[people[i]][self.texts[used[i]]] += int(uses[used[i]])
        for person, seen in variants.items():
            names[person] = favourite(seen)
        person_of = np.zeros(len(self.texts), np.int32)
        person_of[used] = people
        return names, person_of[codes], sum(len(seen) - 1 for seen in variants.values())

    def kind(self, codes: Ints) -> str:
        """What most of these cells hold: `text`, `whole`, `number`, `date`, `flag` or `blank`."""
        filled = codes[self.keys[codes] != BLANK]
        sample = self.text(filled[:: max(1, len(filled) // _SAMPLE)])
        return Counter(map(kind_of, sample)).most_common(1)[0][0] if sample else "blank"

    def _catch_up(self) -> None:
        written = list(islice(self._code, len(self.texts), None))
        self._written += written
        new = list(map(_as_meant, written))
        self.texts += new
        keys = np.fromiter(map(self._key.__getitem__, map(fold_tidy, new)), np.int32, len(new))
        self.keys = np.concatenate([self.keys, keys])


def _as_meant(cell: str) -> str:
    text = tidy(cell)
    if not text[:1].isalnum():
        text = "" if _RULE.fullmatch(text) else unguarded(text)
    return str(int(float(text))) if "." in text and _WHOLE_AS_FLOAT.fullmatch(text) else text


def _amount(text: str) -> float:
    if text.replace(".", "", 1).isdecimal():  # Most are, and this is much quicker than `kind_of`.
        return float(text)
    if kind_of(text) not in NUMBERS:
        return text.lower().rstrip(_AS_EMOJI) not in _NO
    with suppress(ValueError):
        return float(text.replace(",", "."))
    return float(re.sub(r"\D", "", text))  # With a sign for thousands or per cent.


def unguarded(text: str) -> str:
    """Undo the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return _FORMULA_GUARD.sub("", text)


def are_counted(texts: list[str]) -> bool:
    """Whether these are the numbers from 0 or from 1, in order."""
    return texts in ([str(i + start) for i in range(len(texts))] for start in (0, 1))


def kind_of(text: str) -> str:
    text = text.lower().rstrip(_AS_EMOJI)
    if text.isdecimal():
        return "whole"
    if _DATE.fullmatch(text):
        return "date"
    if _NUMBER.fullmatch(text):
        return "number"
    return "flag" if text in _FLAGS else "text"
