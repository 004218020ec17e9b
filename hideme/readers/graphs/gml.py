"""GML, also as programs write it that bend its grammar. networkx's parser refuses those files."""

import re
from collections.abc import Hashable, Iterator

from hideme.readers.draft import SEVERAL_GRAPHS, WEIGHT_KEYS, Draft, Pair
from hideme.readers.limits import MAX_LINKS, MAX_NESTING, MAX_PEOPLE, within
from hideme_detectors.errors import HidemeError

START = re.compile(r"(?:^|\s)graph\s*\[")
_ENTRY = re.compile(
    r"""\s*+(?:
        (?:\#[^\r\n]*+ | Creator[ \t]++[^\s"\[\]][^\r\n"\[\]]*+(?![^\r\n]))
      | (?P<key>[^\W\d][\w.-]*+) \s*+ (?:\#[^\r\n]*+\s*+)*+
        (?P<value>\[ | "[^"]*+" | [^\s"\[\]\#]++)
      | (?P<other>\S)
    )""",
    re.VERBOSE,
)
"""A comment or an unquoted creator; a key with its value; or a closing bracket or a fault."""
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,100}")


def read(text: str) -> Draft:
    labels: dict[Hashable, object] = {}
    links: list[Pair] = []
    weights: list[str | None] = []
    for kind, fields in _records(text):
        if kind == "node":
            if (key := _id(fields, "id", kind)) in labels:
                raise _invalid(f"two nodes have the id {str(key)[:40]!r}")
            labels[key] = _unquoted(fields.get("label") or fields.get("name") or "")
            within(len(labels), MAX_PEOPLE, "people")
        elif kind == "edge":
            weight = next((fields[key].strip('"') for key in WEIGHT_KEYS if key in fields), None)
            links.append((_id(fields, "source", kind), _id(fields, "target", kind)))
            weights.append(weight)
            within(len(links), MAX_LINKS, "links")
    for end in (end for pair in links for end in pair if end not in labels):
        raise _invalid(f"an edge leads to {str(end)[:40]!r}, which is the id of no node")
    return Draft.of_ids(labels, links, weights)


def _records(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The lists that lie directly in the graph, each with its plain values."""
    path: list[str] = []
    fields: dict[str, str] = {}
    has_graph = False
    for entry in _ENTRY.finditer(text.rstrip()):
        key, value, other = entry.groups()
        if value == "[":
            path.append(key.lower())
            if len(path) > MAX_NESTING:
                raise HidemeError(
                    f"its brackets are nested past the limit of {MAX_NESTING} levels."
                )
            if path == ["graph"]:
                if has_graph:
                    raise HidemeError(SEVERAL_GRAPHS)
                has_graph = True
        elif key:
            if len(path) == 2:
                fields.setdefault(key.lower(), value)
        elif other == "]" and path:
            kind = path.pop()
            if len(path) == 1:
                if path[0] == "graph":
                    yield kind, fields
                fields = {}
        elif other:
            line = text.count("\n", 0, entry.end()) + 1
            is_cut = bool(path) and text.find("]", entry.end()) < 0
            raise _invalid(f"line {line} has no key with a value", is_cut)
    if path or not has_graph:
        raise _invalid("a bracket is never closed" if path else "it has no graph", bool(path))


def _id(fields: dict[str, str], key: str, kind: str) -> Hashable:
    if key not in fields:
        raise _invalid(f"one of its {kind}s has no {key}")
    value = fields[key]
    return str(int(value)) if _WHOLE_NUMBER.fullmatch(value) else _unquoted(value)


def _unquoted(value: str) -> str:
    if "&" in value:
        from networkx.readwrite.gml import unescape

        return unescape(value.strip('"'))
    return value.strip('"')


def _invalid(cause: str, is_cut: bool = False) -> HidemeError:
    return HidemeError(f"it is not valid GML: {cause}.{' It seems to be cut off.' * is_cut}")
