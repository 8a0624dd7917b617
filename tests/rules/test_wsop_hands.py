"""Twenty hands from the final table of the 2023 WSOP Poker Players Championship."""

import tomllib

import pytest

from doorcard import Hand, Stakes, parse_cards
from tests.cards.brute_force import DECK

VARIANTS = {"F7S": "stud", "F7S/8": "stud8", "FR": "razz"}


def dealt_cards(record):
    cards = [""] * len(record["starting_stacks"])
    for step in map(str.split, record["actions"]):
        if step[0] == "d":
            cards[int(step[2][1:]) - 1] += step[3]
    # Those whose cards went unrecorded folded without bringing in, so any high door card will do.
    known = set(map(str, parse_cards([text.replace("??", "") for text in cards])))
    spare = [card for card in DECK if card not in known]
    return ["".join(spare.pop() for _ in range(3)) if "?" in text else text for text in cards]


def replay(record):
    stakes = Stakes(record["antes"][0], record["bring_in"], record["small_bet"], record["big_bet"])
    game, stacks = VARIANTS[record["variant"]], record["starting_stacks"]
    hand = Hand(game, stakes, stacks, rules="tournament", cards=dealt_cards(record))
    kinds = {"pb": ["bring_in"], "f": ["fold"], "cc": ["check", "call"], "cbr": ["complete", "bet", "raise"]}
    for player, verb, *amount in map(str.split, record["actions"]):
        if verb in kinds:
            [action] = [action for action in hand.legal_actions if action.kind in kinds[verb]]
            if amount:
                # A record may cut a raise down to what the opponent can call.
                seats = hand.view(None).seats
                rivals = [seat for at, seat in enumerate(seats) if at != hand.to_act and not seat.folded]
                callable_ = max(rival.stack + rival.bet for rival in rivals)
                assert int(amount[0]) in (action.to, min(action.to, callable_))
            hand.play(action, seat=int(player[1:]) - 1)
    return hand


@pytest.mark.parametrize("number", range(20))
def test_a_wsop_hand_reaches_its_finishing_stacks(real_histories, number):
    path = sorted((real_histories / "phh").glob("*.phh"))[number]
    record = tomllib.loads(path.read_text(encoding="utf-8"))
    hand = replay(record)
    assert hand.is_over, path.name
    assert list(hand.stacks) == record["finishing_stacks"], path.name
