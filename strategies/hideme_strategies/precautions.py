"""Planning for a graph that is not quite the one in the file."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector, Tracker
from hideme_detectors.graph import Edited, Graph
from hideme_detectors.linkcomm import LinkComm
from hideme_detectors.partitions import Louvain
from hideme_detectors.seeds import derive_seed

_WIDER_RESOLUTION = 0.25
_WIDER_CUTS = (0.3, 0.5)
_KEPT_LINKS = 3_000_000
_DRAWING_ROUNDS = 8


@dataclass(frozen=True)
class Precautions:
    wider_view: bool = False
    """The file is only my own view. In the graph around it, a community that is a third of the
    file is no crowd, modularity merges circles that it keeps apart here, and LinkComm cuts its
    tree at another height."""
    unsure: float = 0.0
    """The share of other people's links that may be wrong."""

    def fallbacks(self) -> list["Precautions"]:
        """These precautions, then ever fewer, down to none."""
        return list(dict.fromkeys([self, replace(self, wider_view=False), NO_PRECAUTIONS]))

    def variants(self, name: str, detector: Detector, me: int) -> dict[str, Detector]:
        """What a plan must also beat, beside the detector itself."""
        variants: dict[str, Detector] = {}
        if self.wider_view and isinstance(detector, Louvain):
            coarser = replace(detector, resolution=detector.resolution * _WIDER_RESOLUTION)
            variants[f"{name}, wider"] = coarser
        if self.wider_view and isinstance(detector, LinkComm) and detector.threshold is None:
            variants |= {
                f"{name}, cut at {cut}": replace(detector, threshold=cut) for cut in _WIDER_CUTS
            }
        if self.unsure:
            variants[f"{name}, unsure"] = Blurred.around(detector, me, self.unsure)
        return variants


NO_PRECAUTIONS = Precautions()


@dataclass(frozen=True, kw_only=True)
class Blurred(Detector):
    """A detector that sees, in each run, other errors in the links between other people."""

    inner: Detector
    me: int
    share: float

    draws = True
    depends_on_order = False

    @staticmethod
    def around(inner: Detector, me: int, share: float) -> "Blurred":
        kind = Blurred if inner.runs_in == "threads" else _BlurredInCaller
        return kind(inner=inner, me=me, share=share)

    def cost(self, graph: Graph) -> float:
        return self.inner.cost(graph)

    def find(self, graph: Graph, seed: int) -> Cover:
        return self.inner.detect(blur(graph, self.me, self.share, seed), seed)

    def tracker(self, graph: Graph, me: int) -> Tracker:
        @lru_cache(maxsize=max(1, _KEPT_LINKS // max(graph.n_links, 1)))
        def world(seed: int) -> tuple[Graph, Tracker]:
            blurred = blur(graph, me, self.share, seed)
            exact = self.inner.tracks_exactly
            return blurred, self.inner.tracker(blurred, me) if exact else self.inner.mine

        def mine(edited: Edited, seed: int) -> Cover:
            blurred, track = world(seed)
            return track(Edited(blurred, me, edited.others), seed)

        return mine


class _BlurredInCaller(Blurred):
    runs_in = "caller"


def blur(graph: Graph, me: int, share: float, seed: int) -> Graph:
    """Drop `share` of the links between other people, and add as many among friends of friends."""
    rng = np.random.default_rng(derive_seed("blur", seed))
    others = graph.toggled(me, graph.neighbours(me))
    links, n = others.links.astype(np.int64), graph.n_nodes
    count = round(share * len(links))
    existing, added = links @ [n, 1], np.empty(0, np.int64)
    for _ in range(_DRAWING_ROUNDS):
        if len(added) >= count:
            break
        shared = others.indices[rng.integers(len(others.indices), size=2 * count + 16)]
        offsets = rng.integers(others.degrees[shared], size=(2, len(shared)))
        a, b = np.sort(others.indices[others.indptr[shared] + offsets], axis=0).astype(np.int64)
        pairs = (a * n + b)[a != b]
        is_new = existing[np.searchsorted(existing, pairs) % len(existing)] != pairs
        added = np.union1d(added, pairs[is_new])
    kept = np.delete(links, rng.choice(len(links), count, replace=False), axis=0)
    new = np.column_stack(np.divmod(rng.permutation(added)[:count], n))
    mine = graph.links[(graph.links == me).any(axis=1)]
    return Graph.from_links(np.concatenate([kept, new, mine]), n)
