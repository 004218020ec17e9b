"""Find the cheapest link changes that hide you from one group in a social graph.

Everything in `hideme.api` is available here.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from hideme_detectors.errors import HidemeError as HidemeError

if TYPE_CHECKING:
    from hideme.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # The API is loaded on first use, so that `hideme --help` does not wait for numba.
        if name == "__all__" or not (name.startswith("_") or find_spec(f"hideme.{name}")):
            api = import_module("hideme.api")
            if name == "__all__" or name in api.__all__:
                return getattr(api, name)
        raise AttributeError(f"module 'hideme' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
