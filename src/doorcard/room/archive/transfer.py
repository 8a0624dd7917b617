"""History files into the archive."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from doorcard.histories.messages import Message
from doorcard.histories.reading import OtherGame, Progress, Skipped, scan
from doorcard.histories.record import HandHistory
from doorcard.room.archive import quotas
from doorcard.room.archive.filing import batches, file_hands, unknown
from doorcard.room.archive.shelf import OWNER, Shelf

FAULTS_KEPT: Final = 1000


@dataclass
class Report:
    """What became of the hands in some files."""

    stored: int = 0
    #: Those that were there already.
    known: int = 0
    other_games: int = 0
    damaged: int = 0
    #: These are stored too.
    unverified: int = 0
    #: The file, line and reason for the first of the damaged and the unverified.
    faults: list[dict[str, Any]] = field(default_factory=list)
    #: Whether a guest's quota stopped the import.
    full: bool = False

    def note(self, file: str, line: int | None, reason: Message) -> None:
        if len(self.faults) < FAULTS_KEPT:
            self.faults.append({"file": file, "line": line, "reason": reason})


def import_hands(
    shelf: Shelf, source: Path | str, name: str, report: Report, progress: Progress, *, guest: bool = False
) -> None:
    """Add to `report` what became of one file, folder or archive. Raises `Unreadable` if it is none."""

    def hands() -> Iterator[HandHistory]:
        for found in scan(source, name=name, progress=progress):
            if isinstance(found, OtherGame):
                report.other_games += 1
            elif isinstance(found, Skipped):
                report.damaged += 1
                report.note(found.file, found.line, found.reason)
            elif _length(found) > quotas.HAND_LENGTH:
                report.damaged += 1
                report.note(*(found.origin or (name, 1)), Message("too_much_text"))
            else:
                if not found.verified:
                    report.unverified += 1
                    reason = Message("unverified", reason=found.verdict.differences[0])
                    report.note(*(found.origin or (name, 1)), reason)
                yield found

    for batch in batches(hands()):
        new = list(unknown(shelf, batch).items())
        room = _room_for_a_guest(shelf) if guest else sys.maxsize
        stored = file_hands(shelf, new[:room])
        report.stored += stored
        report.known += len(batch) - stored - len(new[room:])
        if new[room:]:
            report.full = True
            return


def _length(hand: HandHistory) -> int:
    texts = hand.id, hand.site, hand.table, hand.tournament, hand.currency, *hand.verdict.differences
    return sum(map(len, texts)) + sum([len(player.name) for player in hand.players]) + 8 * len(hand.plays)


def _room_for_a_guest(shelf: Shelf) -> int:
    of_all = shelf.value("SELECT total(imported) FROM keepers WHERE player != ?", OWNER)
    return max(min(quotas.GUEST_HANDS - shelf.count("imported"), quotas.ALL_GUESTS_HANDS - int(of_all)), 0)
