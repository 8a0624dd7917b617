"""Every hand there is, counted."""

from math import comb

import numpy as np
import pytest

from doorcard import best_high, best_low, score_high, score_low

#: The worst hand of each category, and how many seven-card hands fall in it.
CENSUS = {
    "high card": ("7s 5d 4c 3c 2c", 23_294_460),
    "pair": ("2s 2d 5c 4c 3c", 58_627_800),
    "two pair": ("3s 3d 2c 2d 4c", 31_433_400),
    "three of a kind": ("2s 2d 2c 4c 3c", 6_461_620),
    "straight": ("5s 4d 3c 2c Ac", 6_180_020),
    "flush": ("7c 5c 4c 3c 2c", 4_047_644),
    "full house": ("2s 2d 2c 3c 3d", 3_473_184),
    "four of a kind": ("2s 2d 2c 2h 3d", 224_848),
    "straight flush": ("5c 4c 3c 2c Ac", 41_584 - 4_324),
    "royal flush": ("Ac Kc Qc Jc Tc", 4_324),
}


@pytest.fixture(scope="module")
def fives():
    """All five-card hands, ordered so that the first comb(n, 5) use only the codes below n."""
    rows = np.empty((1, 0), np.uint8)
    for size in range(5):
        rows = np.vstack([np.insert(rows[: comb(top, size)], size, top, axis=1) for top in range(size, 52)])
    return rows


def test_the_census_of_all_133_784_560_seven_card_hands(fives):
    worst = [best_high(cards) for cards, _ in CENSUS.values()]
    assert [ranking.category for ranking in worst] == list(CENSUS)

    at_least = np.zeros(len(worst) + 1, np.int64)
    for sixth in range(5, 51):
        block = np.pad(fives[: comb(sixth, 5)], ((0, 0), (0, 2)), constant_values=sixth)
        for seventh in range(sixth + 1, 52):
            block[:, 6] = seventh
            scores = score_high(block)
            at_least[:-1] += [np.count_nonzero(scores >= ranking.score) for ranking in worst]

    assert at_least[0] == 133_784_560
    assert (-np.diff(at_least)).tolist() == [count for _, count in CENSUS.values()]


def test_five_cards_make_7462_high_hands_from_the_royal_flush_to_seven_five(fives):
    scores = np.unique(score_high(fives))
    assert len(scores) == 7462
    assert scores[-1] == best_high("As Ks Qs Js Ts").score
    assert scores[0] == best_high("7s 5d 4c 3c 2c").score


def test_five_cards_make_56_eight_or_better_lows(fives):
    scores = np.unique(score_low(fives))
    assert np.count_nonzero(scores >= best_low("8s 7d 6c 5c 4c").score) == 56
