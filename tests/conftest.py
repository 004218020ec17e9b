import shutil

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from hideme import api
from hideme.cli import app

# No deadline, because the first example pays for compilation.
settings.register_profile("seeded", deadline=None, derandomize=True, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def town():
    """The demo's network, person and group."""
    return api.demo_problem()


@pytest.fixture(scope="session")
def town_plan(town):
    return api.plan(*town)


@pytest.fixture
def run():
    """Run the command line in this process, and fail on any traceback."""

    def invoke(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return invoke


@pytest.fixture
def town_arguments(town, tmp_path):
    """GRAPH --me NAME GROUP for a copy of the demo's network."""
    network, me, group = town
    graph = shutil.copy(network.source, tmp_path / "town.csv")
    (tmp_path / "group.txt").write_text("\n".join(group))
    return [graph, "--me", me, "--members-file", tmp_path / "group.txt"]
