"""What an input may hold. Each limit is well above what people bring."""

from hideme_detectors.errors import TooLargeError

MAX_BYTES = 512 * 2**20
MAX_PEOPLE = 2_000_000
MAX_LINKS = 20_000_000
MAX_ROWS = MAX_LINKS + MAX_PEOPLE
"""Of a table, and the objects of a JSON file."""
MAX_CELLS = 100_000_000
MAX_DISTINCT_CELLS = 6_000_000
MAX_NESTING = 100
MAX_NAME_LENGTH = 1_000
MAX_ARCHIVE_DEPTH = 3
LARGEST_SMALL_CONVERSATION = 20
"""A larger one makes no links if it also holds over half of the file's people."""
LARGEST_LINKING_CONVERSATION = 250


def within(amount: float, limit: int, what: str) -> None:
    if amount > limit:
        raise TooLargeError(f"it is too large: it has more than the limit of {limit:,} {what}.")


def within_size(n_bytes: int) -> None:
    within(n_bytes / 2**20, MAX_BYTES // 2**20, "MB of unpacked text")
