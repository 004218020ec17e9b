"""Tell cells that hold messages, however short, from cells that hold names."""

import re
from collections.abc import Sequence

from hideme.readers.freetext import prose

_REPLIES = set(
    "ok okay yes yeah yep nope sure hi hey hello bye thanks thx sorry please lol haha hahaha omg"
    " wow cool nice great good fine done maybe why what when where danke merci gracias hola".split()
)
_SMALL_WORDS = set(
    "the you your is are was it that this not have will can be for with we my i'm it's don't ich"
    " ist nicht und je est pas que".split()
)
_COLON_OR_LINK = re.compile(r"\w: |https?://\S+ | https?://")
_LIST_SEPARATOR = re.compile(r"[,;|\n，；、]")
_LONGEST_NAME = 8
"""In words."""


def share(cells: Sequence[str]) -> float:
    """How many of these cells hold a sentence or a reply. A list of names holds neither."""
    found = sum(any(map(_is_message, _LIST_SEPARATOR.split(cell)[:20])) for cell in cells)
    return found / max(len(cells), 1)


def is_proper_name(text: str) -> bool:
    return text[:1].isupper() and not prose.plain_words(text) and not share([text])


def _is_message(text: str) -> bool:
    words = text.split()
    if len(words) > _LONGEST_NAME or _COLON_OR_LINK.search(text):
        return True
    if words and (words[0].lower().rstrip(".") in _REPLIES or _SMALL_WORDS.intersection(words)):
        return True
    return prose.is_sentence(text, least_plain=4 if text.islower() else 2)
