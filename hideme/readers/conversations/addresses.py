"""Mail addresses: reading them from a header, and when two are one mailbox."""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import getaddresses
from functools import lru_cache
from typing import NamedTuple

from hideme.people.names import tidy

_PLAIN = r"[\w.+'=-]++@[\w.-]++"
_PLAIN_ENTRY = re.compile(rf'(?:"([^"\\]*+)" ?|([^"\\()<>\[\]@,:;]*+))<({_PLAIN})>|({_PLAIN})')
_PLAIN_HEADER = re.compile(rf"(?:(?:{_PLAIN_ENTRY.pattern})(?:, ?|$))++")
_MACHINE = re.compile(
    r"(?:[^@]*[._-])?(?:no[._-]?reply|do[._-]?not[._-]?reply|ne[._-]?pas[._-]?repondre"
    r"|no[._-]?responder|notifications?|newsletters?|mailer-daemon|postmaster|bounces?"
    r"|unsubscribe)(?:[._-][^@]*|\d*)@"
)


class Address(NamedTuple):
    mailbox: str
    """What the spellings of this address have in common."""
    spelling: str
    name: str
    """Empty if the header gives none."""


def mailbox_of(address: str) -> str:
    """The address without its +tag, and at Gmail without the dots that Gmail ignores."""
    local, _, domain = address.strip().lower().rpartition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}@{domain}"


@lru_cache(maxsize=10_000)
def is_machine(mailbox: str) -> bool:
    return bool(_MACHINE.match(mailbox))


def addresses_in(header: str) -> tuple[Address, ...]:
    """Split first and decode after, since an encoded name may hold a comma."""
    text = " ".join(header.split()).rstrip(",; ")
    if "@" not in text:
        return ()
    if _PLAIN_HEADER.fullmatch(text):  # Nearly all are, and the full parser is slow.
        found = _PLAIN_ENTRY.findall(text)
        return tuple(_address(quoted or name, one or bare) for quoted, name, one, bare in found)
    try:
        pairs = getaddresses([text])
    except RecursionError:
        pairs = []
    # Newer Pythons reject a whole header for one fault.
    if not any(address for _, address in pairs):
        pairs = [("", address) for address in re.findall(r"[\w.+'-]{1,64}@[\w.-]+", text)]
    return tuple(_address(name, address) for name, address in pairs if "@" in address)


def decoded_words(text: str) -> str:
    """A header's text with RFC 2047's encoded words decoded, or nothing if they are damaged."""
    with suppress(HeaderParseError, LookupError, UnicodeError):
        return str(make_header(decode_header(text))) if "=?" in text else text
    return ""


@lru_cache(maxsize=10_000)
def _address(name: str, address: str) -> Address:
    name, spelling = tidy(decoded_words(name)).strip("'\""), address.lower()
    return Address(mailbox_of(address), spelling, "" if name.lower() == spelling else name)
