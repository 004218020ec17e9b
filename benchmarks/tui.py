"""How soon the TUI answers: a key during a search, and a toggled step.

    python -m benchmarks.tui

Times run from posting a key to the new text being on the (headless) screen.
"""

import asyncio
import time
from statistics import median

from textual.events import Key

from benchmarks import cases
from benchmarks.timing import duration, header, row
from tests import datasets
from tests.tui.driver import using


async def answer(user, key: str, text: str) -> float:
    start = time.perf_counter()
    user.app.post_message(Key(key, " " if key == "space" else key))
    await user.sees(text)
    return time.perf_counter() - start


def report(graph: str, action: str, times: list[float]) -> None:
    row([graph, action, len(times), duration(median(times)), duration(max(times))])


async def main() -> None:
    header("Graph", "Action", "Times", "Median", "Slowest")
    for name in ("football", "facebook"):
        _, me, group = next(cases.detected(name, 1, seed=1))
        async with using(datasets.path(f"graphs/{name}.edges"), me, group) as user:
            await user.sees("Searching for a plan")
            times = []
            while user.app.main.searching and len(times) < 60:
                times += [
                    await answer(user, "2", "Before After"),
                    await answer(user, "1", "A before"),
                ]
                await asyncio.sleep(0.2)
            report(name, "a key during the search", times)
            await user.sees("idden: after", timeout=600)
            await asyncio.sleep(0.5)
            times = []
            for _ in range(10):
                start = time.perf_counter()
                await answer(
                    user,
                    "space",
                    f"Estimate for {len(user.app.main.state.steps) - 1 + len(times) % 2} ",
                )
                await user.sees("≈")
                times.append(time.perf_counter() - start)
                await asyncio.sleep(0.5)
            report(name, "new scores after a toggle", times)


if __name__ == "__main__":
    asyncio.run(main())
