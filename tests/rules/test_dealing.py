"""Rules 1 to 3, and fixing the cards."""

import pytest

from doorcard import Card, Stakes, events
from tests.cards.brute_force import DECK
from tests.rules.table import DEAL_A, EIGHT_HANDED, call_down, deal, happened, play, texts


def all_dealt(hand):
    return [card for dealt in happened(hand, events.Dealt) for card in texts(dealt.cards)]


def test_everyone_antes_or_puts_in_what_they_have():
    hand = deal(short={0: 10})
    assert (hand.stacks, hand.pot) == ((0, 3960, 3960), 90)


def test_an_ante_never_counts_toward_a_bet():
    assert deal(line="bring_in, call").stacks == (3960, 3910, 3910)


def test_there_may_be_no_ante():
    assert deal(line="...", stakes=Stakes(0, 50, 200, 400)).stacks == (4100, 3950, 3950)


@pytest.mark.parametrize("street", range(3, 8))
def test_two_down_four_up_and_one_down(street):
    hand = call_down(deal(), until_street=street)
    assert texts(hand.cards(0)) == DEAL_A[0].split()[:street]
    assert texts(hand.view(1).cards(0)) == ["??", "??", "2d", "Kc", "9s", "4h", "??"][:street]


def test_cards_go_round_one_at_a_time_from_the_button_and_none_is_burned():
    hand = deal(cards=["", "", ""], line="...", deck=DECK, button=0)
    assert [texts(hand.cards(seat)) for seat in (1, 2, 0)] == [DECK[first:21:3] for first in range(3)]


def test_a_folded_player_gets_no_more_cards():
    hand = deal(line="bring_in, fold, ...")
    assert texts(hand.cards(2)) == ["Jh", "Th", "7d"]


def test_too_few_cards_on_seventh_street_make_one_community_card():
    hand = call_down(deal(cards=EIGHT_HANDED, deck="Ah"), until_street=7)
    assert happened(hand, events.CommunityDealt) == [events.CommunityDealt(Card("Ah"))]
    for seat, own in enumerate(EIGHT_HANDED):
        assert texts(hand.cards(seat)) == [*own.split(), "Ah"]
        assert texts(hand.view(None).cards(seat)) == ["??", "??", *own.split()[2:], "Ah"]


def test_seven_cards_for_seven_players_need_no_community_card():
    hand = deal(cards=[""] * 8, line="bring_in, fold, ...")
    assert not happened(hand, events.CommunityDealt)
    assert sorted(all_dealt(hand)) == sorted(DECK)


def test_six_cards_for_seven_players_need_one_and_folded_cards_stay_dead():
    hand = call_down(deal(cards=[""] * 8, deck=DECK), until_street=4)
    folder = hand.to_act
    play(hand, "fold, ...")
    assert sorted(all_dealt(hand)) == sorted(DECK[:46])
    assert happened(hand, events.CommunityDealt) == [events.CommunityDealt(Card(DECK[46]))]
    assert len(hand.cards(folder)) == 4


def test_the_community_card_is_no_part_of_a_board():
    # The 8d would pair seat 2's board, and beat seat 7's ace.
    cards = [*EIGHT_HANDED[:7], "3h 3s 5s 6s 7h Ad"]
    hand = call_down(deal(cards=cards, deck="8d"), until_street=7)
    assert hand.to_act == 7
    assert texts(hand.view(None).seats[2].board) == ["4c", "5d", "8h", "9s"]


def test_nobody_else_gets_a_fixed_card_even_if_its_seat_folds_first():
    for seed in range(30):
        hand = deal(cards=["As Ah Ks Ad Ac Kh Kd", "3c 4c 2c", *[""] * 5], seed=seed)
        play(hand, "bring_in, call, call, call, call, call, fold, ...")
        assert not {"Ad", "Ac", "Kh", "Kd"} & set(all_dealt(hand))


def test_the_deck_supplies_what_cards_leaves_open():
    hand = deal(cards=["As", "Kd Kc"], deck="2c 3c 4c 5c 6c")
    call_down(hand, until_street=4)
    assert [texts(hand.cards(seat)) for seat in (0, 1)] == [
        ["As", "2c", "3c", "5c"],
        ["Kd", "Kc", "4c", "6c"],
    ]


def test_a_whole_deck_may_name_the_fixed_cards_too():
    hand = deal(cards=["2c 2d 2s", ""], deck=DECK)
    assert texts(hand.cards(1)) == ["2h", "3c", "3d"]


def test_what_a_short_deck_leaves_open_is_shuffled():
    hands = [deal(cards=["", ""], deck="As Ks", seed=seed) for seed in range(20)]
    assert {(str(hand.cards(0)[0]), str(hand.cards(1)[0])) for hand in hands} == {("As", "Ks")}
    assert len({hand.cards(0) for hand in hands}) > 15
