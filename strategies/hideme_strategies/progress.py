"""How long work reports on itself."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from hideme_strategies.problem import Edits


class Update(NamedTuple):
    stage: str
    done: float
    """How far the stage has come, from 0 to 1."""
    best: Edits | None = None
    """The shortest plan so far that passed the search's own runs."""


Progress = Callable[[Update], None]
"""Called often. It can cancel the work by raising an exception."""


def silent(update: Update) -> None:
    pass


@dataclass
class Meter:
    """Counts the search's work: its runs, each weighted by its detector's cost."""

    progress: Progress
    work: float = 0.0
    best: Edits | None = None
    _stage: str = "Searching"
    _start: float = 0.0
    _allowance: float = inf

    def allow(self, work: float, stage: str = "Searching") -> None:
        """Start a stage that may spend this much."""
        self._stage, self._start, self._allowance = stage, self.work, work

    @property
    def spent(self) -> float:
        """The share of this stage's work that is used."""
        return (self.work - self._start) / self._allowance

    def spend(self, work: float) -> None:
        self.work += work
        if self.progress is not silent:
            self.progress(Update(self._stage, min(self.spent, 1), self.best))
