"""From bytes to text."""

import codecs
import io
import logging
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from bs4 import UnicodeDammit
from bs4.dammit import EncodingDetector

from hideme.people.notes import Note
from hideme_detectors.errors import HidemeError

SAMPLE_LENGTH = 200_000
"""The characters from which a text's layout is judged."""
_NO_FIT = "none"

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Text(NamedTuple):
    content: str
    notes: list[Note]
    """On its encoding, unless that is UTF-8."""


def known_encoding(name: str) -> str:
    """Python's own name for an encoding that the user gave."""
    try:
        "a".encode(name)  # Which refuses codecs that are not for text, such as base64.
    except (LookupError, ValueError, TypeError):
        raise HidemeError(
            f"There is no encoding called {name!r}. Give --encoding a name such as utf-8,"
            " windows-1251, shift-jis or mac-roman."
        ) from None
    return codecs.lookup(name).name


def decode(data: bytes, *encodings: str) -> tuple[str, str]:
    """The text and its encoding: that of a byte-order mark, or else the first that fits."""
    found = UnicodeDammit(data, user_encodings=encodings)
    used = "utf-8" if not data else codecs.lookup(found.original_encoding or "utf-8").name
    return found.unicode_markup or "", _NO_FIT if found.contains_replacement_characters else used


def as_text(
    data: bytes, encoding: str | None = None, *, or_utf8: bool = False, what: str = "it"
) -> Text:
    """The content of a file that should be text, in the `encoding` that the user gave, if any.

    `or_utf8` is for files that another program than the graph's may have saved. `what` is the
    file in the notes.
    """
    marked = EncodingDetector.strip_byte_order_mark(data[:4])[1]
    declared = EncodingDetector.find_declared_encoding(data[:4096])
    usual = ["utf-8", declared or "cp1252", "cp1252"]
    tried = ["utf-8"] * or_utf8 + [encoding] if encoding else usual
    text, used = decode(data, *tried)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not marked and used not in tried:
        require_fit(used, encoding)
    if "\0" in text or text.startswith("%PDF"):
        raise HidemeError(
            "it is a binary file, such as a picture, and not text. If it is text in UTF-16, give"
            " --encoding utf-16-le."
        )
    if not text or text.isspace():
        raise HidemeError("the file is empty.")
    return Text(
        text, encoding_notes(used, is_guess=not (encoding or marked or declared), what=what)
    )


def require_fit(used: str, given: str | None) -> None:
    if given and used != given:
        raise HidemeError(
            f"its bytes are not {_familiar(given)} text. Give another --encoding, or none."
        )


def encoding_notes(used: str, is_guess: bool, what: str = "it") -> list[Note]:
    if used in ("utf-8", "utf-8-sig", "ascii"):
        return []
    if used == _NO_FIT:
        return [Note(f"found no encoding that fits {what}, so letters are lost; give --encoding")]
    advice = "if names look wrong, give --encoding" if is_guess else "--encoding chooses another"
    return [Note(f"read {what} as {_familiar(used)}, not UTF-8 ({advice})", routine=not is_guess)]


def _familiar(encoding: str) -> str:
    return encoding.replace("cp125", "Windows-125").replace("utf", "UTF")


def lines_of(text: str) -> Iterator[str]:
    """The lines with their ends, split at \\n, \\r and \\r\\n alone."""

    def pieces() -> Iterator[io.StringIO]:  # One StringIO would hold four bytes for each character.
        start = 0
        while start < len(text):
            end = text.find("\n", start + 2**20) + 1 or len(text)
            yield io.StringIO(text[start:end], newline="")
            start = end

    return chain.from_iterable(pieces())
