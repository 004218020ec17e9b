"""Names for the array types that kernels exchange."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Order = NDArray[np.intp]
"""What `argsort` returns."""
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
