"""Split lines that have no CSV delimiter: words, and names joined by arrows, colons or dashes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise

from hideme.readers.files.text import lines_of

ARROW = re.compile(r"\s*(?:<[-=]+>?|[-=]+>|[→←↔⇄⇒⇔⟶⟷➔➜–—]|--+)\ufe0f?\s*|\s-\s")
COLON = re.compile(r"\s*:\s+")
GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
AND = re.compile(r"\s+(?:[&/+]|and|knows)\s+")
HYPHEN = re.compile(r"\s*-\s*")
_DATE = r"\d{1,4}[-/.](?:\d\d?|[^\W\d_]{3})[-/.]\d{1,4}|(?:19|20)\d\d-[01]\d(?= )"
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z| UTC| ?[-+]\d\d:?\d\d)?"
_TIME = rf"(?:{_DATE})(?:[ T]{_CLOCK})?|{_CLOCK}"
TIME = re.compile(rf"(?<!\S)[(\[]?(?:{_TIME})[)\]]?(?!\S)")
"""A date, a time of day or both, apart from other words."""
_MAYBE_TIME = re.compile(r"[-/.:]\d")
"""Several times quicker to search for than `TIME`."""
_BULLET = re.compile(r"^\s*(?:[-*•·]|\d+[.)])\s+(?!-|>)")
_MARKED_NAME = re.compile(r"[#%]\w")
COMMENT = re.compile(r"\s*([#%]|//)")


def share_with(lines: Sequence[str], joint: re.Pattern[str]) -> float:
    return sum(bool(joint.search(_BULLET.sub("", line))) for line in lines) / max(len(lines), 1)


def share_joined(lines: Sequence[str], joint: re.Pattern[str]) -> float:
    """The share of lines that a joint splits. Of several hyphens, any may be part of a name."""
    counts = [len(_parts(line, joint)) for line in lines]
    return sum(n == 2 if joint is HYPHEN else n > 1 for n in counts) / max(len(lines), 1)


def with_times_as_words(text: str) -> str:
    """Make one word of each date and its time of day."""
    return TIME.sub(lambda time: time[0].replace(" ", ","), text)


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
    has_times = bool(_MAYBE_TIME.search(text))
    for line in uncommented(text):
        parts = _parts(line, joint, has_times)
        names = [part.strip().rstrip(";").strip('"“”') for part in parts]
        yield from map(list, pairwise(names)) if len(names) > 2 and joint is ARROW else [names]


def _parts(line: str, joint: re.Pattern[str], has_times: bool = True) -> list[str]:
    """A time beside a link is no part of a name, and its hyphens join no one."""
    line = _BULLET.sub("", line).strip()
    if has_times and joint not in (COLON, GAP) and TIME.search(line):
        parts = joint.split(TIME.sub("", line).strip(" -–—"))
        if len(parts) > 1 or joint is HYPHEN:
            return parts
    return joint.split(line)
