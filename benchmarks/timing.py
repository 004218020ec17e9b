"""Clocks and tables that the benchmarks share."""

import gc
import multiprocessing
import re
import time
from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path


def seconds(work: Callable[[int], object], at_least: float = 0.5) -> float:
    """The mean time of `work(i)` over as many calls as fill `at_least` seconds."""
    start, calls = time.perf_counter(), 0
    while not calls or time.perf_counter() - start < at_least:
        work(calls)
        calls += 1
    return (time.perf_counter() - start) / calls


def megabytes(field: str, process: object = "self") -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def peak_megabytes(process: str = "self") -> float:
    """The peaks so far of this process and of its living workers, added up."""
    lists = Path(f"/proc/{process}/task").glob("*/children")
    workers = [child for each in lists for child in each.read_text().split()]
    return megabytes("VmHWM", process) + sum(map(peak_megabytes, workers))


def reset_peak() -> float:
    """Forget this process's peak memory. Returns the megabytes in use."""
    Path("/proc/self/clear_refs").write_text("5")
    return megabytes("VmRSS")


def measure(work: Callable[[int], object], limit: float) -> tuple[float, float]:
    """Seconds a call, infinite on a time-out, and the megabytes that it adds at its peak."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def child() -> None:
        sender.send(reset_peak())
        first = seconds(work, 0)
        sender.send((first if first > 0.5 else seconds(work), megabytes("VmHWM")))

    gc.freeze()  # Or the child would pay to copy every page that the collector visits.
    process = context.Process(target=child)
    process.start()
    before = receiver.recv()
    each, peak = receiver.recv() if receiver.poll(limit) else (inf, megabytes("VmHWM", process.pid))
    process.kill()
    process.join()
    return each, peak - before


def duration(seconds: float) -> str:
    if seconds == inf:
        return "time-out"
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def header(*columns: str) -> None:
    row(columns)
    row(["---"] * len(columns))


def side_by_side(title: str, columns: dict[int | str, dict[str, str]]) -> None:
    """A table with a column for each graph, which is a name or a number of people."""
    header(title, *(f"{int(n):,} people" if str(n).isdecimal() else n for n in columns))
    for label in next(iter(columns.values())):
        row([label, *(cells[label] for cells in columns.values())])


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
