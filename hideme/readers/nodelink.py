"""Graphs in JSON: node-link data as d3, networkx and Cytoscape write it, and plain lists."""

import json
from collections.abc import Hashable
from typing import Any

from hideme.readers.choices import Choices
from hideme.readers.draft import ONLY_CONTACTS, Draft
from hideme.readers.grid import Grid
from hideme.readers.inference import read_grid
from hideme.readers.limits import MAX_NESTING, MAX_PEOPLE, MAX_ROWS, within
from hideme_detectors.errors import HidemeError

_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"), ("start", "end"))
_CONTACT_MARKS = (
    "string_list_data",
    '"friends_v2"',
    '"relationships_',
    '"follower"',
    '"following"',
    '"timestamp"',
)


def parse(text: str) -> Any:
    within(text.count("{") + text.count("["), MAX_ROWS, "objects")
    try:
        return json.loads(text)
    except RecursionError:
        raise HidemeError(f"it is nested past the limit of {MAX_NESTING} levels.") from None
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or (error.pos > 0 and text.rstrip()[-1] not in "]}")
        cause = "it stops part-way, as if the download was cut off" if cut else error.msg
        raise HidemeError(f"it is not valid JSON (line {error.lineno}): {cause}.") from None
    except ValueError:
        raise HidemeError("it is not valid JSON: a number is too long.") from None


def read(text: str, choices: Choices) -> Draft:
    data = parse(text)
    for wrapper in ("graph", "elements", "data"):
        if isinstance(data, dict) and not {"nodes", "links", "edges"} & set(map(str.lower, data)):
            data = data.get(wrapper) or data
    if (
        isinstance(data, list)
        and data
        and all(isinstance(each, dict) and "data" in each for each in data)
    ):
        is_link = ["source" in _fields(each) for each in data]
        data = {
            kind: [e for e, link in zip(data, is_link, strict=True) if link == (kind == "links")]
            for kind in ("nodes", "links")
        }
    if isinstance(data, dict):
        fields = _fields(data)
        if fields.get("format") == "hideme-plan":
            raise HidemeError("it is a plan, not a graph. Give it with --plan.")
        if "links" in fields or "edges" in fields or "adjacency" in fields:
            return _node_link(fields)
        if data and all(isinstance(v, list) and all(map(_is_name, v)) for v in data.values()):
            return _friend_lists(data)
    if any(mark in text for mark in _CONTACT_MARKS) and '"source"' not in text:
        raise HidemeError(ONLY_CONTACTS)
    if isinstance(data, list) and data and all(isinstance(each, list) for each in data):
        return read_grid(Grid([_cell(value) for value in row] for row in data), choices, (0, 1))
    if isinstance(data, list) and data and all(isinstance(each, dict) for each in data):
        titles = list(dict.fromkeys(key for each in data for key in each))
        within(len(titles), 1000, "different fields")
        return read_grid(
            Grid([titles, *([_cell(each.get(key)) for key in titles] for each in data)]), choices
        )
    raise HidemeError('it is JSON, but has no "links" or "edges", so nothing says who knows whom.')


def _friend_lists(data: dict[str, list[Any]]) -> Draft:
    if len(data) == 1:
        raise HidemeError(ONLY_CONTACTS)
    return Draft.of_ids(
        dict.fromkeys(data), [(a, _key(b)) for a, friends in data.items() for b in friends]
    )


def _node_link(fields: dict[str, Any]) -> Draft:
    nodes = fields.get("nodes") or []
    if isinstance(nodes, dict):
        nodes = [
            {"id": key, **(_fields(value) if isinstance(value, dict) else {"label": value})}
            for key, value in nodes.items()
        ]
    links = fields.get("links") or fields.get("edges") or []
    if not isinstance(nodes, list) or not isinstance(links, list):
        raise HidemeError("its nodes and links are not lists.")
    within(len(nodes), MAX_PEOPLE, "people")
    people = [_fields(node) if isinstance(node, dict) else {"id": node} for node in nodes]
    ids = [
        _key(_first(person, "id", "key", "name", "label", default=i))
        for i, person in enumerate(people)
    ]
    names = [_first(person, "label", "name") for person in people]
    pairs = [_ends(link, number) for number, link in enumerate(links, 1)]
    if isinstance(rows := fields.get("adjacency"), list):
        pairs += [
            (a, _key(b))
            for a, row in zip(ids, rows, strict=False)
            if isinstance(row, list)
            for b in row
        ]
    ends = {end for pair in pairs for end in pair}
    has_ids = all("id" in person or "key" in person for person in people)
    by_position = ends <= set(map(str, range(len(people))))
    if by_position and (not ends <= set(ids) or (not has_ids and len(set(ids)) < len(ids))):
        labels: dict[Hashable, object] = {
            str(i): ids[i] if name is None else name for i, name in enumerate(names)
        }
    elif not ends <= set(ids) and ends <= {_key(name) for name in names if name is not None}:
        labels = dict.fromkeys(_key(name) for name in names if name is not None)
    else:
        labels = dict(zip(ids, names, strict=True))
        if people and (
            lost := sorted(end for end in ends - set(ids) if end.lstrip("-").isdecimal())
        ):
            raise HidemeError(
                f"a link leads to {lost[0]}, which is neither the id nor the position of a node."
            )
    return Draft.of_ids(labels, pairs)


def _ends(link: Any, number: int) -> tuple[str, str]:
    if isinstance(link, dict):
        fields = _fields(link)
        link = next(([fields[a], fields[b]] for a, b in _ENDS if a in fields and b in fields), None)
    if not isinstance(link, list) or len(link) < 2 or None in link[:2]:
        raise HidemeError(f'link {number} has no "source" and "target".')
    return _key(link[0]), _key(link[1])


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    """An object's fields in lower case, with those of its `data` or `attributes` beside them."""
    inner = (entry.get(key) for key in ("attributes", "data"))
    merged = {
        key: value
        for part in (*inner, entry)
        if isinstance(part, dict)
        for key, value in part.items()
    }
    return {key.lower(): value for key, value in merged.items()}


def _first(fields: dict[str, Any], *keys: str, default: Any = None) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), default)


def _key(value: Any) -> str:
    if isinstance(value, dict):  # d3 replaces each end by its node once it has drawn the graph.
        value = _first(value, "id", "name", "index")
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _is_name(value: Any) -> bool:
    return isinstance(value, str | int)


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(map(_is_name, value)):
        return "\n".join(map(str, value))
    return "" if value is None or isinstance(value, dict | list) else _key(value)
