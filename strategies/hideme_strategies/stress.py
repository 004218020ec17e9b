"""Whether a verified plan survives a declined request, or errors in the graph."""

from dataclasses import dataclass

from hideme_detectors.graph import Edited
from hideme_detectors.seeds import derive_seed
from hideme_strategies.planner import Solution
from hideme_strategies.precautions import blur
from hideme_strategies.progress import Update
from hideme_strategies.scores import HIDDEN_UP_TO, exposure
from hideme_strategies.shortening import without

USUAL_SHARE = 0.05
_MOST_GRAPHS = 50
_FEWEST_GRAPHS = 3
_SHARE_OF_WORK = 0.15


@dataclass(frozen=True)
class Robustness:
    share: float
    """The share of the links between other people that was changed."""
    graphs: int
    held: int
    """The graphs on which one run of each detector of the panel hid me."""


def holds_if_declined(found: Solution) -> dict[int, bool]:
    """For each person whom the plan adds, the verdict on the plan without them."""
    search, detectors, plan, answers = found.search, found.detectors, found.edits, {}
    for person in (edit for edit in plan if edit not in search.problem.friends):
        rest = without(plan, [person])
        # Asking first the detectors that the search saw fail ends most of these within a few runs.
        likely = search.judge.failing(rest)
        ordered = sorted(detectors, key=lambda name: name not in likely)
        answers[person] = all(found.verifier.beats(detectors[name], rest) for name in ordered)
    return answers


def robustness(found: Solution, share: float) -> Robustness:
    search, verifier, problem = found.search, found.verifier, found.search.problem
    detectors = sorted(search.panel.values(), key=lambda each: each.cost(problem.graph))
    cost = sum(detector.cost(problem.graph) for detector in detectors)
    graphs = int(min(_MOST_GRAPHS, max(_FEWEST_GRAPHS, _SHARE_OF_WORK * search.allowance / cost)))
    held = 0
    for trial in range(graphs):
        verifier.progress(Update("Changing other people's links", trial / graphs))
        seed = derive_seed("robustness", verifier.seed, trial)
        edited = Edited(blur(problem.graph, problem.me, share, seed), problem.me, found.edits)
        held += all(
            exposure(problem, each.mine(edited, seed)) <= HIDDEN_UP_TO for each in detectors
        )
    return Robustness(share, graphs, held)
