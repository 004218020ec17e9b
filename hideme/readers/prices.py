"""Files that give a price for each of some people."""

import re

from hideme.files import PathLike
from hideme.people.names import Name
from hideme.people.network import Network
from hideme.readers import reading
from hideme.readers.namelists import lines_in
from hideme_detectors.errors import HidemeError

_GAP = re.compile(r"[ ,;:=|]+")
_PRICE = re.compile(r'"?(-?(?:\d+[.,]?\d*|[.,]\d+))"?(?:[,;|]*|[;|].*|, ?[^\d ].*)')
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
_BULLET = re.compile(r"^[-*•] |^[,;| ]+")


def read_costs(path: PathLike, network: Network, encoding: str | None = None) -> dict[Name, float]:
    """A name and a price a line. Titles, headings, comments and further notes are skipped."""
    costs: dict[Name, float] = {}
    with reading(path):
        for line in (_BULLET.sub("", line) for line in lines_in(path, encoding)):
            splits = [
                (_unquoted(line[: gap.start()]), line[gap.end() :]) for gap in _GAP.finditer(line)
            ]
            priced = [
                (name, found[1]) for name, rest in splits if (found := _PRICE.fullmatch(rest))
            ]
            if known := [(name, price) for name, price in priced if network.knows(name)]:
                name, price = known[-1]
                if costs.setdefault(network.spelling(name), _number(price)) != _number(price):
                    raise HidemeError(f"{name!r} has two prices. Give one.")
            elif named := [name for name, _ in [*splits, (line, "")] if network.knows(name)]:
                raise HidemeError(f"{named[-1]!r} has no number for a price, as in Ada,2.5.")
            elif priced and (costs or re.search("[,;=|]", line)) and not line.startswith("#"):
                raise HidemeError(network.unknown(priced[0][0]))
            elif costs and line and not line.startswith("#"):
                raise HidemeError(f"the line {line[:60]!r} has no name and price.")
        if not costs:
            raise HidemeError("no line has the name of someone in the graph, and then a price.")
    return costs


def _unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if name[:1] == name[-1:] == '"' else name


def _number(text: str) -> float:
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise HidemeError(f"the price {text} can be read in two ways. Write it without a comma.")
    return float(text.replace(",", "."))
