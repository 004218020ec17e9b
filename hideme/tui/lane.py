"""The app's end of a worker process."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import Any, NamedTuple

from textual.message import Message

from hideme.tui.worker import SAME_NETWORK, Call, Reply

Handler = Callable[[str, Any], None]


class Replied(Message):
    def __init__(self, lane: "Lane", reply: Reply) -> None:
        super().__init__()
        self.lane, self.reply = lane, reply


class Lane:
    """Runs one job at a time. Replies to a job that was replaced or cancelled are dropped."""

    def __init__(self, post: Callable[[Message], object], niceness: int = 10) -> None:
        self._niceness = niceness
        self.busy = False
        self._post, self._job = post, 0
        self._handler: Handler | None = None
        self._process: Popen[bytes] | None = None
        self._network: object = None
        """The one that the worker has, with whatever it has worked out about it."""
        self._sender = ThreadPoolExecutor(1)

    def start(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            command = [sys.executable, "-P", "-m", "hideme.tui.worker"]
            self._process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
            self._network = None
            if os.name == "posix":  # Work that fills every core must not slow the screen.
                niceness = min(19, os.nice(0) + self._niceness)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, niceness)
            Thread(target=self._listen, args=[self._process], daemon=True).start()
        return self._process

    def submit(self, handler: Handler | None, call: Call | None = None) -> None:
        """`handler` gets each reply's kind and value, on the app's own thread."""
        self._job += 1
        self._handler, self.busy = handler, call is not None
        process = self.start()
        if call and call.network and call.network is self._network:
            call = call._replace(network=SAME_NETWORK)
        elif call and call.network:
            self._network = call.network
        self._sender.submit(self._send, process, (self._job, call))

    def cancel(self) -> None:
        if self.busy:
            self.submit(None)

    def deliver(self, reply: Reply) -> None:
        if reply.job == self._job and self._handler and self.busy:
            self.busy = reply.kind not in ("done", "error")
            self._handler(reply.kind, reply.value)

    def close(self) -> None:
        self.busy = False
        if process := self._process:
            with suppress(ProcessLookupError):  # Its own workers go with it.
                os.killpg(process.pid, signal.SIGTERM) if os.name == "posix" else process.kill()
        self._sender.shutdown(wait=False)

    def _send(self, process: Popen[bytes], job: tuple[int, Call | None]) -> None:
        assert process.stdin
        with suppress(OSError, ValueError):  # The listener reports a worker that has gone.
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()

    def _listen(self, process: Popen[bytes]) -> None:
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), process:
            while True:
                self._post(Replied(self, pickle.load(process.stdout)))
        if self.busy:
            cause = "The work stopped, perhaps for lack of memory."
            self._post(Replied(self, Reply(self._job, "error", cause)))


class Lanes(NamedTuple):
    main: Lane
    estimates: Lane
    """Apart from `main`, which can take a moment to give up a verdict."""
    plots: Lane
