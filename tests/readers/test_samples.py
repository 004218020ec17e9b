import codecs
import gzip
import io
import zipfile

import pytest

import hideme
from tests import datasets
from tests.readers.samples import EXPECTED, INPUTS, digest, read

BASE = EXPECTED["pairs_header.csv"]["edges_sha256"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "people" in EXPECTED[name]])
def test_a_readable_sample_gives_its_graph(name):
    network, expected = hideme.load(INPUTS / name), EXPECTED[name]
    assert (len(network.people), network.graph.n_links) == (expected["people"], expected["links"])
    assert digest(network) == expected["edges_sha256"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_a_bad_sample_is_refused_with_its_cause(name):
    with pytest.raises(hideme.HidemeError) as caught:
        hideme.load(INPUTS / name)
    cause = str(caught.value).split(name)[1].lower()
    assert any(words.lower() in cause for words in EXPECTED[name]["must_mention_any"])


@pytest.mark.parametrize(
    ("name", "size"),
    [(name, (62, 159)) for name in ("dolphins.gml", "dolphins.net", "dolphins.mtx", "out.dolphins")]
    + [("football.gml", (115, 613)), ("polbooks.gml", (105, 441))],
)
def test_publishers_files_load(name, size):
    graph = hideme.load(datasets.path(f"original/{name}")).graph
    assert (graph.n_nodes, graph.n_links) == size


def zipped(text):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("export/data", text)
        file.writestr("export/README.txt", "about this")
        file.writestr("__MACOSX/export/._data", b"\0")
    return archive.getvalue()


@pytest.mark.parametrize(
    "name",
    [
        "pairs_header.csv",
        "friends_in_one_cell.csv",
        "adjacency_matrix.csv",
        "d3_links_by_index.json",
        "yed.graphml",
        "duplicate_edge.gml",
        "pajek.net",
    ],
)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"\n\n{text}\n\n".encode(),
        lambda text: gzip.compress(text.encode()),
        zipped,
    ],
)
def test_the_way_of_saving_and_the_file_s_name_do_not_matter(tmp_path, name, saved):
    assert digest(read(tmp_path, "renamed.dat", saved((INPUTS / name).read_text("utf-8")))) == BASE


def test_row_order_does_not_change_the_numbering(tmp_path):
    header, *rows = (INPUTS / "pairs_header.csv").read_text("utf-8").splitlines()
    reversed_rows = read(tmp_path, "reversed.csv", "\n".join([header, *rows[::-1]]))
    assert reversed_rows.people == hideme.load(INPUTS / "pairs_header.csv").people


def test_gephi_s_tables_load_from_their_folder_too():
    assert digest(hideme.load(INPUTS / "gephi")) == BASE


def test_add_me_completes_an_ego_network():
    assert digest(hideme.load(INPUTS / "lost_circles.json", add_me="Me")) == BASE
    with pytest.raises(hideme.HidemeError, match="already in"):
        hideme.load(INPUTS / "pairs_header.csv", add_me="me")
