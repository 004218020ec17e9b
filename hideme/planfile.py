"""Plans on disk."""

import json
from collections.abc import Iterable

from hideme.files import PathLike, private_file
from hideme.results import Plan


def save_plan(plan: Plan, path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Write a plan file that only its owner can read. It never replaces one of `inputs`."""
    with private_file(path, inputs) as file:
        file.write(json.dumps(plan.to_dict(), indent=1).encode() + b"\n")
