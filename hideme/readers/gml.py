"""GML."""

import re

from hideme.readers.draft import Draft
from hideme.readers.limits import MAX_NESTING
from hideme_detectors.errors import HidemeError

START = re.compile(r"(?:^|\s)graph\s*\[")


def read(text: str) -> Draft:
    import networkx as nx

    # networkx refuses a repeated edge unless the file calls itself a multigraph.
    text = START.sub(lambda start: f"{start[0]} multigraph 1 ", text, count=1)
    try:
        graph = nx.parse_gml(re.split(r"\r\n?|\n", text), label=None)
    except RecursionError:
        raise HidemeError(
            f"its brackets are nested past the limit of {MAX_NESTING} levels."
        ) from None
    except (nx.NetworkXError, ValueError, TypeError, AttributeError, IndexError) as error:
        cut = " It seems to be cut off." if "EOF" in str(error) else ""
        raise HidemeError(f"it is not valid GML: {str(error)[:120]}.{cut}") from None
    labels = {node: data.get("label", data.get("name")) for node, data in graph.nodes(data=True)}
    return Draft.of_ids(labels, graph.edges())
