"""Detectors by name, and the specs that users type: `cpm:k=4`, `slpa:t=50,r=0.2`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from hideme_detectors.adapters.bridge import bridged
from hideme_detectors.algorithms.cpm import Cpm
from hideme_detectors.algorithms.demon import Demon
from hideme_detectors.algorithms.greedy import Greedy
from hideme_detectors.algorithms.linkcomm import LinkComm
from hideme_detectors.algorithms.nocd import Nocd
from hideme_detectors.algorithms.partitions import Infomap, Leiden, Louvain
from hideme_detectors.algorithms.slpa import Slpa
from hideme_detectors.algorithms.umstmo import Umstmo
from hideme_detectors.core.detector import Detector
from hideme_detectors.errors import HidemeError

Kind = TypeVar("Kind")

DETECTORS: dict[str, type[Detector]] = {
    "cpm": Cpm,
    "linkcomm": LinkComm,
    "umstmo": Umstmo,
    "demon": Demon,
    "slpa": Slpa,
    "louvain": Louvain,
    "leiden": Leiden,
    "infomap": Infomap,
    "greedy": Greedy,
    "nocd": Nocd,
}

_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_KINDS = {bool: "yes or no", int: "a whole number", float: "a number"}


def parse_detector(spec: str, other_names: Iterable[str] = ()) -> Detector:
    """The detector that `spec` names, with its parameters checked. Errors offer `other_names`."""
    name, _, settings = spec.partition(":")
    if (name := name.strip().lower()) == "cdlib":
        name, _, settings = map(str.strip, settings.replace(":", ",", 1).partition(","))
        if name != "umstmo":  # cdlib's is broken, so that name leads to ours.
            with _naming(spec):
                return bridged(name, _split_settings(settings))
        spec = f"{name}:{settings}"
    if detector := parse_spec(spec, DETECTORS):
        return detector
    close = get_close_matches(name, known := [*DETECTORS, *other_names], n=1)
    hint = f"Did you mean {close[0]!r}? " if close else ""
    raise HidemeError(
        f"No detector is called {name!r}. {hint}"
        f"The detectors are {', '.join(known)} and cdlib:NAME."
    )


def parse_spec(spec: str, kinds: Mapping[str, type[Kind]]) -> Kind | None:
    """One of these dataclasses with the fields that `spec` sets, or None if it names none."""
    name, _, settings = spec.partition(":")
    with _naming(spec):
        kind = kinds.get(name.strip().lower())
        return _build(kind, _split_settings(settings)) if kind else None


@contextmanager
def _naming(spec: str) -> Iterator[None]:
    try:
        yield
    except HidemeError as error:
        raise HidemeError(f"In the detector {spec!r}, {error}") from None


def parameters(kind: type) -> dict[str, Any]:
    """The parameters that a spec can set, with their types."""
    return {
        field.name: (get_args(field.type) or [field.type])[0]
        for field in fields(kind)
        if field.repr
    }


def _split_settings(text: str) -> dict[str, str]:
    settings = {}
    for setting in filter(str.strip, text.split(",")):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise HidemeError(f"{name!r} has no value. Write parameters as in slpa:t=50,r=0.2.")
        if name in settings:
            raise HidemeError(f"{name} is given twice.")
        settings[name] = value
    return settings


def _build(kind: type[Kind], settings: dict[str, str]) -> Kind:
    types = parameters(kind)
    values = {}
    for name, text in settings.items():
        if name not in types:
            raise HidemeError(f"{name!r} is not a parameter. It has {', '.join(types) or 'none'}.")
        try:
            values[name] = _YES_OR_NO[text.lower()] if types[name] is bool else types[name](text)
        except (KeyError, ValueError):
            raise HidemeError(
                f"{name} is {text!r}, but it must be {_KINDS[types[name]]}."
            ) from None
    return kind(**values)
