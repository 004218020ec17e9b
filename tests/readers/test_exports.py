"""Messenger and Instagram exports: sizes, parts, and groups that the owner has left."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import hideme
from tests.readers.samples import links, links_of

EXPORTS = Path(__file__).parent.parent / "exports"
FIRST, SECOND = sorted((EXPORTS / "meta_json_parts").iterdir())
ENCRYPTED = EXPORTS / "meta_encrypted" / "messages.zip"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


def chats_of(network):
    return {each.title: sorted(each.members) for each in network.conversations}


def expected_chats(name):
    return {each["title"]: sorted(each["members"]) for each in EXPECTED[name]["conversations"]}


def export(folder, chats, n_messages=1, **fields):
    for title, names in chats.items():
        path = folder / "inbox" / f"{title}_1" / "message_1.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        message = {"sender_name": names[0], "content": "zebra", "plan": {"title": "zebra"}}
        people = [{"name": name} for name in names]
        thread = {"participants": people, "messages": [message] * n_messages, "title": title}
        path.write_text(json.dumps(thread | fields))
    return folder


def unpack(archive, folder):
    with zipfile.ZipFile(archive) as file:
        file.extractall(folder)


@pytest.mark.parametrize(
    ("size", "others", "makes_links"),
    [(20, 0, True), (21, 21, True), (21, 20, False), (250, 300, True), (251, 300, False)],
)
def test_the_size_rule(tmp_path, size, others, makes_links):
    chats = {f"direct{i}": ["p0", f"q{i}"] for i in range(others)}
    network = hideme.load(export(tmp_path, chats | {"Big": [f"p{i}" for i in range(size)]}))
    (big,) = (each for each in network.conversations if each.title == "Big")
    assert (len(big.members), big.makes_links) == (size, makes_links)
    assert len(network.people) == size + others
    assert network.graph.n_links == others + makes_links * size * (size - 1) // 2
    assert makes_links != any("'Big'" in note for note in network.notes)
    assert not any("Big" in note.anonymous for note in network.notes)


@pytest.mark.parametrize("n_messages", [0, 1, 1000, 30_000])
def test_the_title_is_found_after_any_number_of_messages(tmp_path, n_messages):
    network = hideme.load(export(tmp_path, {"Choir": ["Me", "Ada", "Bo"]}, n_messages))
    assert chats_of(network) == {"Choir": ["Ada", "Bo", "Me"]}


@pytest.mark.parametrize("spelling", ["ZoÃ« Li", "ZoÃ«\xa0Li", "ZoA\u0303« Li", "Zoë Li"])
def test_a_name_is_repaired_beside_characters_that_need_no_repair(tmp_path, spelling):
    network = hideme.load(export(tmp_path, {"a": ["Me", "Bo", spelling], "b": ["Me", "ZoÃ« Li"]}))
    assert network.people == ["Bo", "Me", "Zoë Li"]


def test_a_lone_damaged_conversation_is_called_so(tmp_path):
    (path,) = export(tmp_path, {"a": ["Me", None]}).rglob("*.json")
    with pytest.raises(hideme.HidemeError, match="1 conversation cannot be read"):
        hideme.load(path)


@pytest.mark.parametrize("path", [FIRST.parent, FIRST, SECOND])
def test_an_export_in_parts_is_read_whole(path):
    network = hideme.load(path)
    assert chats_of(network) == expected_chats("meta_json_parts")
    assert not network.are_linked("Robin Vale", "Ada Quill")
    assert network.are_linked("Dina Okoro", "Ada Quill")
    assert {FIRST, SECOND} <= {network.source, *network.other_files}
    assert any("e2ee_cutover" in note and not note.routine for note in network.notes)


@pytest.mark.parametrize("given", [".", FIRST.stem, FIRST.name, SECOND.name])
def test_a_half_unpacked_export_is_read_whole(tmp_path, given):
    shutil.copytree(FIRST.parent, tmp_path, dirs_exist_ok=True)
    unpack(FIRST, tmp_path / FIRST.stem)
    next(tmp_path.rglob("choir*/message_1.json")).unlink()
    network = hideme.load(tmp_path / given)
    assert chats_of(network) == expected_chats("meta_json_parts")
    assert len(network.conversations) == 5


def test_another_download_beside_an_export_is_not_a_part(tmp_path):
    export(tmp_path / "meta-2026-03-20-aaaa", {"Choir": ["Me", "Ada", "Bo"], "Cy": ["Me", "Cy"]})
    network = hideme.load(export(tmp_path / "meta-2026-03-20-bbbb", {"Choir": ["Me", "Ada", "Bo"]}))
    assert "Cy" not in network.people
    assert any("aaaa" in note for note in network.notes)


def test_numbered_archives_are_parts_but_numbered_folders_are_not(tmp_path):
    for number, path in enumerate((FIRST, SECOND)):
        unpack(shutil.copy(path, tmp_path / f"export-{number}.zip"), tmp_path / f"try-{number}")
    assert len(hideme.load(tmp_path / "export-1.zip").conversations) == 5
    assert len(hideme.load(tmp_path / "try-0").conversations) == 2


def test_a_damaged_part_is_refused(tmp_path):
    shutil.copy(FIRST, tmp_path)
    (tmp_path / SECOND.name).write_bytes(SECOND.read_bytes()[:900])
    for path in (tmp_path, tmp_path / FIRST.name):
        with pytest.raises(hideme.HidemeError, match=f"{SECOND.name} is damaged"):
            hideme.load(path)


def test_encrypted_chats_are_read_alone_or_with_the_rest(tmp_path):
    assert chats_of(hideme.load(ENCRYPTED)) == expected_chats("meta_encrypted/messages.zip")
    for path in (FIRST, SECOND, ENCRYPTED):
        shutil.copy(path, tmp_path)
    network = hideme.load(tmp_path)
    assert len(network.conversations) == 7
    assert not any("e2ee_cutover" in note for note in network.notes)


@pytest.mark.parametrize("length", [0, 8, 30, 200])
def test_a_damaged_encrypted_chat_is_refused(tmp_path, length):
    unpack(ENCRYPTED, tmp_path)
    path = tmp_path / "Bo Marsh_1.json"
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(hideme.HidemeError, match="1 conversation cannot be read"):
        hideme.load(tmp_path)


def test_chats_in_html_are_not_skipped_beside_encrypted_ones(tmp_path):
    shutil.copytree(EXPORTS / "meta_html", tmp_path, dirs_exist_ok=True)
    shutil.copy(ENCRYPTED, tmp_path)
    with pytest.raises(hideme.HidemeError, match="HTML"):
        hideme.load(tmp_path)


def test_a_group_that_i_left_but_that_lists_me_links_the_others(tmp_path):
    export(tmp_path, {"Cy": ["Me", "Cy"], "Di": ["Me", "Di"]})
    export(tmp_path, {"Choir": ["Me", "Ada", "Bo"]}, is_still_participant=False)
    assert links_of(hideme.load(tmp_path)) == links("Me-Cy Me-Di Ada-Bo")


def test_conversations_follow_a_merge(tmp_path):
    export(tmp_path, {"Choir": ["Me", "Ada", "Ada Q"], "Chess": ["Me", "Ada Q", "Bo"]})
    network = hideme.load(tmp_path, same="Ada=Ada Q")
    assert chats_of(network) == {"Choir": ["Ada", "Me"], "Chess": ["Ada", "Bo", "Me"]}
