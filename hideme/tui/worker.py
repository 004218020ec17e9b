"""The child process that does the TUI's work, so that no detector can hold up a key press.

A job that arrives cancels the one before it.
"""

import inspect
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from hideme import api
from hideme.workflows.process import own_process

SAME_NETWORK = "the same network"
_SECONDS_BETWEEN_UPDATES = 0.1


class Call(NamedTuple):
    """A function of `hideme.api`, by name."""

    function: str
    network: Any = None
    """The first argument, if any. `SAME_NETWORK` stands for the last that the worker was sent."""
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] | None = None


class Reply(NamedTuple):
    job: int
    kind: str
    """The name of the function that gave `value`, or `progress`, `error` or `done`."""
    value: Any = None


class _CancelledError(BaseException):
    pass


def serve(requests: Any, replies: Any, niceness: int) -> None:
    for stream in 0, 1, 2:  # The terminal is the app's.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if os.name == "posix":  # Work that fills every core must not slow the screen.
        os.nice(niceness)
    jobs: SimpleQueue[tuple[int, Call | None]] = SimpleQueue()

    def listen() -> None:
        network = None
        with suppress(EOFError, OSError):
            while True:
                job, call = requests.recv()
                if call and call.network:
                    network = network if call.network == SAME_NETWORK else call.network
                    call = call._replace(arguments=(network, *call.arguments))
                jobs.put((job, call))
        jobs.put((-1, None))

    def send(*reply: Any) -> None:
        replies.send(Reply(*reply))

    def run(job: int, call: Call | None) -> None:
        if call is None or not jobs.empty():
            return
        last_update = 0.0

        def progress(*update: Any) -> None:
            nonlocal last_update
            if not jobs.empty():
                raise _CancelledError
            if time.monotonic() - last_update > _SECONDS_BETWEEN_UPDATES:
                last_update = time.monotonic()
                send(job, "progress", update)

        function, keywords = getattr(api, call.function), call.keywords or {}
        if "progress" in inspect.signature(function).parameters:
            keywords["progress"] = progress
        compiling = "Compiling, on first use only", 0, None
        with own_process(lambda: send(job, "progress", compiling)):
            result = function(*call.arguments, **keywords)
            for value in result if isinstance(result, Iterator) else [result]:
                send(job, call.function, value)
        send(job, "done")

    Thread(target=listen, daemon=True).start()
    while (next_job := jobs.get())[0] >= 0:
        try:
            run(*next_job)
        except _CancelledError:
            pass
        except api.HidemeError as error:
            send(next_job[0], "error", str(error))
        except Exception as error:
            send(next_job[0], "error", f"A fault in hideme: {type(error).__name__}: {error}")
