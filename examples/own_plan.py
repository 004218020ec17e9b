"""Plan for yourself, put a price on a friend, and save the result.

    python examples/own_plan.py [OUT_FOLDER]

It uses the invented demo town. For your own file, use `hideme.load("friends.csv")`.
"""

import sys
from pathlib import Path

import hideme

network, me, _ = hideme.demo_problem()
group = hideme.inspect(network, me).circle_with("Ada").members
plan = hideme.plan(network, me, group, costs={"Cy": 3})

print(plan.outcome, "at a cost of", plan.cost)
for step in plan.steps:
    print(step.action, step.person)

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
hideme.save_plan(plan, folder / "plan.json")
hideme.save_picture(network, plan, folder / "plan.svg")
