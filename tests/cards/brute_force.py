"""Rules 18 to 20 in plain Python, trying every five. Cards are texts such as "As"; greater is better."""

from itertools import combinations

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
ACE_HIGH = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
ACE_LOW = ACE_HIGH | {"A": 1}
HIGH_HANDS = [
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
]
_SHAPES = {
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
}


def _sets(cards, values):
    """What the ranks make without straights and flushes, and the ranks, the most telling first."""
    ranks = [values[card[0]] for card in cards]
    groups = sorted({(ranks.count(rank), rank) for rank in ranks}, reverse=True)
    return _SHAPES[tuple(size for size, _ in groups if size > 1)], [rank for _, rank in groups]


def high(cards):
    """Five cards, or a board of fewer."""
    name, ranks = _sets(cards, ACE_HIGH)
    if len(ranks) == 5:
        ranks = [5, 4, 3, 2, 1] if ranks == [14, 5, 4, 3, 2] else ranks
        straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
        if straight and flush:
            name = "royal flush" if ranks[0] == 14 else "straight flush"
        elif straight or flush:
            name = "straight" if straight else "flush"
    return HIGH_HANDS.index(name), *ranks


def low(cards):
    """Five cards, or a board of fewer."""
    name, ranks = _sets(cards, ACE_LOW)
    return -HIGH_HANDS.index(name), *(-rank for rank in ranks)


def is_eight_or_better(low_value):
    return low_value[0] == 0 and low_value[1] >= -8


def best(value, cards):
    return max(map(value, combinations(cards, 5)))


def codes(cards):
    return [DECK.index(card) for card in cards]
