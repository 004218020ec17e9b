"""Find the fewest link changes that hide you from one group in a social graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hideme_detectors.errors import HidemeError

if TYPE_CHECKING:
    from hideme.api import Communities, Network, Plan, check, detect, load, plan

__all__ = ["Communities", "HidemeError", "Network", "Plan", "check", "detect", "load", "plan"]


def __getattr__(name: str) -> Any:
    # The API is loaded on first use, so that `hideme --help` does not wait for numba.
    if name in __all__:
        return getattr(import_module("hideme.api"), name)
    raise AttributeError(f"module 'hideme' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
