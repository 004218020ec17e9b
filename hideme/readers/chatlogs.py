"""Recognise chats and logs before a table reader can take their sentences for people.

No error here quotes the file.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from hideme.readers.draft import ONLY_CONTACTS
from hideme.readers.prose import is_sentence, plain_words
from hideme.readers.text import lines_of
from hideme_detectors.errors import HidemeError

SAMPLE_LENGTH = 30_000
_MOST_LINES = 200
_ENOUGH = 0.3
"""The share of lines that are messages. Many others only continue one."""
_WOULD_WORK = (
    "A Messenger or Instagram export in JSON, a mailbox (mbox), or a table with a row for each"
    " person and chat (--layout groups) would work."
)
CHAT = "a chat, a log or other running text"
LOOSE_MAIL = "mail that is not in a mailbox"
_INVISIBLE = dict.fromkeys([0x200E, 0x200F, 0x061C, 0xFEFF, *range(0x202A, 0x202F)])

_CLOCK = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d(?:[.,]\d{3,9})?)?"
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_STAMP = rf"{_DATE}[,،]?\s(?:\S{{1,12}}\s?)??{_CLOCK}(?:\s?[^\W\d]{{1,8}}\.?(?:\s?[mM]\.)?)?"
_WHATSAPP = re.compile(rf"(?:{_STAMP}\s[-–]\s|\[(?:{_STAMP}|{_CLOCK}[^\]]{{0,8}} {_DATE})\] )(.+)")
_SPEECH = re.compile(r"([^:：\t,;|\"]{1,60}(?:, \w+\.)?)(?:: |：)\s*(\S.*)")
_TIME = re.compile(r"(?<![\d:])\d{1,2}:\d\d(?!\d)|^\d{10}(?:\d{3}|\.\d+)?\s")
_LOG_LINES = re.compile(
    r"""[^,;\t"]{0,40}?\d:\d\d[^,;\t"]{0,60}?[^\W\d][^,;\t":]{0,40}:\s+\S  # A time, a speaker.
      | [\[(]?[\d\s:./TZ-]*(?:[AP]M)?[\])]?\s*<[ @+%~&]?[^\s<>]{1,32}>\s+[^\s<]  # IRC.
      | [^,;\t"]{0,40}?\d:\d\d[\d:.,Z+-]*[\s\[\]|-]+(?:\S+\s+-\s+)?(?:INFO|WARN|ERROR|DEBUG)
      | \S+\ \S+\ \S+\ \[[^\]]+\]\ "  # A web server.
      | [^,;\t"]{1,60}[\s,]\s*[\[(][^\])]{0,24}\d:\d\d[^\])]{0,16}[\])](?::|$)  # A speaker, a time.
    """,
    re.VERBOSE,
)
_CELL_GAP = re.compile(r"[\t,;|]|\s(?:<?[-–—=]+>?|[→↔&])\s")
_KINDS = {
    "a calendar": re.compile(r"\A\s*BEGIN:VCALENDAR", re.IGNORECASE),
    "a transcript": re.compile(r"\A\s*WEBVTT|^[\d:.,]{7,} --> [\d:.,]{7,}", re.MULTILINE),
    "Thunderbird's index of a mailbox": re.compile(r"\A// <!-- <mdb:mork"),
    LOOSE_MAIL: re.compile(
        r"^(?:From:.*@.*\n(?:.+\n){0,60}?(?:Subject|Date|Sent|Message-ID):"
        r"|(?:Subject|Date|Received|Message-ID):.*\n(?:.+\n){0,60}?From:.*@"
        r"|Received: (?:from|by) |From \S+.*\n(?:From|Date|Subject):)",
        re.IGNORECASE | re.MULTILINE,
    ),
}
_JSON_KINDS = {
    "a Telegram export": re.compile(r'"(?:date_unixtime|text_entities|personal_information)"\s*:'),
    "a Signal export": re.compile(r'"(?:backupTimeMs|chatItem|exported_by)"\s*:'),
    "a Slack export": re.compile(
        r'"ts"\s*:\s*"\d{10}\.|"(?:id|user)"\s*:\s*"[CDGUW]0[A-Z0-9]{7,}"'
    ),
    "a Discord export": re.compile(r'"Contents"\s*:|"type"\s*:\s*"(?:GROUP_)?DM"|"guild"\s*:'),
    "a Google Chat export": re.compile(r'"user_type"\s*:\s*"Human"'),
}
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{])')
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html)", re.IGNORECASE)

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


def refuse_chat(text: str) -> None:
    """Refuse text that is about to be read as a table, if it is a chat, a log or the like."""
    sample = text[:SAMPLE_LENGTH].lstrip()
    if sample[:11].upper() == "BEGIN:VCARD":
        raise HidemeError(ONLY_CONTACTS)
    if kind := kind_of_chat(sample):
        raise refusal(kind)
    if _JSON.match(sample) or _MARKUP.match(sample):
        raise HidemeError("it is JSON, XML or HTML, and not a table. Leave out --format.")


def kind_of_chat(sample: str) -> str | None:
    """What a text is, if it holds messages."""
    if _JSON.match(sample):
        return _kind_of_json(sample)
    sample = "\n".join(sample.splitlines())
    if kind := next((kind for kind, mark in _KINDS.items() if mark.search(sample)), None):
        return kind
    if has_timed_messages(sample):
        return "a chat export, such as WhatsApp's"
    lines = _lines(sample)
    logged = [bool(_LOG_LINES.match(line)) for line in lines]
    if _are_enough(sum(logged), lines, least=1) or (sum(logged) >= 3 and logged[0]):
        return CHAT
    return CHAT if _is_dialogue(lines) or _is_running_text(lines) else None


def has_timed_messages(sample: str) -> bool:
    """Whether lines start with a date and a time, and go on as WhatsApp's do."""
    lines = _lines(sample)
    timed = [bool(found and _is_message(found[1])) for found in map(_WHATSAPP.match, lines)]
    return any(timed) and (timed[0] or sum(timed) >= min(3, _ENOUGH * len(lines)))


def refuse_chat_json(text: str) -> None:
    if kind := _kind_of_json(text[:SAMPLE_LENGTH]):
        raise refusal(kind)


def refuse_sentences(values: Iterable[object]) -> None:
    """Refuse what should be names, if many are sentences."""
    sample = list(map(str, islice(values, _MOST_LINES)))
    if _are_enough(sum(is_sentence(value, 3) for value in sample), sample, least=1):
        raise refusal(CHAT)


def refusal(kind: str) -> HidemeError:
    return HidemeError(f"it is {kind}, which hideme cannot read. {_WOULD_WORK}")


def without_message_column(text: str) -> str:
    """A table of messages with its column of text emptied. Any other text stays as it is."""
    for line in islice(lines_of(text[:SAMPLE_LENGTH]), 10):
        for delimiter in ",;\t|":
            if delimiter in line and _text_columns(line.split(delimiter)):
                rows = csv.reader(lines_of(text), delimiter=delimiter, skipinitialspace=True)
                output = io.StringIO()
                try:
                    csv.writer(output, delimiter=delimiter).writerows(_emptied(rows))
                except csv.Error:
                    raise refusal(CHAT) from None
                return output.getvalue()
    return text


def without_messages(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Rows with their column of message text emptied. Those of a chat are refused."""
    rows = _emptied(rows)
    first = list(islice(rows, _MOST_LINES))
    if _is_running_text(["\t".join(row).replace("\n", ",")[:400] for row in first]):
        raise refusal(CHAT)
    return chain(first, rows)


def _lines(sample: str) -> list[str]:
    lines = (line.strip()[:400] for line in sample.translate(_INVISIBLE).splitlines())
    return [line for line in lines if line and not line.startswith(("#", "%", "//"))][:_MOST_LINES]


def _emptied(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    columns: set[int] = set()
    width = 0
    for number, row in enumerate(rows):
        if columns:
            if any(row[width:]) or 0 < len(row) < min(width, 2):  # Text has spilled from its cell.
                raise refusal(CHAT)
            row = ["" if place in columns else cell for place, cell in enumerate(row)]
        elif number < 10 and (columns := _text_columns(row)):
            width, others = len(row), [_key(c) for i, c in enumerate(row) if i not in columns]
            if all(map(_is_beside_text, others)):
                raise refusal(CHAT)  # No column can name a recipient.
        yield row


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


def _kind_of_json(sample: str) -> str | None:
    return next((kind for kind, mark in _JSON_KINDS.items() if mark.search(sample)), None)


def _is_message(text: str) -> bool:
    return ": " in text or "：" in text or is_sentence(text)


def _are_enough(number: int, lines: list[str], least: int) -> bool:
    return number >= max(least, _ENOUGH * len(lines))


def _is_dialogue(lines: list[str]) -> bool:
    """Whether lines such as `Ada: any words` are speech, and not lists of friends."""
    said = [found.groups() for found in map(_SPEECH.fullmatch, lines) if found]
    if not _are_enough(len(said), lines, least=2):
        return False
    speakers = {speaker.lower() for speaker, _ in said}
    names = {word for speaker in speakers for word in speaker.split()}
    sentences = {
        words
        for _, words in said
        if any(is_sentence(part, 2, names) for part in _CELL_GAP.split(words))
    }
    pieces = [part.strip().lower() for _, words in said for part in _CELL_GAP.split(words)]
    if 4 * sum(piece in speakers for piece in pieces) >= len(pieces):
        return False
    takes_turns = 2 * len(said) >= 3 * len(speakers)
    is_spoken = sum(words in sentences for _, words in said) >= _ENOUGH * len(said)
    are_handles = all(words.islower() and not re.search("[.?!']", words) for _, words in said)
    are_handles &= not takes_turns and all(speaker.islower() for speaker, _ in said)
    return not are_handles and (is_spoken or (takes_turns and bool(sentences)))


def _is_running_text(lines: list[str]) -> bool:
    """Whether many lines hold a sentence, and fewer than the two names that a link takes."""
    firsts = {line.split()[0].strip(",:").lower() for line in lines if line.strip()}
    timed: list[str] = []
    untimed: list[str] = []
    for line in lines:
        cells = [cell.strip(' "') for cell in _CELL_GAP.split(line)]
        has_time = bool(_TIME.search(line[:60]))
        least = 4 if len(cells) == 1 else 2 if has_time else 3
        spoken = [is_sentence(cell, least, firsts) for cell in cells]
        if not any(spoken):
            continue
        # A message's own commas make short cells too, but in lower case or after its start.
        start = spoken.index(True)
        names = cells[:start] + [cell for cell in cells[start:] if cell.istitle()]
        if sum(bool(cell) and not _TIME.search(cell) and not _is_date(cell) for cell in names) < 2:
            (timed if has_time else untimed).append(cells[start])
    if _are_enough(len(timed), lines, least=2):
        return True
    is_varied = len(set(plain_words(" ".join(untimed)))) > max(5, len(untimed) / 2)
    is_varied |= not plain_words(" ".join(untimed)) and 2 * len(set(untimed)) > len(untimed)
    are_handles = all(text.islower() and not re.search("[.?!']", text) for text in untimed)
    return _are_enough(len(timed) + len(untimed), lines, least=3) and is_varied and not are_handles


def _is_date(cell: str) -> bool:
    return bool(re.fullmatch(rf"\[?{_DATE}\]?|\d{{10}}(?:\d{{3}}|\.\d+)?", cell))
