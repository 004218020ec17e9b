"""Everything that programs, the command line and the TUI may use."""

from hideme.catalogue import Offer, available_detectors
from hideme.demo import demo_problem
from hideme.detection import Communities, detect
from hideme.network import Network
from hideme.planfile import save_plan
from hideme.planning import Progress, check, plan
from hideme.readers import load, read_names
from hideme.results import Plan
from hideme_detectors.jit import on_first_compile

__all__ = [
    "Communities",
    "Network",
    "Offer",
    "Plan",
    "Progress",
    "available_detectors",
    "check",
    "demo_problem",
    "detect",
    "load",
    "on_first_compile",
    "plan",
    "read_names",
    "save_plan",
]
