"""The app's end of a worker process."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, suppress
from multiprocessing import Pipe
from threading import Thread
from typing import Any, NamedTuple

from textual.message import Message

from hideme.tui.worker import SAME_NETWORK, Call, Reply, serve
from hideme.workflows.process import start_process

Handler = Callable[[str, Any], None]


class Replied(Message):
    def __init__(self, worker: "Worker", reply: Reply) -> None:
        super().__init__()
        self.worker, self.reply = worker, reply


class Worker:
    """Runs one job at a time. Replies to a job that was replaced or cancelled are dropped."""

    def __init__(self, post: Callable[[Message], object], niceness: int = 10) -> None:
        self._niceness = niceness
        self.busy = False
        self._post, self._job = post, 0
        self._handler: Handler | None = None
        self._process: Any = None
        self._requests: Any = None
        self._network: object = None
        """The one that the process has, with whatever it has worked out about it."""
        self._sender = ThreadPoolExecutor(1)

    def start(self) -> None:
        if self._process is None or not self._process.is_alive():
            (requests, self._requests), (replies, their_replies) = Pipe(False), Pipe(False)
            # A child inherits standard error, and Textual's stand-in for it has no descriptor.
            with requests, their_replies, redirect_stderr(sys.__stderr__):
                self._process = start_process(serve, requests, their_replies, self._niceness)
            self._network = None
            Thread(target=self._listen, args=[replies], daemon=True).start()

    def submit(self, handler: Handler | None, call: Call | None = None) -> None:
        """`handler` gets each reply's kind and value, on the app's own thread."""
        self._job += 1
        self._handler, self.busy = handler, call is not None
        self.start()
        if call and call.network and call.network is self._network:
            call = call._replace(network=SAME_NETWORK)
        elif call and call.network:
            self._network = call.network
        self._sender.submit(self._requests.send, (self._job, call))  # `_listen` reports a failure.

    def cancel(self) -> None:
        if self.busy:
            self.submit(None)

    def deliver(self, reply: Reply) -> None:
        if reply.job == self._job and self._handler and self.busy:
            self.busy = reply.kind not in ("done", "error")
            self._handler(reply.kind, reply.value)

    def close(self) -> None:
        self.busy = False
        if self._process:
            self._process.terminate()  # Its own workers end with it.
        self._sender.shutdown(wait=False)

    def _listen(self, replies: Any) -> None:
        with suppress(EOFError, OSError), replies:
            while True:
                self._post(Replied(self, replies.recv()))
        if self.busy:
            cause = "The work stopped, perhaps for lack of memory."
            self._post(Replied(self, Reply(self._job, "error", cause)))


class Workers(NamedTuple):
    main: Worker
    estimates: Worker
    """Apart from `main`, which can take a moment to give up a verdict."""
    plots: Worker
