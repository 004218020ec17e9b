"""An experiment's folder, which remembers its settings so that a stopped run can go on."""

import json
import platform
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hideme.files import PathLike, explaining, private_file
from hideme.people.network import Network
from hideme_detectors.errors import HidemeError

_PACKAGES = ("hideme", "numpy", "numba", "scipy", "igraph", "cdlib", "deap", "networkx")


def claim(out: PathLike, settings: Mapping[str, Any]) -> Path:
    """Take a folder that is new, empty, or holds an earlier run with the same settings."""
    folder, record = Path(out), Path(out, "run.json")
    versions = {"python": platform.python_version(), **{name: version(name) for name in _PACKAGES}}
    settings = json.loads(json.dumps({**settings, "hideme": versions["hideme"]}))
    with explaining("write", folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if record.exists():
            if changed := _changed(read_json(record), settings):
                raise HidemeError(
                    f"{folder} holds a run with other settings ({changed}). Choose another --out."
                )
        elif any(not path.name.startswith(".") for path in folder.iterdir()):
            raise HidemeError(f"{folder} holds other files. Give --out a new or empty folder.")
        else:
            write_json(record, {"settings": settings, "versions": versions})
        (folder / "cells").mkdir(0o700, exist_ok=True)
    return folder


def _changed(record: Any, settings: Mapping[str, Any]) -> str:
    earlier = record.get("settings") if isinstance(record, dict) else None
    earlier = earlier if isinstance(earlier, dict) else {}
    return ", ".join(key for key, value in settings.items() if earlier.get(key) != value)


def fingerprint(*parts: bytes) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:20]


def network_fingerprint(network: Network) -> str:
    arrays = [network.graph.links]
    if (features := network.features) is not None:
        arrays += features.indptr, features.indices, features.data
    return fingerprint(repr(list(network.people)).encode(), *(array.tobytes() for array in arrays))


def write_json(path: Path, document: object) -> None:
    with private_file(path) as file:
        file.write(json.dumps(document, indent=1).encode())


def read_json(path: Path) -> Any:
    """The document, or None if it is missing or damaged."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
