"""The invented sample files, and the base graph that most of them hold."""

import hashlib
import json
from pathlib import Path

import hideme

INPUTS = Path(__file__).parent.parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())


def links_of(network):
    return {frozenset(link) for link in network.to_networkx().edges}


def digest(network):
    lines = sorted("\t".join(sorted(link)) for link in links_of(network))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def read(tmp_path, name, content, **options):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return hideme.load(path, **options)


def links(text):
    """`Ada-Bo Bo-Cy` as a set of links."""
    return {frozenset(link.replace("_", " ").split("-")) for link in text.split()}
