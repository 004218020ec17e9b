"""Save matplotlib figures as SVG or PNG, with text that stays text."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from hideme.files import PathLike, as_path, private_file
from hideme_detectors.errors import HidemeError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDE_FONTS = (
    "Noto Sans CJK",
    "Noto Sans Arabic",
    "PingFang",
    "Hiragino Sans",
    "Microsoft YaHei",
    "Arial Unicode",
    "WenQuanYi",
)


def picture_format(path: PathLike) -> str:
    kind = as_path(path).suffix.lower().lstrip(".")
    if kind not in ("svg", "png"):
        raise HidemeError(
            f"Cannot tell which format {path} should have. End its name in .svg or .png."
        )
    return kind


@contextmanager
def figure(
    path: PathLike, size: tuple[float, float], inputs: Iterable[PathLike | None] = ()
) -> Iterator["Figure"]:
    kind = picture_format(path)
    import matplotlib
    from matplotlib import font_manager
    from matplotlib.figure import Figure

    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    wide = sorted(name for name in font_manager.get_font_names() if name.startswith(_WIDE_FONTS))
    style: Any = {
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "hideme",
    }
    fonts = ["DejaVu Sans", *wide[:4], "sans-serif"]
    with matplotlib.rc_context({**style, "font.family": fonts}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = Figure(figsize=size, layout="constrained")
        yield canvas
        with private_file(path, inputs) as file:
            canvas.savefig(
                file, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None
            )
