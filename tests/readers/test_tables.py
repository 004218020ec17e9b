"""Tables and typed lines of kinds that the samples do not show."""

import contextlib
import csv
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import hideme
from tests.readers.samples import links, links_of, read

KITE = links("Ada-Bo Ada-Cy Bo-Cy Cy-Di Bo-Di Di-Ed")
PAIRS = [("Ada", "Bo"), ("Ada", "Cy"), ("Bo", "Cy"), ("Cy", "Di"), ("Bo", "Di"), ("Di", "Ed")]


def each(pattern, head="", tail=""):
    return (
        head
        + "".join(pattern.format(a=a, b=b, i=i + 1) + "\n" for i, (a, b) in enumerate(PAIRS))
        + tail
    )


def matrix(yes, no):
    names = ["Ada", "Bo", "Cy", "Di", "Ed"]
    rows = ([a, *(yes if {a, b} in KITE else no for b in names)] for a in names)
    return "".join(",".join(row) + "\n" for row in [["", *names], *rows])


TICKS = {"Ada": "100", "Bo": "110", "Cy": "110", "Di": "011", "Ed": "001"}


def ticked(yes, no, heading="", cells=("",) * 5):
    rows = ([name, *(yes if tick == "1" else no for tick in row)] for name, row in TICKS.items())
    lines = (",".join(row) + cell + "\n" for row, cell in zip(rows, cells, strict=True))
    return f"Name,Red,Blue,Green{heading}\n" + "".join(lines)


KITES = {
    "matrix in Dutch": matrix("ja", "nee"),
    "matrix of emoji": matrix("✔️", "❌"),
    "matrix from a database": matrix("1", "NULL"),
    "every pair, answered": each(
        "{a},{b},1", "a,b,tie\n", "Ada,Di,0\nAda,Ed,0\nBo,Ed,0\nCy,Ed,0\n"
    ),
    "some pairs, answered": each("{a},{b},yes", "From,To,Friends?\n", "Ada,Ed,no\n"),
    "another question": each("{a},{b},no", "From,To,Close friend?\n", "Ada,Bo,yes\n"),
    "aligned Markdown": each("| {a} | {b} |", "| Who | Knows |\n|:--|--:|\n"),
    "psql": each(" {a} | {b}", " person | friend\n--------+-------\n", "(6 rows)\n"),
    "long dashes in brackets": each('  "{a}" --- "{b}";', "graph G {\n", "}\n"),
    "sentences": each("{a} and {b}"),
    "no further friends": 'Name,Friends\nAda,"Bo, Cy"\nBo,"Cy, Di"\nCy,Di\nDi,Ed\nEd,none\n',
    "no further group": (
        "Name,Group\nAda,A\nBo,A\nCy,A\nBo,B\nCy,B\nDi,B\nDi,C\nEd,C\nAda,None\nEd,None\n"
    ),
    "unknown headings": each("{a},{b}", "Duine,Cara\n"),
    "heading that is a name": each("{a},{b}", "Ada,Friend\n"),
    "sep line": each("{a};{b}", "sep=;\nvem;känner\n"),
    "two-cell title": each("{a},{b}", "Exported,2024-05-03\n\nKto,Kogo\n"),
    "footer": each("{a},{b}", "a,b\n", "\nTotal,6\nLast updated 3 May\n"),
    "heading again": each("{a},{b}", "x1,x2\n") + each("{b},{a}", "x1,x2\n"),
    "index and decimal commas": each("{i};{a};{b};0,{i}", ";wer;wen;Stärke\n"),
    "hash heading": each("{i},{a},{b}", "#,Person,Knows\n"),
    "comments": each("{a},{b}", "# made by me, today\n"),
    "pipes": each("| {a} | {b} |", "| Who | Knows |\n| --- | --- |\n"),
    "fence": each("{a},{b}", "```csv\n", "```\n"),
    "spaces after commas": each('"{a}", "{b}"'),
    "one line with another separator": each("{a},{b}").replace("Bo,Di", "Bo;Di"),
    "full stop and wide letters": each("{a},{b}").replace("Bo,Di", "Bo.,Ｄｉ"),
    "dashes": each("{a} - {b}", "My friends\n\n"),
    "arrows and bullets": each("- {a} → {b}"),
    "numbered arrows": each("{i}. {a}<->{b}"),
    "bare hyphens": each("{a}-{b}"),
    "chain": "Ada -> Bo -> Cy -> Di -> Ed\nAda -> Cy\nBo -> Di\n",
    "colon and list": "Ada: Bo, Cy\nBo: Cy and Di\nCy: Di\nDi: Ed\n",
    "dash and list": "Ada - Bo, Cy\nBo - Cy, Di\nCy - Di\nDi - Ed\n",
    "odd first weight": each("{a},{b},{i}").replace(",1\n", ",unknown\n"),
    "words": each("{a} {b} 0.{i}"),
    "merged cells": "Name,Friend\nAda,Bo\n,Cy\nBo,Cy\n,Di\nCy,Di\nDi,Ed\n",
    "across, numbered": (
        "Nimi,Ystävä 1,Ystävä 2,Ystävä 3\nAda,Bo,Cy,\nBo,Cy,Di,Ada\nCy,Di,,\nDi,Ed,,\n"
    ),
    "across, name last": "Friend 2,Friend 1,Name\nCy,Bo,Ada\nDi,Cy,Bo\nAda,Di,Cy\nBo,Ed,Di\n",
    "across, bare": "Ada,Bo,Cy\nBo,Cy,Di,Ada\nCy,Di\nDi,Ed\n",
    "across, one heading": "Name,Friends\nAda,Bo,Cy\nBo,Cy,Di,Ada\nCy,Di\nDi,Ed\n",
    "down": "Ada,Bo,Cy,Di\nBo,Cy,Di,Ed\nCy,Di,Ada,\n,Ada,,\n",
    "lines in a cell": 'Ainm,Cairde\nAda,"Bo\nCy"\nBo,"Cy\nDi"\nCy,Di\nDi,Ed\n',
    "unquoted lists": "name,friends\nAda,Bo;Cy\nBo,Cy;Di\nCy,Di\nDi,Ed\n",
    "python lists": (
        "name,friends\nAda,\"['Bo', 'Cy']\"\nBo,\"['Cy', 'Di']\"\nCy,['Di']\nDi,['Ed']\n"
    ),
    "ticked half matrix": (
        "Who,Ada,Bo,Cy,Di,Ed\nAda,-,x,x,,\nBo,,-,x,x,\nCy,,,-,x,\nDi,,,,-,x\nEd,,,,,-\n"
    ),
    "matrix with totals": (
        ",Ada,Bo,Cy,Di,Ed,Sum\nAda,0,1,1,0,0,2\nBo,1,0,1,1,0,3\n"
        "Cy,1,1,0,1,0,3\nDi,0,1,1,0,1,3\nEd,0,0,0,1,0,1\n"
    ),
    "pivot table": (
        ",Ada,Bo,Cy,Di,Ed,Alle\nAda,,1,1,,,2\nBo,1,,1,1,,3\nCy,1,1,,1,,3\n"
        "Di,,1,1,,1,3\nEd,,,,1,,1\nAlle,2,3,3,3,1,12\n"
    ),
    "matrix with a mistyped heading": (
        ",Ada,Bo,Cyy,Di,Ed\nAda,0,1,1,0,0\nBo,1,0,1,1,0\nCy,1,1,0,1,0\nDi,0,1,1,0,1\nEd,0,0,0,1,0\n"
    ),
    "matrix from R": (
        "Ada,Bo,Cy,Di,Ed\nAda,0,1,1,0,0\nBo,1,0,1,1,0\nCy,1,1,0,1,0\nDi,0,1,1,0,1\nEd,0,0,0,1,0\n"
    ),
    "matrix, names on top": (
        "Ada,Bo,Cy,Di,Ed\n0,1,1,0,0\n1,0,1,1,0\n1,1,0,1,0\n0,1,1,0,1\n0,0,0,1,0\n"
    ),
    "group first": "Gruppe;Mitglied\nA;Ada\nA;Bo\nA;Cy\nB;Bo\nB;Cy\nB;Di\nC;Di\nC;Ed\n",
    "groups in a cell": (
        "name,groups\nAda,Red\nBo,Red; Blue\nCy,Red; Blue\nDi,Blue; Green\nEd,Green\n"
    ),
    "roster in a cell": 'Group,Members\nRed,"Ada, Bo, Cy"\nBlue,"Bo, Cy, Di"\nGreen,"Di, Ed"\n',
    "roster across": "Red,Ada,Bo,Cy\nBlue,Cy,Di,Bo\nGreen,Di,Ed\n",
    "roster in columns": "Red,Blue,Green\nAda,Bo,Di\nBo,Cy,Ed\nCy,Di,\n",
    "ticked groups": "Name,Red,Blue,Green\nAda,x,,\nBo,x,x,\nCy,x,x,\nDi,,x,x\nEd,,,x\n",
    "crosses and totals": ticked("x", "") + "Total,3,3,2\n",
    "ticks and totals in Finnish": ticked("1", "0") + "Yhteensä,3,3,2\n",
    "ticks and untitled totals": ticked("TRUE", "FALSE") + ",3,3,2\n",
    "ticks and totals both ways": (
        ticked("1", "", ",Alle", [",1", ",2", ",2", ",2", ",1"]) + "Alle,3,3,2,8\n"
    ),
    "ticks and towns": ticked("x", "", ",Town", [",Oslo", ",Rome", ",Oslo", ",Bern", ",Riga"]),
    "ticks and remarks": ticked("1", "0", ",Remarks", [",checked"] * 5),
    "ticks with exponents": ticked("1E+00", "0E+00"),
    "ticks with a gap": ticked("1", "0").replace("Ada,1,0", "Ada,1,NaN"),
    "date and time first": each("2026-03-02 19:00:00 {a} {b}"),
    "ISO time first": each("2026-03-02T19:0{i}:00+01:00 {a} {b} {i}"),
    "American time first": each("3/{i}/2026 7:0{i} PM {a} {b}"),
    "month's name first": each("0{i}-Mar-2026 {a} {b}"),
    "one heading for date and time": each("2026-03-02 19:0{i} {a} {b}", "time source target\n"),
    "two headings for them": each("2026-03-02 19:0{i} {a} {b}", "date time source target\n"),
    "time before an arrow": each("2026-03-02 19:0{i} {a} -> {b}"),
    "date before a hyphen": each("2026-03-0{i} {a}-{b}"),
    "date among dashes": each("2026-03-0{i} - {a} - {b}"),
    "date after a dash": each("{a} - {b} (2026-03-0{i})"),
    "bars and a colon": each("2026-03-02 19:00 | {a} | {b} | kind: call"),
}


@pytest.mark.parametrize("kind", KITES)
def test_each_kind_of_table_gives_the_same_graph(tmp_path, kind):
    network = read(tmp_path, "friends.csv", KITES[kind])
    assert (links_of(network), len(network.people)) == (KITE, 5)


def test_a_column_of_totals_is_no_group(tmp_path):
    text = "Name,Red,Blue,Total\nAda,1,0,1\nBo,1,0,1\nCy,0,1,1\nDi,0,1,1\n"
    network = read(tmp_path, "a.csv", text)
    assert links_of(network) == links("Ada-Bo Cy-Di")
    assert "left out 'Total'" in network.notes


def test_a_third_numbered_column_of_people_is_not_dropped(tmp_path):
    text = "Pal 1,Pal 2,Pal 3\nBo,Cy,\nAda,Cy,Di\nDi,Bo,\nEd,Flo,\nFlo,,\nEd,Di,\n"
    with pytest.raises(hideme.HidemeError, match="more than one way"):
        read(tmp_path, "a.csv", text)


def test_dashes_inside_names_do_not_split_them(tmp_path):
    text = "Anne-Marie Roy - Okonta, Dele\nOkonta, Dele – Bo Li\nBo Li - Anne-Marie Roy\n"
    assert read(tmp_path, "typed.txt", text).people == ["Anne-Marie Roy", "Bo Li", "Okonta, Dele"]


def test_a_first_link_between_people_who_never_come_again_is_kept_or_reported(tmp_path):
    assert len(read(tmp_path, "a.txt", "8 9\n1 2\n2 3\n3 1\n").people) == 5
    assert len(read(tmp_path, "a.csv", "Flo,Gus,1\n" + each("{a},{b},{i}")).people) == 7
    assert (
        "took 'Flo' and 'Gus' as headings"
        in read(tmp_path, "b.csv", "Flo,Gus\n" + each("{a},{b}")).notes
    )


def test_people_who_are_called_like_headings_are_people(tmp_path):
    text = "Person 9,Person 1\nPerson 1,Person 2\nPerson 2,Person 3\nPerson 3,Person 1\n"
    assert read(tmp_path, "a.csv", text).graph.n_links == 4


def test_someone_called_none_is_a_person_once_listed_beside_another(tmp_path):
    text = 'Name,Friends\nAda,"Bo, None"\nBo,"Ada, Cy"\nCy,None\n'
    assert links_of(read(tmp_path, "a.csv", text)) == links("Ada-Bo Ada-None Bo-Cy Cy-None")


def test_ids_that_became_floats_are_whole_again(tmp_path):
    assert read(tmp_path, "a.csv", "a,b\n1,2.0\n2,3.0\n3,1.0\n").people == ["1", "2", "3"]


def test_ids_keep_namesakes_apart(tmp_path):
    text = "id a,name a,id b,name b\n1,Sam,2,Bo\n3,Sam,2,Bo\n1,Sam,4,Cy\n4,Cy,3,Sam\n2,Bo,4,Cy\n"
    assert read(tmp_path, "a.csv", text).people == ["Bo", "Cy", "Sam (1)", "Sam (3)"]
    text = "name,email,group\nSam,a@x.org,Red\nSam,b@x.org,Blue\nBo,c@x.org,Red\nBo,C@x.org,Blue\n"
    assert links_of(read(tmp_path, "b.csv", text)) == links("Bo-Sam_(a@x.org) Bo-Sam_(b@x.org)")


def test_deleted_accounts_are_not_one_person(tmp_path):
    graph = read(
        tmp_path, "a.csv", each("{a},{b}") + "Ada,Facebook User\nEd,facebook user\n"
    ).to_networkx()
    assert sorted(degree for name, degree in graph.degree if "acebook" in name) == [1, 1]


def test_three_columns_of_people_need_a_choice(tmp_path):
    text = (
        "Host,Guest,Introduced by\nAda,Bo,Cy\nAda,Cy,Di\nBo,Cy,Ada\nCy,Di,Bo\nBo,Di,Ada\nDi,Ed,Cy\n"
    )
    with pytest.raises(hideme.HidemeError, match=r"'Host', 'Guest' and 'Introduced by'.*--columns"):
        read(tmp_path, "a.csv", text)
    for columns in ("host,guest", ["1", "2"], "A,B"):
        assert links_of(read(tmp_path, "a.csv", text, columns=columns)) == KITE


def test_columns_that_share_no_name_need_a_layout(tmp_path):
    text = "Aaa,Bbb\nAda,Xi\nAda,Yu\nBo,Yu\nBo,Zoe\n"
    with pytest.raises(hideme.HidemeError, match="--layout pairs"):
        read(tmp_path, "a.csv", text)
    assert len(links_of(read(tmp_path, "a.csv", text, layout="pairs"))) == 4
    assert links_of(read(tmp_path, "a.csv", text, layout="groups")) == links("Ada-Bo")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (each("{a},{b}") + "Okonta, Dele,Ada\n", "row 7 has more cells"),
        (each("{a},{b}", 'a,b\n"Flo,Ada\n'), "quotation mark"),
        ("Ada Lovelace\nBo Diddley\nCy Twombly\nDi Prima\n", "one column"),
        ("from,to\n" + "".join(f"Me,{name}\n" for name in "ABCDEF"), "only your own contacts"),
        (matrix("x", "o"), "marks every pair, with 'o' or 'x'"),
        ("First name,Last name,Friend first name,Friend last name\nA,B,C,D\n", "Join each name"),
        ("Name,Phone\nAda,0123\nBo,0456\n", "only your own contacts"),
    ],
)
def test_a_faulty_table_names_its_fault(tmp_path, text, message):
    with pytest.raises(hideme.HidemeError, match=message):
        read(tmp_path, "a.csv", text)


def test_two_sheets_with_links_need_a_choice(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in (("Old", [(1.0, 2), (2, 3), (3, 1)]), ("New", PAIRS)):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")
    with pytest.raises(hideme.HidemeError, match=r"'Old' and 'New'.*--sheet"):
        hideme.load(path)
    assert links_of(hideme.load(path, sheet="new")) == KITE
    assert hideme.load(path, sheet="Old").people == ["1", "2", "3"]


def test_a_members_file_may_come_from_a_spreadsheet(tmp_path):
    network = read(tmp_path, "a.csv", each("{a},{b}") + '"Li, Jo",Ada\n')
    (tmp_path / "group.csv").write_text(
        'Name\r\n"Li, Jo"\r\n- ada\r\n\r\nBo,,\r\n# so far\r\n', "utf-16"
    )
    assert network.names(
        sorted(network.nodes(hideme.read_names(tmp_path / "group.csv", network)))
    ) == ("Ada", "Bo", "Li, Jo")


CELLS = st.sampled_from(
    [
        "",
        "",
        "Ada",
        "Bo",
        "Cy",
        "Di",
        "0",
        "1",
        "2",
        "x",
        "name",
        "friend 1",
        "friend 2",
        "group",
        "id",
        "source",
        "target",
        "Ada; Bo",
        "Bo, Cy",
        "#",
        "2024-01-01",
        "²",
        "Facebook User",
    ]
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "layout": st.sampled_from(
            ["pairs", "friends", "matrix", "groups", "roster", "roster-columns"]
        ),
        "columns": st.sampled_from(["1,2", "3,1", "1,2,3", "name,group", "9"]),
    },
)


def table_text(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@settings(max_examples=1500, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.builds(
        table_text, st.lists(st.lists(CELLS, max_size=6), max_size=8), st.sampled_from(",;\t ")
    )
    | st.text('ab1 ,;\t"\n\r->:#%{}')
    | st.binary(),
    OPTIONS,
)
def test_any_table_gives_a_graph_or_a_hideme_error(tmp_path, content, options):
    with contextlib.suppress(hideme.HidemeError):
        network = read(tmp_path, "fuzz.csv", content, **options)
        assert network.graph.n_links > 0
        assert len(set(network.people) - {""}) == network.graph.n_nodes


def test_a_short_list_of_numbered_links_with_weights_and_times_is_no_matrix(tmp_path):
    network = read(tmp_path, "a.txt", "1 2 3 4\n2 3 1 5\n3 4 1 6\n4 5 2 7\n1 5 1 8\n")
    assert links_of(network) == links("1-2 2-3 3-4 4-5 1-5")
    matrix = read(tmp_path, "b.txt", "0 1 2 3\n1 0 1 0\n2 1 0 1\n3 0 1 0\n")
    assert links_of(matrix) == links("1-2 2-3")
