"""What the workers do for the routes of stored hands. The server itself never loads this."""

from functools import partial
from io import TextIOWrapper
from itertools import starmap
from pathlib import Path
from typing import Any, Final

from doorcard.histories.chances import equity_by_street
from doorcard.histories.messages import as_data
from doorcard.histories.record import HandHistory
from doorcard.histories.writing import FORMATS
from doorcard.room import limits
from doorcard.room.archive import finding, summing
from doorcard.room.archive.opening import open_shelf, shared_hand
from doorcard.room.archive.selection import Filters, Page, Selection
from doorcard.room.errands import note_progress
from doorcard.room.trickle import trickle_away, trickle_to
from doorcard.web.list_frames import listed_json

Json = dict[str, Any]
_COSTLIEST: Final = 5


def hand_list(folder: Path, player: str, page: Page) -> Json:
    with open_shelf(folder, player) as shelf:
        (hands, more), name = finding.newest(shelf, page), finding.subject_of(shelf, page).name
        holdings = {column: shelf.count(column) for column in ("hands", "imported")}
        return {"hands": [listed_json(hand, name) for hand in hands], "more": more, "holdings": holdings}


def players(folder: Path, player: str, part: str) -> Json:
    with open_shelf(folder, player) as shelf:
        return {"players": [{"name": name, "hands": hands} for name, hands in finding.players(shelf, part)]}


def statistics(folder: Path, player: str, selection: Selection) -> Json:
    with open_shelf(folder, player) as shelf:
        return summing.statistics(shelf, selection)


def _hand(folder: Path, player: str | None, key: str) -> HandHistory:
    """A player's hand by its address or, for no player, a shared hand by its secret."""
    if player is None:
        return shared_hand(folder, key)
    with open_shelf(folder, player) as shelf:
        return shelf.hand(key)


def replay(folder: Path, player: str | None, key: str) -> Json:
    hand = _hand(folder, player, key)
    from doorcard.web.replay_frames import replay_json

    return replay_json(hand)


def equity(folder: Path, player: str | None, key: str) -> Json:
    return {"streets": [street._asdict() for street in equity_by_street(_hand(folder, player, key))]}


def marks(folder: Path, player: str, address: str) -> Json:
    from doorcard.room.marking import mark_further
    from doorcard.web.coach_frames import mark_json

    (marking,) = mark_further([_hand(folder, player, address)])
    return {"marks": list(starmap(mark_json, marking.marks.items())), "done": marking.done}


def review(folder: Path, player: str, filters: Filters) -> Json:
    from doorcard.room.marking import mark_further
    from doorcard.web.coach_frames import mark_json

    with open_shelf(folder, player) as shelf:
        found, latest = (
            finding.count(shelf, filters),
            finding.most_recent(shelf, filters, limits.REVIEWED_HANDS),
        )
    hands = [hand for hand in latest if hand.hero is not None]
    markings = mark_further(hands)
    marked = [
        (hand, action, mark)
        for hand, marking in zip(hands, markings, strict=True)
        for action, mark in marking.marks.items()
    ]
    mistakes = sorted([each for each in marked if each[2].mistake], key=lambda each: -each[2].cost)
    return {
        "found": found,
        "limit": limits.REVIEWED_HANDS,
        "hands": len(hands),
        "hands_done": sum(marking.done for marking in markings),
        "decisions": len(marked),
        "mistakes": len(mistakes),
        "costliest": [
            {"hand": listed_json(hand, None), **mark_json(action, mark)}
            for hand, action, mark in mistakes[:_COSTLIEST]
        ],
        "done": all(marking.done for marking in markings),
    }


def share(folder: Path, player: str, address: str) -> str:
    with open_shelf(folder, player) as shelf:
        return shelf.share(address)


def unshare(folder: Path, player: str, address: str) -> Json:
    with open_shelf(folder, player) as shelf:
        shelf.unshare(address)
    return {}


def import_file(folder: Path, player: str, upload: str, name: str, guest: bool, errand: Path) -> Json:
    from doorcard.histories.reading import Unreadable
    from doorcard.room.archive.transfer import Report, import_hands

    report = Report()
    with open_shelf(folder, player) as shelf:
        try:
            import_hands(shelf, errand / upload, name, report, partial(note_progress, errand), guest=guest)
        except Unreadable as error:
            report.note(name, None, error.reason)
        trickle_away(errand / upload)
    return vars(report) | {
        "faults": [fault | {"reason": as_data(fault["reason"])} for fault in report.faults]
    }


def export_file(folder: Path, player: str, filters: Filters, format: str, errand: Path) -> Json:
    from doorcard.room.archive.exporting import export_hands

    name = f"doorcard-hands{FORMATS[format].suffix}"
    with (
        open_shelf(folder, player) as shelf,
        TextIOWrapper(trickle_to(errand / name), "utf-8", newline="") as file,
    ):
        hands = export_hands(shelf, filters, format, file, partial(note_progress, errand))
    return {"hands": hands, "file": name}


def forget(folder: Path, player: str, _errand: Path) -> Json:
    with open_shelf(folder, player) as shelf:
        shelf.forget()
    return {}
