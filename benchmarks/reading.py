"""Loading a million links, beside `networkx.read_edgelist`.

python -m benchmarks.reading [LINKS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx

import hideme
from benchmarks.cases import city
from benchmarks.timing import duration, header, measure, row
from hideme.api import demo_problem

FILES = {"edge list of numbers": ("{} {}\n", None), "CSV of names": ("Person {},Person {}\n", ",")}


def compare(label: str, path: Path, delimiter: str | None) -> None:
    ours = measure(lambda _: hideme.load(path), 300)
    peer = measure(lambda _: nx.read_edgelist(path, delimiter=delimiter), 300)
    row(
        [
            label,
            duration(ours[0]),
            f"{ours[1]:.0f}",
            duration(peer[0]),
            f"{peer[1]:.0f}",
            f"{peer[0] / ours[0]:.1f}",
        ]
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    links, _ = city(count // 5, count)
    demo_problem()
    header("File", "hideme", "MB", "networkx", "MB", "Times as fast")
    with TemporaryDirectory() as folder:
        for label, (line, delimiter) in FILES.items():
            with (path := Path(folder, "links.txt")).open("w") as file:
                file.writelines(line.format(*link) for link in links)
            compare(label, path, delimiter)
