"""One test for each promise in docs/promises.md."""

import csv
import os
import stat
import subprocess
import sys
from dataclasses import dataclass
from xml.etree import ElementTree

import networkx as nx
import pytest

import hideme
from hideme.files import private_file
from tests.readers.samples import INPUTS

FAST = ["--detector", "linkcomm", "--effort", "quick"]
HOSTILE = [
    "[bold red]Eve[/]",
    "\x1b]0;title\x07",
    "=cmd|' /C calc'!A0",
    "<script>$x^$</script>",
    "\u202eevE",
    ":smile:",
]

WATCHED = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print("NETWORK", event, file=sys.__stdout__)
    if event == "open" and isinstance(arguments[0], str) and arguments[2] & os.O_ACCMODE:
        print("WROTE", arguments[0], file=sys.__stdout__)
sys.addaudithook(watch)
from hideme.cli import main
main()
"""


@pytest.fixture
def hostile(tmp_path):
    graph = nx.complete_graph(["Me", *HOSTILE])
    graph.add_edges_from(nx.complete_graph(["Me", "Ada", "Bo", "Cy"]).edges)
    hideme.save_graph(hideme.load(graph), tmp_path / "hostile.json")
    return [tmp_path / "hostile.json", "--me", "Me", *(f"--member={name}" for name in HOSTILE)]


def test_no_connection_is_opened_and_nothing_of_the_graph_is_kept(tmp_path):
    arguments = [
        "plan",
        INPUTS / "mail.mbox",
        "--me",
        "Me",
        "--with",
        "None",
        *FAST,
        "--also",
        "cdlib:walktrap",
        "--picture",
        "a.svg",
    ]
    output = subprocess.run(
        [sys.executable, "-c", WATCHED, *arguments], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    written = [line[6:] for line in output.splitlines() if line.startswith("WROTE")]
    assert any(".hideme-" in path for path in written)
    assert "NETWORK" not in output
    for path in filter(os.path.isfile, written):
        with open(path, "rb") as file:  # noqa: PTH123
            assert b"Achterberg" not in file.read()
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_written_files_are_their_owner_s_alone(run, town_arguments, tmp_path):
    plan, picture, after = (tmp_path / name for name in ("plan.json", "plan.png", "after.csv"))
    plan.touch(0o666)
    run("plan", *town_arguments, *FAST, "-o", plan, "--picture", picture)
    run("apply", town_arguments[0], "--plan", plan, "-o", after)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (plan, picture, after)} == {0o600}
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_file_appears_whole_or_not_at_all(tmp_path):
    (tmp_path / "plan.json").write_text("old")
    with (
        pytest.raises(hideme.HidemeError, match="no space"),
        private_file(tmp_path / "plan.json") as file,
    ):
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("plan.json", "old")]


def test_no_input_is_replaced_under_any_name(run, town_arguments, town_plan, tmp_path):
    graph, members, plan = town_arguments[0], town_arguments[-1], tmp_path / "plan.json"
    hideme.save_plan(town_plan, plan)
    (tmp_path / "link.csv").symlink_to(graph)
    before = {path: path.read_bytes() for path in (graph, members, plan)}
    results = [
        run("plan", *town_arguments, "-o", path) for path in (graph, members, tmp_path / "link.csv")
    ]
    results += [run("apply", graph, "--plan", plan, "-o", path) for path in (graph, plan)]
    assert all("never replaced" in result.stderr for result in results)
    assert before == {path: path.read_bytes() for path in before}


def test_names_are_never_markup_or_terminal_escapes(run, hostile):
    for result in (
        run("plan", *hostile, *FAST, "--details"),
        run("inspect", *hostile[:3]),
        run("detect", hostile[0]),
    ):
        text = " ".join(result.output.split())
        assert "[bold red]Eve[/]" in text
        assert "😄" not in text
        assert not {"\x1b", "\x07", "\u202e"} & set(text)
    assert "\x1b" not in run("plan", *hostile[:3], "--member", "\x1b]0;titl").output


def test_names_are_never_formulas_or_svg(run, hostile, tmp_path):
    run("plan", *hostile, *FAST, "-o", tmp_path / "plan.json", "--picture", tmp_path / "plan.svg")
    run("apply", hostile[0], "--plan", tmp_path / "plan.json", "-o", tmp_path / "after.csv")
    cells = [
        cell
        for row in csv.reader((tmp_path / "after.csv").read_text().splitlines())
        for cell in row
    ]
    assert "'=cmd|' /C calc'!A0" in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    picture = ElementTree.parse(tmp_path / "plan.svg")
    assert "<script>$x^$</script>" in picture.getroot().itertext()
    assert not any("script" in element.tag for element in picture.iter())


@pytest.mark.parametrize("name", ["messenger.zip", "mail.mbox"])
def test_aliases_leave_no_name_and_messages_never_show(run, tmp_path, name):
    graph, picture = [INPUTS / name, "--me", "Me", "--aliases"], tmp_path / "a.svg"
    plan = ["plan", *graph, "--member", "Wendell Achterberg", "--member", "Émile Dufrêne", *FAST]
    outputs = [
        run(*plan, "--details", "--picture", picture),
        run(*plan, "--json"),
        run("inspect", *graph),
    ]
    text = " ".join([*(each.output for each in outputs), picture.read_text()])
    assert "Member 1" in text
    words = {
        word
        for person in hideme.load(INPUTS / name).people
        for word in str(person).split()
        if len(word) > 4
    }
    assert not [word for word in [*words, "BODY-MUST-NOT-LEAK"] if word in text]


def test_the_result_says_when_the_file_is_only_my_own_view(run):
    for name, own_view in (("pairs_header.csv", True), ("pairs_me_partial.csv", False)):
        report = " ".join(
            run("plan", INPUTS / name, "--me", "Me", "--with", "None", *FAST).stdout.split()
        )
        assert ("only your own view" in report.partition("Group (")[0]) == own_view
        assert "safe" not in report.lower()
        assert "direct link" in report


def test_saving_a_plan_never_replaces_the_graph_that_it_was_made_from(town, tmp_path):
    hideme.save_graph(town[0], graph := tmp_path / "town.json")
    with pytest.raises(hideme.HidemeError, match="never replaced"):
        hideme.save_plan(hideme.check(graph, *town[1:], detectors="linkcomm"), graph)


def test_aliases_do_not_follow_the_alphabet_in_their_numbers_or_their_order():
    group = [f"{letter}name" for letter in "ABCDEFGHIJKLMNOP"]
    plan = hideme.check(nx.complete_graph(["Me", *group]), "Me", group, set(group[1:]), (), "cpm")
    aliases = hideme.Aliases("Me", group)
    assert aliases.applied(plan).group == tuple(f"Member {n}" for n in range(1, 17))
    assert list(map(aliases, group)) != list(aliases.applied(plan).group)
    assert plan.remove != sorted(plan.remove)
    program = f"import hideme; print(list(map(hideme.Aliases('Me', {group}), {group})))"
    elsewhere = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert elsewhere.strip() != str(list(map(aliases, group)))


def test_aliases_refuse_text_of_an_undeclared_kind():
    @dataclass
    class Later:
        nickname: str

    Later.__module__ = "hideme.api"
    with pytest.raises(hideme.HidemeError, match="not to a str"):
        hideme.Aliases().applied(Later("Ada"))


@pytest.mark.parametrize("suffix", [".csv", ".edges", ".gml", ".graphml", ".gexf", ".json"])
def test_a_written_graph_holds_no_terminal_escapes(tmp_path, suffix):
    names = [*HOSTILE, "a\x9b2J"]
    hideme.save_graph(nx.cycle_graph(names), path := tmp_path / f"after{suffix}")
    assert not {"\x1b", "\x07", "\x9b", "\u202e"} & set(path.read_text("utf-8"))
    assert set(hideme.load(path).people) == set(names)
