"""Analysts by name. Every detector is one too."""

from hideme_detectors.registry import parse_spec
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.analysts.conversations import Conversations
from hideme_strategies.analysts.informed import Informed

ANALYSTS: dict[str, type[Analyst]] = {
    "informed": Informed,
    "conversations": Conversations,
}


def parse_analyst(spec: str) -> Analyst | None:
    """The analyst that `spec` names, with its parameters checked, or None for a detector."""
    return parse_spec(spec, ANALYSTS)
