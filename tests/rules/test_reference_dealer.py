"""Short all-ins, open pairs and odd chips, which PokerKit cannot check, against a second dealer."""

from collections import Counter
from random import Random

import pytest

from doorcard import Hand, HouseRules, Stakes, events
from tests.cards.brute_force import DECK
from tests.rules.reference_dealer import ReferenceDealer
from tests.rules.table import GAMES, PRESETS, happened, random_action, texts

HANDS = 2500


def awkward_table(game, random):
    small = random.randint(2, 21)
    big = random.choice([small, 2 * small, 2 * small, random.randint(small, 3 * small)])
    stakes = Stakes(random.randint(0, 5), random.randint(1, small - 1), small, big)
    seats, depth = random.randint(2, 8), random.choice([1, 2, 4, 10, 40])
    custom = HouseRules(
        max_raises=random.randint(0, 5),
        heads_up_uncapped=random.random() < 0.5,
        open_pair=random.random() < 0.8,
        odd_chips=random.choice(["button", "suit"]),
    )
    return {
        "game": game,
        "stakes": stakes,
        "stacks": [random.randint(1, random.choice([depth, depth, 10]) * big) for _ in range(seats)],
        "rules": random.choice([*map(HouseRules.preset, PRESETS), custom]),
        "button": random.randrange(seats),
    }


def awkward_deck(random):
    """Often with like ranks near each other, which makes pairs, tied boards and tied hands."""
    ranks, blur = random.sample("23456789TJQKA", 13), random.choice([0.7, 2, 100])
    return sorted(DECK, key=lambda card: random.gauss(ranks.index(card[0]), blur))


def play_both(game, seed):
    random = Random(f"{game} {seed}")
    table = awkward_table(game, random)
    hand, folding = Hand(**table, deck=awkward_deck(random)), random.choice([0.02, 0.15, 0.5])
    turns = []
    while not hand.is_over:
        action = random_action(hand, random, folding)
        legal = [(offer.kind, offer.to) for offer in hand.legal_actions]
        turns.append(((hand.street, hand.to_act, legal), (action.kind, action.to)))
        hand.play(action)

    cards = [texts(hand.cards(seat)) for seat in range(len(hand.stacks))]
    reference = ReferenceDealer(**table, cards=cards)
    their_turns, last_action = reference.turns(), None
    for our_turn, action in turns:
        assert our_turn == their_turns.send(last_action), (seed, table)
        last_action = action
    with pytest.raises(StopIteration):
        their_turns.send(last_action)

    assert list(hand.stacks) == reference.stacks, (seed, table)
    assert list(hand.shown) == reference.shown, (seed, table)
    assert hand.street == reference.street, (seed, table)
    assert list(map(len, cards)) == reference.dealt, (seed, table)
    assert bool(happened(hand, events.CommunityDealt)) == reference.community, (seed, table)
    return hand


def rare_things(hand):
    ties = Counter((won.pot, won.half) for won in happened(hand, events.Won))
    all_ins = [acted for acted in happened(hand, events.Acted) if acted.all_in and acted.action.is_wager]
    return {
        "two all-in wagers in a round": len({acted.street for acted in all_ins}) < len(all_ins),
        "side pot": any(pot for pot, _ in ties),
        "tie by suit": max(ties.values(), default=0) > 1 and hand.rules.odd_chips == "suit",
        "community card": bool(happened(hand, events.CommunityDealt)),
        "muck": bool(happened(hand, events.Mucked)),
    }


@pytest.mark.parametrize("game", GAMES)
def test_short_stacked_hands_at_odd_stakes_agree_with_the_reference_dealer(game):
    seen = Counter()
    for seed in range(HANDS):
        seen.update(rare_things(play_both(game, seed)))
    assert min(seen.values()) >= 10, seen
