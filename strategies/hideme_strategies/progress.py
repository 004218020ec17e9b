"""How long work reports on itself."""

from collections.abc import Callable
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
