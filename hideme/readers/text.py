"""From bytes to text."""

from bs4 import UnicodeDammit

from hideme_detectors.errors import HidemeError


def decode(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise HidemeError("it is a binary file, such as a picture, and not text.")
    if not text.strip():
        raise HidemeError("the file is empty.")
    return text
