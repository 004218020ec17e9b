"""Files that list people, a name a line."""

import re
from pathlib import Path

from hideme.files import PathLike
from hideme.names import tidy
from hideme.network import Network
from hideme.readers import reading
from hideme.readers.sources import file_item
from hideme.readers.tables.headings import is_heading
from hideme.readers.text import as_text
from hideme_detectors.errors import HidemeError

_DECORATION = re.compile(r"^(?:[-*•]|\d+[.)]) |[,;]+$")


def read_names(path: PathLike, network: Network) -> list[str]:
    """The names in a file. Quotes, bullets, comments and a heading are understood."""
    with reading(path):
        lines = [
            line for line in map(tidy, as_text(file_item(Path(path)).read()).splitlines()) if line
        ]
    names: list[str] = []
    for line in lines:
        bare = _DECORATION.sub("", line).strip()
        unquoted = bare[1:-1].replace('""', '"') if bare[:1] == bare[-1:] == '"' else bare
        if known := next(filter(network.knows, (line, bare, unquoted)), None):
            names.append(known)
        elif unquoted and not line.startswith("#") and (names or not is_heading(unquoted)):
            names.append(unquoted)
    return names


def read_values(path: PathLike, network: Network) -> dict[str, str]:
    """A name and a value a line, after a space, a tab, a comma or a semicolon."""
    values = {}
    with reading(path):
        for line in map(tidy, as_text(file_item(Path(path)).read()).splitlines()):
            cuts = [
                (line[: gap.start()], line[gap.end() :]) for gap in re.finditer(r" ?[ ,;] ?", line)
            ]
            for name, value in reversed(cuts):  # The longest name first, since names hold spaces.
                if network.knows(name := name.strip('"')):
                    values[name] = value.strip('",; ')
                    break
        if not values:
            raise HidemeError(
                "no line starts with the name of someone in the graph, and then a value."
            )
    return values
