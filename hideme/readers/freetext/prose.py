"""Tell sentences from names, in any language."""

import re
from collections.abc import Collection

_WORD = re.compile(r"(?<![\w@.-])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w@-]|\.\w)")
_SENTENCE_END = re.compile(r"[^\W\d_] ?[?!؟।](?:\s|$)|[。！？]")
_UNSPACED = re.compile(r"[\u3041-\u309f]\w{11}|[\u4e00-\u9fff]{8}|[\u0e00-\u0e7f]{25}")
"""Longer than a name, in scripts that have no spaces."""
_IN_NAMES = frozenset(
    "van von der den de del della di da das do dos du la le el al bin bint ibn ter ten zu af av y e"
    " i and und et en og och".split()
)
_LONGEST_CASELESS_NAME = 4


def plain_words(text: str) -> list[str]:
    """The words that are neither capitalised as names are, nor found inside names."""
    return [word for word in _WORD.findall(text) if word[0].islower() and word not in _IN_NAMES]


def is_sentence(text: str, least_plain: int = 2, names: Collection[str] = ()) -> bool:
    """`least_plain` is how many different plain words it takes, the `names` aside."""
    if _SENTENCE_END.search(text) or _UNSPACED.search(text):
        return True
    words = text.split()
    if len(words) < 3:
        return False
    if text.lower() == text.upper():
        return sum(not word.isascii() for word in words) > _LONGEST_CASELESS_NAME
    return len({word for word in plain_words(text) if word not in names}) >= least_plain


def is_prose(text: str) -> bool:
    """Whether a short text is a note for people to read, and no list of links."""
    lines = [line for line in text.splitlines() if line.strip()]
    in_sentences = sum(len(line) for line in lines if "\t" not in line and is_sentence(line, 3))
    words = plain_words(text)
    # Lists of user names are in lower case too, but repeat their words and have no capitals.
    is_varied = 4 * len(set(words)) >= len(words) and not text.islower()
    return 2 * in_sentences > sum(map(len, lines)) and is_varied
