"""From a problem to a verified plan: search, verdict, and the few cases that earn another try."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import Analysts
from hideme_strategies.analysts.precautions import NO_PRECAUTIONS, Precautions
from hideme_strategies.explain.alternatives import Alternatives
from hideme_strategies.explain.explanation import Explainer, Explanation
from hideme_strategies.explain.linking import Leeway, leeway
from hideme_strategies.problem.actions import Actions, canonical, cost_of
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.mlni_plus import mlni_plus
from hideme_strategies.search.search import Search, SearchResult, Settings, Strategy
from hideme_strategies.search.trimming import trimmed
from hideme_strategies.verdict.findings import Finding
from hideme_strategies.verdict.verifier import Verifier

_MOST_FAILED_VERDICTS = 3
"""Each try is a chance of a lucky pass. Three keep it under 2 in 100 at a true rate of 85 %."""
_PROOF_SHARE = 0.3


@dataclass(frozen=True)
class Lineup:
    panel: Analysts
    second_opinions: Analysts = field(default_factory=dict)

    @property
    def everyone(self) -> Analysts:
        return {**self.panel, **self.second_opinions}


@dataclass(frozen=True)
class Extras:
    """What to work out beside the verdict."""

    details: bool = False
    whom_to_keep: bool = False
    leeway: bool = False


@dataclass(frozen=True)
class Solution:
    plan: Actions
    findings: tuple[Finding, ...]
    panel: tuple[str, ...]
    """With the second opinions that had to join."""
    explanation: Explanation | None
    allowed_for: Precautions
    proved_shortest: bool
    proved_cheapest: bool
    choices: Mapping[str, "Solution"]
    """Other plans that a person might prefer, by what sets them apart."""
    keeping: Mapping[int, Actions | None] | None
    leeway: Leeway | None


@dataclass(frozen=True)
class _Candidate:
    """A search's plan before the verifier."""

    search: Search
    found: SearchResult
    verifier: Verifier
    analysts: Analysts

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self.verifier.findings(self.analysts, self.found.plan))

    @property
    def is_hidden(self) -> bool:
        return all(each.passed for each in self.findings)

    def unbeaten(self, precautions: Precautions) -> list[str]:
        """The analysts who expose me, or else those who do so under these precautions."""
        if exposing := [each.detector for each in self.findings if not each.passed]:
            return list(dict.fromkeys(exposing))
        return [
            name
            for name, analyst in self.analysts.items()
            if not self.verifier.beats_all(precautions.variants(name, analyst), self.found.plan)
        ]

    def with_finders_in_panel(self) -> "_Candidate":
        """A second opinion that exposes me joins, even where no plan then beats it."""
        trials, finders = self.search.trials, self.unbeaten(NO_PRECAUTIONS)
        joining = {name: self.analysts[name] for name in finders if name not in trials.panel}
        search = replace(self.search, trials=trials.joined_by(joining))
        return replace(self, search=search) if joining else self

    def is_proved_cheapest(self) -> bool:
        """Whether every cheaper plan was tried. Those that may have been unlucky get a verdict."""
        trials, cost = self.search.trials, cost_of(self.found.plan)
        is_plain = not trials.ruled_out and trials.precautions == NO_PRECAUTIONS
        if not (cost and self.is_hidden and is_plain and self.found.is_exhaustive):
            return False
        doubtful = [plan for plan in trials.not_surely_failed() if cost_of(plan) < cost]
        is_affordable = len(doubtful) * trials.round_cost <= _PROOF_SHARE * self.search.allowance
        return is_affordable and not any(self.verifier.beats_all(trials.panel, p) for p in doubtful)

    def solution(self, strategy: Strategy | None, wanted: Precautions, extras: Extras) -> Solution:
        search, verifier, plan = self.search, self.verifier, self.found.plan
        wider, unsure = Precautions(wider_view=wanted.wider_view), Precautions(unsure=wanted.unsure)
        settings = Precautions(other_settings=wanted.other_settings)
        is_cheapest = self.is_proved_cheapest()
        explainer = Explainer(search, verifier, self.analysts, strategy, wanted.unsure)
        alternatives = Alternatives(search, verifier, self.analysts)
        has_choices = extras.details and strategy is mlni_plus and plan and self.is_hidden
        others = self._choices(alternatives) if has_choices else {}
        for other in others.values():
            is_cheaper = cost_of(other.found.plan) < cost_of(plan)
            if is_cheaper and search.trials.passes(other.found.plan) and other.is_hidden:
                return other.solution(strategy, wanted, extras)
        return Solution(
            plan=plan,
            findings=self.findings,
            panel=tuple(search.trials.panel),
            explanation=explainer.explain(plan, self.is_hidden) if extras.details else None,
            allowed_for=Precautions(
                wider_view=wanted.wider_view and not self.unbeaten(wider),
                unsure=0.0 if self.unbeaten(unsure) else wanted.unsure,
                other_settings=wanted.other_settings and not self.unbeaten(settings),
            ),
            proved_shortest=is_cheapest and search.problem.has_one_price,
            proved_cheapest=is_cheapest,
            choices={name: each.solution(None, wanted, Extras()) for name, each in others.items()},
            keeping=alternatives.keeping_each(plan)
            if extras.whom_to_keep and self.is_hidden
            else None,
            leeway=leeway(verifier, self.analysts, plan)
            if extras.leeway and self.is_hidden
            else None,
        )

    def _choices(self, alternatives: Alternatives) -> dict[str, "_Candidate"]:
        plans = {
            "no new contacts": alternatives.without_additions(self.found.plan),
            "half the cost": alternatives.at_half_the_cost(self.found.plan),
        }
        return {
            name: replace(self, found=SearchResult(plan)) for name, plan in plans.items() if plan
        }


def solve(
    problem: Problem,
    lineup: Lineup,
    strategy: Strategy,
    settings: Settings = Settings(),
    extras: Extras = Extras(),
) -> Solution:
    """Find a plan and judge it on fresh seeds.

    No plan is judged twice. A second opinion that exposes me joins the panel, and a plan that
    fails against the panel gets a successor, which the search tests on more runs.
    """
    verifier = Verifier(problem, settings.seed, settings.progress)
    search, found = _first_attempt(verifier, lineup.panel, strategy, settings)
    judged = [_Candidate(search, found, verifier, lineup.everyone)]
    while successor := _successor(judged, strategy, settings):
        judged.append(successor)
    # A plan that failed only its precautions is better than a successor that failed outright.
    chosen = next((each for each in reversed(judged) if each.is_hidden), judged[-1])
    return chosen.with_finders_in_panel().solution(strategy, settings.precautions, extras)


def verify(
    problem: Problem, lineup: Lineup, plan: Actions, settings: Settings, extras: Extras = Extras()
) -> Solution:
    """The verdict on someone's own plan."""
    search = Search.of(problem, lineup.panel, replace(settings, precautions=NO_PRECAUTIONS))
    verifier = Verifier(problem, settings.seed, settings.progress)
    candidate = _Candidate(search, SearchResult(plan), verifier, lineup.everyone)
    return candidate.solution(None, settings.precautions, extras)


def _first_attempt(
    verifier: Verifier, panel: Analysts, strategy: Strategy, settings: Settings
) -> tuple[Search, SearchResult]:
    """Precautions that no plan can meet are dropped."""
    for precautions in settings.precautions.fallbacks():
        search = Search.of(verifier.problem, panel, replace(settings, precautions=precautions))
        is_as_given = not (precautions.wider_view or precautions.unsure)
        if is_as_given and verifier.beats_all(panel, ()):
            plain = replace(settings, precautions=NO_PRECAUTIONS)
            return Search.of(verifier.problem, panel, plain), SearchResult(())
        found = strategy(search)
        if search.trials.passes(found.plan):
            return search, found
    return search, SearchResult(trimmed(search, found.plan)) if strategy is mlni_plus else found


def _successor(
    judged: list[_Candidate], strategy: Strategy, settings: Settings
) -> _Candidate | None:
    last = judged[-1]
    trials, plan = last.search.trials, last.found.plan
    if not (unbeaten := last.unbeaten(trials.precautions)):
        return None
    joining = {name: last.analysts[name] for name in unbeaten if name not in trials.panel}
    if len(joining) < len(unbeaten):
        if len(trials.ruled_out) + 1 == _MOST_FAILED_VERDICTS or not trials.passes(plan):
            return None
        trials = trials.after_failure(plan)
    search = Search(trials.joined_by(joining), last.search.effort, start=plan)
    found = strategy(search)
    is_new = all(canonical(found.plan) != canonical(each.found.plan) for each in judged)
    if not (is_new and search.trials.passes(found.plan)):
        return None
    verifier = Verifier(search.problem, derive_seed(settings.seed, len(judged)), settings.progress)
    return _Candidate(search, found, verifier, last.analysts)
