"""The verifier and the planner, against detectors whose behaviour the test dictates."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import pytest

from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector
from hideme_detectors.graph import Graph
from hideme_detectors.seeds import derive_seed
from hideme_strategies import ladder
from hideme_strategies.judge import Judge
from hideme_strategies.planner import solve
from hideme_strategies.problem import Problem
from hideme_strategies.registry import STRATEGIES
from hideme_strategies.search import Search
from hideme_strategies.verifier import Verifier, outcome
from tests.graphs import KARATE

CLUB = Problem(KARATE, 0, frozenset({4, 5, 6, 10, 16}))
FIRST_VERDICT = [derive_seed("verdict", 0, run) for run in range(50)]


@dataclass(frozen=True, kw_only=True)
class Scripted(Detector):
    """Finds me in the group when `finds(links left into the group, seed)` says so."""

    finds: Callable
    price: float = 1.0
    draws = True
    depends_on_order = False

    def cost(self, graph):
        return self.price

    def find(self, graph, seed):
        links = len(CLUB.group.intersection(graph.neighbours(0).tolist()))
        return Cover.from_sets([CLUB.group | {0}] if self.finds(links, seed) else [])


def failing_runs(before, after, **settings):
    def finds(links, seed):
        return seed in FIRST_VERDICT[: before if links == 4 else after]

    return {"scripted": Scripted(finds=finds, **settings)}


@pytest.mark.parametrize(
    ("before", "after", "verdict", "overall"),
    [
        (50, 5, "hidden", "hidden"),
        (50, 6, "exposed", "exposed"),
        (6, 0, "hidden", "hidden"),
        (5, 0, "blind", "hidden"),
        (0, 6, "exposed", "exposed"),
    ],
)
def test_the_verdict_turns_at_ninety_percent(before, after, verdict, overall):
    findings = Verifier(CLUB, 0).findings(failing_runs(before, after), (4,))
    assert (findings[0].runs, findings[0].verdict, outcome(findings, 1)) == (50, verdict, overall)


def test_with_fewer_runs_all_must_hide_me():
    [finding] = Verifier(CLUB, 0).findings(failing_runs(50, 1, price=900_000), (4,))
    assert (finding.runs, finding.verdict) == (20, "exposed")


def test_no_search_sees_a_verdict_seed():
    seen = set()
    judge = Judge(CLUB, {"spy": Scripted(finds=lambda links, seed: seen.add(seed))}, 0)
    assert judge.passes((4,))
    assert len(seen) > 50
    assert seen.isdisjoint(FIRST_VERDICT)


@pytest.mark.parametrize(("failure_rate", "least", "most"), [(0.01, 90, 100), (0.1, 0, 3)])
def test_the_search_demands_a_margin(failure_rate, least, most):
    lucky = Scripted(finds=lambda links, seed: Random(seed).random() < failure_rate)
    assert (
        least
        <= sum(Judge(CLUB, {"lucky": lucky}, seed).passes((4,)) for seed in range(100))
        <= most
    )


def test_a_second_opinion_that_exposes_me_joins_the_panel():
    lax, strict = (Scripted(finds=lambda links, seed, n=n: links > n) for n in (3, 1))
    found = solve(CLUB, {"lax": lax}, {"strict": strict}, STRATEGIES["mlni+"], "quick")
    assert (len(found.edits), outcome(found.findings, 1)) == (3, "hidden")
    assert list(found.search.panel) == ["lax", "strict"]


def test_a_second_opinion_that_cannot_be_beaten_joins_the_panel_too():
    lax, relentless = (Scripted(finds=lambda links, seed, n=n: links > n) for n in (3, -1))
    found = solve(CLUB, {"lax": lax}, {"relentless": relentless}, STRATEGIES["mlni+"], "quick")
    assert (len(found.edits), outcome(found.findings, 1)) == (1, "exposed")
    assert list(found.search.panel) == [hurdle.name for hurdle in found.search.judge.hurdles]


def test_with_costly_runs_only_some_steps_are_followed_and_no_rung_claims_more():
    costly = {"costly": Scripted(finds=lambda links, seed: links > 0, price=20_000_000)}
    found = solve(CLUB, costly, {}, STRATEGIES["cut"])
    states = ladder.states_along(found.search, found.edits)
    assert [state and len(state.edits) for state in states] == [None, None, 3]
    rungs = ladder.rungs_below(found.search, found.edits, states, try_rivals=True)
    assert [(len(rung.edits), rung.beaten) for rung in rungs] == [(0, ()), (0, ()), (3, ())]


@pytest.mark.parametrize(("needed", "most"), [(150, 157), (400, 400), (401, None)])
def test_a_hubs_order_is_tried_in_steps_up_to_its_end(needed, most):
    star = Graph.from_links([(0, friend) for friend in range(1, 402)], 402)
    tried = set()

    class Counting(Scripted):
        def find(self, graph, seed):
            tried.add(graph.n_links)
            return Cover.from_sets([{0, 1}] if graph.n_links > 401 - needed else [])

    hub, panel = Problem(star, 0, frozenset({1})), {"c": Counting(finds=None, price=50_000_000)}
    plan = Search(hub, Judge(hub, panel, 0), panel, 0).shortest_prefix(tuple(range(1, 401)))
    assert plan is None if most is None else needed <= len(plan) <= most
    assert len(tried) < 100


def test_a_failed_verdict_earns_one_longer_plan_at_a_higher_rate():
    unlucky = Scripted(finds=lambda links, seed: links == 4 or seed in FIRST_VERDICT)
    found = solve(CLUB, {"unlucky": unlucky}, {}, STRATEGIES["cut"])
    assert (len(found.edits), found.findings[0].required_rate) == (2, 0.96)
    assert outcome(found.findings, 1) == "hidden"


@pytest.mark.parametrize(
    ("failure_rate", "verdict_failures", "verdict"),
    [(0.15, 4, "exposed"), (0.15, 2, "hidden"), (0, 4, "hidden")],
)
def test_a_plan_that_the_search_rejected_needs_more(failure_rate, verdict_failures, verdict):
    def finds(links, seed):
        if seed in FIRST_VERDICT:
            return links == 4 or seed in FIRST_VERDICT[:verdict_failures]
        return links == 4 or Random(seed).random() < failure_rate

    found = solve(CLUB.with_rules(budget=1), {"s": Scripted(finds=finds)}, {}, STRATEGIES["cut"])
    assert found.findings[0].verdict == verdict


def test_a_second_failure_is_final():
    doomed = set(FIRST_VERDICT) | {
        derive_seed("verdict", derive_seed(0, 1), run) for run in range(3)
    }
    unlucky = Scripted(finds=lambda links, seed: links == 4 or seed in doomed)
    found = solve(CLUB, {"unlucky": unlucky}, {}, STRATEGIES["cut"])
    assert (found.findings[0].after.hidden_rate, outcome(found.findings, 1)) == (0.94, "exposed")
