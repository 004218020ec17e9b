"""Play the analyst's game on the paper's seven graphs, time it, and print Table 1.

    python -m benchmarks.game OUT_FOLDER [--nocd]

Without `--nocd`, it plays the other six detectors. Give a new folder to time it.
"""

import sys
import time
from pathlib import Path

import hideme
from benchmarks.timing import duration, header, row
from tests import datasets

GRAPHS = ["football", "netscience", "email-eu-core", "cora", "citeseer", "power", "asg"]
DETECTORS = ["louvain", "leiden", "cpm:k=3", "cpm:k=4", "linkcomm", "umstmo"]
TABLE_ATTACKS = ["cold-lonely", "stable", "embedding", "modularity", "bih"]


def play(name: str, out: Path, nocd: bool = False, **settings) -> tuple[hideme.Experiment, float]:
    labels, features = (datasets.path(f"graphs/{name}.{end}") for end in ("labels", "features.npz"))
    settings = {"detectors": DETECTORS, "labels": labels if labels.exists() else None, **settings}
    if nocd:
        spec = f"nocd:k={len(datasets.classes(name))}" if labels.exists() else "nocd"
        settings |= {"detectors": [spec], "attacks": TABLE_ATTACKS, "step": 25}
        settings["features"] = features if features.exists() else None
    start = time.perf_counter()
    found = hideme.stackelberg(datasets.path(f"graphs/{name}.edges"), out, **settings)
    return found, time.perf_counter() - start


def main() -> None:
    out, nocd = Path(sys.argv[1]), "--nocd" in sys.argv
    times = {}
    for name in GRAPHS:
        found, times[name] = play(name, out / f"{name}{'-nocd' * nocd}", nocd)
        attacks = list(dict.fromkeys(each["attack"] for each in found.summary))
        header(name, *attacks)
        for detector in found.conclusions["detectors"]:
            cells = (each for each in found.summary if each["detector"] == detector)
            row(
                [
                    detector,
                    *(f"{cell['rank']:.0f} ± {cell['standard_error']:.0f}" for cell in cells),
                ]
            )
        print(f"\n{name}: {duration(times[name])}\n")
    print("All seven:", duration(sum(times.values())))
    if not nocd:
        alone = play("netscience", out / "netscience-one-worker", workers=1)[1]
        print(
            f"netscience on one worker: {duration(alone)}, {alone / times['netscience']:.2f} times"
            " as long"
        )


if __name__ == "__main__":
    main()
