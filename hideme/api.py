"""Everything that programs, the command line and the TUI may use."""

from hideme.aliases import Aliases, relabelled
from hideme.catalogue import Offer, available_detectors
from hideme.demo import demo_problem
from hideme.detection import Communities, detect
from hideme.experiments.comparison import compare
from hideme.experiments.game import stackelberg
from hideme.experiments.tables import Experiment
from hideme.files import check_output
from hideme.following import apply, check_plan, remainder
from hideme.inspection import Inspection, inspect
from hideme.names import Name, count, listing, printable
from hideme.network import Network
from hideme.panel import DEFAULT_PANEL, DEFAULT_SECOND_OPINIONS
from hideme.planfile import SavedPlan, check_plan_name, load_plan, save_plan
from hideme.planning import check, plan
from hideme.previews import MlniView, estimate, mlni_probabilities, score_curves
from hideme.readers import load
from hideme.readers.namelists import read_names
from hideme.report.figures import picture_format
from hideme.report.picture import save_picture
from hideme.results import Circle, Plan, Progress, Rung, Step, removed_and_added
from hideme.surroundings import Neighbourhood, Spot, neighbourhood
from hideme.writers import save_graph
from hideme_detectors.errors import HidemeError
from hideme_detectors.jit import on_first_compile
from hideme_detectors.partitions import import_igraph_alone
from hideme_strategies.registry import STRATEGIES
from hideme_strategies.verifier import Finding

__all__ = [
    "DEFAULT_PANEL",
    "DEFAULT_SECOND_OPINIONS",
    "STRATEGIES",
    "Aliases",
    "Circle",
    "Communities",
    "Experiment",
    "Finding",
    "HidemeError",
    "Inspection",
    "MlniView",
    "Name",
    "Neighbourhood",
    "Network",
    "Offer",
    "Plan",
    "Progress",
    "Rung",
    "SavedPlan",
    "Spot",
    "Step",
    "apply",
    "available_detectors",
    "check",
    "check_output",
    "check_plan",
    "check_plan_name",
    "compare",
    "count",
    "demo_problem",
    "detect",
    "estimate",
    "import_igraph_alone",
    "inspect",
    "listing",
    "load",
    "load_plan",
    "mlni_probabilities",
    "neighbourhood",
    "on_first_compile",
    "picture_format",
    "plan",
    "printable",
    "read_names",
    "relabelled",
    "remainder",
    "removed_and_added",
    "save_graph",
    "save_picture",
    "save_plan",
    "score_curves",
    "stackelberg",
]
