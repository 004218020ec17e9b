"""Write a graph so that hideme, and other programs, read back the same people and links.

networkx's writers hold the whole document in memory, and lose names that XML cannot hold.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from hideme.files import PathLike, as_path, private_file
from hideme.people.names import escaped, fold, listing, plain, tidy
from hideme.people.network import Network
from hideme.readers import Source, load
from hideme.readers.draft import is_placeholder
from hideme.readers.tables.grid import kind_of
from hideme.readers.tables.headings import EXACT
from hideme_detectors.core.graph import Graph
from hideme_detectors.errors import HidemeError

_FORMULA = re.compile(r"[-=+@]|'[-=+@']")
_ORDINARY = re.compile(r"(?!n/a$)\w")
_XML_START = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CHUNK = 50_000


def as_cell(text: str) -> str:
    """Text that a spreadsheet will show and not run."""
    return f"'{text}" if _FORMULA.match(text) else text


def writer_for(path: PathLike) -> Callable[[Network], Iterator[str]]:
    suffix = as_path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise HidemeError(
            f"Cannot tell which format {path} should have. End its name in"
            f" {listing(_WRITERS, last='or')}."
        )
    return _WRITERS[suffix]


def save_graph(network: Source, path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Write the format that the file's name ends in. Only the file's owner can read it."""
    network, write = load(network), writer_for(path)
    if len({tidy(str(name)) for name in network.people} - {""}) < len(network.people):
        raise HidemeError(
            "Two people would have the same name in the file, or one would have none."
        )
    with private_file(path, [*inputs, *network.files]) as file:
        for text in write(network):
            file.write(text.encode(errors="replace"))


def _escaped_names(network: Network) -> list[str]:
    """Controls would act on the terminal that shows the file, and XML cannot hold them."""
    return [escaped(str(name)) for name in network.people]


def _links(network: Network) -> Iterator[list[list[int]]]:
    links = network.graph.links
    return (links[start : start + _CHUNK].tolist() for start in range(0, len(links), _CHUNK))


def _table(network: Network, delimiter: str = ",") -> Iterator[str]:
    names = _escaped_names(network)
    cells, is_unchanged = list(map(_quoted, names)), names == list(map(str, network.people))
    is_ordinary = is_unchanged and _has_ordinary_shape(network.graph) and _are_ordinary(names)
    yield delimiter.join(("source", "target") if is_ordinary else EXACT) + "\n"
    for chunk in _links(network):
        yield "".join(f"{cells[a]}{delimiter}{cells[b]}\n" for a, b in chunk)
    alone = np.flatnonzero(network.graph.degrees == 0)
    yield "".join(f"{cells[node]}{delimiter}\n" for node in alone)


def _quoted(name: str) -> str:
    """Quoted once for all its rows, and against any delimiter that a reader might guess."""
    return name if name.isalnum() else '"{}"'.format(as_cell(name).replace('"', '""'))


def _has_ordinary_shape(graph: Graph) -> bool:
    """No one without links, who could pass for a remark, and no star, which is a contact list."""
    return bool(0 < graph.degrees.min() <= graph.degrees.max() < graph.n_links)


def _are_ordinary(names: list[str]) -> bool:
    """Whether the table reader would take each of these for a person of its own."""
    folded = set(map(fold, names))
    if len(folded) < len(names) or "source" in folded or any(map(is_placeholder, names)):
        return False
    return all(map(_ORDINARY.match, folded)) and set(map(kind_of, names)) in ({"text"}, {"whole"})


def _edge_list(network: Network) -> Iterator[str]:
    """Two numbers a line, or where that would lose something, a table with tabs."""
    names = list(map(str, network.people))
    are_numbers = all(name.isascii() and name.isdecimal() for name in names)
    if are_numbers and _has_ordinary_shape(network.graph):
        for chunk in _links(network):
            yield "".join(f"{names[a]} {names[b]}\n" for a, b in chunk)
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


def _graphml(network: Network) -> Iterator[str]:
    names = _escaped_names(network)
    ids = list(map(quoteattr, names))
    yield _XML_START + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    yield '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for key, name in zip(ids, names, strict=True):
        yield f'<node id={key}><data key="label">{escape(name)}</data></node>\n'
    for chunk in _links(network):
        yield "".join(f"<edge source={ids[a]} target={ids[b]}/>\n" for a, b in chunk)
    yield "</graph>\n</graphml>\n"


def _gexf(network: Network) -> Iterator[str]:
    ids = list(map(quoteattr, _escaped_names(network)))
    yield _XML_START + '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph defaultedgetype="undirected" mode="static">\n<nodes>\n'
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
        edges = (f'{{"source": {ids[a]}, "target": {ids[b]}}}' for a, b in chunk)
        yield (",\n" if i else "") + ",\n".join(edges)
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
