"""From a problem to a verified plan: search, verdict, and the few cases that earn another try."""

from dataclasses import dataclass, replace

from hideme_detectors.seeds import derive_seed
from hideme_strategies.judge import Judge
from hideme_strategies.precautions import NO_PRECAUTIONS, Precautions
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.progress import Progress, silent
from hideme_strategies.search import Effort, Search, Strategy
from hideme_strategies.verifier import REQUIRED_RATE, RETRY_RATE, Detectors, Finding, Verifier


@dataclass(frozen=True)
class Solution:
    edits: Edits
    findings: list[Finding]
    search: Search
    """The last search. Its panel includes the second opinions that had to join."""
    verifier: Verifier
    detectors: Detectors
    """The panel and the second opinions."""

    @property
    def proved_shortest(self) -> bool:
        """Whether every shorter plan was tried, and failed."""
        search, length = self.search, len(self.edits)
        return search.exhausted >= length - 1 and search.judge.clearly_failed_below(length)


def solve(
    problem: Problem,
    panel: Detectors,
    second_opinions: Detectors,
    strategy: Strategy,
    effort: Effort = "normal",
    seed: int = 0,
    progress: Progress = silent,
    precautions: Precautions = NO_PRECAUTIONS,
) -> Solution:
    """Find a plan and judge it on fresh seeds.

    Precautions that no plan can meet are dropped.
    No plan is judged twice. A second opinion that exposes me joins the panel, and a plan that
    fails against the panel gets one longer successor, which must reach a higher rate.
    """
    everyone = {**panel, **second_opinions}
    verifier = Verifier(problem, seed, progress)
    edits: Edits = ()
    for wanted in precautions.fallbacks():
        search = Search(problem, Judge(problem, panel, seed, progress, wanted), panel, seed, effort)
        if wanted == NO_PRECAUTIONS and verifier.all_blind(panel):
            edits = ()
            break
        search, edits = attempt(search, strategy)
        if search.judge.passes(edits):
            break
    findings = _unless_lucky(verifier.findings(everyone, edits), search.judge.failing(edits))
    judged, retried = {frozenset(edits)}, False
    while exposing := [finding.detector for finding in findings if finding.verdict == "exposed"]:
        joining = {name: everyone[name] for name in exposing if name not in search.panel}
        if len(joining) < len(exposing):
            if retried or not search.judge.passes(edits):
                break
            retried = True
            search.judge.demand_more_than(edits)
        search.judge.join(joining)
        search = replace(search, panel={**search.panel, **joining}, start=edits, exhausted=-1)
        successor, longer = attempt(search, strategy)
        if frozenset(longer) in judged or not successor.judge.passes(longer):
            break
        search, edits = successor, longer
        verifier = Verifier(problem, derive_seed(seed, len(judged)), progress)
        findings = verifier.findings(everyone, edits, RETRY_RATE if retried else REQUIRED_RATE)
        judged.add(frozenset(edits))
    return Solution(edits, findings, search, verifier, everyone)


def _unless_lucky(findings: list[Finding], rejecting: set[str]) -> list[Finding]:
    """A best attempt must reach the higher rate with the detectors that rejected it in the search.

    One that hides me in only 87 % of runs would otherwise pass a third of its verdicts.
    """
    return [
        replace(each, required_rate=max(each.required_rate, RETRY_RATE))
        if each.detector in rejecting
        else each
        for each in findings
    ]


def judge_only(
    problem: Problem,
    panel: Detectors,
    second_opinions: Detectors,
    edits: Edits,
    seed: int,
    progress: Progress,
) -> Solution:
    """The verdict on someone's own edits."""
    everyone, verifier = {**panel, **second_opinions}, Verifier(problem, seed, progress)
    search = Search(problem, Judge(problem, panel, seed, progress), panel, seed)
    return Solution(edits, verifier.findings(everyone, edits), search, verifier, everyone)


def attempt(search: Search, strategy: Strategy) -> tuple[Search, Edits]:
    """Run the strategy, and under `auto` turn to strangers if friends of friends do not do."""
    edits = strategy(search)
    wider = search.problem.with_rules(reach="anyone")
    has_strangers = len(wider.addable) > len(search.problem.addable)
    if search.problem.rules.reach == "auto" and has_strangers and not search.judge.passes(edits):
        second = replace(search, problem=wider, share=search.share / 2, start=edits, exhausted=-1)
        if search.judge.passes(with_strangers := strategy(second)):
            return second, with_strangers
    return search, edits
