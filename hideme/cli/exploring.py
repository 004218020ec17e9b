"""Commands that look at a graph."""

from typing import Annotated

import typer

from hideme.cli import options, session
from hideme.cli.options import option


def detect(
    graph: options.OptionalGraphFile = None,
    detector: Annotated[str, option("--detector", "SPEC", "Such as slpa:t=50,r=0.2.")] = "cpm:k=3",
    seed: Annotated[int | None, option("--seed", "N", "Seed the run and renumber people.")] = None,
    features: options.Features = None,
    listing: Annotated[bool, typer.Option("--list", help="List the detectors instead.")] = False,
    as_json: options.Json = False,
) -> None:
    """List the communities that one detector finds.

    Example: hideme detect friends.csv --detector linkcomm
    """
    with session.command():
        from hideme import api
        from hideme.report.terminal import communities_report, detectors_report

        if listing:
            offers = api.available_detectors()
            if as_json:
                return session.show_json({"detectors": [offer._asdict() for offer in offers]})
            return session.show(detectors_report(offers))
        if graph is None:
            raise typer.BadParameter("Give a GRAPH, or --list.")
        network = api.load(graph, features=features)
        session.say(f"Loaded {network.summary}.")
        found = api.detect(network, detector, seed)
        return (
            session.show_json(found.to_dict())
            if as_json
            else session.show(communities_report(found))
        )
