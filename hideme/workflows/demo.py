"""An invented network, for trying hideme without a file of one's own."""

from pathlib import Path

from hideme.people.network import Network
from hideme.readers import load
from hideme.readers.namelists import read_names

_DATA = Path(__file__).parents[1] / "data"


def demo_problem() -> tuple[Network, str, list[str]]:
    """The network, the person who hides, and their support group. Everyone is invented."""
    network = load(_DATA / "invented-town.csv")
    return network, "Robin", read_names(_DATA / "invented-support-group.txt", network)
