"""One player's part of the archive, and the only way that a stored hand leaves it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from doorcard.histories.identity import identity
from doorcard.histories.packing import unpack
from doorcard.histories.record import HandHistory
from doorcard.room.access import new_secret
from doorcard.room.archive.schema import anyone, you
from doorcard.room.refusal import Refusal

#: Stands for the owner's id, which does not exist until somebody follows the owner's link.
OWNER: Final = "owner"
_SWEPT_AT_ONCE: Final = 2000


def seen(hand: HandHistory, *, public: bool = False) -> HandHistory:
    """A hand as its keeper may see it or, if `public`, as anyone may. Everything is made from this."""
    return hand.redacted() if public else hand.redacted(hand.hero, importer=True)


def address_of(hand: HandHistory) -> str:
    """What names a hand in a link. A table can work out that of its own hands."""
    return identity(hand).hex() if hand.imported else hand.id


class Shelf:
    def __init__(self, database: sqlite3.Connection, player: str) -> None:
        self.database, self.player = database, player

    @property
    def keeper(self) -> int:
        """0 until there is something to keep."""
        return self.count("id")

    def count(self, column: str) -> int:
        """One of this player's figures in `keepers`."""
        return int(self.value(f"SELECT {column} FROM keepers WHERE player = ?", self.player) or 0)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.database.execute(sql, values).fetchone()
        return row and row[0]

    @contextmanager
    def writing(self) -> Iterator[int]:
        """A transaction, which yields the keeper."""
        with self.database:
            self.database.execute("BEGIN IMMEDIATE")
            if not self.keeper:
                self.database.execute("INSERT INTO keepers (player) VALUES (?)", [self.player])
            yield self.keeper

    def hands(self, clause: str, *values: object, public: bool = False) -> Iterator[HandHistory]:
        """The hands that a FROM clause and its conditions find."""
        for (record,) in self.database.execute(f"SELECT record FROM {clause}", values):
            yield seen(unpack(record), public=public)

    def hand(self, address: str, *, public: bool = False) -> HandHistory:
        try:
            column, key = ("played", address) if "-" in address else ("identity", bytes.fromhex(address))
        except ValueError:
            raise Refusal("no_such_hand") from None
        found = [*self.hands(f"hands WHERE keeper = ? AND {column} = ?", self.keeper, key, public=public)]
        if not found:
            raise Refusal("no_such_hand")
        return found[0]

    def share(self, address: str) -> str:
        """The secret of the hand's share link, which stays the same until it is taken back."""
        shared = self.player, address_of(self.hand(address))
        self.database.execute("INSERT OR IGNORE INTO shares VALUES (?, ?, ?)", (new_secret(), *shared))
        return str(self.value("SELECT secret FROM shares WHERE player = ? AND hand = ?", *shared))

    def unshare(self, address: str) -> None:
        shared = self.player, address_of(self.hand(address))
        self.database.execute("DELETE FROM shares WHERE player = ? AND hand = ?", shared)

    def forget(self) -> None:
        """Drop every hand. Those that were played here come back with the next catching up."""
        with self.writing() as keeper:
            self.database.execute("UPDATE keepers SET player = NULL WHERE id = ?", [keeper])
            self.database.execute(
                "DELETE FROM shares WHERE player = ? AND hand NOT LIKE '%-%'", [self.player]
            )
        for (dropped,) in self.database.execute("SELECT id FROM keepers WHERE player IS NULL").fetchall():
            self._sweep(dropped)

    def _sweep(self, keeper: int) -> None:
        """A little at a time, so that other players' writes get their turn."""
        names = self.database.execute("SELECT id FROM names WHERE keeper = ?", [keeper]).fetchall()
        subjects = [(anyone(keeper),), (you(keeper),), *names]
        for first in range(0, len(subjects), _SWEPT_AT_ONCE // 10):
            with self.writing():
                for table, key in (("entries", "subject"), ("totals", "subject"), ("names", "id")):
                    some = subjects[first : first + _SWEPT_AT_ONCE // 10]
                    self.database.executemany(f"DELETE FROM {table} WHERE {key} = ?", some)
        sql = "DELETE FROM hands WHERE id IN (SELECT id FROM hands WHERE keeper = ? LIMIT ?)"
        while self.database.execute(sql, (keeper, _SWEPT_AT_ONCE)).rowcount:
            pass
        self.database.execute("DELETE FROM keepers WHERE id = ?", [keeper])
