"""Planning for a graph, or an analyst, that is not quite the one assumed."""

from dataclasses import dataclass, replace

from hideme_detectors.algorithms.linkcomm import LinkComm
from hideme_detectors.algorithms.partitions import Louvain
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.analysts.blurring import Blurred
from hideme_strategies.analysts.detectors import DetectorAnalyst
from hideme_strategies.analysts.settings import OtherSettings, has_others

_WIDER_RESOLUTION = 0.25
_WIDER_CUTS = (0.3, 0.5)


@dataclass(frozen=True)
class Precautions:
    wider_view: bool = False
    """The file is only my own view. In the graph around it, modularity merges circles that it
    keeps apart here, and LinkComm cuts its tree at another height."""
    unsure: float = 0.0
    """The share of other people's links that may be wrong."""
    other_settings: bool = False
    """An analyst may not run Louvain and LinkComm with their defaults."""

    def fallbacks(self) -> list["Precautions"]:
        """These precautions, then ever fewer, down to none."""
        plain = replace(self, other_settings=False)
        return list(dict.fromkeys([self, plain, replace(plain, wider_view=False), NO_PRECAUTIONS]))

    def variants(self, name: str, analyst: Analyst) -> dict[str, Analyst]:
        """The analyst, and the others that a plan must beat beside it."""
        variants = {name: analyst}
        if self.wider_view and isinstance(analyst, DetectorAnalyst):
            if isinstance(detector := analyst.detector, Louvain):
                coarser = replace(detector, resolution=detector.resolution * _WIDER_RESOLUTION)
                variants[f"{name}, wider"] = replace(analyst, detector=coarser)
            if isinstance(detector, LinkComm) and detector.threshold is None:
                for cut in _WIDER_CUTS:
                    other = replace(detector, threshold=cut)
                    variants[f"{name}, cut at {cut}"] = replace(analyst, detector=other)
        if self.other_settings and isinstance(analyst, DetectorAnalyst) and has_others(analyst):
            variants[f"{name}, other settings"] = OtherSettings(analyst)
        if self.unsure:
            variants[f"{name}, unsure"] = Blurred(analyst, self.unsure)
        return variants


NO_PRECAUTIONS = Precautions()
