"""Files that list people, a name a line."""

import re

from hideme.files import PathLike
from hideme.people.names import tidy
from hideme.people.network import Network
from hideme.readers import reading
from hideme.readers.files.sources import text_of
from hideme.readers.tables.headings import is_heading
from hideme_detectors.errors import HidemeError

_DECORATION = re.compile(r"^(?:[-*•]|\d+[.)]) |[,;]+$")
_GAP = re.compile(r" ?[ ,;] ?")


def read_names(path: PathLike, network: Network, encoding: str | None = None) -> list[str]:
    """The names in a file. Quotes, bullets, comments and a heading are understood."""
    with reading(path):
        lines = lines_in(path, encoding)
    names: list[str] = []
    for line in lines:
        bare = _DECORATION.sub("", line).strip()
        unquoted = bare[1:-1].replace('""', '"') if bare[:1] == bare[-1:] == '"' else bare
        if known := next(filter(network.knows, (line, bare, unquoted)), None):
            names.append(known)
        elif unquoted and not line.startswith("#") and (names or not is_heading(unquoted)):
            names.append(unquoted)
    return names


def read_values(path: PathLike, network: Network, encoding: str | None = None) -> dict[str, str]:
    """A name and a value a line, after a space, a tab, a comma or a semicolon."""
    values = {}
    with reading(path):
        for line in lines_in(path, encoding):
            # The longest name first, since names hold spaces.
            for gap in reversed(list(_GAP.finditer(line))):
                if network.knows(name := line[: gap.start()].strip('"')):
                    values[name] = line[gap.end() :].strip('",; ')
                    break
        if not values:
            raise HidemeError(
                "no line starts with the name of someone in the graph, and then a value."
            )
    return values


def lines_in(path: PathLike, encoding: str | None) -> list[str]:
    return list(filter(None, map(tidy, text_of(path, encoding).splitlines())))
