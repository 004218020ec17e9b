"""One plan's figures. This file also runs under the release's Python, so it uses the API alone."""

import json
import sys
import time

import hideme


def figures(graph, me: str, group: list[str], **settings) -> dict:
    start = time.process_time()
    plan = hideme.plan(graph, me, group, details=False, **settings)
    return {
        "hidden": plan.hidden,
        "remove": plan.remove,
        "add": plan.add,
        "cost": getattr(plan, "cost", len(plan.steps)),
        "exposed_by": plan.exposed_by,
        "seconds": time.process_time() - start,
    }


if __name__ == "__main__":
    import networkx as nx

    job = json.load(sys.stdin)
    graph = nx.Graph()
    graph.add_nodes_from(job.pop("people"))
    graph.add_edges_from(job.pop("links"))
    print(json.dumps(figures(graph, **job)))
