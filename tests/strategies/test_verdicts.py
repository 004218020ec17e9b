"""The verifier and the planner, against analysts whose behaviour the test dictates."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import pytest

from hideme_detectors.core.graph import Graph
from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.explain import ladder
from hideme_strategies.planner import Lineup, solve
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.registry import STRATEGIES
from hideme_strategies.search.search import Search, Settings
from hideme_strategies.verdict.findings import outcome
from hideme_strategies.verdict.verifier import Verifier
from tests.graphs import KARATE

CLUB = Problem.alone(KARATE, 0, {4, 5, 6, 10, 16})
ONE_STEP = (CLUB.link_actions[4],)
FIRST_VERDICT = [derive_seed("verdict", 0, run) for run in range(50)]
QUICK = Settings(effort="quick")


@dataclass(frozen=True)
class Scripted(Analyst):
    """Finds me in the group when `finds(links left into the group, seed)` says so."""

    finds: Callable
    price: float = 1.0

    def cost(self, graph):
        return self.price

    def exposures(self, graph, goals, seed):
        links = (len(group.intersection(graph.neighbours(me).tolist())) for me, group in goals)
        return [float(bool(self.finds(count, seed))) for count in links]


def failing_runs(before, after, **settings):
    def finds(links, seed):
        return seed in FIRST_VERDICT[: before if links == 4 else after]

    return {"scripted": Scripted(finds, **settings)}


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
    findings = Verifier(CLUB, 0).findings(failing_runs(before, after), ONE_STEP)
    assert (findings[0].runs, findings[0].verdict, outcome(findings, 1)) == (50, verdict, overall)


def test_with_fewer_runs_all_must_hide_me():
    [finding] = Verifier(CLUB, 0).findings(failing_runs(50, 1, price=900_000), ONE_STEP)
    assert (finding.runs, finding.verdict) == (20, "exposed")


@pytest.mark.parametrize("strategy", ["mlni+", "cut"])
def test_no_seed_of_a_whole_search_reaches_any_of_its_verdicts(strategy, monkeypatch):
    seeds, is_verdict = {False: set(), True: set()}, [False]
    findings = Verifier.findings

    def watched_findings(*arguments):
        is_verdict[0] = True
        found = findings(*arguments)
        is_verdict[0] = False
        return found

    def spy(most):
        return Scripted(lambda links, seed: seeds[is_verdict[0]].add(seed) or links > most)

    monkeypatch.setattr(Verifier, "findings", watched_findings)
    monkeypatch.setattr(Verifier, "all_blind", lambda *_: False)  # It reads the verdict's control.
    found = solve(CLUB, Lineup({"lax": spy(3)}, {"strict": spy(1)}), STRATEGIES[strategy], QUICK)
    assert found.panel == ("lax", "strict")
    assert min(map(len, seeds.values())) > 50
    assert seeds[False].isdisjoint(seeds[True])


@pytest.mark.parametrize(("failure_rate", "least", "most"), [(0.01, 90, 100), (0.1, 0, 3)])
def test_the_search_demands_a_margin(failure_rate, least, most):
    panel = {"lucky": Scripted(lambda links, seed: Random(seed).random() < failure_rate)}
    searches = (Search.of(CLUB, panel, Settings(seed)) for seed in range(100))
    assert least <= sum(search.trials.passes(ONE_STEP) for search in searches) <= most


@pytest.mark.parametrize(("most", "steps", "result"), [(1, 3, "hidden"), (-1, 1, "exposed")])
def test_a_second_opinion_that_exposes_me_joins_the_panel(most, steps, result):
    lax, strict = (Scripted(lambda links, seed, n=n: links > n) for n in (3, most))
    found = solve(CLUB, Lineup({"lax": lax}, {"strict": strict}), STRATEGIES["mlni+"], QUICK)
    assert (len(found.plan), outcome(found.findings, 1)) == (steps, result)
    assert found.panel == ("lax", "strict")


def test_with_costly_runs_only_some_steps_are_tried_and_no_rung_claims_more():
    search = Search.of(CLUB, {"costly": Scripted(lambda links, seed: links > 0, 20_000_000)})
    plan = STRATEGIES["cut"](search).plan
    prefixes = ladder.prefixes(search, plan)
    assert [each and len(each.plan) for each in prefixes] == [None, None, 3]
    rungs = ladder.rungs_below(search, plan, prefixes, try_others=True)
    assert [(len(rung.plan), rung.beaten) for rung in rungs] == [(0, ()), (0, ()), (3, ())]


@pytest.mark.parametrize(("needed", "most"), [(150, 157), (400, 400), (401, None)])
def test_a_hubs_order_is_tried_in_steps_up_to_its_end(needed, most):
    star = Graph.from_links([(0, friend) for friend in range(1, 402)], 402)
    hub, tried = Problem.alone(star, 0, range(1, 402)), set()
    counting = Scripted(lambda links, seed: tried.add(links) or links > 401 - needed, 50_000_000)
    plan = Search.of(hub, {"counting": counting}).shortest_prefix(hub.removals[:400])
    assert plan is None if most is None else needed <= len(plan) <= most
    assert len(tried) < 100


def test_a_failed_verdict_earns_one_other_plan_at_a_higher_rate():
    unlucky = Scripted(lambda links, seed: links == 4 or seed in FIRST_VERDICT)
    found = solve(CLUB, Lineup({"unlucky": unlucky}), STRATEGIES["cut"])
    assert (len(found.plan), found.findings[0].required_rate) == (2, 0.96)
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

    found = solve(CLUB.with_rules(budget=1), Lineup({"s": Scripted(finds)}), STRATEGIES["cut"])
    assert found.findings[0].verdict == verdict


def test_a_second_failure_is_final():
    doomed = set(FIRST_VERDICT) | {derive_seed("verdict", derive_seed(0, 1), n) for n in range(3)}
    unlucky = Scripted(lambda links, seed: links == 4 or seed in doomed)
    found = solve(CLUB, Lineup({"unlucky": unlucky}), STRATEGIES["cut"])
    assert (found.findings[0].after.hidden_rate, outcome(found.findings, 1)) == (0.94, "exposed")
