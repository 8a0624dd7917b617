"""Rules 16 to 18."""

import pytest

from doorcard import IllegalAction, events
from tests.rules.table import DEAL_A, FOUR_HANDED, LIMPED, call_down, deal, happened, play, texts


@pytest.mark.parametrize(
    ("seventh_street", "shown"),
    [
        ("check, check, check", (2, 0)),
        ("check, check, bet, call, call", (1, 2, 0)),
        ("check, bet, call, call", (0,)),
        ("bet, call, raise, call, call", (1, 2, 0)),
    ],
)
def test_the_last_to_wager_on_seventh_street_shows_first_and_beaten_hands_muck(seventh_street, shown):
    assert play(call_down(deal(), until_street=7), seventh_street).shown == shown


def test_a_bet_on_sixth_street_does_not_decide_who_shows_first():
    assert play(call_down(deal(), until_street=6), "check, check, bet, ...").shown == (2, 0)


def test_when_the_best_board_folds_the_best_one_left_shows_first():
    assert play(call_down(deal(cards=FOUR_HANDED), until_street=7), "fold, ...").shown == (0,)


def test_a_hand_that_ties_shows():
    assert deal(cards=["Ac Kd Qc Jd 9c 3h 2h", "As Kc Qd Jc 9d 3s 2s"], line="...").shown == (0, 1)


def test_a_hand_that_ties_only_for_the_low_shows():
    assert deal("stud8", ["As 2s 3d 4c 7h Kd Kc", "Ah 2h 3c 4d 7s Qd Qc"], "...").shown == (0, 1)


def test_in_hi_lo_a_hand_shows_for_either_half_and_a_nine_low_mucks():
    cards = ["9s 9h 9d Tc Th 5s 6s", "Ah 2h 3c 4d 9c Qd Jc", "As 2s 3d 4c 8h Kd Qc", "Ac 2c 5d 6c 8d Kh Qh"]
    hand = deal("stud8", cards, "...")
    assert hand.shown == (0, 2)
    assert happened(hand, events.Mucked) == [events.Mucked(1), events.Mucked(3)]


def test_high_and_low_may_use_different_fives():
    hand = deal("stud8", ["As 2s 3d 4s 7h Ks Qs", "9s 9h 9d Tc Jh 5c 6c"], "...")
    assert {won.half: texts(won.ranking.cards) for won in happened(hand, events.Won)} == {
        "high": ["As", "Ks", "Qs", "4s", "2s"],
        "low": ["7h", "4s", "3d", "2s", "As"],
    }
    assert hand.stacks == (4090, 3910)


def test_an_all_in_shows_every_hand_at_once_in_the_order_of_the_boards_then():
    hand = deal(cards=FOUR_HANDED, line=f"{LIMPED}, fold", short={1: 90, 2: 90})
    shows = [(showed.seat, len(showed.cards)) for showed in happened(hand, events.Showed)]
    assert shows == [(3, 3), (1, 3), (2, 3)]
    assert texts(hand.view(None).cards(1)) == DEAL_A[1].split()


def test_an_all_in_hand_stays_hidden_while_others_can_bet():
    hand = call_down(deal(short={0: 90}), until_street=7)
    assert hand.shown == ()
    assert play(hand, "check, bet, call").shown == (1, 2, 0)


def test_an_all_in_call_on_seventh_street_leaves_nobody_to_muck():
    hand = play(call_down(deal(short={1: 100}), until_street=7), "check, bet, call 10, call")
    assert hand.shown == (0, 1, 2)


@pytest.mark.parametrize(
    ("line", "seat"),
    [("...", 1), ("bring_in, fold, fold", 2), ("bring_in, fold, fold", 1)],
    ids=["mucked", "folded", "won uncalled"],
)
def test_the_owner_may_choose_to_show_a_hidden_hand(line, seat):
    hand = deal(line=line)
    shown, stacks = hand.shown, hand.stacks
    assert hand.view(0).cards(seat)[:2] == (None, None)
    hand.show(seat)
    assert hand.view(0).cards(seat) == hand.view(None).cards(seat) == hand.cards(seat)
    assert (hand.shown, hand.stacks) == ((*shown, seat), stacks)


@pytest.mark.parametrize(
    ("line", "cause"), [("bring_in, fold", "until the hand is over"), ("...", "already")]
)
def test_nobody_shows_early_or_twice(line, cause):
    hand = deal(line=line)
    before = hand.events
    with pytest.raises(IllegalAction, match=cause):
        hand.show(2)
    assert hand.events == before
