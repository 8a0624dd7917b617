"""The kernels' scores against trying every five cards."""

from itertools import combinations_with_replacement
from random import Random

import pytest

from doorcard import best_high, best_low, score_high, score_low
from tests.cards.brute_force import DECK, HIGH_HANDS, best, codes, high, is_eight_or_better, low

RANKS = "23456789TJQKA"


def rank_patterns(size):
    """A hand for every way to hold so many ranks. Suits go round, so there is no flush."""
    for ranks in combinations_with_replacement(RANKS, size):
        if all(ranks.count(rank) <= 4 for rank in ranks):
            yield [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)]


def sample_hands(size):
    """From whole decks, and from short ones that are rich in pairs, straights and flushes."""
    random = Random(size)
    for _ in range(500):
        few_ranks, run = random.sample(RANKS, random.randint(2, 5)), ("A" + RANKS)[random.randrange(8) :][:7]
        two_suits = random.sample("cdhs", 2)
        yield random.sample(DECK, size)
        yield random.sample([card for card in DECK if card[0] in few_ranks], size)
        yield random.sample([card for card in DECK if card[1] in two_suits], size)
        yield random.sample([card for card in DECK if card[0] in run and card[1] in two_suits], size)


def places(values):
    """Each value's place in the order, with equal values in one place."""
    order = {value: place for place, value in enumerate(sorted(set(values)))}
    return [order[value] for value in values]


def test_every_five_card_high_hand_ranks_as_rule_19_says():
    hands = list(rank_patterns(5))
    hands += [[card[0] + "h" for card in hand] for hand in hands if len({card[0] for card in hand}) == 5]
    assert len(hands) == 7462
    assert places(score_high(list(map(codes, hands))).tolist()) == places(list(map(high, hands)))


def test_every_five_card_low_hand_ranks_as_rule_20_says():
    hands = list(rank_patterns(5))
    assert len(hands) == 6175
    assert places(score_low(list(map(codes, hands))).tolist()) == places(list(map(low, hands)))


def test_56_rank_patterns_are_eight_or_better():
    lows = [hand for hand in rank_patterns(5) if best_low(hand, eight_or_better=True) is not None]
    assert len(lows) == 56
    assert all(is_eight_or_better(low(hand)) for hand in lows)


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize(
    ("rank", "score", "value"),
    [(best_high, score_high, high), (best_low, score_low, low)],
    ids=["high", "low"],
)
def test_a_hand_is_its_best_five_cards(rank, score, value, size):
    hands = list(sample_hands(size))
    for hand, batch_score in zip(hands, score(list(map(codes, hands))), strict=True):
        ranking, expected = rank(hand), best(value, hand)
        five = list(map(str, ranking.cards))
        assert len(set(five) & set(hand)) == len(five) == 5, hand
        assert value(five) == expected, hand
        assert ranking.score == rank(five).score == batch_score, hand
        unpaired_low = value is low and expected[0] == 0
        assert ranking.category == ("no pair" if unpaired_low else HIGH_HANDS[abs(expected[0])]), hand
