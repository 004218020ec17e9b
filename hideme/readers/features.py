"""Node features, which NOCD can use beside the links."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from hideme.files import explaining
from hideme.people.network import Network
from hideme_detectors.errors import HidemeError


def with_features(network: Network, features: Any) -> Network:
    """Attach a scipy `.npz` file, a matrix, or a mapping from names to vectors.

    A matrix has a row a person in the graph's order, or else row i is the person called i.
    """
    from scipy import sparse

    people, files = network.people, network.other_files
    try:
        if isinstance(features, str | os.PathLike):
            files += (Path(features),)
            with explaining("read", features):
                features = sparse.load_npz(features)
        elif isinstance(features, Mapping):
            features = [features[person] for person in people]
        matrix = sparse.csr_array(features, dtype=np.float64)
        matrix.check_format()
        n_rows, _ = matrix.shape
    except KeyError as error:
        raise HidemeError(f"The features have no entry for {error}.") from None
    except (ValueError, TypeError, EOFError, BadZipFile):
        raise HidemeError(
            "The features are not a matrix of numbers. Save them with scipy.sparse.save_npz."
        ) from None
    if not np.isfinite(matrix.data).all():
        raise HidemeError("The features hold NaN or infinity. Use 0 for what is unknown.")
    if n_rows != len(people):
        if not all(str(name).isdecimal() and int(str(name)) < n_rows for name in people):
            raise HidemeError(f"The features have {n_rows:,} rows, for {len(people):,} people.")
        matrix = matrix[[int(str(name)) for name in people]]
    return replace(network, features=matrix, other_files=files)
