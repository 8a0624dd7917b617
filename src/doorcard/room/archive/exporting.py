"""Stored hands as a history file."""

from collections.abc import Callable
from typing import TextIO

from doorcard.histories.writing import write_hands
from doorcard.room.archive import finding
from doorcard.room.archive.selection import Filters
from doorcard.room.archive.shelf import Shelf


def export_hands(
    shelf: Shelf, filters: Filters, format: str, file: TextIO, progress: Callable[[float], None]
) -> int:
    """Write the hands, oldest first, and return how many."""
    total, written = finding.count(shelf, filters), 0
    for written, text in enumerate(write_hands(finding.oldest_first(shelf, filters), format), 1):
        file.write(text)
        if not written % 200:
            progress(written / max(total, written))
    return written
