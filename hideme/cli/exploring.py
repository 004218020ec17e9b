"""Commands that look at a graph."""

from typing import Annotated

from hideme.cli import options, session
from hideme.cli.options import option


def detect(
    graph: options.GraphFile,
    detector: Annotated[str, option("--detector", "SPEC", "Such as slpa:t=50,r=0.2.")] = "cpm:k=3",
    seed: Annotated[int | None, option("--seed", "N", "Seed the run and renumber people.")] = None,
    as_json: options.Json = False,
) -> None:
    """List the communities that one detector finds.

    Example: hideme detect friends.csv --detector linkcomm
    """
    with session.command():
        from hideme import api
        from hideme.report.terminal import communities_report

        network = api.load(graph)
        session.say(f"Loaded {network.summary}.")
        found = api.detect(network, detector, seed)
        if as_json:
            session.show_json(found.to_dict())
        else:
            session.show(communities_report(found))
