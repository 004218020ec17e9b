"""From a problem to a verified plan: search, verdict, and the few cases that earn another try."""

from dataclasses import dataclass, field, replace

from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import Analysts
from hideme_strategies.analysts.precautions import NO_PRECAUTIONS, Precautions
from hideme_strategies.explain.explanation import Explainer, Explanation
from hideme_strategies.problem.actions import Actions, canonical
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.search import Search, SearchResult, Settings, Strategy, attempt
from hideme_strategies.verdict.findings import Finding
from hideme_strategies.verdict.verifier import RETRY_RATE, Verifier


@dataclass(frozen=True)
class Lineup:
    panel: Analysts
    second_opinions: Analysts = field(default_factory=dict)

    @property
    def everyone(self) -> Analysts:
        return {**self.panel, **self.second_opinions}


@dataclass(frozen=True)
class Solution:
    plan: Actions
    findings: tuple[Finding, ...]
    panel: tuple[str, ...]
    """With the second opinions that had to join."""
    explanation: Explanation | None
    allowed_for: Precautions = NO_PRECAUTIONS
    proved_shortest: bool = False
    strangers_tried: bool = False


def solve(
    problem: Problem,
    lineup: Lineup,
    strategy: Strategy,
    settings: Settings = Settings(),
    explain: bool = False,
) -> Solution:
    """Find a plan and judge it on fresh seeds.

    No plan is judged twice. A second opinion that exposes me joins the panel, and a plan that
    fails against the panel gets one successor, which must reach a higher rate.
    """
    everyone, verifier = lineup.everyone, Verifier(problem, settings.seed, settings.progress)
    search, found = _first_attempt(verifier, lineup.panel, strategy, settings)
    # A best attempt that hides me in 87 % of runs would otherwise pass a third of its verdicts.
    rates = dict.fromkeys(search.trials.rejecting(found.plan), RETRY_RATE)
    findings, judged = verifier.findings(everyone, found.plan, rates), {canonical(found.plan)}
    while exposing := _exposing(findings):
        trials = search.trials
        joining = {name: everyone[name] for name in exposing if name not in trials.panel}
        if len(joining) < len(exposing):
            if trials.ruled_out or not trials.passes(found.plan):
                break
            trials = trials.after_failure(found.plan)
        search = Search(trials.joined_by(joining), search.effort, start=found.plan)
        successor, other = attempt(search, strategy)
        if canonical(other.plan) in judged or not successor.trials.passes(other.plan):
            break
        search, found = successor, other
        verifier = Verifier(problem, derive_seed(settings.seed, len(judged)), settings.progress)
        rates = dict.fromkeys(everyone if trials.ruled_out else (), RETRY_RATE)
        findings = verifier.findings(everyone, found.plan, rates)
        judged.add(canonical(found.plan))
    plan, is_hidden = found.plan, not _exposing(findings)
    is_proved = found.exhausted >= len(plan) - 1 and search.trials.clearly_failed_below(len(plan))
    explainer = Explainer(search, verifier, everyone, strategy, settings.precautions.unsure)
    return Solution(
        plan=plan,
        findings=tuple(findings),
        panel=tuple(search.trials.panel),
        explanation=explainer.explain(plan, is_hidden) if explain else None,
        allowed_for=search.trials.precautions,
        proved_shortest=is_hidden and bool(plan) and is_proved,
        strangers_tried=search.problem.rules.reach == "anyone",
    )


def verify(
    problem: Problem, lineup: Lineup, plan: Actions, settings: Settings, explain: bool = False
) -> Solution:
    """The verdict on someone's own plan."""
    verifier, explanation = Verifier(problem, settings.seed, settings.progress), None
    findings = verifier.findings(lineup.everyone, plan)
    if explain:
        search = Search.of(problem, lineup.panel, settings)
        explainer = Explainer(search, verifier, lineup.everyone, strategy=None)
        explanation = explainer.explain(plan, is_hidden=not _exposing(findings))
    return Solution(plan, tuple(findings), tuple(lineup.panel), explanation)


def _first_attempt(
    verifier: Verifier, panel: Analysts, strategy: Strategy, settings: Settings
) -> tuple[Search, SearchResult]:
    """Precautions that no plan can meet are dropped."""
    for precautions in settings.precautions.fallbacks():
        search = Search.of(verifier.problem, panel, replace(settings, precautions=precautions))
        if precautions == NO_PRECAUTIONS and verifier.all_blind(panel):
            return search, SearchResult(())
        search, found = attempt(search, strategy)
        if search.trials.passes(found.plan):
            break
    return search, found


def _exposing(findings: list[Finding]) -> list[str]:
    return list(dict.fromkeys(each.detector for each in findings if each.verdict == "exposed"))
