"""Write files that only their owner can read, whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from hideme_detectors.errors import HidemeError

PathLike = str | os.PathLike[str]


def expanded(path: PathLike) -> Path:
    """The path with ~ as the home folder. `Path.expanduser` fails on Excel's `~$name.xlsx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise HidemeError(f"A file's name is a string or a path, not a {type(path).__name__}.")
    return expanded(path)


def check_output(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> Path:
    """Refuse, before any long work, a path that cannot or must not be written."""
    path = as_path(path)
    with explaining("write", path):
        if path.exists() and not path.is_file():
            raise HidemeError(f"{path} is a folder or a device. Give the name of a file.")
        if not path.parent.is_dir():
            raise HidemeError(f"Cannot write {path}: the folder {path.parent} does not exist.")
        if not os.access(path.parent, os.W_OK):
            raise HidemeError(f"Cannot write {path}: the folder {path.parent} is read-only.")
        places = [place for place in (path, *path.resolve().parents) if place.exists()]
        for source in (Path(each) for each in inputs if each and Path(each).exists()):
            if path.exists() and any(place.samefile(source) for place in places):
                raise HidemeError(
                    f"{path} is an input, which is never replaced. Choose another name."
                )
    return path


@contextmanager
def private_file(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an error."""
    path = check_output(path, inputs)
    with explaining("write", path):
        descriptor, draft = mkstemp(dir=path.parent, prefix=".hideme-", suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def explaining(action: str, path: PathLike) -> Iterator[None]:
    """Turn the operating system's errors into one plain message."""
    try:
        yield
    except OSError as error:
        reason = (error.strerror or str(error)).rstrip(".")
        raise HidemeError(f"Cannot {action} {path}: {reason[:1].lower()}{reason[1:]}.") from None
