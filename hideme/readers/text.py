"""From bytes to text."""

import logging

from bs4 import UnicodeDammit

from hideme_detectors.errors import HidemeError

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
