"""What hideme assumes of numba's cache."""

import os
import subprocess
import sys

PROGRAM = """
from hideme_detectors.primitives import counting
counting(3)
print(sum(counting.stats.cache_hits.values()), counting.stats.cache_path)
"""


def test_numba_uses_the_cache_that_is_set_through_its_private_attribute(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment, text=True)
        for _ in range(2)
    )
    assert first.startswith(f"0 {tmp_path / 'kernels-'}")
    assert second.startswith(f"1 {tmp_path / 'kernels-'}")
