"""Equity on freshly dealt spots, beside poker-equity on the same number of threads."""

import os
import random
import subprocess
import time
from functools import partial

import poker_equity

import doorcard
from benchmarks.report import compare, duration, race, row
from benchmarks.startup import DOORCARD
from doorcard.cards.card import DECK

PEER_GAMES = {"stud": "stud", "stud8": "stud_hi_lo", "razz": "razz"}
MILLION = 1_000_000


def deal(players, street):
    cards = [str(card) for card in random.sample(DECK, players * street)]
    return ["".join(cards[seat::players]) for seat in range(players)]


def count(game, hands, threads=1):
    assert doorcard.equity(game, hands, threads=threads).exact


def sample(game, hands, trials, threads=1):
    return partial(doorcard.equity, game, hands, trials=trials, threads=threads)


def peer_sample(game, hands, trials):
    return partial(poker_equity.chunk_from_text, PEER_GAMES[game], hands, samples=trials, threads=1)


def counting(game):
    hands = deal(2, 5)
    # Its exact count takes no number of threads, so it may have both cores.
    times = race(partial(count, game, hands), partial(poker_equity.exact_from_text, PEER_GAMES[game], hands))
    compare(f"`{game}`, exact, heads-up, fifth street", *times, 20)
    for players, street, millions in ((2, 3, 5 if game == "stud8" else 1), (3, 5, 2), (3, 4, 2)):
        spots = [deal(players, street) for _ in range(4)]
        *ours, peer = race(
            *(partial(count, game, hands) for hands in spots), peer_sample(game, spots[0], MILLION), rounds=3
        )
        work = f"`{game}`, exact, {players} players, street {street}, against {millions}M samples"
        compare(work, max(ours), millions * peer, 1)


def sampling(game):
    for players in (2, 3, 6):
        hands = deal(players, 3)
        one, two, peer = race(
            sample(game, hands, 8 * MILLION),
            sample(game, hands, 8 * MILLION, 2),
            peer_sample(game, hands, MILLION),
        )
        compare(f"`{game}`, a sample, {players} players", one / 8 / MILLION, peer / MILLION, 10)
        compare(
            f"`{game}`, the same on two threads, against our one", two / 8 / MILLION, one / 8 / MILLION, 1.8
        )
    for ranges in (["TT+|9c"], ["TT+|9c", "{8-8-8-}"], ["TT+|9c", "RR|8d", "xx|Jx", "{8-8-8-}", "A*|4h"]):
        ranged, known = race(
            sample(game, ["Ks7h2d", *ranges], 4 * MILLION),
            sample(game, deal(len(ranges) + 1, 3), 4 * MILLION),
            rounds=3,
        )
        row(
            f"`{game}`, a sample against {len(ranges)} ranges, against our known cards",
            duration(ranged / 4 / MILLION),
            duration(known / 4 / MILLION),
            f"{ranged / known:.2g}× as long",
            "3× at most",
            met=ranged <= 3 * known,
        )


def whole_process(*arguments):
    runs = []
    for _ in range(6):
        start = time.perf_counter()
        process = subprocess.Popen([DOORCARD, "odds", *arguments], stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1000))
    seconds, megabytes = sorted(runs[1:])[2]
    met = seconds <= 1 and megabytes < 300
    row(
        f"`doorcard odds {' '.join(arguments)}`".replace("|", "\\|"),
        duration(seconds),
        f"{megabytes:.0f} MB",
        "",
        "1 s, 300 MB",
        met=met,
    )


def main():
    row("work", "Doorcard", "peer", "ratio", "target")
    # First, while this process is small: a child's peak memory starts from its parent's.
    whole_process(*deal(2, 3))
    whole_process(*deal(2, 3), "--game", "stud8")
    whole_process(*deal(6, 3))
    whole_process("AsAhKd", "TT+|9c")
    for game in PEER_GAMES:
        counting(game)
        sampling(game)


if __name__ == "__main__":
    main()
