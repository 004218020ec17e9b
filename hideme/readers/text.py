"""From bytes to text."""

import io
import logging
from collections.abc import Iterator
from itertools import chain

from bs4 import UnicodeDammit

from hideme_detectors.errors import HidemeError

SAMPLE_LENGTH = 200_000
"""The characters from which a text's layout is judged."""

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(data: bytes, declared: str | None = None) -> str:
    encodings = ["utf-8", declared or "cp1252", "cp1252"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def as_text(data: bytes, declared: str | None = None) -> str:
    """The content of a file that should be text."""
    text = decode(data, declared).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text or text.startswith("%PDF"):
        raise HidemeError("it is a binary file, such as a picture, and not text.")
    if not text or text.isspace():
        raise HidemeError("the file is empty.")
    return text


def lines_of(text: str) -> Iterator[str]:
    """The lines with their ends, split at \\n, \\r and \\r\\n alone."""

    def pieces() -> Iterator[io.StringIO]:  # One StringIO would hold four bytes for each character.
        start = 0
        while start < len(text):
            end = text.find("\n", start + 2**20) + 1 or len(text)
            yield io.StringIO(text[start:end], newline="")
            start = end

    return chain.from_iterable(pieces())
