"""Tell a file's format from its content, and hand it to its reader."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bs4.dammit import EncodingDetector

from hideme.names import listing
from hideme.readers import (
    delimited,
    gephi,
    gml,
    matrixmarket,
    mbox,
    messages,
    nodelink,
    pajek,
    plaintext,
    workbook,
    xmlgraphs,
)
from hideme.readers.choices import Choices
from hideme.readers.draft import ONLY_CONTACTS, Draft
from hideme.readers.limits import MAX_ARCHIVE_DEPTH, within, within_size
from hideme.readers.sources import Item, file_item, folder_items, zip_items
from hideme.readers.text import as_text
from hideme_detectors.errors import HidemeError

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*([\[{"\]]|$))')
_XML = re.compile(r"\s*<(\?xml|!|graphml|gexf|html)", re.IGNORECASE)
_BY_SUFFIX = {
    ".json": "json",
    ".gml": "gml",
    ".graphml": "graphml",
    ".gexf": "gexf",
    ".edges": "edgelist",
    ".edgelist": "edgelist",
}
_GRAPH_SUFFIXES = {*_BY_SUFFIX, ".csv", ".tsv", ".txt", ".xlsx", ".net", ".mtx", ".gz", ".zip"}
_CONTACT_LIST = re.compile(
    r"Connections\.csv|(your_friends|friends|followers(_1)?|following)\.json"
)
_PAPERWORK = re.compile("readme|licen[cs]e", re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_path(path: Path, choices: Choices) -> Draft:
    if path.is_dir():
        return _among(folder_items(path), choices, 0)
    return _item(file_item(path), choices, 0)


def _item(item: Item, choices: Choices, depth: int) -> Draft:
    within(depth, MAX_ARCHIVE_DEPTH, "archives inside one another")
    head = item.head()
    if head.startswith(b"\x1f\x8b"):
        return _item(item.gunzipped(), choices, depth + 1)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with zip_items(item) as items:
            names = {str(each.path) for each in items}
            if "content.xml" in names:
                raise HidemeError("it is an OpenDocument file. Save it as .xlsx or CSV.")
            if "[Content_Types].xml" not in names:
                return _among(items, choices, depth + 1)
            within_size(sum(each.size for each in items))
        return workbook.read(item.read(), choices)
    if head.startswith(_OLD_EXCEL):
        raise HidemeError("it is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    if choices.format == "mbox" or (not choices.format and mbox.START.match(head)):
        return mbox.read([item])
    if choices.format == "messages" or (not choices.format and messages.PARTICIPANTS.search(head)):
        return messages.read([item])
    return _text(item, choices)


def _text(item: Item, choices: Choices) -> Draft:
    text = as_text(item.read(), EncodingDetector.find_declared_encoding(item.head()))
    kind = choices.format or _format_of(text[:20_000]) or _BY_SUFFIX.get(item.suffix)
    match kind:
        case "graphml" | "gexf":
            return xmlgraphs.read(text)
        case "json":
            return nodelink.read(text, choices)
        case "gml":
            return gml.read(text)
        case "pajek":
            return pajek.read(text)
        case "mtx":
            return matrixmarket.read(text)
        case "xlsx":
            raise HidemeError("it is text, not a workbook. Leave out --format.")
    draft = plaintext.read(text, replace(choices, format=kind))
    if partner := _node_table(item):
        draft = gephi.with_labels(draft, delimited.plain_rows(as_text(partner.read())))
        draft.other_files += [partner.on_disk] if partner.on_disk else []
    return draft


def _format_of(head: str) -> str | None:
    tests: dict[str, Callable[[str], object]] = {
        "graphml": _XML.match,
        "json": _JSON.match,
        "mtx": matrixmarket.START.match,
        "pajek": pajek.START.search,
        "gml": lambda text: gml.START.search(text) and re.search(r"\bnode\s*\[", text),
    }
    return next((name for name, test in tests.items() if test(head)), None)


def _node_table(item: Item) -> Item | None:
    if not gephi.names_links(item.path.name):
        return None
    beside = (each for each in item.beside() if each.path.parent == item.path.parent)
    return next((each for each in beside if gephi.is_partner(item.path.name, each.path.name)), None)


def _is_named_as_graph(item: Item) -> bool:
    return item.suffix in _GRAPH_SUFFIXES or item.path.name.startswith("out.")  # KONECT's way.


def _among(items: list[Item], choices: Choices, depth: int) -> Draft:
    """The one graph in a folder or an archive."""
    if choices.format == "messages" or (not choices.format and messages.is_export(items)):
        return messages.read(items)
    if boxes := [item for item in items if item.suffix == ".mbox" or item.path.name == "mbox"]:
        return mbox.read(boxes)
    if any(re.fullmatch(r"message_\d+\.html", item.path.name) for item in items):
        raise HidemeError("this export is in HTML. Ask for it again in JSON format.")
    files = [item for item in items if not _PAPERWORK.match(item.path.name)]
    files = list(filter(_is_named_as_graph, files)) or files
    if len(files) == 2 and (links := [item for item in files if _node_table(item)]):
        files = links
    if len(files) == 1:
        return _item(files[0], choices, depth)
    if len(files) > 3 and any(_CONTACT_LIST.fullmatch(item.path.name) for item in files):
        raise HidemeError(f"the export has no messages, so {ONLY_CONTACTS}")
    if not files:
        raise HidemeError("it is empty.")
    raise HidemeError(
        f"it holds several files: {listing((item.path.name for item in files), 5)}. Give the one"
        " with the links."
    )
