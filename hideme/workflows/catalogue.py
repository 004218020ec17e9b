"""Which detectors can be used here."""

import inspect
import re
from importlib.util import find_spec
from typing import NamedTuple

from hideme_detectors.adapters import bridge
from hideme_detectors.registry import DETECTORS, parameters

# cdlib 0.4.1 imports these inside its functions.
_EXTRA_PACKAGES = {
    "leidenalg": "leiden rb_pots rber_pots cpm significance_communities surprise_communities",
    "graph_tool": "sbm_dl sbm_dl_nested",
    "pycombo": "pycombo",
    "GraphRicciCurvature": "ricci_community",
    "bayanpy": "bayan",
    "ASLPAw_package": "aslpaw",
    "pyclustering": "lpam",
    "hidef": "hidef",
    "torch": "nocd",
}


class Offer(NamedTuple):
    name: str
    summary: str
    parameters: list[str]
    status: str
    """`ready`, or what stands in the way."""


def available_detectors() -> list[Offer]:
    """Our own detectors, then cdlib's."""
    offers = [
        Offer(name, kind.summary, [_with_default(kind, key) for key in parameters(kind)], "ready")
        for name, kind in DETECTORS.items()
    ]
    for name, function in bridge.algorithms().items():
        summary = re.split(r"(?<=\.)\s|\n\n", inspect.getdoc(function) or "")[0]
        accepted = list(inspect.signature(function).parameters)[1:]
        offers.append(Offer(f"cdlib:{name}", summary, accepted, _status(name)))
    return offers


def _with_default(kind: type, parameter: str) -> str:
    default = getattr(kind, parameter)
    return parameter if default is None else f"{parameter}={'yes' if default is True else default}"


def _status(name: str) -> str:
    if reason := bridge.refusal(name):
        return f"not offered, as {reason}"
    for module, names in _EXTRA_PACKAGES.items():
        if name in names.split() and not find_spec(module):
            return f"needs the package {module.removesuffix('_package')}"
    return "needs parameters" if bridge.required_parameters(name) else "ready"
