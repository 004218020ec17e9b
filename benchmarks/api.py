"""Time of each API function, and the memory that it adds, on three sizes of generated graph.

python -m benchmarks.api [PEOPLE]...
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import hideme
from benchmarks.cases import TOWN_SIZES, town
from benchmarks.timing import duration, megabytes, reset_peak, side_by_side


def column(people: int, folder: Path) -> dict[str, str]:
    cells = {}

    def timed(label: str, function: Callable, *arguments, **keywords):
        before, start = reset_peak(), time.perf_counter()
        result = function(*arguments, **keywords)
        seconds = time.perf_counter() - start
        cells[f"`{label}`"] = f"{duration(seconds)}, {megabytes('VmHWM') - before:.0f} MB"
        return result

    path, me, group = town(people, folder)
    graph = timed("load", hideme.load, path)
    case = graph, me, group
    timed("to_networkx", graph.to_networkx)
    timed("detect", hideme.detect, graph, "slpa")
    timed("inspect", hideme.inspect, graph, me)
    timed("plan, also=()", hideme.plan, *case, also=())
    plan = timed("plan", hideme.plan, *case)
    timed("check", hideme.check, *case, plan.remove, plan.add)
    timed("check_plan", hideme.check_plan, graph, plan)
    timed("estimate", hideme.estimate, *case)
    timed("estimate, again", hideme.estimate, *case, plan.remove, plan.add)
    timed("mlni_probabilities", hideme.mlni_probabilities, *case, plan.remove, plan.add)
    timed("score_curves, 3 budgets", list, hideme.score_curves(*case, (1, 3, 6)))
    after = timed("apply", hideme.apply, graph, plan)
    timed("save_graph", hideme.save_graph, after, folder / "after.graphml")
    timed("save_plan", hideme.save_plan, plan, folder / "plan.json")
    timed("save_picture", hideme.save_picture, graph, plan, folder / "plan.svg")
    return cells


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        column(TOWN_SIZES[0], Path(name))  # Loads the libraries and the compiled code.
        columns = {n: column(n, Path(name)) for n in list(map(int, sys.argv[1:])) or TOWN_SIZES}
    side_by_side("Function", columns)
