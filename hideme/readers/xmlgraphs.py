"""GraphML and GEXF. Entities are never expanded."""

import re
from collections.abc import Hashable
from xml.parsers import expat

from hideme.readers.draft import Draft
from hideme.readers.limits import MAX_NESTING, MAX_PEOPLE, within
from hideme_detectors.errors import HidemeError

_NAME_KEYS = ("label", "name")
_YED_LABEL = len(_NAME_KEYS) + 1
"""A node's names are ranked: its label attribute, those keys' data, then what yEd draws."""
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF]|D[89A-F][0-9A-F]{2})_")
"""How characters that XML cannot hold are written, after Office Open XML."""


class _Reader:
    def __init__(self) -> None:
        self.labels: dict[Hashable, object] = {}
        self.links: list[tuple[Hashable, Hashable]] = []
        self.containers: set[Hashable] = set()
        self._ranks: dict[str, int] = {}
        self._path: list[str] = []
        self._nodes: list[tuple[str, dict[int, str]]] = []
        """The open nodes, each with its names by rank."""
        self._collecting: tuple[int, int] | None = None
        """The depth and rank of the element whose text is a name."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._path and tag not in ("graphml", "gexf", "graph"):
            advice = " Ask for the export in JSON format." if tag.lower() == "html" else ""
            raise HidemeError(
                f"it is XML, but neither GraphML nor GEXF: it starts with <{tag[:30]}>.{advice}"
            )
        self._path.append(tag)
        within(len(self._path), MAX_NESTING, "levels of nesting")
        if tag == "edge":
            self.links.append(
                (_required(attributes, "source", tag), _required(attributes, "target", tag))
            )
        elif tag == "node":
            key = _required(attributes, "id", tag)
            self._nodes.append((key, {0: attributes.get("label", "")}))
            self.labels.setdefault(key, None)
            within(len(self.labels), MAX_PEOPLE, "people")
        elif tag == "key" and attributes.get("for", "all") in ("node", "all"):
            if (name := attributes.get("attr.name", "").lower()) in _NAME_KEYS:
                self._ranks[attributes.get("id", "")] = 1 + _NAME_KEYS.index(name)
        elif tag == "hyperedge":
            raise HidemeError("it has hyperedges, which are not supported.")
        elif self._nodes and tag in ("graph", "nodes"):
            self.containers.add(self._nodes[-1][0])
        elif self._nodes and "edge" not in self._path[-4:]:
            ranks = {"data": self._ranks.get(attributes.get("key", "")), "NodeLabel": _YED_LABEL}
            if (rank := ranks.get(tag)) and not self._nodes[-1][1].get(rank, "").strip():
                self._collecting = len(self._path), rank

    def text(self, text: str) -> None:
        if self._collecting and self._collecting[0] == len(self._path):
            found, rank = self._nodes[-1][1], self._collecting[1]
            found[rank] = found.get(rank, "") + text

    def end(self, _: str) -> None:
        if self._collecting and self._collecting[0] == len(self._path):
            self._collecting = None
        if self._path.pop() == "node":
            key, found = self._nodes.pop()
            label = next((found[rank] for rank in sorted(found) if found[rank].strip()), None)
            self.labels[key] = label and _ESCAPED.sub(lambda match: chr(int(match[1], 16)), label)


def read(text: str) -> Draft:
    reader, parser = _Reader(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = reader.text, _refuse_entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cut = " It seems to be cut off." if error.lineno >= text.strip().count("\n") else ""
        raise HidemeError(f"it is not valid XML: {error}.{cut}") from None
    for box in reader.containers - {end for link in reader.links for end in link}:
        del reader.labels[box]  # A frame drawn around people is not a person.
    return Draft.of_ids(reader.labels, reader.links)


def _required(attributes: dict[str, str], name: str, tag: str) -> str:
    if name not in attributes:
        raise HidemeError(f"one of its <{tag}> elements has no {name}.")
    return attributes[name]


def _refuse_entity(*_: object) -> None:
    raise HidemeError(
        "it defines XML entities, which are never expanded. Export it again without them."
    )
