"""Strategies by name."""

from hideme_strategies.search import simple
from hideme_strategies.search.mlni import mlni
from hideme_strategies.search.mlni_plus import mlni_plus
from hideme_strategies.search.search import Strategy

STRATEGIES: dict[str, Strategy] = {
    "mlni+": mlni_plus,
    "mlni": mlni,
    "cut": simple.by_prefix(simple.cut),
    "rh": simple.by_prefix(simple.rh),
    "dh": simple.by_prefix(simple.dh),
    "bih": simple.by_prefix(simple.bih),
    "dice": simple.by_prefix(simple.dice),
}
