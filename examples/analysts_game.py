"""Miller, Chan and Eliassi-Rad's game on one graph, without the slow NOCD.

python examples/analysts_game.py OUT_FOLDER TARGETS GRAPH [LABELS]
"""

import sys

import hideme

out, targets, graph, *labels = sys.argv[1:]
found = hideme.stackelberg(
    graph,
    out,
    labels=labels[0] if labels else None,
    detectors=["louvain", "leiden", "cpm:k=3", "cpm:k=4", "linkcomm", "umstmo"],
    targets=int(targets),
)
for name, outcome in found.conclusions["detectors"].items():
    print(
        f"{name:9} rank {outcome['unattacked']:.0f} without an attack, {outcome['attacked']:.0f}"
        " with"
    )
print("The analyst chooses", found.conclusions["analysts_choice"])
