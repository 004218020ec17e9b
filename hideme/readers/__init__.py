"""Read a graph from whatever a person has."""

import csv
import io
import os
from pathlib import Path
from typing import Any

from hideme.files import PathLike, explaining
from hideme.names import fold, tidy
from hideme.network import Network
from hideme.readers.features import with_features
from hideme.readers.text import decode
from hideme_detectors.errors import HidemeError
from hideme_detectors.graph import Graph

Source = Network | PathLike | Any
"""A loaded network, a path or a networkx graph."""


def load(source: Source, *, features: Any = None) -> Network:
    """Read an edge list, a two-column CSV or a GML file, or take a networkx graph."""
    network = _network(source)
    return network if features is None else with_features(network, features)


def _network(source: Source) -> Network:
    if isinstance(source, Network):
        return source
    if not isinstance(source, str | os.PathLike):
        return Network.from_networkx(source)
    path = Path(source)
    text = _text(path)
    if path.suffix.lower() == ".gml":
        import networkx as nx

        try:
            network = Network.from_networkx(nx.relabel_nodes(nx.parse_gml(text), str))
        except nx.NetworkXError as error:
            raise HidemeError(f"Cannot read {path}: {error}.") from None
        return Network(network.people, network.graph, path)
    if path.suffix.lower() == ".csv":
        rows = [row for row in csv.reader(io.StringIO(text, newline="")) if any(row)]
        later = {fold(cell) for row in rows[1:] for cell in row}
        rows = rows if later.intersection(map(fold, rows[0])) else rows[1:]
    else:
        rows = [
            line.split()[:2] for line in text.splitlines() if line.strip() and line[0] not in "#%"
        ]
    if not rows or any(len(row) != 2 for row in rows):
        raise HidemeError(f"Cannot read {path}: each line must hold two names.")
    ends = [tidy(cell) for row in rows for cell in row]
    people = sorted(set(ends), key=int if all(map(str.isdecimal, ends)) else str)
    number = {name: node for node, name in enumerate(people)}
    return Network(people, Graph.from_links([number[end] for end in ends], len(people)), path)


def read_names(path: PathLike) -> list[str]:
    """The names in a file that has one a line."""
    return [name for name in map(tidy, _text(Path(path)).splitlines()) if name]


def _text(path: Path) -> str:
    with explaining("read", path):
        data = path.read_bytes()
    try:
        return decode(data)
    except HidemeError as error:
        raise HidemeError(f"Cannot read {path}: {error}") from None
