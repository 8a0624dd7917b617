"""Faults that other stud programs have shipped."""

import pytest

from doorcard import Hand, IllegalAction, best_low
from tests.rules.table import DEAL_A, EIGHT_HANDED, GAMES, LIMPED, STAKES, call_down, deal, texts, turn


@pytest.mark.parametrize("game", GAMES)
def test_eight_players_exhaust_the_deck_and_the_hand_still_ends(game):
    hand = deal(game, EIGHT_HANDED, ", ".join(["bring_in", *["call"] * 7, *["check"] * 32]))
    assert (hand.is_over, hand.street, sum(hand.stacks)) == (True, 7, 32000)
    assert {len(hand.cards(seat)) for seat in range(8)} == {7}


def test_razz_lows_compare_from_the_top_card_not_the_bottom():
    assert deal("razz", ["As 2s 3d 4c 8h Kd Qc", "3h 4h 5c 6d 7s Kh Qd"], "...").stacks == (3910, 4090)


def test_paired_aces_are_the_lowest_pair_in_razz():
    assert best_low("As Ah Kc Qc Jc") > best_low("2s 2h 3c 4c 5c")
    assert deal("razz", ["2s 2h 3s 3h 4s 4h 5s", "As Ah Js Jh Qs Qh Ks"], "...").stacks == (3910, 4090)


@pytest.mark.parametrize(
    ("short", "line", "stacks"),
    [
        pytest.param({0: 40}, "", (80, 3960), id="the ante"),
        pytest.param({0: 40, 1: 40}, "", (80, 0), id="both antes"),
        pytest.param({1: 90}, "bring_in, call", (4090, 0), id="the bring-in"),
        pytest.param({1: 41}, "bring_in 1, call", (4041, 0), id="part of the bring-in"),
    ],
)
def test_a_forced_bet_that_puts_a_player_all_in_does_not_hang_the_hand(short, line, stacks):
    hand = deal(cards=DEAL_A[:2], line=line, short=short)
    assert (hand.is_over, hand.stacks) == (True, stacks)


def test_no_ante_is_lost_when_someone_is_short():
    assert deal(line="...", short={1: 15}).stacks == (4105, 0, 3910)
    assert deal(line="bring_in, fold", short={0: 15}).stacks == (45, 4010, 3960)


def test_the_side_pot_goes_to_the_second_best_hand():
    assert deal(line=f"{LIMPED}, bet 200, call, ...", short={0: 90}).stacks == (270, 3710, 4110)


def test_hi_lo_winners_are_chosen_for_each_pot_not_for_the_table():
    # Only the all-in player has a low, so the side pot is not split.
    cards = ["As 2s 3d 4c 7h Kd Qc", "Ah Kh Qs Js 9c Jd 8c", "9s 9h 9d Tc Th 3s 6s"]
    assert deal("stud8", cards, f"{LIMPED}, bet 200, call, ...", short={0: 90}).stacks == (135, 3710, 4245)


def test_a_free_fold_beside_an_all_in_leaves_the_side_pot_to_the_other_player():
    hand = deal(line=f"{LIMPED}, bet 200, call, fold", short={0: 90})
    assert (hand.is_over, hand.stacks) == (True, (270, 4110, 3710))


def test_no_raise_is_offered_after_the_cap():
    hand = deal(line=f"{LIMPED}, bet 200, raise 400, raise 800, raise 1200")
    assert turn(hand) == "seat 0: fold, call 1200"
    with pytest.raises(IllegalAction):
        hand.play("raise")


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_fold_reveals_no_hole_cards(viewer):
    view = deal(line="bring_in, fold, ...").view(viewer)
    assert texts(view.cards(2)) == ["??", "??", "7d"]
    assert not [card for card in ("'Jh'", "'Th'") if card in repr((view.events, view.seats))]


def test_last_hands_showdown_reveals_nothing_in_the_next():
    last = call_down(Hand("stud", STAKES, [4000] * 3, cards=DEAL_A))
    last.show(1)
    hand = Hand("stud", STAKES, last.stacks, button=0, cards=DEAL_A)
    assert hand.shown == ()
    assert [hand.view(None).cards(seat)[:2] for seat in range(3)] == [(None, None)] * 3
