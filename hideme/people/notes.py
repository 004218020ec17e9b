"""What the loading says of a file, in a form that can be shown without the file's own words."""

from typing import Self

from hideme.people.names import count, printable


class Note(str):
    """hideme's words, with a `{}` for each quote from the file: a name, heading, title or path.

    Nothing from the file may stand in `words` itself, since those are shown under aliases too.
    """

    anonymous: str
    """The note without its quotes."""
    routine: bool
    """Whether it only says how the file was read. Other notes say what was left out or doubted,
    and go with a plan into its report."""

    def __new__(cls, words: str, *quotes: object, routine: bool = False) -> Self:
        note = super().__new__(cls, words.format(*map(printable, quotes)) if quotes else words)
        note.anonymous = words.format(*"…" * len(quotes)) if quotes else words
        note.routine = routine
        return note


def weightless_notes(number: int) -> list[Note]:
    return [Note(f"left out {count(number, 'link')} of weight 0")] if number else []
