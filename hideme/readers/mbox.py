"""Mailboxes. They are streamed, and only the From, To and Cc headers are kept."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import getaddresses
from functools import lru_cache, partial

from hideme.names import tidy
from hideme.readers.conversations import Conversation, link_participants
from hideme.readers.draft import Draft
from hideme.readers.sources import Item
from hideme.readers.text import decode

START = re.compile(rb"(\xef\xbb\xbf)?\s*From [^\n]*\n[\w-]+:")
_DATED = re.compile(rb"(\xef\xbb\xbf)?From .* \d\d?:\d\d")
_HEADER = re.compile(rb"[\w-]+:")
_WANTED = re.compile(rb"(?:from|to|cc):", re.IGNORECASE)
_LONGEST_LINE = 2**20
_MOST_HEADER_LINES = 2_000


def read(items: list[Item]) -> Draft:
    people = (_people(headers) for item in items for headers in _address_headers(item))
    return link_participants(people, "mail", tagged=True)


def _address_headers(item: Item) -> Iterator[list[list[bytes]]]:
    """For each mail, the lines of each header that has addresses."""
    headers: list[list[bytes]] | None = None
    after_blank, keeping = True, False
    with item.open() as file:
        for line in iter(partial(file.readline, _LONGEST_LINE), b""):
            if headers is None:
                if (after_blank and line.startswith(b"From ")) or _DATED.match(line):
                    headers, keeping = [], False
                after_blank = line in (b"\n", b"\r\n")
            elif line[:1] in b" \t":
                if keeping and len(headers[-1]) < _MOST_HEADER_LINES:
                    headers[-1].append(line)
            elif _HEADER.match(line):
                if keeping := bool(_WANTED.match(line)):
                    headers.append([line.partition(b":")[2]])
            else:
                yield headers
                headers, after_blank = None, not line.strip()
    yield headers or []


def _people(headers: list[list[bytes]]) -> Conversation:
    people: Conversation = {}
    for lines in headers:
        for address, name in _addresses(b"".join(lines)):
            people[address] = name or people.get(address, "")
    return people


@lru_cache(maxsize=10_000)
def _addresses(header: bytes) -> list[tuple[str, str]]:
    """Split first and decode after, since an encoded name may hold a comma."""
    text = " ".join(decode(header).split()).rstrip(",; ")
    try:
        pairs = getaddresses([text])
    except RecursionError:
        pairs = []
    # Newer Pythons reject a whole header for one fault.
    if not any(address for _, address in pairs):
        pairs = [("", address) for address in re.findall(r"[\w.+'-]{1,64}@[\w.-]+", text)]
    return [(address.lower(), _shown(name, address)) for name, address in pairs if "@" in address]


def _shown(name: str, address: str) -> str:
    try:
        name = str(make_header(decode_header(name))) if "=?" in name else name
    except (HeaderParseError, LookupError, UnicodeError):
        name = ""
    name = tidy(name).strip("'\"")
    return "" if name.lower() == address.lower() else name
