"""Time and peak memory of each command, start-up included, on three sizes of generated graph.

python -m benchmarks.commands [PEOPLE]...
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cases import TOWN_SIZES, town
from benchmarks.timing import duration, side_by_side

COMMANDS = [
    "inspect links.csv",
    "inspect links.csv --me {me}",
    "detect links.csv --detector slpa",
    "check links.csv --me {me} --members-file group.txt",
    "plan links.csv --me {me} --members-file group.txt --also none",
    "plan links.csv --me {me} --members-file group.txt -o plan.json --picture plan.svg",
    "check links.csv --plan plan.json",
    "apply links.csv --plan plan.json -o after.graphml",
    "inspect after.graphml",
    "compare links.csv --targets 2 --budget 3 --out comparison-{people}",
    "stackelberg links.csv --detector linkcomm --targets 2 --step 10 --out game-{people}",
]


def timed(command: str, folder: Path, **environment: str) -> str:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    words = [sys.executable, "-m", "hideme", *command.split()]
    process = subprocess.Popen(words, cwd=folder, env=os.environ | environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 3), command
    return f"{duration(time.perf_counter() - start)}, {usage.ru_maxrss / 1024:.0f} MB"


def column(people: int, folder: Path) -> dict[str, str]:
    _, me, group = town(people, folder)
    (folder / "group.txt").write_text("\n".join(group))
    shown = {command: f"`{command.format(me='ME', people='N')}`" for command in COMMANDS}
    return {shown[each]: timed(each.format(me=me, people=people), folder) for each in COMMANDS}


if __name__ == "__main__":
    sizes = list(map(int, sys.argv[1:])) or TOWN_SIZES
    with TemporaryDirectory() as name:
        folder = Path(name)
        print("--help:", timed("--help", folder))
        print("demo, compiling:", timed("demo", folder, NUMBA_CACHE_DIR=name))
        timed("demo", folder)
        print("demo:", timed("demo", folder), end="\n\n")
        side_by_side("Command", {people: column(people, folder) for people in sizes})
