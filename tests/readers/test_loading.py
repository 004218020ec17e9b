"""What holds for every format: encodings, archives, weights, merging and notes."""

import json
import tarfile

import networkx as nx
import pytest

import hideme
from hideme.people.notes import Note
from hideme.readers.namelists import read_names
from tests.readers.samples import EXPECTED, INPUTS, links, links_of, read

RUSSIAN = "source,target\nАда,Боря\nБоря,Вера\n"
GML = 'graph [ node [ id 1 label "A" ] node [ id 2 label "B" ] edge [ source 1 target 2 ] ]'


def test_a_guessed_encoding_is_doubted_and_a_given_one_is_used(tmp_path):
    note = read(tmp_path, "a.csv", RUSSIAN.encode("cp1251")).notes[0]
    assert "Windows-1252" in note and "--encoding" in note and not note.routine
    network = read(tmp_path, "a.csv", RUSSIAN.encode("cp1251"), encoding="Windows-1251")
    assert links_of(network) == links("Ада-Боря Боря-Вера")
    assert "Windows-1251" in network.notes[0]
    assert "encoding" not in read(tmp_path, "a.csv", RUSSIAN).summary


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        ("utf-16-le", "UTF-16LE"),
        ("koi8-r", "koi8_r"),
        ("utf-16", "utf-16"),
        ("utf-8-sig", "cp1251"),
    ],
)
def test_encodings_by_name_or_by_mark(tmp_path, saved, given):
    assert "Ада" in read(tmp_path, "a.csv", RUSSIAN.encode(saved), encoding=given).people


@pytest.mark.parametrize(
    ("given", "message"),
    [("klingon", "no encoding called"), ("hex", "no encoding called"), ("utf8", "not UTF-8 text")],
)
def test_a_wrong_encoding_is_refused(tmp_path, given, message):
    with pytest.raises(hideme.HidemeError, match=message):
        read(tmp_path, "a.csv", RUSSIAN.encode("cp1251"), encoding=given)


@pytest.mark.parametrize("list_saved", ["cp1251", "utf-8"])
def test_the_encoding_applies_to_files_beside_the_graph(tmp_path, list_saved):
    (tmp_path / "nodes.csv").write_bytes("Id,Label\n1,Ада\n2,Боря\n3,Вера\n".encode("cp1251"))
    (tmp_path / "group").write_bytes("Ада\nВера\n".encode(list_saved))
    network = read(tmp_path, "edges.csv", "Source,Target\n1,2\n2,3\n", encoding="cp1251")
    assert links_of(network) == links("Ада-Боря Боря-Вера")
    assert read_names(tmp_path / "group", network, encoding="cp1251") == ["Ада", "Вера"]


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_tar_archives_are_read_and_refused_when_cut_off(tmp_path, compression):
    with tarfile.open(tmp_path / "whole", f"w:{compression}") as archive:
        archive.add(INPUTS / "messenger", "export")
    network = hideme.load(tmp_path / "whole")
    assert links_of(network) == links_of(hideme.load(INPUTS / "messenger"))
    data = (tmp_path / "whole").read_bytes()
    with pytest.raises(hideme.HidemeError, match="damaged or cut off"):
        read(tmp_path, "cut", data[: len(data) // 1024 * 512])


def test_a_note_beside_the_graph_is_skipped_but_a_second_graph_is_not(tmp_path):
    (tmp_path / "choir.gml").write_text(GML)
    (tmp_path / "choir.txt").write_text("Wer mit wem singt, steht in der anderen Datei.\n")
    assert links_of(hideme.load(tmp_path)) == links("A-B")
    (tmp_path / "choir.txt").write_text("ada bo cy di\nbo cy di ed\n")
    with pytest.raises(hideme.HidemeError, match="several files"):
        hideme.load(tmp_path)


def weighted(write):
    graph = nx.Graph()
    graph.add_weighted_edges_from([("A", "B", 0.5), ("B", "C", 0.0)])
    return "\n".join(write(graph))


@pytest.mark.parametrize(
    "text",
    [
        weighted(nx.generate_gml),
        weighted(nx.generate_gml).replace("weight", "value"),
        weighted(nx.generate_graphml),
        weighted(nx.generate_gexf),
        weighted(nx.generate_pajek),
        weighted(lambda graph: [json.dumps(nx.adjacency_data(graph))]),
        '{"links": [{"source": "A", "target": "B"}, {"source": "B", "target": "C", "value": "0"}]}',
        '{"edges": [["A", "B", 2], ["B", "C", 0]]}',
        (
            '<graphml><key id="w" for="edge" attr.name="Weight"><default>0</default></key><graph>'
            '<edge source="A" target="B"><data key="w">1</data></edge>'
            '<edge source="B" target="C"/></graph></graphml>'
        ),
    ],
    ids=lambda text: text[:12],
)
def test_weight_zero_is_no_link_and_its_people_stay(tmp_path, text):
    network = read(tmp_path, "graph", text)
    assert (sorted(network.people), links_of(network)) == (["A", "B", "C"], links("A-B"))
    assert any("weight 0" in note and not note.routine for note in network.notes)


@pytest.mark.parametrize(
    "extra",
    [
        'note "two\n\nparagraphs [ ]"',
        "x -inf y 1.5E+10 z NA",
        "Creator Gephi 0.7\n",
        "# graph [\n",
        'graphics [ label "no name" ]',
    ],
)
def test_loose_gml(tmp_path, extra):
    text = GML.replace("graph [", f"graph [ {extra}").replace("id 1", f"id 1 {extra}")
    assert links_of(read(tmp_path, "a.gml", text)) == links("A-B")


@pytest.mark.parametrize("text", [f"{GML}\n{GML}", '{"graphs": [{"edges": []}, {"edges": []}]}'])
def test_several_graphs_are_refused(tmp_path, text):
    with pytest.raises(hideme.HidemeError, match="several graphs"):
        read(tmp_path, "graph", text)


def test_pajek_s_second_mode_is_groups_and_further_networks_are_noted(tmp_path):
    text = "*Vertices 5 3\n1 A\n2 B\n3 C\n4 Choir\n5 Chess\n*Edges\n1 4\n4 2\n2 5\n3 5\n"
    network = read(tmp_path, "a.paj", f"*Network one\n{text}*Network two\n{text}")
    assert (network.people, links_of(network)) == (["A", "B", "C"], links("A-B B-C"))
    assert "first of its 2 networks" in network.summary


@pytest.mark.parametrize(
    "same", [["1=2", " 3 = 2"], [(1, 2), (3, 2)], {1: 2, 2: 3}, "1=2=3", iter([(1, 3), "2=3"])]
)
def test_same_merges_chains_with_their_features(same):
    network = hideme.load(nx.path_graph(5), same=same, features=[[1], [2], [4], [8], [16]])
    assert links_of(network) == {frozenset((0, 1)), frozenset((1, 4))}
    assert network.features.toarray().tolist() == [[1], [14], [16]]
    assert "merged" in network.summary


@pytest.mark.parametrize(
    ("same", "message"), [("Ada=Boris", "Did you mean 'Borys'"), ("Ada", "two names"), (3, "two")]
)
def test_same_explains_what_it_cannot_merge(same, message):
    with pytest.raises(hideme.HidemeError, match=message):
        hideme.load(nx.Graph([("Ada", "Borys")]), same=same)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "people" in EXPECTED[name]])
def test_notes_keep_names_out_of_their_words(name):
    network = hideme.load(INPUTS / name)
    assert all(isinstance(note, Note) for note in network.notes)
    words = " ".join(note.anonymous for note in network.notes)
    assert not [person for person in network.people if len(person) > 4 and person in words]
