"""Write a graph so that hideme, and other programs, read back the same people and links."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from hideme.files import PathLike, private_file
from hideme.names import fold, listing, plain, tidy
from hideme.network import Network
from hideme.readers.draft import is_placeholder
from hideme.readers.tables.grid import kind_of
from hideme.readers.tables.headings import EXACT
from hideme_detectors.errors import HidemeError

_FORMULA = re.compile(r"[-=+@]|'[-=+@']")
_ORDINARY = re.compile(r"(?!n/a$)\w")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")
_CHUNK = 50_000


def as_cell(text: str) -> str:
    """Text that a spreadsheet will show and not run."""
    return f"'{text}" if _FORMULA.match(text) else text


def writer_for(path: PathLike) -> Callable[[Network], Iterator[str]]:
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise HidemeError(
            f"Cannot tell which format {path} should have. End its name in"
            f" {listing(_WRITERS, last='or')}."
        )
    return _WRITERS[suffix]


def save_graph(network: Network, path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Write the format that the file's name ends in. Only the file's owner can read it."""
    write = writer_for(path)
    if len({tidy(str(name)) for name in network.people} - {""}) < len(network.people):
        raise HidemeError(
            "Two people would have the same name in the file, or one would have none."
        )
    with private_file(path, [*inputs, *network.files]) as file:
        for text in write(network):
            file.write(text.encode(errors="replace"))


def _links(network: Network) -> Iterator[list[list[int]]]:
    links = network.graph.links
    return (links[start : start + _CHUNK].tolist() for start in range(0, len(links), _CHUNK))


def _table(network: Network, delimiter: str = ",") -> Iterator[str]:
    names, degrees = list(map(str, network.people)), network.graph.degrees
    folded = set(map(fold, names))
    ordinary = (
        len(folded) == len(names) and all(map(_ORDINARY.match, folded)) and "source" not in folded
    )
    ordinary &= (
        degrees.min() > 0
        and degrees.max() < network.graph.n_links
        and not any(map(is_placeholder, names))
    )

    ordinary &= set(map(kind_of, names)) in ({"text"}, {"whole"})

    def cell(name: str) -> str:
        line = io.StringIO()
        csv.writer(
            line, lineterminator="", quoting=csv.QUOTE_MINIMAL if name.isalnum() else csv.QUOTE_ALL
        ).writerow([as_cell(name)])
        return line.getvalue()

    cells = list(map(cell, names))
    yield delimiter.join(("source", "target") if ordinary else EXACT) + "\n"
    for chunk in _links(network):
        yield "".join(f"{cells[a]}{delimiter}{cells[b]}\n" for a, b in chunk)
    yield "".join(
        f"{alone}{delimiter}\n" for alone, degree in zip(cells, degrees, strict=True) if not degree
    )


def _edge_list(network: Network) -> Iterator[str]:
    """Two numbers a line, or where that would lose something, a table with tabs."""
    names, graph = list(map(str, network.people)), network.graph
    if (
        all(name.isascii() and name.isdecimal() for name in names)
        and 0 < graph.degrees.min() <= graph.degrees.max() < graph.n_links
    ):
        yield from (
            "".join(f"{names[a]} {names[b]}\n" for a, b in chunk) for chunk in _links(network)
        )
    else:
        yield from _table(network, "\t")


def _gml(network: Network) -> Iterator[str]:
    yield "graph [\n  directed 0\n"
    for node, name in enumerate(network.people):
        label = re.sub(r'[^ -~]|["&\[(]', lambda match: f"&#{ord(match[0])};", str(name))
        yield f'  node [ id {node} label "{label}" ]\n'
    for chunk in _links(network):
        yield "".join(f"  edge [ source {a} target {b} ]\n" for a, b in chunk)
    yield "]\n"


def _xml_names(network: Network) -> Iterator[tuple[int, str]]:
    return enumerate(
        _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", str(name))
        for name in network.people
    )


def _graphml(network: Network) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml'
        ' xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    yield (
        '<key id="label" for="node" attr.name="label" attr.type="string"/>\n<graph'
        ' edgedefault="undirected">\n'
    )
    ids = [quoteattr(name) for _, name in _xml_names(network)]
    for node, name in _xml_names(network):
        yield f'<node id={ids[node]}><data key="label">{escape(name)}</data></node>\n'
    for chunk in _links(network):
        yield "".join(f"<edge source={ids[a]} target={ids[b]}/>\n" for a, b in chunk)
    yield "</graph>\n</graphml>\n"


def _gexf(network: Network) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft"'
        ' version="1.2">\n'
    )
    yield '<graph defaultedgetype="undirected" mode="static">\n<nodes>\n'
    ids = [quoteattr(name) for _, name in _xml_names(network)]
    yield from (f"<node id={name} label={name}/>\n" for name in ids)
    yield "</nodes>\n<edges>\n"
    for chunk in _links(network):
        yield "".join(f'<edge id="{a}-{b}" source={ids[a]} target={ids[b]}/>\n' for a, b in chunk)
    yield "</edges>\n</graph>\n</gexf>\n"


def _node_link(network: Network) -> Iterator[str]:
    ids = [json.dumps(plain(name)) for name in network.people]
    yield '{"directed": false, "multigraph": false, "graph": {}, "nodes": [\n'
    yield ",\n".join(f'{{"id": {name}}}' for name in ids) + '\n], "edges": [\n'
    for i, chunk in enumerate(_links(network)):
        yield ",\n" * bool(i) + ",\n".join(
            f'{{"source": {ids[a]}, "target": {ids[b]}}}' for a, b in chunk
        )
    yield "\n]}\n"


_WRITERS: dict[str, Callable[[Network], Iterator[str]]] = {
    ".csv": _table,
    ".tsv": lambda network: _table(network, "\t"),
    **dict.fromkeys((".edges", ".edgelist", ".txt"), _edge_list),
    ".gml": _gml,
    ".graphml": _graphml,
    ".gexf": _gexf,
    ".json": _node_link,
}
