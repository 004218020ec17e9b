"""Pajek networks."""

import html
import re
from collections.abc import Hashable

from hideme.readers.draft import Draft
from hideme.readers.limits import MAX_PEOPLE, within
from hideme_detectors.errors import HidemeError

START = re.compile(r"^\s*\*(vertices|network)\b", re.IGNORECASE | re.MULTILINE)
_VERTEX = re.compile(r'\s*(\d+)(?:\s+(?:"(.*?)"(?!\S)|(\S+)))?')


def read(text: str) -> Draft:
    labels: dict[Hashable, object] = {}
    links: list[tuple[Hashable, Hashable]] = []
    section, matrix_row = "", 0
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words or words[0].startswith(("%", "#")):
            continue
        try:
            if words[0].startswith("*"):
                section, matrix_row = words[0].lower(), 0
                if section == "*vertices" and labels:
                    break  # A project file goes on with partitions and vectors.
                if section == "*vertices":
                    within(int(words[1]), MAX_PEOPLE, "people")
                    labels = dict.fromkeys(range(1, int(words[1]) + 1))
            elif section == "*vertices" and (vertex := _VERTEX.match(line)):
                labels[int(vertex[1])] = html.unescape(vertex[2] or vertex[3] or "")
            elif section in ("*edges", "*arcs"):
                links.append((int(words[0]), int(words[1])))
            elif section in ("*edgeslist", "*arcslist"):
                links += [(int(words[0]), abs(int(word))) for word in words[1:]]
            elif section == "*matrix":
                matrix_row += 1
                links += [(matrix_row, i) for i, word in enumerate(words, 1) if float(word)]
        except (ValueError, IndexError):
            raise HidemeError(
                f"line {number} does not fit its Pajek section, {section[:20]}."
            ) from None
    return Draft.of_ids(labels, links)
