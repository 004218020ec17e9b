"""cdlib's detectors, as `cdlib:NAME` or `cdlib:NAME:a=1,b=2`."""

import inspect
import io
import warnings
from ast import literal_eval
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any

from hideme_detectors.adapters.foreign import Foreign, as_cover, reporting_failure, seeded_globals
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.seeds import GLOBAL_GENERATORS
from hideme_detectors.errors import HidemeError

_DEFAULTS = {"demon": {"epsilon": 0.25}}
_SEED_PARAMETERS = ("seed", "random_seed", "random_state")
_NODE_PARAMETERS = {"seeds", "seed_node", "query_node", "initial_membership"}
"""A run renumbers the nodes, so these would point at other people each time."""
_UNSUITED = {
    "node_perception": "it writes the graph to temporary files",
    "siblinarity_antichain": "it needs directed links",
    "endntm": "it needs other detectors' results",
    **dict.fromkeys(
        ["threshold_clustering", "wCommunity", "hierarchical_link_community_w"], "it needs weights"
    ),
}
_WORDS = {"yes": True, "true": True, "no": False, "false": False, "none": None}


@dataclass(frozen=True, kw_only=True)
class Bridged(Foreign):
    name: str
    settings: tuple[tuple[str, str], ...]

    runs_in = "processes"

    def find(self, graph: Graph, seed: int) -> Cover:
        function = algorithms()[self.name]
        accepted = inspect.signature(function).parameters
        seeds = {key: seed % 2**31 for key in _SEED_PARAMETERS if key in accepted}
        given = {key: _value(text) for key, text in self.settings}
        arguments = seeds | _DEFAULTS.get(self.name, {}) | given
        with seeded_globals(seed), reporting_failure(f"cdlib:{self.name}"), _quiet():
            found = function(graph.to_networkx(), **arguments)
            communities = found.communities
            if type(found).__name__ == "EdgeClustering":
                clusters = (links for links in communities if len(links) > 1)
                communities = [{end for link in links for end in link} for links in clusters]
            return as_cover(communities, {node: node for node in range(graph.n_nodes)})


def bridged(name: str, settings: dict[str, str]) -> Bridged:
    known = algorithms()
    if name not in known:
        close = get_close_matches(name, known, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else "See hideme detect --list."
        raise HidemeError(f"cdlib has no detector called {name!r}. {hint}")
    if reason := refusal(name, settings):
        raise HidemeError(f"{name} cannot be used: {reason}.")
    shuffle = _value(settings.pop("shuffle", "yes")) is not False
    accepted = list(inspect.signature(known[name]).parameters)[1:]
    if unknown := [key for key in settings if key not in accepted]:
        raise HidemeError(
            f"{unknown[0]!r} is not a parameter. It has {', '.join([*accepted, 'shuffle'])}."
        )
    if missing := [key for key in required_parameters(name) if key not in settings]:
        example = ",".join(f"{key}=…" for key in missing)
        raise HidemeError(
            f"a value is needed for {', '.join(missing)}, as in cdlib:{name}:{example}."
        )
    return Bridged(name=name, settings=tuple(settings.items()), shuffle=shuffle)


def refusal(name: str, settings: Iterable[str] = ()) -> str | None:
    """Why one of cdlib's detectors is not offered."""
    if _NODE_PARAMETERS.intersection([*required_parameters(name), *settings]):
        return "it starts from given nodes, where hideme needs the communities of the whole graph"
    return _UNSUITED.get(name)


def required_parameters(name: str) -> list[str]:
    parameters = list(inspect.signature(algorithms()[name]).parameters.values())[1:]
    required = [p for p in parameters if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    return [p.name for p in required if p.name not in _DEFAULTS.get(name, {})]


@cache
def algorithms() -> dict[str, Any]:
    with _quiet():
        from cdlib import algorithms as module
    families = module.crisp_partition, module.overlapping_partition, module.edge_clustering
    return {name: getattr(module, name) for family in families for name in family.__all__}


@contextmanager
def _quiet() -> Iterator[None]:
    """cdlib prints, swaps the standard streams, and turns off all warnings when imported."""
    with GLOBAL_GENERATORS, warnings.catch_warnings(action="ignore"):  # noqa: SIM117
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield


def _value(text: str) -> Any:
    try:
        return _WORDS[text.lower()] if text.lower() in _WORDS else literal_eval(text)
    except (ValueError, SyntaxError):
        return text
