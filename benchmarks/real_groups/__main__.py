"""Plans for people in real groups: what they cost, and whether they hold.

    python -m benchmarks.real_groups STUDY... --folder DIR [--seed N] [--size SHARE]

Plans are kept in the folder, so that later studies reuse them. The search was tuned on seed 0.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median

import hideme
from benchmarks.quality.shared import share, spread
from benchmarks.real_groups import judges, planning, pricing
from benchmarks.real_groups.sample import SHARES, Case, sample
from benchmarks.timing import header, row
from tests import datasets

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--folder", type=Path, required=True)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--size", type=float, default=1, help="as a share of the 102 cases")
parser.add_argument("--release", help="a Python in which release 0a79815 is installed")
parser.add_argument("--no-second-opinions", action="store_true")


def kept(name: str, work: Callable, jobs: list[tuple], options: argparse.Namespace) -> list:
    path = options.folder / f"{name}-{options.seed}-{options.size}.json"
    if not path.exists():
        path.write_text(json.dumps(spread(work, jobs)))
    return json.loads(path.read_text())


def default_plans(cases: list[Case], options: argparse.Namespace) -> list[dict]:
    def plan(case: Case) -> dict:
        also = () if options.no_second_opinions else None
        return planning.figures(case.graph, case.me, case.group, also=also, seed=options.seed)

    return kept("plans", plan, list(zip(cases)), options)


def after(graph, case: Case, plan: dict):
    graph = graph.copy()
    graph.remove_edges_from((case.me, person) for person in plan["remove"])
    graph.add_edges_from((case.me, person) for person in plan["add"])
    return graph


def holding(cases: list[Case], options: argparse.Namespace) -> None:
    """Plans reported hidden, judged again by others."""

    def judged(judge: Callable, case: Case, plan: dict) -> dict[str, bool]:
        return judge(after(case.graph, case, plan), case.me, set(case.group))

    def on_facebook(case: Case, plan: dict) -> dict[str, bool]:
        graph = after(datasets.network("facebook"), case, plan)
        panel = judges.ours(graph, case.me, set(case.group), hideme.DEFAULT_PANEL)
        return {name: judges.holds(*judge) for name, judge in panel.items()}

    hidden = [
        pair for pair in zip(cases, default_plans(cases, options), strict=True) if pair[1]["hidden"]
    ]
    own_views = [pair for pair in hidden if pair[0].kind == "ego owners"]
    header("Judged again by", "Hold", "Who finds the person")
    for name, work, jobs in (
        ("other detectors", partial(judged, judges.other_detectors), hidden),
        ("other informed analysts", partial(judged, judges.other_informed), hidden),
        ("the whole facebook graph", on_facebook, own_views),
        ("the panel", partial(judged, judges.panel), hidden),
    ):
        results = kept(name, work, jobs, options)
        finders = Counter(judge for each in results for judge, held in each.items() if not held)
        listed = ", ".join(f"{judge} {count}" for judge, count in finders.most_common())
        row([name, share(all(each.values()) for each in results), listed])


def losses(cases: list[Case], options: argparse.Namespace) -> None:
    """What default plans ask of a person, beside the release's without its second opinions."""

    def released(case: Case) -> dict:
        job = {"me": case.me, "group": case.group, "also": [], "seed": options.seed}
        job |= {"people": list(case.graph), "links": list(case.graph.edges)}
        command = [options.release, "-I", planning.__file__]
        return json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))

    columns = {"now": default_plans(cases, options)}
    if options.release:
        columns["release"] = kept("release", released, list(zip(cases)), options)
    header(
        "Cases", "Version", "Hidden", "Links lost", "Of those, outside the group",
        "Median share lost", "Mean additions", "Mean cost", "Median CPU seconds",
    )  # fmt: skip
    for kind in [*SHARES, "all"]:
        for version, plans in columns.items():
            pairs = [(c, p) for c, p in zip(cases, plans, strict=True) if kind in (c.kind, "all")]
            lost = sum(len(plan["remove"]) for _, plan in pairs)
            outside = sum(len(set(plan["remove"]) - set(case.group)) for case, plan in pairs)
            part = median(len(plan["remove"]) / case.graph.degree[case.me] for case, plan in pairs)
            added, cost = mean(len(p["add"]) for _, p in pairs), mean(p["cost"] for _, p in pairs)
            hidden, seconds = (
                share(p["hidden"] for _, p in pairs),
                median(p["seconds"] for _, p in pairs),
            )
            row(
                [
                    kind,
                    version,
                    hidden,
                    lost,
                    outside,
                    f"{part:.0%}",
                    *(f"{x:.1f}" for x in (added, cost, seconds)),
                ]
            )


def leaving(cases: list[Case], options: argparse.Namespace) -> None:
    """Default plans against dropping exactly my links into the group, where `check` passes that."""

    def is_dearer(case: Case, plan: dict) -> bool | None:
        members = sorted(set(case.group).intersection(case.graph[case.me]))
        if plan["cost"] <= len(members):
            return False
        if len(members) == case.graph.degree[case.me]:
            return None
        check = partial(hideme.check, case.graph, case.me, case.group, members, details=False)
        # The panel alone comes first, since it is quicker and mostly settles it.
        checks = (check(also=also) for also in ((), None))
        return all(each.hidden and each.allowed_for == each.wanted for each in checks) or None

    results = spread(is_dearer, zip(cases, default_plans(cases, options), strict=True))
    header("No dearer", "Dearer, but dropping those fails or leaves no link", "Dearer")
    row(map(results.count, (False, None, True)))


STUDIES = {
    study.__name__: study
    for study in (losses, holding, leaving, pricing.uneven, pricing.optimum, pricing.guidance)
}

if __name__ == "__main__":
    parser.add_argument("studies", nargs="+", choices=STUDIES)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for study in arguments.studies:
        print(f"\n{STUDIES[study].__doc__}\n")
        STUDIES[study](sample(arguments.seed, arguments.size), arguments)
