"""Which members I can link to, and how many, before I show."""

from typing import NamedTuple

from hideme_strategies.analysts.analyst import Analysts
from hideme_strategies.problem.actions import Action, Actions
from hideme_strategies.verdict.verifier import Verifier


class Leeway(NamedTuple):
    singly: tuple[int, ...]
    """The members of whom I can link to any one."""
    together: tuple[int, ...]
    """Members to whom I can link all at once, and none of the others on top."""


def leeway(verifier: Verifier, analysts: Analysts, plan: Actions) -> Leeway:
    """Each answer is a whole verdict. Those with fewest links into the group are tried first."""
    problem = verifier.problem
    linked, ranks = set(problem.edited(plan).neighbours.tolist()), problem.graph.tie_ranks
    dropped = problem.friends - linked  # Linking to them again would only undo a step.
    # Of a member without links the file says nothing.
    candidates = {v for v in problem.group - linked - dropped if problem.graph.degrees[v]}

    def stays_hidden(members: tuple[int, ...]) -> bool:
        additions = (Action(problem.me, "add", member) for member in members)
        return verifier.beats_all(analysts, (*plan, *additions))

    in_order = sorted(
        candidates, key=lambda member: (problem.links_to_group[member], ranks[member])
    )
    singly = tuple(member for member in in_order if stays_hidden((member,)))
    together: tuple[int, ...] = ()
    for member in singly:
        together += (member,) if stays_hidden((*together, member)) else ()
    return Leeway(singly, together)
