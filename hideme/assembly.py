"""Put names to a solution, and work out the details that a report gives beside the verdict."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

from hideme.network import Network
from hideme.panel import Lineup, telling_chats
from hideme.results import Circle, Plan, Progress, Rung, Step, Visibility
from hideme_strategies import circles, ladder, stress
from hideme_strategies import progress as inner
from hideme_strategies.planner import Solution
from hideme_strategies.problem import Edits, Problem


def steps_of(network: Network, problem: Problem, edits: Edits) -> tuple[Step, ...]:
    graph = problem.graph
    circle = problem.friends.symmetric_difference(edits) - problem.group
    return tuple(
        Step(
            action="remove" if node in problem.friends else "add",
            person=network.people[node],
            in_group=node in problem.group,
            links_to_group=int(problem.links_to_group[node]),
            links_to_my_circle=len(circle.intersection(graph.neighbours(node).tolist())),
            stranger=node not in problem.friends and not problem.mutual_friends[node],
        )
        for node in edits
    )


def progress_with_names(
    network: Network, problem: Problem, progress: Progress | None
) -> inner.Progress:
    steps = lru_cache(maxsize=1)(lambda edits: steps_of(network, problem, edits))

    def report(update: inner.Update) -> None:
        assert progress
        progress(update.stage, update.done, None if update.best is None else steps(update.best))

    return report if progress else inner.silent


def named_circle(network: Network, circle: circles.Circle, number: int | None = None) -> Circle:
    return Circle(network.names(sorted(circle.members)), circle.detectors, number)


@dataclass(frozen=True)
class Assembly:
    network: Network
    lineup: Lineup
    solution: Solution

    @property
    def problem(self) -> Problem:
        return self.solution.search.problem

    def verdict(self, strategy: str) -> Plan:
        """The plan with its verdicts alone."""
        network, problem, found = self.network, self.problem, self.solution
        links = problem.edited(found.edits).graph.links_into(problem.in_group)
        outsiders, mine = links[~problem.in_group], int(links[problem.me])
        return Plan(
            me=network.people[problem.me],
            group=network.names(sorted(problem.group)),
            strategy=strategy,
            criterion=problem.criterion,
            seed=found.search.seed,
            steps=steps_of(network, problem, found.edits),
            findings=tuple(found.findings),
            panel=tuple(found.search.panel),
            left_out=self.lineup.left_out,
            visibility=Visibility(mine, len(outsiders), int((outsiders > mine).sum())),
            own_view_only=problem.own_view_only,
            notes=tuple(note for note in network.notes if not note.routine),
            telling_chats=telling_chats(network, problem),
            inputs=network.files,
        )

    def with_details(self, plan: Plan, unsure: float = 0, try_rivals: bool = False) -> Plan:
        """Add the ladder, the stress tests and the side effects."""
        if not self.solution.edits:
            return plan
        plan = self._with_ladder(plan, try_rivals)
        if plan.hidden:
            plan = self._with_stress(plan, unsure or stress.USUAL_SHARE)
        after = self._sightings(self.solution.edits)
        effects = circles.side_effects(self.seen_before, after, self.problem.group)
        named = tuple((effect, named_circle(self.network, each)) for effect, each in effects)
        return replace(plan, side_effects=named)

    @cached_property
    def seen_before(self) -> circles.Sightings:
        return self._sightings(())

    def _with_ladder(self, plan: Plan, try_rivals: bool) -> Plan:
        search, edits = self.solution.search, self.solution.edits
        states = ladder.states_along(search, edits)
        named = partial(steps_of, self.network, self.problem)
        rungs = [
            Rung(size, named(rung.edits), rung.beaten, rung.runs, verified=False)
            for size, rung in enumerate(ladder.rungs_below(search, edits, states, try_rivals), 1)
        ]
        beaten = tuple(name for name in plan.panel if name not in plan.exposed_by)
        runs = max(finding.runs for finding in plan.findings)
        rungs.append(Rung(len(edits), plan.steps, beaten, runs, verified=True))
        beats = [*(state.beaten if state else None for state in states), beaten]
        steps = (replace(step, beats=each) for step, each in zip(plan.steps, beats, strict=True))
        return replace(plan, steps=tuple(steps), ladder=tuple(rungs))

    def _with_stress(self, plan: Plan, share: float) -> Plan:
        found = self.solution
        declined = stress.holds_if_declined(found)
        steps = (
            replace(step, holds_if_declined=declined.get(node))
            for step, node in zip(plan.steps, found.edits, strict=True)
        )
        return replace(plan, steps=tuple(steps), robustness=stress.robustness(found, share))

    def _sightings(self, edits: Edits) -> circles.Sightings:
        """What the verdict's own runs saw."""
        runs = {
            name: self.solution.verifier.my_communities(detector, edits)[: circles.RUNS_READ]
            for name, detector in self.lineup.panel.items()
        }
        return circles.Sightings(runs, self.problem.me, self.problem.graph.n_nodes)
