"""Invented files of kinds that are easy to misread, each with its right reading."""

import json
from pathlib import Path

import pytest

import hideme
from tests.readers.samples import links_of

FAULTS = Path(__file__).parent.parent / "faults"
EXPECTED = json.loads((FAULTS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_is_read_right_or_refused_with_its_cause(name):
    expected = EXPECTED[name]
    try:
        network = hideme.load(FAULTS / name)
    except hideme.HidemeError as error:
        cause = expected.get("refuse") or expected.get("or_refuse")
        assert cause, error
        assert cause.lower() in str(error).replace(str(FAULTS / name), "").lower()
    else:
        assert "refuse" not in expected
        assert sorted(network.people) == sorted(expected["people"])
        assert links_of(network) == set(map(frozenset, expected["links"]))
