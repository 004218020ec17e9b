"""Settings for a process that is hideme's own, as the command line's and the TUI's are."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager

from hideme_detectors.runtime.jit import on_first_compile
from hideme_detectors.runtime.workers import import_igraph_alone
from hideme_detectors.runtime.workers import start_process as start_process


def own_process(on_compiling: Callable[[], object]) -> AbstractContextManager[None]:
    import_igraph_alone()
    # It would give advice on its font cache whenever the home folder is read-only.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    return on_first_compile(on_compiling)
