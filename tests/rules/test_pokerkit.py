"""Random deep-stacked hands, played move by move beside PokerKit.

PokerKit has no open pair, caps every round at three raises, and breaks ties between boards as if the
button were on the last seat, so we play it that way. It also differs from our rules in these ways:

- It gives all odd chips to one player, so the stakes here divide evenly however a pot is split.
- It burns cards, so it is dealt our cards and burns unknown ones.
- It deals discards again when the deck runs out. Hands with a community card are compared up to that card.
- It refuses a fold when a check is free, unless told that this is a cash game.
- If the best board folds on an unbet seventh street, it starts the showdown at the next seat and not at
  the best board still live. Those hands are compared in all but who shows.
"""

from random import Random

import pokerkit
import pytest
from pokerkit import Automation

from doorcard import Hand, HouseRules, Stakes, events
from tests.rules.table import happened, random_action, texts

HANDS = 700
#: Halves, then shares among up to eight players, without an odd chip.
CHIP = 2 * 840
STAKES = Stakes(4 * CHIP, 5 * CHIP, 20 * CHIP, 40 * CHIP)
PEERS = {
    "stud": pokerkit.FixedLimitSevenCardStud,
    "stud8": pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": pokerkit.FixedLimitRazz,
}
AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)

pytestmark = pytest.mark.filterwarnings(
    "ignore:There is no reason for this player to fold", "ignore:Returning reserved"
)


def deal_the_same_cards(peer, hand):
    if peer.can_burn_card("??"):
        peer.burn_card("??")
    while (seat := peer.hole_dealee_index) is not None:
        peer.deal_hole("".join(texts(hand.cards(seat)[len(peer.hole_cards[seat]) :])), seat)


def their_actions(peer):
    """Each legal action, as (kind, total), with the call that plays it."""
    actions = {}
    if peer.can_post_bring_in():
        actions["bring_in", peer.effective_bring_in_amount] = peer.post_bring_in
    if peer.can_fold():
        actions["fold", None] = peer.fold
    if peer.can_check_or_call():
        owed = peer.checking_or_calling_amount
        actions[("call", peer.bets[peer.actor_index] + owed) if owed else ("check", None)] = (
            peer.check_or_call
        )
    if peer.can_complete_bet_or_raise_to():
        kind = "complete" if peer.completion_status else "raise" if any(peer.bets) else "bet"
        actions[kind, peer.min_completion_betting_or_raising_to_amount] = peer.complete_bet_or_raise_to
    return actions


def play_both(game, seed):
    """Whether the hand could be compared in full."""
    random, seats = Random(f"{game} {seed}"), 2 + seed % 7
    stacks = [random.randint(1000, 2000) * CHIP for _ in range(seats)]
    hand = Hand(game, STAKES, stacks, rules=HouseRules(open_pair=False), seed=random.getrandbits(64))
    sizes = (STAKES.ante, STAKES.bring_in, STAKES.small_bet, STAKES.big_bet)
    peer = PEERS[game].create_state(AUTOMATIONS, True, *sizes, stacks, seats, mode=pokerkit.Mode.CASH_GAME)
    folding = random.choice([0.1, 0.3, 1])
    while not hand.is_over:
        if hand.street == 7 and happened(hand, events.CommunityDealt):
            return False
        deal_the_same_cards(peer, hand)
        assert (hand.street, hand.to_act) == (peer.street_index + 3, peer.actor_index), seed
        assert (list(hand.stacks), hand.pot) == (peer.stacks, peer.total_pot_amount), seed
        assert texts(hand.view(None).seats[hand.to_act].board) == [
            repr(card) for card in peer.get_up_cards(hand.to_act)
        ], seed
        theirs = their_actions(peer)
        assert [(action.kind, action.to) for action in hand.legal_actions] == list(theirs), seed
        action = random_action(hand, random, folding)
        hand.play(action)
        theirs[action.kind, action.to]()

    same_order = peer.showdown_index is None or peer.statuses[peer.opener_index]
    showdown = []
    while peer.showdown_index is not None:
        step = peer.show_or_muck_hole_cards()
        showdown.append((step.player_index, events.Showed if step.hole_cards else events.Mucked))
    if same_order:
        ours = [(event.seat, type(event)) for event in happened(hand, events.Showed | events.Mucked)]
        assert ours == showdown, seed
    assert not peer.status, seed
    assert list(hand.stacks) == peer.stacks, seed
    return same_order


@pytest.mark.parametrize("game", PEERS)
def test_deep_stacked_hands_agree_with_pokerkit_move_by_move(game):
    compared_in_full = sum(play_both(game, seed) for seed in range(HANDS))
    assert compared_in_full > 0.97 * HANDS
