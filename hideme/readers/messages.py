"""Messenger and Instagram message exports. Reading stops at each file's list of participants."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from hideme.names import count, fold, tidy
from hideme.readers.conversations import Conversation, link_participants
from hideme.readers.draft import Draft, is_placeholder
from hideme.readers.limits import MAX_BYTES
from hideme.readers.sources import Item
from hideme_detectors.errors import HidemeError

PARTICIPANTS = re.compile(rb'"participants"\s*:\s*(?=\[)')
_THREAD = re.compile(r"message(_\d+)?\.json")
_CHUNK = 2**18


def is_export(items: list[Item]) -> bool:
    files = (item for item in items if item.suffix == ".json")
    return any(
        _THREAD.fullmatch(item.path.name) or PARTICIPANTS.search(item.head()) for item in files
    )


def read(items: list[Item]) -> Draft:
    damaged: list[Item] = []
    draft = link_participants(_conversations(items, damaged), "conversation", tagged=False)
    if damaged:  # Planning without some of my links could call me hidden when I am not.
        raise HidemeError(
            f"{count(len(damaged), 'conversation')} cannot be read, such as {damaged[0].path}."
            " Download the export again."
        )
    return draft


def _conversations(items: list[Item], damaged: list[Item]) -> Iterator[Conversation]:
    seen = set()
    for item in (item for item in items if item.suffix == ".json" or len(items) == 1):
        is_thread = bool(_THREAD.fullmatch(item.path.name))
        thread = item.path.parent if is_thread else item.path  # A long one has several files.
        if thread in seen:
            continue
        names = _participants(item, MAX_BYTES if is_thread else _CHUNK)
        if names is None:
            damaged += [item] if is_thread else []
            continue
        seen.add(thread)
        people: Conversation = {}
        for place, name in enumerate(names):
            unknown = not name or is_placeholder(name) or fold(name) in people
            people[f"{thread}/{place}" if unknown else fold(name)] = name or "Deleted account"
        yield people


def _participants(item: Item, search_limit: int) -> list[str] | None:
    with item.open() as file:
        window = b""
        for _ in range(search_limit // _CHUNK):
            window = window[-64:] + (chunk := file.read(_CHUNK))
            if (found := PARTICIPANTS.search(window)) or not chunk:
                break
        if not found:
            return None
        text = (window[found.end() :] + file.read(4 * _CHUNK)).decode(errors="replace")
    try:
        people = json.JSONDecoder().raw_decode(text)[0]
        return [_repaired(each["name"] if isinstance(each, dict) else each) for each in people]
    except (ValueError, KeyError, AttributeError, RecursionError):
        return None


def _repaired(name: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        name = name.encode("latin-1").decode()
    return tidy(name)
