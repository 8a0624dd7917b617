"""Opening a player's shelf, with all that they have played on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from doorcard.histories.identity import identity
from doorcard.histories.record import HandHistory
from doorcard.room import schema, store
from doorcard.room.archive.filing import batches, file_hands
from doorcard.room.archive.played import catch_up
from doorcard.room.archive.schema import connect
from doorcard.room.archive.shelf import OWNER, Shelf
from doorcard.room.refusal import Refusal


@contextmanager
def open_shelf(folder: Path, player: str = OWNER) -> Iterator[Shelf]:
    """`folder` is the room's, which need not be running, or ever have been."""
    with _archive(folder) as database:
        yield _shelf(folder, database, player)


def shared_hand(folder: Path, secret: str) -> HandHistory:
    with _archive(folder) as database:
        found = database.execute("SELECT player, hand FROM shares WHERE secret = ?", [secret]).fetchone()
        if not found:
            raise Refusal("no_such_hand")
        return _shelf(folder, database, found[0]).hand(found[1], public=True)


@contextmanager
def _archive(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(folder)) as database:
            yield database
    except sqlite3.Error as error:
        raise Refusal("archive", cause=str(error)) from None
    except OSError as error:
        raise Refusal("archive", cause=error.strerror or "") from None


def _shelf(folder: Path, database: sqlite3.Connection, player: str) -> Shelf:
    shelf, path = Shelf(database, player), folder / store.DATABASE
    if not path.exists():
        return shelf
    with closing(schema.read_only(path)) as room:
        (version,) = room.execute("PRAGMA user_version").fetchone()
        if not version:
            return shelf
        if version != len(schema.MIGRATIONS):
            raise sqlite3.DatabaseError(
                "another release of Doorcard wrote the room, so open it with this one first"
            )
        owner = dict(room.execute("SELECT key, value FROM room WHERE key = 'owner'")).get("owner")
        if owner and player in (OWNER, owner):
            shelf, player = Shelf(database, OWNER), owner
            _take_over(shelf, Shelf(database, owner))
        if player != OWNER:
            catch_up(shelf, room, player)
    return shelf


def _take_over(owners: Shelf, earlier: Shelf) -> None:
    """The owner may have imported and shared hands before they first followed their link."""
    if not earlier.keeper:
        return
    # Whole, since a cursor that is still open would stop this connection from waiting for the write lock.
    rows = earlier.database.execute("SELECT id FROM hands WHERE keeper = ? ORDER BY id", [earlier.keeper])
    for some in batches(rows.fetchall()):
        hands = [hand for (row,) in some for hand in earlier.hands("hands WHERE id = ?", row)]
        file_hands(owners, [(identity(hand), hand) for hand in hands])
    sql = "UPDATE OR IGNORE shares SET player = ? WHERE player = ?"
    owners.database.execute(sql, (OWNER, earlier.player))
    earlier.forget()
