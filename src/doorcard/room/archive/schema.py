"""The archive's own database file, and its layout. The format version is the number of steps taken."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final

from filelock import FileLock

from doorcard.room.schema import migrate

DATABASE: Final = "hands.sqlite3"
#: Running totals are kept by the hour, so that any time zone's days can be summed, and again for stretches
#: of `LONG_SPAN` hours, so that years can be summed quickly.
HOUR: Final = 3600
LONG_SPAN: Final = 64

#: A *keeper* is a player with hands here; one with no `player` is being swept away. A *subject* is what a
#: list or a statistic is about: one of a keeper's `names`, or one of `anyone` and `you` below.
MIGRATIONS: Final = (
    """
    CREATE TABLE keepers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, player TEXT UNIQUE, caught_up_to INTEGER NOT NULL DEFAULT 0,
        hands INTEGER NOT NULL DEFAULT 0, imported INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY, keeper INTEGER NOT NULL, identity BLOB NOT NULL, played TEXT,
        record TEXT NOT NULL, UNIQUE (keeper, identity)
    );
    CREATE UNIQUE INDEX played_here ON hands (keeper, played) WHERE played IS NOT NULL;
    CREATE TABLE names (
        id INTEGER PRIMARY KEY AUTOINCREMENT, keeper INTEGER NOT NULL, name TEXT NOT NULL,
        hands INTEGER NOT NULL, UNIQUE (keeper, name)
    );
    CREATE TABLE entries (
        subject INTEGER, played_at INTEGER, hand INTEGER, game TEXT, showdown INTEGER, pot REAL,
        table_id TEXT, money TEXT, net REAL, luck REAL, PRIMARY KEY (subject, played_at, hand)
    ) WITHOUT ROWID;
    CREATE INDEX at_a_table ON entries (table_id, subject, played_at, hand) WHERE table_id IS NOT NULL;
    CREATE TABLE totals (
        subject INTEGER, span INTEGER, hour INTEGER, game TEXT, money TEXT, decimals INTEGER,
        net INTEGER, luck REAL, bb REAL, bb_squared REAL, adjusted_bb REAL, adjusted_bb_squared REAL,
        hands INTEGER, third_turns INTEGER, entered INTEGER, raised_third INTEGER,
        steal_chances INTEGER, stole INTEGER, steals_faced INTEGER, defended INTEGER,
        saw_fourth INTEGER, saw_fifth INTEGER, saw_sixth INTEGER, saw_seventh INTEGER,
        later_actions INTEGER, later_wagers INTEGER,
        showdowns INTEGER, showdowns_won INTEGER, split_showdowns INTEGER, scoops INTEGER,
        PRIMARY KEY (subject, span, hour, game, money, decimals)
    ) WITHOUT ROWID;
    CREATE TABLE shares (
        secret TEXT PRIMARY KEY, player TEXT NOT NULL, hand TEXT NOT NULL, UNIQUE (player, hand)
    );
    """,
)


def anyone(keeper: int) -> int:
    """The subject that has every one of a keeper's hands."""
    return -2 * keeper


def you(keeper: int) -> int:
    """The subject that is the keeper's own seat, whatever name it had."""
    return -2 * keeper - 1


def connect(folder: Path) -> sqlite3.Connection:
    """Several processes may have it open. Each says BEGIN for itself."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "hands.lock", mode=0o600), ExitStack() as opened:
        (folder / DATABASE).touch(mode=0o600)
        database = opened.enter_context(
            closing(sqlite3.connect(folder / DATABASE, timeout=60, isolation_level=None))
        )
        # Small checkpoints, since the tables commit to the same disk.
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=250;"
            "PRAGMA cache_size=-8000;"
        )
        migrate(database, MIGRATIONS)
        opened.pop_all()
    return database
