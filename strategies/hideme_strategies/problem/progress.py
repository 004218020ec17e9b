"""How long work reports on itself."""

from collections.abc import Callable
from typing import NamedTuple

from hideme_strategies.problem.actions import Actions


class Update(NamedTuple):
    stage: str
    done: float
    """How far the stage has come, from 0 to 1."""
    best: Actions | None = None
    """The best plan so far that passed the search's own runs."""


Listener = Callable[[Update], None]
"""Called often. It can cancel the work by raising an exception."""


def silent(update: Update) -> None:
    pass
