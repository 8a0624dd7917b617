"""Odds in plain Python, by dealing every deal. Cards are texts such as "As"."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

import pytest

from tests.cards import brute_force
from tests.cards.brute_force import DECK, HIGH_HANDS

GAMES = ["stud", "stud8", "razz"]
SHARES = ("equity", "scoop", "high", "low")


@cache
def _values(game, cards):
    high = None if game == "razz" else brute_force.best(brute_force.high, cards)
    low = None if game == "stud" else brute_force.best(brute_force.low, cards)
    return high, None if game == "stud8" and not brute_force.is_eight_or_better(low) else low


def _shares(values):
    best = max(filter(None, values), default=None)
    return [1 / values.count(best) if best and value == best else 0 for value in values]


def _low_name(low):
    return "no low" if low is None else "paired" if low[0] else f"{'A23456789TJQK'[-low[1] - 1]} low"


def _deals(holdings, left, size):
    """Each player's cards so far and cards drawn, and what is then left."""
    if not holdings:
        yield (), left
        return
    for held in holdings[0]:
        if left.issuperset(held):
            for drawn in combinations(sorted(left.difference(held)), size - len(held)):
                for others, rest in _deals(holdings[1:], left.difference(held, drawn), size):
                    yield ((held, drawn), *others), rest


def every_deal(game, holdings, dead=(), watched=0, community=None):
    """`holdings` lists, for each player, the equally likely cards that they may have so far."""
    left = frozenset(DECK) - {*dead, community}
    shares_a_card = community or len(left) - dead.count("*") < 7 * len(holdings)
    sums = [defaultdict(Counter) for _ in holdings]
    deals, after_card, with_card = 0, Counter(), Counter()
    for hands, rest in _deals(holdings, left, 6 if shares_a_card else 7):
        for shared in [(community,)] if community else [(card,) for card in rest] if shares_a_card else [()]:
            deals += 1
            values = [_values(game, frozenset((*held, *drawn, *shared))) for held, drawn in hands]
            highs, lows = (_shares(half) for half in zip(*values, strict=True))
            pot = [(high + low) / (any(highs) + any(lows)) for high, low in zip(highs, lows, strict=True)]
            for own, share, high, low, value in zip(sums, pot, highs, lows, values, strict=True):
                own["shares"].update(equity=share, scoop=share == 1, high=high, low=low)
                if game != "razz":
                    own["high_hands"][HIGH_HANDS[value[0][0]]] += 1
                if game != "stud":
                    own["low_hands"][_low_name(value[1])] += 1
            for card in hands[watched][1] or (() if community else shared):
                after_card[card] += pot[watched]
                with_card[card] += 1
    players = [
        {
            part: {name: total / deals for name, total in own[part].items()}
            for part in ("shares", "high_hands", "low_hands")
        }
        for own in sums
    ]
    for seat, player in enumerate(players):
        player["next_cards"] = {
            card: after_card[card] / with_card[card] for card in with_card if seat == watched
        }
    return deals, players


def assert_agrees(result, expected, within=1e-9, next_within=1e-9):
    for player, right in zip(result.players, expected, strict=True):
        assert {name: getattr(player, name) for name in SHARES} == pytest.approx(right["shares"], abs=within)
        for part in ("high_hands", "low_hands"):
            spread = getattr(player, part)
            assert spread == pytest.approx(dict.fromkeys(spread, 0) | right[part], abs=within)
        assert player.next_cards == pytest.approx(right["next_cards"], abs=next_within)


def cards(text):
    return tuple(text.split())


def all_but(*kept):
    """The dead cards that leave only these in play."""
    return [card for card in DECK if not any(card in group for group in kept)]
