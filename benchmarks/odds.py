"""Equity on freshly dealt spots, beside poker-equity on the same number of threads."""

import random
from functools import partial

import poker_equity

import doorcard
from benchmarks.report import ByGame, duration, race
from doorcard.cards.card import DECK

PEER_GAMES = {"stud": "stud", "stud8": "stud_hi_lo", "razz": "razz"}
MILLION = 1_000_000
OURS, THEIRS = 4 * MILLION, MILLION // 4
RANGES = {
    "1 range": ["Ks7h2d", "TT+|9c"],
    "2 ranges": ["Ks7h2d", "TT+|9c", "{8-8-8-}"],
    "5 ranges": ["Ks7h2d", "TT+|9c", "RR|8d", "xx|Jx", "{8-8-8-}", "A*|4h"],
    "six of `{8-8-8-}`": ["{8-8-8-}"] * 6,
}


def deal(players, street):
    cards = [str(card) for card in random.sample(DECK, players * street)]
    return ["".join(cards[seat::players]) for seat in range(players)]


def count(game, hands, threads=1):
    assert doorcard.equity(game, hands, threads=threads).exact


def sample(game, hands, trials, threads=1):
    return partial(doorcard.equity, game, hands, trials=trials, threads=threads)


def peer_sample(game, hands, trials):
    return partial(poker_equity.chunk_from_text, PEER_GAMES[game], hands, samples=trials, threads=1)


def counting(game, table):
    for street, target, rounds in ((7, 2, 49), (6, 2, 49), (5, 20, 5)):
        hands = deal(2, street)
        # Its exact count takes no number of threads, so it may have both cores.
        peer = partial(poker_equity.exact_from_text, PEER_GAMES[game], hands)
        ours, peer = race(partial(count, game, hands), peer, rounds=rounds)
        table.compare(f"exact, 2 players, street {street}", ours, peer, target)
    for players, street, millions in ((2, 3, 5 if game == "stud8" else 1), (3, 5, 2), (3, 4, 2)):
        spots = [deal(players, street) for _ in range(4)]
        *ours, peer = race(
            *(partial(count, game, hands) for hands in spots), peer_sample(game, spots[0], THEIRS), rounds=3
        )
        work = f"exact, {players} players, street {street}, against samples"
        table.compare(work, max(ours), millions * MILLION * peer / THEIRS, 1)


def sampling(game, table):
    for players in (2, 3, 6):
        hands = deal(players, 3)
        one, two, peer = race(
            sample(game, hands, OURS), sample(game, hands, OURS, 2), peer_sample(game, hands, THEIRS)
        )
        table.compare(f"a sample, {players} players", one / OURS, peer / THEIRS, 10)
        table.compare(f"{players} players on two threads, against our one", two / OURS, one / OURS, 1.8)
    hands = deal(2, 3)
    ours, peer = race(sample(game, hands, 1000), peer_sample(game, hands, 1000), rounds=99)
    table.compare("only 1,000 samples, 2 players", ours, peer, 2)
    for name, hands in RANGES.items():
        ranged, known = race(sample(game, hands, OURS), sample(game, deal(len(hands), 3), OURS), rounds=3)
        cell = f"{duration(ranged / OURS)}, {ranged / known:.1f}× as long"
        table.add(f"a sample with {name}, against our known cards", cell, "3× at most", ranged <= 3 * known)


def main():
    table = ByGame()
    for game in PEER_GAMES:
        counting(game, table)
        sampling(game, table)
    table.show("work", *PEER_GAMES)


if __name__ == "__main__":
    main()
