"""Keeping one connection up to date: each update carries only the parts that changed for it."""

import asyncio
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from doorcard.room.access import Device
from doorcard.room.deal import Deal
from doorcard.room.game import Game
from doorcard.room.table import Table
from doorcard.web.frames import events_json, hand_json, own_json, table_json, you_json


class _Shared:
    """The public parts of one update, each written once however many watch."""

    def __init__(self, table: Table) -> None:
        self.number, self.game = table.updates, table.game
        self.table: bytes | None = None
        self._events: dict[int, bytes] = {}
        self.hand = b"null"
        if deal := self.game.deal:
            self._view = deal.view(None)
            clock = self.game.clock
            left = clock.left(asyncio.get_running_loop().time()) if clock else None
            self.hand = to_json(
                hand_json(deal, self._view) | {"clock": left and [round(part, 1) for part in left]}
            )

    def events(self, deal: Deal, first: int) -> bytes:
        if first not in self._events:
            self._events[first] = to_json(events_json(deal, self._view, first))
        return self._events[first]


_latest: WeakKeyDictionary[Table, _Shared] = WeakKeyDictionary()


class Updates:
    """What one connection has been sent so far."""

    def __init__(self, who: Device) -> None:
        self._who = who
        self._version = self._hand = -1
        self._told = self._note = 0

    def next(self, table: Table) -> str:
        shared = _latest.get(table)
        if shared is None or shared.number != table.updates:
            shared = _latest[table] = _Shared(table)
        parts = [b'{"type":"update","hand":', shared.hand]
        if self._version != table.version:
            self._version = table.version
            shared.table = shared.table or to_json(table_json(table))
            notes = [note for note in table.record.notes if note.number > self._note]
            self._note = notes[-1].number if notes else self._note
            parts += [b',"table":', shared.table, b',"you":', to_json(you_json(table, self._who))]
            parts += [b',"notes":', to_json(notes)]
        if deal := table.game.deal:
            first = self._told if self._hand == deal.record.number else 0
            self._hand, self._told = deal.record.number, deal.told
            parts += [b',"events":', shared.events(deal, first)]
            stopped = (
                table.record.paused
                or table.trouble is not None
                or not deal.in_play
                or table.game.dealer_brings_in
            )
            parts += [b',"own":', to_json(own_json(deal, self._who.player, stopped=stopped))]
        parts.append(b"}")
        return b"".join(parts).decode()


def previous_hand(game: Game, who: Device) -> str:
    """The last hand that has ended, as this player saw it."""
    deal = game.previous if game.in_play else game.deal
    if deal is None:
        return '{"type":"previous","hand":null}'
    view = deal.view(None)
    parts = {
        "type": "previous",
        "hand": hand_json(deal, view),
        "events": events_json(deal, view, 0),
        "own": own_json(deal, who.player, stopped=True),
    }
    return to_json(parts).decode()
