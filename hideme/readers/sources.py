"""Files wherever they lie: on disk, in a folder, gzipped or in a zip archive."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZipFile

from hideme.files import PathLike
from hideme.readers.limits import MAX_BYTES, within_size
from hideme.readers.text import as_text


@dataclass(frozen=True)
class Item:
    path: PurePosixPath
    open: Callable[[], Any]
    size: int = 0
    """As far as it is known without reading."""
    beside: Callable[[], list["Item"]] = field(default=list)
    """The files in the same folder or archive."""
    on_disk: Path | None = None

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def head(self, size: int = 4096) -> bytes:
        with self.open() as file:
            return file.read(size)

    def read(self) -> bytes:
        within_size(self.size)
        data = bytearray()
        with self.open() as file:
            while chunk := file.read(2**24):
                data += chunk
                within_size(len(data))
        return bytes(data)

    def gunzipped(self) -> "Item":
        @contextmanager
        def unpacked() -> Iterator[gzip.GzipFile]:
            with self.open() as packed, gzip.open(packed) as file:
                yield file

        name = self.path.with_suffix("") if self.suffix == ".gz" else self.path
        return Item(name, unpacked, beside=self.beside, on_disk=self.on_disk)


def file_item(path: Path) -> Item:
    def beside() -> list[Item]:
        return [file_item(each) for each in path.parent.iterdir() if each.is_file()]

    name, size = PurePosixPath(path.as_posix()), path.stat().st_size
    if path.is_file():
        return Item(name, partial(path.open, "rb"), size, beside, path)
    with path.open("rb") as pipe:  # It can be read only once.
        return Item(name, partial(BytesIO, pipe.read(MAX_BYTES + 1)))


def text_of(path: PathLike) -> str:
    return as_text(file_item(Path(path)).read())


def folder_items(folder: Path) -> list[Item]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [file_item(path) for path in paths if not _is_litter(path.relative_to(folder).parts)]


@contextmanager
def zip_items(item: Item) -> Iterator[list[Item]]:
    file: IO[bytes]
    with item.open() as file, ZipFile(file) as archive:
        items: list[Item] = []
        for entry in archive.infolist():
            path = PurePosixPath(entry.filename.replace("\\", "/"))
            if not entry.is_dir() and not _is_litter(path.parts):
                items.append(Item(path, partial(archive.open, entry), entry.file_size, items.copy))
        yield sorted(items, key=lambda each: each.path)


def _is_litter(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts)
