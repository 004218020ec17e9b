"""The MLNI paper's experiment: A against the budget, for five strategies and five detectors.

python examples/mlni_experiment.py OUT_FOLDER TARGETS GRAPH...
"""

import sys

import hideme

out, targets, *graphs = sys.argv[1:]
found = hideme.compare(graphs, out, budgets=[1, 3, 6], targets=int(targets))

cells = {}
for row in found.summary:
    if row["strategy"] in ("mlni", "rh", "dh"):
        cells.setdefault((row["graph"], row["detector"], row["budget"]), {})[row["strategy"]] = row[
            "A"
        ]
wins = sum(cell["mlni"] > max(cell["rh"], cell["dh"]) for cell in cells.values())
print(f"mlni has a higher A than both rh and dh in {wins} of {len(cells)} cells.")
