"""Putting hands on a shelf, with the entries and running totals that keep questions about them quick."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from operator import mul
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from doorcard.histories.chances import luck_of
from doorcard.histories.identity import identity
from doorcard.histories.packing import pack
from doorcard.histories.record import HandHistory
from doorcard.histories.statistics import COUNTS, SUMS, counts_of
from doorcard.room.archive.schema import HOUR, LONG_SPAN, anyone, you
from doorcard.room.archive.shelf import Shelf, seen

#: Hands to a transaction. A table's commit may have to wait until the disk has taken them.
BATCH: Final = 250
TOTALS: Final = ("net", "luck", *SUMS, *COUNTS)
_KEY: Final = "subject, span, hour, game, money, decimals"
_ADDED: Final = ", ".join(f"{name} = {name} + excluded.{name}" for name in TOTALS)
_ADD_TOTALS: Final = (
    f"INSERT INTO totals ({_KEY}, {', '.join(TOTALS)}) VALUES ({', '.join('?' * (6 + len(TOTALS)))})"
    f" ON CONFLICT ({_KEY}) DO UPDATE SET {_ADDED}"
)
Item = TypeVar("Item")
#: A seat's winnings and luck in chips, the same two in big bets with the luck taken out, and its counts.
_Result: TypeAlias = tuple[int, float, float, float, list[str]]


class _Studied(NamedTuple):
    hand: HandHistory
    identity: bytes
    record: str
    counts: list[list[str]]
    luck: list[float]


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, BATCH)):
        yield batch


def money_of(hand: HandHistory) -> str:
    """Amounts may be added together only if this is the same."""
    if hand.tournament:
        return "tournament"
    return hand.currency or ("chips" if hand.imported else "doorcard")


def unknown(shelf: Shelf, hands: Iterable[HandHistory]) -> dict[bytes, HandHistory]:
    """By identity, once each, those that are not yet on the shelf."""
    found: dict[bytes, HandHistory] = {}
    keeper, sql = shelf.keeper, "SELECT 1 FROM hands WHERE keeper = ? AND identity = ?"
    for hand in hands:
        if not shelf.value(sql, keeper, key := identity(hand)):
            found.setdefault(key, hand)
    return found


def file_hands(shelf: Shelf, hands: Iterable[tuple[bytes, HandHistory]]) -> int:
    """Store these hands, each after its identity, all together or not at all. Returns how many were new."""
    # The slow part comes before the transaction, which would keep other processes waiting.
    visible = [(key, seen(hand)) for key, hand in hands]
    studied = [_Studied(hand, key, pack(hand), counts_of(hand), luck_of(hand)) for key, hand in visible]
    if not studied:
        return 0
    database, rows = shelf.database, {}
    with shelf.writing() as keeper:
        for one in studied:
            values = keeper, one.identity, None if one.hand.imported else one.hand.id, one.record
            added = database.execute("INSERT OR IGNORE INTO hands VALUES (NULL, ?, ?, ?, ?)", values)
            if added.rowcount:
                rows[added.lastrowid or 0] = one
        _enter(database, keeper, rows)
        imported = sum(one.hand.imported for one in rows.values())
        sql = "UPDATE keepers SET hands = hands + ?, imported = imported + ? WHERE id = ?"
        database.execute(sql, (len(rows), imported, keeper))
    return len(rows)


def _enter(database: sqlite3.Connection, keeper: int, rows: dict[int, _Studied]) -> None:
    subjects = _name_players(database, keeper, rows.values())
    entries: list[tuple[Any, ...]] = []
    results: defaultdict[tuple[int, int, str, str, int], list[_Result]] = defaultdict(list)
    for row, (hand, _, _, counts, luck) in rows.items():
        game, money, decimals, big_bet = hand.game, money_of(hand), hand.decimals, hand.stakes.big_bet
        time = max(int(hand.time.timestamp()), 0) if hand.time else 0
        table_id = None if hand.imported else hand.id.rpartition("-")[0]
        pot, unit, hour, any_showdown = sum(hand.paid) / big_bet, 10**decimals, time // HOUR, 0
        for seat, (player, won, paid) in enumerate(zip(hand.players, hand.won, hand.paid, strict=True)):
            net, lucky, showdown = won - paid, luck[seat], int("showdowns" in counts[seat])
            any_showdown |= showdown
            result = net, lucky, net / big_bet, (net - lucky) / big_bet, counts[seat]
            named = subjects[player.name]
            for subject in (named, you(keeper)) if seat == hand.hero else (named,):
                entries.append(
                    (subject, time, row, game, showdown, pot, table_id, money, net / unit, lucky / unit)
                )
                results[subject, hour, game, money, decimals].append(result)
        entries.append((anyone(keeper), time, row, game, any_showdown, pot, table_id, money, 0, 0))
    database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entries)
    totals: list[tuple[Any, ...]] = []
    spans: defaultdict[tuple[int, int, int, str, str, int], list[tuple[float, ...]]] = defaultdict(list)
    for (subject, hour, game, money, decimals), some in results.items():
        totals.append((subject, 1, hour, game, money, decimals, *(sums := _totals(some))))
        spans[subject, LONG_SPAN, hour - hour % LONG_SPAN, game, money, decimals].append(sums)
    totals += [(*key, *map(sum, zip(*hours, strict=True))) for key, hours in spans.items()]
    database.executemany(_ADD_TOTALS, totals)


def _totals(results: list[_Result]) -> tuple[float, ...]:
    """In the order of `TOTALS`."""
    net, luck, bb, adjusted, counts = zip(*results, strict=True)
    counted = Counter([name for own in counts for name in own])
    sums = sum(bb), sum(map(mul, bb, bb)), sum(adjusted), sum(map(mul, adjusted, adjusted))
    return (sum(net), sum(luck), *sums, *map(counted.get, COUNTS, repeat(0)))


def _name_players(database: sqlite3.Connection, keeper: int, studied: Iterable[_Studied]) -> dict[str, int]:
    """Count the hands of each name, and return the subjects by name."""
    hands = Counter([player.name for one in studied for player in one.hand.players])
    database.executemany(
        "INSERT INTO names VALUES (NULL, ?, ?, ?)"
        " ON CONFLICT (keeper, name) DO UPDATE SET hands = hands + excluded.hands",
        [(keeper, *counted) for counted in hands.items()],
    )
    sql = "SELECT id FROM names WHERE keeper = ? AND name = ?"
    return {name: database.execute(sql, (keeper, name)).fetchone()[0] for name in hands}
