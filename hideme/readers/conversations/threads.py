"""One conversation's file in a Messenger or Instagram export. Only its two ends are parsed."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from hideme.people.names import tidy
from hideme.readers.files.sources import Item

_HEAD = 2**16
_TAIL = 2**13
_CHUNK = 2**20
_MESSAGES = re.compile(rb'"messages"\s*:\s*\[')
_MARK = re.compile(rb'"(?:participants"\s*:\s*\[|threadName"|sender_name"|senderName")')
_LATER_FIELD = re.compile(rb'\]\s*,(?=\s*"\w+"\s*:)')
_LAST_MESSAGE = re.compile(rb"[\[}]\s*\]\s*\}\s*$")
_SENDER = re.compile(rb'"sender_?[nN]ame"\s*:\s*("(?:[^"\\]|\\.){0,4000}")')
_UTF8_BYTES = re.compile(
    "[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
)
_COUNTER = re.compile(r"_\d+$")


class DamagedError(Exception):
    """The file is a conversation's, but does not say who is in it."""


@dataclass(frozen=True)
class Thread:
    title: str | None
    participants: tuple[str, ...]
    owner_is_in: bool | None
    """None where the file does not say."""
    is_encrypted: bool


def read_thread(item: Item, is_expected: bool) -> Thread | None:
    """The conversation in a file, or None if it holds something else.

    `is_expected` says that its name or the user calls it a conversation.
    """
    with item.open() as file:
        head = file.read(_HEAD).removeprefix(b"\xef\xbb\xbf")
        if not (is_expected or _MARK.search(head)):
            if _COUNTER.search(item.path.stem) and not _may_be_json(head):
                raise DamagedError  # Encrypted chats are called NAME_N.json.
            return None
        if item.size > _HEAD + _TAIL:
            file.seek(item.size - _TAIL)
        tail = head[-_TAIL:]
        for chunk in iter(partial(file.read, _CHUNK), b""):
            tail = (tail + chunk)[-_TAIL:]
    try:
        fields = _outer_fields(head, tail) or json.loads(item.read())
        if not (is_expected or _is_chat(fields)):
            return None
        return _thread(fields)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise DamagedError from None


def senders(item: Item) -> Iterator[str]:
    """Who wrote in a file. A quotation mark in a message is escaped, so text never matches."""
    found: dict[bytes, None] = {}
    with item.open() as file:
        window = b""
        for chunk in iter(partial(file.read, _CHUNK), b""):
            window = window[-_TAIL:] + chunk
            found |= dict.fromkeys(_SENDER.findall(window))
    try:
        yield from [_repaired(json.loads(name)) for name in found]
    except ValueError:
        raise DamagedError from None


def has_marks(head: bytes) -> bool:
    return bool(_MARK.search(head))


def _outer_fields(head: bytes, tail: bytes) -> dict[str, Any] | None:
    """The fields before and after the messages, if the participants are among them."""
    if not (start := _MESSAGES.search(head)):
        return None
    try:
        fields = json.loads(head[: start.end()] + b"]}")
    except ValueError:
        return None
    # Only the file's own fields make a whole object with its last brace.
    for end in _LATER_FIELD.finditer(tail):
        with suppress(ValueError):
            fields = json.loads(b"{" + tail[end.end() :]) | fields
            break
    else:
        if not _LAST_MESSAGE.search(tail[-200:]):
            return None
    return fields if "participants" in fields else None


def _is_chat(fields: Any) -> bool:
    if not isinstance(fields, dict) or fields.keys() & {"nodes", "links", "edges", "elements"}:
        return False
    return "threadName" in fields or {"participants", "messages"} <= fields.keys()


def _thread(fields: dict[str, Any]) -> Thread:
    if not isinstance(people := fields["participants"], list):
        raise DamagedError
    names = tuple(_repaired(each["name"] if isinstance(each, dict) else each) for each in people)
    is_encrypted = "threadName" in fields
    title = _COUNTER.sub("", fields["threadName"] or "") if is_encrypted else fields.get("title")
    shown = _repaired(title or "") or None
    return Thread(shown, names, fields.get("is_still_participant"), is_encrypted)


def _may_be_json(head: bytes) -> bool:
    if len(head) >= _HEAD - 3:
        return head.lstrip().startswith((b"{", b"["))
    try:
        json.loads(head)
    except (ValueError, RecursionError):
        return False
    return True


def _repaired(name: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own."""
    return tidy(_UTF8_BYTES.sub(_decoded, unicodedata.normalize("NFC", name)))


def _decoded(found: re.Match[str]) -> str:
    with suppress(UnicodeError):
        return found[0].encode("latin-1").decode()
    return found[0]
