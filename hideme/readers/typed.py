"""Split lines that have no CSV delimiter: words, and names joined by arrows, colons or dashes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise

from hideme.readers.text import lines_of

ARROW = re.compile(r"\s*(?:<[-=]+>?|[-=]+>|[→←↔⇄⇒⇔⟶⟷➔➜–—]|--+)\ufe0f?\s*|\s-\s")
OTHER_JOINTS = (
    re.compile(r"\s*:\s+"),
    re.compile(r"(?<=\S) {2,}(?=\S)"),
    re.compile(r"\s+(?:[&/+]|and|knows)\s+"),
    re.compile(r"\s*-\s*"),
)
_BULLET = re.compile(r"^\s*(?:[-*•·]|\d+[.)])\s+(?!-|>)")
_MARKED_NAME = re.compile(r"[#%]\w")
COMMENT = re.compile(r"\s*([#%]|//)")


def share_with(lines: Sequence[str], joint: re.Pattern[str]) -> float:
    return sum(bool(joint.search(_BULLET.sub("", line))) for line in lines) / max(len(lines), 1)


def uncommented(text: str) -> Iterable[str]:
    """A line that starts with `#ravi` is no comment if another line links to that name."""
    if not re.search("[#%]|//", text):
        return lines_of(text)
    marked = {line for line in lines_of(text) if "#" in line or "%" in line or "//" in line}
    comments = set(filter(COMMENT.match, marked))
    links = marked - comments
    while links:
        names = {word for line in links for word in line.split() if _MARKED_NAME.match(word)}
        links = {line for line in comments if line.split()[0] in names}
        comments -= links
    return filterfalse(comments.__contains__, lines_of(text))


def words(lines: Iterable[str], quoted: bool) -> Iterator[list[str]]:
    if quoted:
        return ([a or b for a, b in re.findall(r'"([^"]*)"(?!\S)|(\S+)', line)] for line in lines)
    return map(str.split, lines)


def joined(text: str, joint: re.Pattern[str]) -> Iterator[list[str]]:
    """`Ada -> Bo -> Cy` is two links."""
    for line in uncommented(text):
        parts = joint.split(_BULLET.sub("", line).strip())
        names = [part.strip().rstrip(";").strip('"“”') for part in parts]
        yield from map(list, pairwise(names)) if len(names) > 2 and joint is ARROW else [names]
