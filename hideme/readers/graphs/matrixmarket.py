"""Matrix Market files. People are called 1 to n."""

import re
from io import BytesIO

import numpy as np

from hideme.readers.draft import Draft
from hideme.readers.limits import MAX_CELLS, MAX_LINKS, MAX_PEOPLE, within
from hideme_detectors.errors import HidemeError

START = re.compile(r"\s*%+ ?MatrixMarket", re.IGNORECASE)


def read(text: str) -> Draft:
    from scipy import io, sparse

    # Network Repository writes the banner with one %.
    text = START.sub("%%MatrixMarket", text, count=1)
    data = text.replace("\r\n", "\n").replace("\r", "\n").encode()
    try:
        rows, columns, entries, layout, field, symmetry = io.mminfo(BytesIO(data))
        within(rows, MAX_PEOPLE, "people")
        within(entries, MAX_LINKS if layout == "coordinate" else MAX_CELLS, "entries")
        if rows != columns:
            raise HidemeError(f"its matrix is {rows} by {columns}, and a graph's must be square.")
        matrix = sparse.coo_array(io.mmread(BytesIO(data + b"\n")))
    except (ValueError, OverflowError, RuntimeError) as error:
        raise HidemeError(f"it is not valid Matrix Market: {str(error).rstrip('.')}.") from None
    listed = (matrix.row >= matrix.col) | (symmetry == "general")
    names, links = [str(i + 1) for i in range(rows)], np.column_stack(matrix.coords)[listed]
    values = np.abs(matrix.data) if field == "complex" else matrix.data
    weights = None if field == "pattern" else values[listed].astype(float)
    return Draft(names, links, weights=weights, is_matrix=True)
