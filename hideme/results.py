"""A plan and its verdicts, by name."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

from hideme.names import Name
from hideme_strategies.verifier import Finding, Measures, Outcome, outcome

FORMAT = "hideme-plan"
VERSION = 1


@dataclass(frozen=True)
class Step:
    action: Literal["remove", "add"]
    person: Name
    stranger: bool = False
    """Whether this adds a link to someone with whom I have no friend in common."""


@dataclass(frozen=True)
class Visibility:
    """What anyone can count in the edited graph, without a detector."""

    links_to_group: int
    outsiders: int
    """The people outside the group, me included."""
    outsiders_with_more: int


@dataclass(frozen=True)
class Plan:
    """Edits in the order to make them, and what fresh runs of the detectors said of them."""

    me: Name
    group: tuple[Name, ...]
    strategy: str
    criterion: str
    seed: int
    steps: tuple[Step, ...]
    findings: tuple[Finding, ...]
    panel: tuple[str, ...]
    """The detectors that were planned against. The others gave second opinions."""
    left_out: tuple[str, ...]
    visibility: Visibility
    own_view_only: bool

    @property
    def remove(self) -> list[Name]:
        return [step.person for step in self.steps if step.action == "remove"]

    @property
    def add(self) -> list[Name]:
        return [step.person for step in self.steps if step.action == "add"]

    @property
    def outcome(self) -> Outcome:
        return outcome(self.findings)

    @property
    def hidden(self) -> bool:
        """False if any detector in the report still puts me in the group."""
        return self.outcome != "exposed"

    def to_dict(self) -> dict[str, Any]:
        """The plan file's content."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "me": plain(self.me),
            "group": [plain(name) for name in self.group],
            "strategy": self.strategy,
            "criterion": self.criterion,
            "seed": self.seed,
            "steps": [_step(step) for step in self.steps],
            "outcome": self.outcome,
            "hidden": self.hidden,
            "links_left_to_group": self.visibility.links_to_group,
            "outsiders": self.visibility.outsiders,
            "outsiders_with_more_links": self.visibility.outsiders_with_more,
            "own_view_only": self.own_view_only,
            "detectors": [self._finding(finding) for finding in self.findings],
            "left_out": list(self.left_out),
        }

    def _finding(self, finding: Finding) -> dict[str, Any]:
        return {
            "detector": finding.detector,
            "panel": finding.detector in self.panel,
            "runs": finding.runs,
            "required_rate": finding.required_rate,
            "verdict": finding.verdict,
            "before": _measures(finding.before),
            "after": _measures(finding.after),
        }


def plain(name: Name) -> str | int:
    """A name as JSON can hold it."""
    return int(name) if isinstance(name, Integral) else str(name)


def _step(step: Step) -> dict[str, Any]:
    marks = {"stranger": True} if step.stranger else {}
    return {"action": step.action, "person": plain(step.person), **marks}


def _measures(measures: Measures) -> dict[str, Any]:
    return {
        "hidden_rate": measures.hidden_rate,
        "exposure": round(measures.exposure, 6),
        "A": round(measures.score, 6),
        "in_crowd": measures.in_crowd,
    }
