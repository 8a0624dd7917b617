import os
from random import Random

import numpy as np

from doorcard import Hand, events
from tests.rules.table import STAKES, happened


def deal_out(**options):
    """Eight players all-in on the ante see 49 cards."""
    hand = Hand("stud", STAKES, [40] * 8, **options)
    dealt = [card for event in happened(hand, events.Dealt) for card in event.cards]
    return [card.code for card in (*dealt, hand.cards(0)[-1])]


def test_a_seed_repeats_its_deal_and_no_other():
    seeds = [0, 1, -1, 2**32, 2**64, 2**64 + 1, 10**40]
    assert [deal_out(seed=seed) for seed in seeds] == [deal_out(seed=seed) for seed in seeds]
    assert len({tuple(deal_out(seed=seed)) for seed in seeds}) == len(seeds)
    assert deal_out(seed=np.int64(7)) == deal_out(seed=7)


def test_every_card_is_equally_likely_in_every_place():
    deals, counts = 2600, np.zeros((49, 52))
    for seed in range(deals):
        counts[range(49), deal_out(seed=seed)] += 1
    expected = deals / 52
    chi_square, freedom = ((counts - expected) ** 2 / expected).sum(), 49 * 51
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
    assert counts.min() > 0


def test_an_unseeded_shuffle_draws_wholly_on_the_operating_system(monkeypatch):
    def deal_with(entropy):
        monkeypatch.setattr(os, "urandom", lambda size: asked.append(size) or Random(entropy).randbytes(size))
        return deal_out()

    asked = []
    assert deal_with(1) == deal_with(1) != deal_with(2)
    # 52! orders need 226 bits.
    assert 8 * min(asked) >= 226


def test_unseeded_deals_differ():
    assert len({tuple(deal_out()) for _ in range(20)}) == 20
