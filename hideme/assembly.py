"""Put names to a solution, and work out the details that a report gives beside the verdict."""

from dataclasses import dataclass, replace

from hideme.network import Network
from hideme.panel import Lineup
from hideme.results import Circle, Plan, Rung, Step, Visibility
from hideme_strategies import circles, ladder, stress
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
        )

    def with_details(self, plan: Plan, unsure: float, search_rungs: bool) -> Plan:
        search, verifier, edits = self.solution.search, self.solution.verifier, self.solution.edits
        if not edits:
            return plan
        states = ladder.states_along(search, edits)
        rungs = ladder.rungs_below(search, edits, states) if search_rungs else states
        beaten = tuple(
            f.detector for f in plan.findings if f.verdict != "exposed" and f.detector in plan.panel
        )
        declined, robustness = {}, None
        if plan.hidden:
            everyone = self.lineup.panel | self.lineup.second_opinions
            declined = stress.holds_if_declined(search, verifier, everyone, edits)
            robustness = stress.robustness(search, verifier, edits, unsure or stress.USUAL_SHARE)
        beats = [*(state.beaten for state in states), beaten]
        steps = tuple(
            replace(step, beats=after, holds_if_declined=declined.get(node))
            for step, after, node in zip(plan.steps, beats, edits, strict=True)
        )
        top = Rung(len(edits), plan.steps, beaten, max(f.runs for f in plan.findings), True)
        lower = [
            Rung(
                size,
                steps_of(self.network, self.problem, rung.edits),
                rung.beaten,
                rung.runs,
                False,
            )
            for size, rung in enumerate(rungs, 1)
        ]
        effects = circles.side_effects(
            self.sightings(()), self.sightings(edits), self.problem.group
        )
        return replace(
            plan,
            steps=steps,
            ladder=(*lower, top),
            robustness=robustness,
            side_effects=tuple(
                (effect, named_circle(self.network, each)) for effect, each in effects
            ),
        )

    def sightings(self, edits: Edits) -> circles.Sightings:
        """What the verdict's own runs saw."""
        verifier, panel = self.solution.verifier, self.lineup.panel
        runs = {
            name: verifier.my_communities(detector, edits)[: circles.RUNS_READ]
            for name, detector in panel.items()
        }
        return circles.Sightings(runs, self.problem.me, self.problem.graph.n_nodes)
