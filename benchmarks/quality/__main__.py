"""How short plans are, when every edit costs the same.

    python -m benchmarks.quality STUDY... [--seed N] [--size N]

The search was tuned on seed 0. The docs report seed 1, which draws other people and graphs.
"""

import argparse

from benchmarks.quality.length import hopeless, literature, optimum, panel, power, single

STUDIES = {study.__name__: study for study in (optimum, single, hopeless, panel, literature, power)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="+", choices=STUDIES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=10, help="people for each graph or community")
    arguments = parser.parse_args()
    for study in arguments.studies:
        print(f"\n{STUDIES[study].__doc__}\n")
        STUDIES[study](arguments.seed, arguments.size)
