"""Tables with a message a row. Their text is removed before a table reader can show it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from hideme.readers.files.text import lines_of
from hideme.readers.freetext.chatlogs import (
    CHAT,
    MOST_LINES,
    SAMPLE_LENGTH,
    TIME,
    holds_sentence,
    is_running_text,
    refusal,
)

_HEADING_ROWS = 10
_LEAST_LOG_WIDTH = 4
"""A time, a sender, a recipient and a text."""
_TEXT_HEADING = re.compile(
    r"(?:message|msg|sms|mail|chat)?(?:message|msg|text|contents?|body|snippet|utterance)"
    r"|nachricht|inhalt|mensaje|mensagem|messaggio|bericht|texte|texto|testo|tekst"
    r"|сообщение|текст|消息|内容|メッセージ|本文|메시지"
)
_SPEAKER_HEADING = re.compile(
    r"(?:author|sender|from|user|speaker|nick|contact|creator|absender|autor|auteur|remitente"
    r"|display|)(?:name|id|)|address|phone|number|автор|отправитель"
)
_ASIDE_HEADING = re.compile(
    r".*(?:time|date|stamp).*|(?:created|sent|updated)(?:at)?"
    r"|ts|type|id|messageid|attachments?|reactions?|media|quote|sticker"
    r"|channel|chat|room|thread|status|direction|level|edited|datum|zeit|uhrzeit|fecha|hora|дата"
)


def without_message_column(text: str) -> str:
    """A table of messages with its column of text emptied. Any other text stays as it is."""
    lines = list(islice(lines_of(text[:SAMPLE_LENGTH]), MOST_LINES))
    for delimiter in "\t,;|":
        sample: list[list[str]] = []
        with suppress(csv.Error):
            sample = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        if _find_text(sample):
            rows = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True)
            output = io.StringIO()
            try:
                csv.writer(output, delimiter=delimiter).writerows(without_messages(rows))
            except csv.Error:
                raise refusal(CHAT) from None
            return output.getvalue()
    return text


def without_messages(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Rows with their column of message text emptied. Those of a chat are refused."""
    rows = iter(rows)
    sample = list(islice(rows, MOST_LINES))
    if is_running_text(["\t".join(row).replace("\n", ", ")[:400] for row in sample]):
        raise refusal(CHAT)
    if not (found := _find_text(sample)):
        return chain(sample, rows)
    start, columns = found
    width = len(sample[start - 1]) if start else max(columns) + 1
    if start:
        others = (_key(cell) for i, cell in enumerate(sample[start - 1]) if i not in columns)
        if all(map(_is_beside_text, others)):  # No column can name a recipient.
            raise refusal(CHAT)
    body = chain(sample[start:], rows)
    return chain(sample[:start], (_emptied(row, columns, width) for row in body))


def _emptied(row: list[str], columns: set[int], width: int) -> list[str]:
    """Text that has run out of its cell cannot be told from names, unless its column is last."""
    if (any(row[width:]) and width - 1 not in columns) or (any(row) and len(row) < min(columns)):
        raise refusal(CHAT)
    return ["" if place in columns else cell for place, cell in enumerate(row[:width])]


def _find_text(sample: list[list[str]]) -> tuple[int, set[int]] | None:
    """The first row of messages and the columns of text, by headings or else by sentences."""
    for number, row in enumerate(sample[:_HEADING_ROWS], 1):
        if columns := _text_columns(row):
            return number, columns
    if not (sample and len(sample[0]) >= _LEAST_LOG_WIDTH and any(map(TIME.search, sample[0]))):
        return None
    for place in range(_LEAST_LOG_WIDTH - 1, min(len(sample[0]), 20)):
        cells = ("".join(row[place : place + 1])[:400] for row in sample)
        if 4 * sum(map(holds_sentence, cells)) >= len(sample):
            return 0, {place}
    return None


def _text_columns(headings: list[str]) -> set[int]:
    """Where message text is, if this is a row of headings: a team may be called Content too."""
    keys = list(map(_key, headings[:100]))
    if not any(key in ("source", "to") or _is_beside_text(key) for key in keys if key):
        return set()
    is_mail = any(key.startswith(("from", "sender", "absender")) for key in keys)
    subjects = ("subject", "betreff") if is_mail else ()
    return {i for i, key in enumerate(keys) if _TEXT_HEADING.fullmatch(key) or key in subjects}


def _is_beside_text(key: str) -> bool:
    return bool(_SPEAKER_HEADING.fullmatch(key) or _ASIDE_HEADING.fullmatch(key))


def _key(heading: str) -> str:
    return re.sub(r'[\s"_.:()-]', "", heading[:60]).lower()
