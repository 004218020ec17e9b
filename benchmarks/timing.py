"""Clocks and tables that the benchmarks share."""

import time
from collections.abc import Callable, Iterable


def seconds(work: Callable[[int], object], at_least: float = 0.5) -> float:
    """The mean time of `work(i)` over as many calls as fill `at_least` seconds."""
    start, calls = time.perf_counter(), 0
    while not calls or time.perf_counter() - start < at_least:
        work(calls)
        calls += 1
    return (time.perf_counter() - start) / calls


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def header(*columns: str) -> None:
    row(columns)
    row(["---"] * len(columns))


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
