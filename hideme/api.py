"""Everything that programs, the command line and the TUI may use."""

from hideme.aliases import Aliases
from hideme.catalogue import Offer, available_detectors
from hideme.demo import demo_problem
from hideme.detection import Communities, detect
from hideme.files import check_output
from hideme.following import apply, check_plan
from hideme.inspection import Inspection, inspect
from hideme.network import Network
from hideme.planfile import SavedPlan, load_plan, save_plan
from hideme.planning import check, plan
from hideme.readers import load
from hideme.readers.namelists import read_names
from hideme.report.figures import picture_format
from hideme.report.picture import save_picture
from hideme.results import Circle, Plan, Progress, Rung, Step
from hideme.writers import save_graph
from hideme_detectors.errors import HidemeError
from hideme_detectors.jit import on_first_compile

__all__ = [
    "Aliases",
    "Circle",
    "Communities",
    "HidemeError",
    "Inspection",
    "Network",
    "Offer",
    "Plan",
    "Progress",
    "Rung",
    "SavedPlan",
    "Step",
    "apply",
    "available_detectors",
    "check",
    "check_output",
    "check_plan",
    "demo_problem",
    "detect",
    "inspect",
    "load",
    "load_plan",
    "on_first_compile",
    "picture_format",
    "plan",
    "read_names",
    "save_graph",
    "save_picture",
    "save_plan",
]
