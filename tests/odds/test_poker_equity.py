"""Random spots from a whole deck, against another program."""

import math
import random

import pytest

from doorcard import equity
from tests.cards.brute_force import DECK

peer = pytest.importorskip("poker_equity")
GAMES = {"stud": "stud", "stud8": "stud_hi_lo", "razz": "razz"}


def deal(game, streets):
    deck = random.Random(f"{game} {streets}").sample(DECK, 52)
    return ["".join(deck.pop() for _ in range(street)) for street in streets], "".join(deck[:3])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("streets", [(5, 5), (6, 6), (6, 6, 6), (6, 6, 6, 6)], ids=str)
def test_both_count(game, streets):
    hands, dead = deal(game, streets)
    ours, theirs = equity(game, hands, dead=dead), peer.exact_from_text(GAMES[game], hands, dead=dead)
    assert (ours.exact, ours.deals) == (True, theirs["samples"])
    for own, other in zip(ours.players, theirs["players"], strict=True):
        assert (own.equity, own.scoop) == pytest.approx((other["equity"], other["scoop"]), abs=1e-9)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("streets", [(3, 3), (4, 4, 4), (3, 3, 3), (4,) * 5, (3,) * 7], ids=str)
def test_it_samples(game, streets):
    hands, dead = deal(game, streets)
    ours = equity(game, hands, dead=dead, seed=1)
    theirs = peer.chunk_from_text(GAMES[game], hands, dead=dead, samples=100_000, seed=1, threads=1)
    for own, other in zip(ours.players, theirs["players"], strict=True):
        assert abs(own.equity - other["equity"]) < 4 * math.hypot(own.error / 1.96, other["std_error"])
