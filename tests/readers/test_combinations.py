"""Random graphs in every layout, with the samples' quirks combined at random."""

import csv
import io
from itertools import combinations, product
from random import Random

import networkx as nx
import pytest

from tests.readers.samples import links_of, read

FIRST = ["Ada", "Bo", "Cy", "Dele", "Émile", "Fern", "Gus", "Hana", "Ines", "Jo", "Kai", "林"]
LAST = ["Roy", "Okonta", "van der Plas", "O'Marra", "Lefèvre-Li", "Wrzos"]
PERSON = ["Name", "Person", "Nom", "Ainm", "Kuka", "Your name"]
FRIEND = ["Friend", "Knows", "Connaît", "Cara", "Tuttava"]
GROUP = ["Group", "Gruppe", "Club", "Cumann"]


def invent(rng):
    """Overlapping groups of invented people, and most of the links within them."""
    people = rng.sample([" ".join(name) for name in product(FIRST, LAST)], rng.randint(14, 40))
    groups = {
        f"The {animal}s": rng.sample(people, rng.randint(5, 9))
        for animal in ("Owl", "Elk", "Bee", "Cod")
    }
    whole = nx.Graph(pair for members in groups.values() for pair in combinations(members, 2))
    return nx.Graph(link for link in whole.edges if rng.random() < 0.7), whole, groups


def pairs(rng, graph, whole, groups):
    return (
        [rng.choice(PERSON), rng.choice(FRIEND)],
        [rng.sample(link, 2) for link in graph.edges],
        graph,
    )


def in_a_cell(rng, graph, whole, groups):
    joint = rng.choice([", ", "; ", ";", "\n", " | "])
    return (
        [rng.choice(PERSON), rng.choice(FRIEND)],
        [[a, joint.join(graph[a])] for a in graph],
        graph,
    )


def across(rng, graph, whole, groups):
    width, friend = max(degree for _, degree in graph.degree), rng.choice(FRIEND)
    rows = [[a, *graph[a]] + [""] * (width - graph.degree[a]) for a in graph]
    return [rng.choice(PERSON), *(f"{friend} {i + 1}" for i in range(width))], rows, graph


def matrix(rng, graph, whole, groups):
    no, yes = rng.choice([("0", "1"), ("", "x"), ("FALSE", "TRUE"), ("0", "0,5"), ("", "1")])
    rows = [[a, *(yes if b in graph[a] else no for b in graph)] for a in graph]
    return [rng.choice(["", *PERSON]), *graph], rows, graph


def memberships(rng, graph, whole, groups):
    rows = [[person, group] for group, members in groups.items() for person in members]
    return [rng.choice(PERSON), rng.choice(GROUP)], rows, whole


def roster(rng, graph, whole, groups):
    joint = rng.choice([", ", "; ", "\n"])
    rows = [[group, joint.join(members)] for group, members in groups.items()]
    return [rng.choice(GROUP), rng.choice(["Members", "Mitglieder", "Baill"])], rows, whole


def roster_columns(rng, graph, whole, groups):
    columns = [members + [""] * (9 - len(members)) for members in groups.values()]
    return list(groups), [list(row) for row in zip(*columns, strict=True)], whole


EXTRAS = [
    ("No.", lambda rng, i: str(i + 1)),
    ("Wann", lambda rng, i: f"{rng.randint(1, 28)}.0{rng.randint(1, 9)}.2024"),
    ("Neart", lambda rng, i: str(rng.randint(1, 5))),
    ("Notes", lambda rng, i: rng.choice(["", "", "lost touch, sadly", "ask again"])),
]


def saved(rng, header, rows, takes_extras):
    for title, cell in rng.sample(EXTRAS, rng.randint(0, 2) * takes_extras):
        place = rng.choice([0, len(header)])
        header.insert(place, title)
        for i, row in enumerate(rows):
            row.insert(place, cell(rng, i))
    blank = [""] * len(header)
    above = rng.choice(
        [[], [["Who knows whom", *blank[1:]], blank], [["My people"], ["as of May"]]]
    )
    table, margin = (
        [*above, header, *rows, *[blank] * rng.randint(0, 2)],
        [""] * rng.choice([0, 0, 1]),
    )
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(
        margin + row for row in table
    )
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def case(layout, seed):
    rng = Random(seed)
    header, rows, graph = layout(rng, *invent(rng))
    if layout is not roster_columns:
        rng.shuffle(rows)
    content = saved(rng, header, rows, layout not in (matrix, roster_columns))
    return content, graph


LAYOUTS = [pairs, in_a_cell, across, matrix, memberships, roster, roster_columns]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_quirks_do_not_change_the_graph(tmp_path, layout):
    for seed in range(60):
        content, graph = case(layout, seed)
        network = read(tmp_path, f"{seed}.csv", content)
        assert (links_of(network), set(network.people)) == (
            set(map(frozenset, graph.edges)),
            set(graph),
        ), seed
