"""GraphML and GEXF. Entities are never expanded."""

from collections.abc import Hashable
from math import nan
from xml.parsers import expat

from hideme.people.names import unescaped
from hideme.readers.amounts import as_number
from hideme.readers.draft import SEVERAL_GRAPHS, WEIGHT_KEYS, Draft, Pair
from hideme.readers.limits import MAX_NESTING, MAX_PEOPLE, within
from hideme_detectors.errors import HidemeError

_NAME_KEYS = ("label", "name")
_YED_LABEL = len(_NAME_KEYS) + 1
"""A node's names are ranked: its label attribute, those keys' data, then what yEd draws."""


class _Reader:
    def __init__(self) -> None:
        self.labels: dict[Hashable, object] = {}
        self.links: list[Pair] = []
        self.weights: list[str | None] = []
        self.is_gexf = False
        self._has_graph = False
        self._weight_ranks = {"weight": 0}
        """The ids of the keys or attributes that hold a link's weight, and which counts first."""
        self._default_weights: dict[int, str] = {}
        self._given: dict[int, str] = {}
        """Those of the open edge, by rank."""
        self._edge: Pair | None = None
        self._declared: int | None = None
        """The rank of the weight whose declaration is open."""
        self._declares_for_edges = False
        self.containers: set[Hashable] = set()
        self._ranks: dict[str, int] = {}
        self._path: list[str] = []
        self._nodes: list[tuple[str, dict[int, str]]] = []
        """The open nodes, each with its names by rank."""
        self._collecting: tuple[int, dict[int, str], int] | None = None
        """The depth of the element that holds a name or a weight, its place, and its rank."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2] if ":" in tag else tag
        if not self._path and tag not in ("graphml", "gexf", "graph"):
            is_page = tag.lower() == "html"
            advice = " Ask for a Messenger or Instagram export in JSON format." if is_page else ""
            raise HidemeError(
                f"it is XML, but neither GraphML nor GEXF: it starts with <{tag[:30]}>.{advice}"
            )
        self._path.append(tag)
        if len(self._path) > MAX_NESTING:
            within(len(self._path), MAX_NESTING, "levels of nesting")
        if tag == "edge":
            try:
                self._edge = attributes["source"], attributes["target"]
            except KeyError as error:
                raise _missing(error.args[0], tag) from None
            self._given = {0: attributes["weight"]} if "weight" in attributes else {}
        elif self._edge and tag in ("data", "attvalue"):
            self._weigh(attributes)
        elif tag == "node":
            if (key := attributes.get("id")) is None:
                raise _missing("id", tag)
            self._nodes.append((key, {0: attributes.get("label", "")}))
            self.labels.setdefault(key, None)
            within(len(self.labels), MAX_PEOPLE, "people")
        elif tag in ("key", "attributes", "attribute", "default"):
            self._declare(tag, attributes)
        elif tag == "graph" and len(self._path) == 2:
            if self._has_graph:
                raise HidemeError(SEVERAL_GRAPHS)
            self._has_graph, self.is_gexf = True, self._path[0] == "gexf"
        elif tag == "hyperedge":
            raise HidemeError("it has hyperedges, which are not supported.")
        elif self._nodes and tag in ("graph", "nodes"):
            self.containers.add(self._nodes[-1][0])
        elif self._nodes and "edge" not in self._path[-4:]:
            ranks = {"data": self._ranks.get(attributes.get("key", "")), "NodeLabel": _YED_LABEL}
            if (rank := ranks.get(tag)) and not self._nodes[-1][1].get(rank, "").strip():
                self._collecting = len(self._path), self._nodes[-1][1], rank

    def _declare(self, tag: str, attributes: dict[str, str]) -> None:
        """Learn where names and weights are, from GraphML's keys and GEXF's attributes."""
        if tag == "attributes":
            self._declares_for_edges = attributes.get("class") == "edge"
        elif tag == "default":
            if self._declared is not None:
                self._collecting = len(self._path), self._default_weights, self._declared
        else:
            key = attributes.get("id", "")
            name = attributes.get("attr.name", attributes.get("title", key)).lower()
            in_gexf = "edge" if self._declares_for_edges else ""
            owner = attributes.get("for", "all") if tag == "key" else in_gexf
            self._declared = None
            if owner in ("node", "all") and name in _NAME_KEYS:
                self._ranks[key] = 1 + _NAME_KEYS.index(name)
            elif owner in ("edge", "all") and name in WEIGHT_KEYS:
                self._declared = self._weight_ranks[key] = WEIGHT_KEYS.index(name)

    def _weigh(self, attributes: dict[str, str]) -> None:
        rank = self._weight_ranks.get(attributes.get("key") or attributes.get("for", ""))
        if rank is None:
            return
        if "value" not in attributes:
            self._collecting = len(self._path), self._given, rank
        elif as_number(self._given.get(rank, 0)) == 0:  # GEXF can give one for each span of time.
            self._given[rank] = attributes["value"]

    def text(self, text: str) -> None:
        if self._collecting and self._collecting[0] == len(self._path):
            _, found, rank = self._collecting
            found[rank] = found.get(rank, "") + text

    def end(self, _: str) -> None:
        if self._collecting and self._collecting[0] == len(self._path):
            self._collecting = None
        tag = self._path.pop()
        if tag == "edge" and self._edge:
            weights = self._given
            if self._default_weights:
                weights = self._default_weights | weights
            self.links.append(self._edge)
            self.weights.append(weights[min(weights)].strip() if weights else None)
            self._edge = None
        elif tag == "node":
            key, found = self._nodes.pop()
            label = next((found[rank] for rank in sorted(found) if found[rank].strip()), None)
            label = label and unescaped(label)
            if label and self.labels[key] not in (None, label):
                raise HidemeError(f"two of its nodes have the id {key[:40]!r}. Give each its own.")
            self.labels[key] = label or self.labels[key]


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
    if reader.containers:
        for box in reader.containers.difference(*reader.links):
            del reader.labels[box]  # A frame drawn around people is not a person.
    default = 1 if reader.is_gexf else nan  # Gephi leaves out a weight of 1.
    return Draft.of_ids(reader.labels, reader.links, reader.weights, default)


def _missing(name: str, tag: str) -> HidemeError:
    return HidemeError(f"one of its <{tag}> elements has no {name}.")


def _refuse_entity(*_: object) -> None:
    raise HidemeError(
        "it defines XML entities, which are never expanded. Export it again without them."
    )
